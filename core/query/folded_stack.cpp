#include "core/query/folded_stack.h"

namespace corelane {

void appendFrame(std::string& stack, std::string_view name) {
    stack += stack.empty() ? "" : ";";
    std::ranges::replace_copy(name, std::back_inserter(stack), ';', ',');
}

std::string foldStack(const Catalog& catalog, StackId stack) {
    const std::vector<FrameId> frames = catalog.stacks.framesOf(stack);
    std::string folded;
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
        appendFrame(folded, catalog.nameOf(*frame));
    }
    return folded;
}

} // namespace corelane
