#include "core/analysis/stacks/transform.h"

#include <algorithm>
#include <array>

namespace corelane {

bool Transform::appliesTo(const NamedFunction& candidate) const {
    if (kind == TransformKind::HideSystem) {
        return candidate.origin == CodeOrigin::System || candidate.origin == CodeOrigin::Kernel;
    }
    if (kind == TransformKind::CollapseSelfCalls) {
        // Two frames without names need not be of one function.
        return candidate.name != FunctionNames::kUnnamed;
    }
    return candidate.name == function && (!image || candidate.image == *image);
}

std::string Transform::describe() const {
    // In the order of TransformKind.
    constexpr std::array kWords{"Focus on ",
                                "Merge ",
                                "Drop ",
                                "Collapse recursion of ",
                                "Collapse direct recursion",
                                "Hide system libraries"};
    return kWords[indexOf(kind)] + function;
}

StackEditor::StackEditor(const FunctionNames& names, const Transforms& transforms)
    : noFramesLeft_(names.find({std::string(FunctionNames::kNoFramesLeft), {}})) {
    for (const Transform& transform : transforms) {
        IdVector<NameId, char> appliesTo(names.size());
        for (const NameId id : names.ids()) {
            appliesTo[id] = transform.appliesTo(names[id]) ? 1 : 0;
        }
        steps_.push_back({transform.kind, std::move(appliesTo)});
    }
}

bool StackEditor::edit(std::vector<NameId>& rootFirst) const {
    for (const Step& step : steps_) {
        if (!step.edit(rootFirst)) {
            return false;
        }
        if (rootFirst.empty()) {
            rootFirst.push_back(noFramesLeft_);
        }
    }
    return true;
}

bool StackEditor::Step::edit(std::vector<NameId>& stack) const {
    const auto isTarget = [this](NameId id) {
        return appliesTo[id] != 0;
    };
    const auto outermost = std::ranges::find_if(stack, isTarget);
    if (outermost == stack.end()) {
        return kind != TransformKind::Focus;
    }
    switch (kind) {
    case TransformKind::Focus:
        stack.erase(stack.begin(), outermost);
        break;
    case TransformKind::Merge:
    case TransformKind::HideSystem:
        std::erase_if(stack, isTarget);
        break;
    case TransformKind::Drop:
        return false;
    case TransformKind::CollapseRecursion:
        stack.erase(outermost, std::find_if(stack.rbegin(), stack.rend(), isTarget).base() - 1);
        break;
    case TransformKind::CollapseSelfCalls:
        stack.erase(std::unique(stack.begin(), stack.end(),
                                [&](NameId a, NameId b) { return a == b && isTarget(a); }),
                    stack.end());
        break;
    }
    return true;
}

} // namespace corelane
