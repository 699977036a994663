#include "core/model/stacks.h"

#include "core/base/text.h"

namespace corelane {

bool hasName(const Frame& frame, const StringPool& strings) {
    const std::string_view name = strings[frame.symbol];
    const std::string_view last = name.substr(name.rfind('+') + 1);
    return !name.empty() && !(last.starts_with("0x") && parseHex(last));
}

std::string nameByOffset(std::string_view image, std::uint64_t offset) {
    return std::string(image) + "+" + formatHex(offset);
}

bool isSystemPath(std::string_view path) {
    // Not only at the start: a simulator and a device's symbols keep the system under a prefix.
    return contains(path, "/usr/lib/") || contains(path, "/System/");
}

StackId StackTable::intern(std::span<const FrameId> leafFirst, StackId base) {
    StackId stack = base;
    for (auto frame = leafFirst.rbegin(); frame != leafFirst.rend(); ++frame) {
        stack = stacks_.intern({stack, *frame});
    }
    return stack;
}

void StackTable::assignFunctions(StringPool& strings,
                                 const std::function<std::string(std::string_view)>& readableName) {
    IdVector<StringId, StringId> nameOfSymbol;
    const auto nameOf = [&](const Frame& frame) {
        if (!frame.symbol && frame.image && images_[frame.image].isAnnounced) {
            const Image& image = images_[frame.image];
            return strings.intern(
                nameByOffset(strings[image.name], frame.address - image.loadAddress));
        }
        if (!frame.symbol) {
            return strings.intern(formatHex(frame.address));
        }
        StringId& name = nameOfSymbol.ensure(frame.symbol);
        if (!name) {
            name = strings.intern(readableName(strings[frame.symbol]));
        }
        return name;
    };

    functionOfFrame_.resize(frames_.size());
    for (const FrameId id : frames_.ids()) {
        const Frame& frame = frames_[id];
        const StringId imageName = frame.image ? images_[frame.image].name : StringId();
        functionOfFrame_[id] = functions_.intern({nameOf(frame), imageName});
    }
}

CodeOrigin StackTable::originOf(FrameId id, const StringPool& strings) const {
    const Frame& frame = frames_[id];
    if (isKernelAddress(frame.address)) {
        return CodeOrigin::Kernel;
    }
    if (!frame.image) {
        return CodeOrigin::Unknown;
    }
    const Image& image = images_[frame.image];
    std::string_view path = strings[image.path];
    if (image.isAnnounced && path.empty()) {
        const ImageSymbols& symbols = symbolsOf(image.uuid);
        if (symbols.kind == SymbolFileKind::None) {
            return CodeOrigin::Unknown;
        }
        if (symbols.kind == SymbolFileKind::SharedCache) {
            return CodeOrigin::System;
        }
        path = symbols.file;
    }
    return isSystemPath(path) ? CodeOrigin::System : CodeOrigin::Program;
}

const ImageSymbols& StackTable::symbolsOf(StringId uuid) const {
    static const ImageSymbols kNone;
    const auto found = symbols_.find(uuid);
    return found == symbols_.end() ? kNone : found->second;
}

std::vector<FrameId> StackTable::framesOf(StackId stack) const {
    std::vector<FrameId> frames;
    for (; stack; stack = stacks_[stack].parent) {
        frames.push_back(stacks_[stack].frame);
    }
    return frames;
}

} // namespace corelane
