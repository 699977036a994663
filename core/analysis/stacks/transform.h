#pragma once

#include "core/analysis/stacks/function_names.h"

#include <optional>

namespace corelane {

enum class TransformKind {
    /// Keeps the samples that pass through the function, from its outermost call down.
    Focus,
    /// Removes the function's frames. Its own weight goes to its caller.
    Merge,
    /// Leaves out the samples that pass through the function.
    Drop,
    /// Joins the function's outermost call to its innermost, without whatever lies between.
    CollapseRecursion,
    /// Makes one frame of any function that calls itself directly.
    CollapseSelfCalls,
    /// Merges every frame of the system's libraries and of the kernel.
    HideSystem
};

constexpr bool needsFunction(TransformKind kind) {
    return kind <= TransformKind::CollapseRecursion;
}

/// One change to every stack. It names its function, so it applies to any trace.
struct Transform {
    TransformKind kind = TransformKind::Focus;
    std::string function{};
    /// None means the function of that name in every image.
    std::optional<std::string> image{};

    bool appliesTo(const NamedFunction& candidate) const;
    /// "Focus on main"
    std::string describe() const;
    bool operator==(const Transform&) const = default;
};

/// Applied in order.
using Transforms = std::vector<Transform>;

/// Transforms made ready for the functions of one table.
class StackEditor {
public:
    StackEditor(const FunctionNames& names, const Transforms& transforms);

    /// Returns false when the stack's samples are to be left out. Never leaves it empty.
    bool edit(std::vector<NameId>& rootFirst) const;

private:
    struct Step {
        TransformKind kind;
        IdVector<NameId, char> appliesTo;

        bool edit(std::vector<NameId>& stack) const;
    };

    std::vector<Step> steps_;
    NameId noFramesLeft_;
};

} // namespace corelane
