#include "core/model/stacks.h"

#include "core/base/text.h"

namespace corelane {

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
            return strings.intern(std::string(strings[image.name]) + "+" +
                                  formatHex(frame.address - image.loadAddress));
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
    if (!frame.image || (images_[frame.image].isAnnounced && !images_[frame.image].path)) {
        return CodeOrigin::Unknown;
    }
    // Not only at the start: a simulator and a device's symbols keep the system under a prefix.
    const std::string_view path = strings[images_[frame.image].path];
    const bool system = contains(path, "/usr/lib/") || contains(path, "/System/");
    return system ? CodeOrigin::System : CodeOrigin::Program;
}

std::vector<FrameId> StackTable::framesOf(StackId stack) const {
    std::vector<FrameId> frames;
    for (; stack; stack = stacks_[stack].parent) {
        frames.push_back(stacks_[stack].frame);
    }
    return frames;
}

} // namespace corelane
