#include "core/model/catalog/stacks.h"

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

StackTable::StackTable(Contents contents)
    : images_(std::move(contents.images)),
      frames_(std::move(contents.frames)),
      stacks_(std::move(contents.stacks)),
      functions_(std::move(contents.functions)),
      functionOfFrame_(std::move(contents.functionOfFrame)),
      symbols_(std::move(contents.symbols)) {}

StackTable::Contents StackTable::contents() const {
    return {images_.items(),    frames_.items(),  stacks_.stacks(),
            functions_.items(), functionOfFrame_, symbols_};
}

void StackTable::assignFunctions(StringPool& strings,
                                 const std::function<std::string(std::string_view)>& readableName) {
    stacks_.dropIndex();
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

    while (functionOfFrame_.size() < frames_.size()) {
        const Frame& frame = frames_[FrameId(functionOfFrame_.size())];
        const StringId imageName = frame.image ? images_[frame.image].name : StringId();
        functionOfFrame_.add(functions_.intern({nameOf(frame), imageName}));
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
    for (; stack; stack = (*this)[stack].parent) {
        frames.push_back((*this)[stack].frame);
    }
    return frames;
}

} // namespace corelane
