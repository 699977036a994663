#include "core/load/frame_lookup.h"

#include "core/base/text.h"
#include "core/load/symbol_report.h"
#include "core/model/catalog/short_name.h"
#include "core/symbols/demangle.h"

#include <fmt/format.h>

namespace corelane {
namespace {

using namespace symbols;

Base baseOf(const Image& image) {
    if (image.codeAddress != 0) {
        return Base::CodeSegment;
    }
    return isKernelAddress(image.loadAddress) ? Base::KernelHeader : Base::Header;
}

Uuid uuidOf(const Image& image, const StringPool& strings) {
    return Uuid::parse(strings[image.uuid]).value_or(Uuid());
}

bool isPlaced(const Image& image) {
    return image.uuid && image.loadAddress != 0;
}

} // namespace

bool wantsSymbols(const Frame& frame, const Catalog& catalog) {
    if (!frame.image || frame.isFromSymbolFile) {
        return false;
    }
    const Image& image = catalog.stacks[frame.image];
    return isPlaced(image) && (image.isAnnounced || !hasName(frame, catalog.strings));
}

std::optional<std::size_t> findRecordedName(std::string_view recorded,
                                            std::span<const SourceFrame> frames) {
    // Two demanglers rarely spell a list of types alike.
    const std::string wanted = shortName(readableName(recorded));
    for (std::size_t i = frames.size(); i-- > 0;) {
        if (shortName(readableName(frames[i].function)) == wanted) {
            return i;
        }
    }
    return std::nullopt;
}

void FrameLookup::add(FrameUse use) {
    const Frame frame = catalog_.stacks[use.frame];
    const bool wanted = wantsSymbols(frame, catalog_);
    const bool mayVote = frame.image && frame.role != FrameRole::Inlined &&
                         baseOf(catalog_.stacks[frame.image]) == Base::KernelHeader;
    if ((!wanted && !mayVote) || queries_.contains(uses_.intern(use))) {
        return;
    }
    const ImageId id = imageHolding(frame);
    const Image image = catalog_.stacks[id];
    const std::size_t request = requestFor(image);
    const std::uint64_t offset = frame.address - (use.isReturnAddress ? 1 : 0) - image.base();
    if (wanted) {
        requests_[request].offsets.push_back(offset);
    } else {
        requests_[request].known.push_back({offset, std::string(catalog_.strings[frame.symbol])});
    }
    queries_.add({id, wanted ? std::optional(request) : std::nullopt, offset});
}

/// dyld announces the shared cache as a whole, and the cache says which library is where.
ImageId FrameLookup::imageHolding(const Frame& frame) {
    StringPool& strings = catalog_.strings;
    const Image image = catalog_.stacks[frame.image];
    if (!image.isAnnounced) {
        return frame.image;
    }
    const SharedCache* cache = index_.cache(uuidOf(image, strings));
    if (cache == nullptr) {
        return namedAfterItsFile(frame.image);
    }
    const CachedImage* library = cache->imageAt(frame.address - image.loadAddress);
    if (library == nullptr) {
        return frame.image;
    }
    return catalog_.stacks.intern(Image{.name = strings.intern(baseName(library->path)),
                                        .path = strings.intern(library->path),
                                        .uuid = strings.intern(library->uuid.text()),
                                        .loadAddress = image.loadAddress + library->text.start,
                                        .isAnnounced = true});
}

/// dyld often announces an image without its path.
ImageId FrameLookup::namedAfterItsFile(ImageId id) {
    ImageId& renamed = renamed_.ensure(id);
    if (!renamed) {
        Image image = catalog_.stacks[id];
        const std::vector<const FoundImage*> files = index_.find(uuidOf(image, catalog_.strings));
        if (!image.path && !files.empty()) {
            image.name = catalog_.strings.intern(files.front()->name);
        }
        renamed = catalog_.stacks.intern(image);
    }
    return renamed;
}

std::size_t FrameLookup::requestFor(const Image& image) {
    const auto [entry, isNew] =
        requestOf_.try_emplace({image.uuid, baseOf(image)}, requests_.size());
    if (isNew) {
        requests_.push_back({.uuid = uuidOf(image, catalog_.strings),
                             .name = std::string(catalog_.strings[image.name]),
                             .base = baseOf(image),
                             .headerAddress = image.loadAddress});
    }
    return entry->second;
}

void FrameLookup::resolve(unsigned workers, const Progress& progress) {
    for (ImageRequest& request : requests_) {
        std::vector<std::uint64_t>& offsets = request.offsets;
        std::ranges::sort(offsets);
        offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
    }
    answers_ = symbols::resolve(index_, requests_, workers, progress);
    for (const auto& [target, i] : requestOf_) {
        // A saved file may have names from a symbol file that this computer lacks.
        const bool wasNamed = catalog_.stacks.symbolsOf(target.first).kind != SymbolFileKind::None;
        if (!requests_[i].offsets.empty() && (answers_[i].source != nullptr || !wasNamed)) {
            catalog_.stacks.setSymbols(target.first,
                                       reportSymbols(requests_[i], answers_[i], builder_.notes));
        }
    }
    refuseContradictedAddresses();
}

const Location* FrameLookup::locationOf(const Query& query) const {
    if (!query.request || answers_[*query.request].source == nullptr) {
        return nullptr;
    }
    const std::vector<std::uint64_t>& offsets = requests_[*query.request].offsets;
    const auto position = std::ranges::lower_bound(offsets, query.offset) - offsets.begin();
    return &answers_[*query.request].locations[static_cast<std::size_t>(position)];
}

/// A wrong load address gives plausible names, all wrong. The recording's own few can expose it.
void FrameLookup::refuseContradictedAddresses() {
    std::map<ImageId, int> agreement;
    for (const UseId id : queries_.ids()) {
        const Query& query = queries_[id];
        const Frame& frame = catalog_.stacks[uses_[id].frame];
        const Location* location = locationOf(query);
        if (location == nullptr || !catalog_.stacks[query.image].isGiven ||
            !hasName(frame, catalog_.strings)) {
            continue;
        }
        const bool isComparable =
            !location->frames.empty() && !isMangledSwift(location->frames.back().function);
        if (isComparable || location->isOutside) {
            agreement[query.image] +=
                findRecordedName(catalog_.strings[frame.symbol], location->frames) ? 1 : -1;
        }
    }
    for (const auto& [id, balance] : agreement) {
        if (balance < 0) {
            refused_.insert(id);
            const Image& image = catalog_.stacks[id];
            builder_.notes.warn(
                "load-address-unused",
                fmt::format("The load address {} for {} is not used: it contradicts the names "
                            "that the recording has.",
                            formatHex(image.loadAddress), catalog_.strings[image.name]));
        }
    }
}

FrameLookup::Found FrameLookup::find(FrameUse use) const {
    const UseId id = uses_.find(use);
    if (!id) {
        return {catalog_.stacks[use.frame].image};
    }
    const Query& query = queries_[id];
    if (refused_.contains(query.image)) {
        return {};
    }
    // An announced image has no size, so only its file can tell that an address lies beyond it.
    const Location* location = locationOf(query);
    const bool isBeyond =
        location != nullptr && location->isOutside && catalog_.stacks[query.image].isAnnounced;
    return {isBeyond ? ImageId() : query.image, location};
}

} // namespace corelane
