#include "core/base/chunk_memory.h"

#include <sys/mman.h>

#include <cstdint>
#include <map>
#include <mutex>
#include <new>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace corelane {
namespace {

// AddressSanitizer can guard only what it has allocated itself.
#ifdef CORELANE_ADDRESS_SANITIZER
constexpr bool kUsesSlabs = false;
#else
constexpr bool kUsesSlabs = true;
#endif

/// One huge page.
constexpr std::size_t kSlabSize = std::size_t{2} * 1024 * 1024;
/// Small chunks are cut from these, so that their many sizes do not take a slab each.
constexpr std::size_t kShelfSize = kSlabSize / 8;

std::size_t offsetInSlab(const char* address) {
    return reinterpret_cast<std::uintptr_t>(address) % kSlabSize;
}

/// Address space only: no page is mapped until it is touched.
std::span<char> mapRegion() {
    // Each mapping waits for the page faults of all other threads, so there must be few.
    constexpr std::size_t kRegionSize = 32 * kSlabSize;
    void* const mapped = mmap(nullptr, kRegionSize + kSlabSize, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANON, -1, 0);
    if (mapped == MAP_FAILED) {
        throw std::bad_alloc();
    }
    char* const start = static_cast<char*>(mapped);
    const std::size_t before = kSlabSize - offsetInSlab(start);
    char* const aligned = start + before;
    munmap(start, before);
    if (before < kSlabSize) {
        munmap(aligned + kRegionSize, kSlabSize - before);
    }
#ifdef MADV_HUGEPAGE
    madvise(aligned, kRegionSize, MADV_HUGEPAGE);
#endif
    return {aligned, kRegionSize};
}

/// Hands out slabs, and knows which of them may have no page yet.
class SlabSource {
public:
    SlabSource() { spare_.reserve(kMaxSpare); }

    char* take() {
        // Where much is being taken, some are kept in hand, so that their pages can be mapped
        // before anyone waits for them.
        const std::size_t inHand = inUse_ < kMaxSpare ? 0 : 2;
        while (spare_.size() <= inHand) {
            spare_.insert(spare_.begin(), *fresh_.insert(cutSlab()).first);
        }
        ++inUse_;
        char* const slab = spare_.back();
        spare_.pop_back();
        return slab;
    }

    void giveBack(char* slab) {
        --inUse_;
        if (spare_.size() < kMaxSpare) {
            return spare_.push_back(slab);
        }
        fresh_.erase(slab);
        munmap(slab, kSlabSize);
    }

    /// Each only once. Null when there is none.
    char* nextFresh() { return fresh_.empty() ? nullptr : fresh_.extract(fresh_.begin()).value(); }

private:
    static constexpr std::size_t kMaxSpare = 4;

    char* cutSlab() {
        region_ = region_.empty() ? mapRegion() : region_;
        return std::exchange(region_, region_.subspan(kSlabSize)).data();
    }

    std::span<char> region_;
    std::size_t inUse_ = 0;
    std::set<char*> fresh_;
    std::vector<char*> spare_;
};

/// Blocks that are cut into chunks of one size. A block is aligned to its own size.
class Pool {
public:
    explicit Pool(std::size_t chunkSize)
        : chunkSize_(chunkSize),
          blockSize_(2 * chunkSize <= kLargestChunk ? kShelfSize : kSlabSize) {}

    std::size_t blockSize() const { return blockSize_; }
    bool isFull() const { return open_.empty(); }

    void addBlock(char* block) {
        std::vector<char*> chunks(blockSize_ / chunkSize_);
        for (std::size_t i = 0; i < chunks.size(); ++i) {
            chunks[chunks.size() - 1 - i] = block + i * chunkSize_;
        }
        open_.emplace(block, std::move(chunks));
    }

    char* take() {
        const auto block = open_.begin();
        char* const chunk = block->second.back();
        block->second.pop_back();
        if (block->second.empty()) {
            full_.insert(open_.extract(block));
        }
        return chunk;
    }

    /// Returns the chunk's block if that is now unused. Allocates nothing, since a block's list has
    /// room for all its chunks.
    char* giveBack(char* chunk) {
        char* const block = chunk - offsetInSlab(chunk) % blockSize_;
        open_.insert(full_.extract(block));
        std::vector<char*>& unused = open_.find(block)->second;
        unused.push_back(chunk);
        if (unused.size() < blockSize_ / chunkSize_) {
            return nullptr;
        }
        open_.erase(block);
        return block;
    }

private:
    /// The unused chunks, by the start of their block.
    using Blocks = std::map<char*, std::vector<char*>>;

    std::size_t chunkSize_;
    std::size_t blockSize_;
    Blocks open_;
    Blocks full_;
};

struct Pools {
    char* allocate(std::size_t bytes) {
        if (bytes == kSlabSize) {
            return source.take();
        }
        Pool& pool = bySize.try_emplace(bytes, bytes).first->second;
        if (pool.isFull()) {
            pool.addBlock(allocate(pool.blockSize()));
        }
        return pool.take();
    }

    void release(char* chunk, std::size_t bytes) {
        if (bytes == kSlabSize) {
            return source.giveBack(chunk);
        }
        Pool& pool = bySize.find(bytes)->second;
        if (char* const block = pool.giveBack(chunk)) {
            release(block, pool.blockSize());
        }
    }

    std::mutex mutex;
    SlabSource source;
    std::map<std::size_t, Pool> bySize;
};

/// Never destroyed, since a column may outlive main().
Pools& pools() {
    static auto* const pools = new Pools;
    return *pools;
}

} // namespace

void* allocateChunk(std::size_t bytes) {
    if (!kUsesSlabs) {
        return ::operator new(bytes);
    }
    const std::lock_guard lock(pools().mutex);
    return pools().allocate(bytes);
}

void freeChunk(void* chunk, std::size_t bytes) noexcept {
    if (!kUsesSlabs) {
        return ::operator delete(chunk);
    }
    const std::lock_guard lock(pools().mutex);
    pools().release(static_cast<char*>(chunk), bytes);
}

void mapFreshChunks() {
#ifdef MADV_POPULATE_WRITE
    const auto next = [] {
        const std::lock_guard lock(pools().mutex);
        return pools().source.nextFresh();
    };
    // It changes no content, so it does no harm to a slab that is in use, or was just freed.
    while (char* const slab = next()) {
        madvise(slab, kSlabSize, MADV_POPULATE_WRITE);
    }
#endif
}

} // namespace corelane
