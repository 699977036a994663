#include "core/import/bundle/stack_reader.h"

#include "core/base/text.h"

namespace corelane::bundle {
namespace {

constexpr std::size_t kDeepestStack = 65'535;

/// The items of a CoreProfileCallstack. The link register, if any, is last.
enum CallstackItem : std::size_t { Chain, ProgramCounter, Owner, FirstOptional };

/// The export spells the stub of _memcpy without that underscore.
std::string asExported(std::string_view symbol) {
    constexpr std::string_view kStubPrefix = "DYLD-STUB$$_";
    std::string name(symbol);
    return name.starts_with(kStubPrefix) ? name.erase(kStubPrefix.size() - 1, 1) : name;
}

} // namespace

std::uint64_t itemOf(const std::vector<std::uint64_t>& array, std::size_t index) {
    if (index >= array.size()) {
        throw DamagedData("an array is too short");
    }
    return array[index];
}

std::uint64_t leafOfBacktrace(const ArrayTable& arrays, std::uint64_t reference) {
    return itemOf(arrays[itemOf(arrays[reference], 0) & kNoReference], 0);
}

std::uint64_t leafOfCallstack(const ArrayTable& arrays, std::uint64_t reference) {
    return itemOf(arrays[reference], ProgramCounter);
}

Pid StackReader::pidOf(std::uint64_t processReference) const {
    return static_cast<Pid>(processReference == kNoReference
                                ? kNoReference
                                : itemOf(arrays_[processReference], 0) & kNoReference);
}

const std::vector<FrameId>& StackReader::framesAt(Pid pid, std::uint64_t address,
                                                  std::uint64_t bias) {
    address = withoutSignature(address);
    std::vector<FrameId>& frames = frames_[{address, pid, bias}];
    if (!frames.empty()) {
        return frames;
    }
    const auto [image, location] =
        symbols_ != nullptr ? symbols_->lookUp(pid, address - bias) : SymbolSource::Found();
    Frame frame{.address = address, .image = image};
    for (std::size_t depth = std::max<std::size_t>(location.size(), 1); depth-- > 0;) {
        const FunctionLine place = location.empty() ? FunctionLine() : location[depth];
        frame.symbol = catalog_.strings.intern(asExported(place.name));
        frame.file = catalog_.strings.intern(place.file);
        frame.line = place.line;
        frame.role = depth > 0 ? FrameRole::Inlined : FrameRole::Called;
        frames.push_back(catalog_.stacks.intern(frame));
    }
    unnamed_ += frame.symbol ? 0 : 1;
    return frames;
}

/// A list of fragments, each a process in its high half and a list of addresses in its low half.
StackId StackReader::backtrace(std::uint64_t reference) {
    std::vector<FrameId> stack;
    for (const std::uint64_t fragment : arrays_[reference]) {
        if ((fragment & kNoReference) == kNoReference) {
            continue;
        }
        const Pid pid = pidOf(fragment >> 32U);
        for (const std::uint64_t address : arrays_[fragment & kNoReference]) {
            if (stack.size() > kDeepestStack) {
                throw DamagedData("a stack is too deep");
            }
            const std::vector<FrameId>& frames = framesAt(pid, address, bias_);
            stack.insert(stack.end(), frames.begin(), frames.end());
        }
    }
    return catalog_.stacks.intern(stack);
}

StackId StackReader::taggedBacktrace(std::uint64_t reference) {
    const std::uint64_t inner = itemOf(arrays_[reference], 0);
    return inner == kNoReference ? StackId() : backtrace(inner);
}

StackId StackReader::symbol(std::uint64_t reference) {
    const std::vector<std::uint64_t> items = arrays_[reference];
    const FrameId outermost = framesAt(pidOf(itemOf(items, 0)), itemOf(items, 1), 0).back();
    return catalog_.stacks.intern({&outermost, 1});
}

std::string StackReader::libraryName(std::uint64_t reference) {
    const std::vector<std::uint64_t> items = arrays_[reference];
    const std::uint64_t address = itemOf(items, 1);
    const ImageId image =
        symbols_ != nullptr ? symbols_->lookUp(pidOf(items[0]), address).image : ImageId();
    const StringId name = image ? catalog_.stacks[image].name : StringId();
    return name ? std::string(catalog_.strings[name]) : formatHex(address);
}

StackId StackReader::placeInImage(StringId uuid, std::uint64_t offset) {
    const std::string image(catalog_.strings[uuid]);
    const SourceLocation location =
        symbols_ != nullptr ? symbols_->lookUpInImage(image, offset) : SourceLocation();
    const bool isNamed = !location.empty() && !location.front().name.empty();
    const FrameId frame = catalog_.stacks.intern(
        Frame{.symbol = catalog_.strings.intern(isNamed ? asExported(location.front().name)
                                                        : nameByOffset(image, offset))});
    return catalog_.stacks.intern({&frame, 1});
}

StackId StackReader::callstack(std::uint64_t reference) {
    const std::vector<std::uint64_t> items = arrays_[reference];
    const Pid pid = pidOf(itemOf(items, Owner));
    const std::vector<std::uint64_t> callers =
        items[Chain] == kNoReference ? std::vector<std::uint64_t>() : arrays_[items[Chain]];
    instruments::AddressStack raw{.leaf = items[ProgramCounter], .callers = callers};
    // The newest form has a 0 before the register, so a final 0 is no register.
    if (items.size() > FirstOptional && items.back() != 0) {
        raw.linkRegister = items.back();
    }

    std::vector<FrameId> stack;
    StringId leafFunction;
    for (const Frame& frame : rawStacks_.repaired(raw)) {
        const std::vector<FrameId>& frames = framesAt(pid, frame.address, stack.empty() ? 0 : 1);
        const StringId function = catalog_.stacks[frames.back()].symbol;
        const bool staleRegister =
            frame.role == FrameRole::LinkRegister && function && function == leafFunction;
        leafFunction = stack.empty() ? function : leafFunction;
        if (stack.size() > kDeepestStack) {
            throw DamagedData("a stack is too deep");
        }
        if (!staleRegister) {
            stack.insert(stack.end(), frames.begin(), frames.end());
        }
    }
    return catalog_.stacks.intern(stack);
}

} // namespace corelane::bundle
