#pragma once

#include "core/base/intern_table.h"
#include "core/model/catalog/image_symbols.h"
#include "core/model/catalog/stack_tree.h"
#include "core/model/catalog/string_pool.h"

#include <functional>
#include <map>
#include <span>

namespace corelane {

/// A binary: the program, a library or the kernel.
struct Image {
    StringId name;
    StringId path;
    StringId uuid;
    std::uint64_t loadAddress = 0;
    /// Known from dyld's events alone. A frame in it with no symbol is named by its offset.
    bool isAnnounced = false;
    /// The user gave its address, which is otherwise taken like dyld's.
    bool isGiven = false;
    /// Where __TEXT_EXEC lay, which in a kernel moves apart from the rest. 0 when it is not known.
    std::uint64_t codeAddress = 0;

    /// The address that places its code.
    std::uint64_t base() const { return codeAddress != 0 ? codeAddress : loadAddress; }

    bool operator==(const Image&) const = default;
    std::uint64_t hash() const { return hashOf(name.index(), uuid.index(), loadAddress); }
};

enum class FrameRole : std::uint8_t {
    Called,
    /// Shares its address with a neighbour, because the compiler merged the two functions.
    Inlined,
    /// Taken from the link register: the caller, or a stale address inside the leaf itself.
    LinkRegister
};

/// One place in the code.
struct Frame {
    std::uint64_t address = 0;
    StringId symbol{}; ///< Perhaps mangled. None when there is only an address.
    ImageId image{};
    StringId file{};
    std::uint32_t line = 0;
    FrameRole role = FrameRole::Called;
    bool isFromSymbolFile = false;

    bool operator==(const Frame&) const = default;
    std::uint64_t hash() const { return hashOf(address, symbol.index(), image.index()); }
};

/// False also when an address or an offset stands in for the name.
bool hasName(const Frame& frame, const StringPool& strings);

/// "App+0x3f20"
std::string nameByOffset(std::string_view image, std::uint64_t offset);

/// Whether the path is of one of the system's own binaries.
bool isSystemPath(std::string_view path);

/// What frames are merged by. It names its image, so that it is the same in every process.
struct Function {
    StringId name;
    StringId imageName;

    bool operator==(const Function&) const = default;
    std::uint64_t hash() const { return hashOf(name.index(), imageName.index()); }
};

/// Whose code a frame is.
enum class CodeOrigin { Unknown, Program, System, Kernel };

class StackTable {
public:
    /// All that the table holds.
    struct Contents {
        IdVector<ImageId, Image> images;
        IdVector<FrameId, Frame> frames;
        IdVector<StackId, Stack> stacks;
        IdVector<FunctionId, Function> functions;
        IdVector<FrameId, FunctionId> functionOfFrame;
        std::map<StringId, ImageSymbols> symbols;
    };

    StackTable() = default;
    explicit StackTable(Contents contents);
    Contents contents() const;

    ImageId intern(const Image& image) { return images_.intern(image); }
    FrameId intern(const Frame& frame) { return frames_.intern(frame); }

    /// The stack of these frames on top of `base`. None when both are empty.
    StackId intern(std::span<const FrameId> leafFirst, StackId base = {}) {
        return stacks_.intern(leafFirst, base);
    }

    const StackTree& tree() const { return stacks_; }

    /// Groups the new frames into functions by their readable names. Call it after the last frame.
    void assignFunctions(StringPool& strings,
                         const std::function<std::string(std::string_view)>& readableName);

    const Image& operator[](ImageId id) const { return images_[id]; }
    const Frame& operator[](FrameId id) const { return frames_[id]; }
    const Stack& operator[](StackId id) const { return stacks_.stacks()[id]; }
    const Function& operator[](FunctionId id) const { return functions_[id]; }

    FunctionId functionOf(FrameId frame) const { return functionOfFrame_[frame]; }

    bool hasFunction(FrameId frame) const { return functionOfFrame_.contains(frame); }

    CodeOrigin originOf(FrameId id, const StringPool& strings) const;

    /// By the UUID of an image. Empty for one whose symbols were not looked for, or not found.
    const ImageSymbols& symbolsOf(StringId uuid) const;
    void setSymbols(StringId uuid, ImageSymbols symbols) { symbols_[uuid] = std::move(symbols); }

    /// Leaf first.
    std::vector<FrameId> framesOf(StackId stack) const;

    std::size_t imageCount() const { return images_.size(); }
    std::size_t frameCount() const { return frames_.size(); }
    std::size_t stackCount() const { return stacks_.stacks().size(); }
    std::size_t functionCount() const { return functions_.size(); }

private:
    InternTable<ImageId, Image> images_;
    InternTable<FrameId, Frame> frames_;
    StackTree stacks_;
    InternTable<FunctionId, Function> functions_;
    IdVector<FrameId, FunctionId> functionOfFrame_;
    std::map<StringId, ImageSymbols> symbols_;
};

/// arm64 and x86-64 both keep the kernel where bit 55 is set. The top bit may be a signature's.
constexpr bool isKernelAddress(std::uint64_t address) {
    return (address >> 55U & 1U) != 0;
}

/// Removes arm64 pointer authentication bits from a user address.
constexpr std::uint64_t withoutSignature(std::uint64_t address) {
    constexpr std::uint64_t kUserAddressBits = (std::uint64_t{1} << 47U) - 1;
    return isKernelAddress(address) ? address : address & kUserAddressBits;
}

} // namespace corelane
