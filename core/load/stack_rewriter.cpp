#include "core/load/stack_rewriter.h"

namespace corelane {

void forEachStackIn(DataTable& table, const std::function<void(StackId&, ThreadId)>& visit) {
    if (!table.holds(ValueKind::Stack)) {
        return;
    }
    // The roles may leave the thread out, so that rows get their process's lane.
    const ColumnId owner =
        table.roles().thread ? table.roles().thread : table.schema().find("thread");
    table.rewrite([&](std::span<Value> cells) {
        for (Value& cell : cells) {
            if (StackId stack = cell.stack()) {
                visit(stack, owner ? cells[owner.index()].thread() : ThreadId());
                cell = Value::of(ValueKind::Stack, stack);
            }
        }
        return true;
    });
}

StackRewriter::StackRewriter(TraceBuilder& builder)
    : builder_(builder), stacks_(builder.catalog.stacks), used_(stacks_.stackCount()) {
    forEachStack(builder_, [this](StackId stack, ThreadId) { used_[stack].asCounter = true; });
    for (std::size_t index = used_.size(); index-- > 0;) {
        const StackId id(index);
        const StackId parent = stacks_[id].parent;
        if (parent && (used_[id].asCounter || used_[id].asCaller)) {
            (entersKernel(id) ? used_[parent].asCounter : used_[parent].asCaller) = true;
        }
    }
}

bool StackRewriter::entersKernel(StackId id) const {
    const auto [parent, frame] = stacks_[id];
    return isKernelAddress(stacks_[frame].address) &&
           !isKernelAddress(stacks_[stacks_[parent].frame].address);
}

void StackRewriter::forEachUse(const std::function<void(FrameUse)>& visit) const {
    for (const StackId id : used_.ids()) {
        if (used_[id].asCounter) {
            visit({stacks_[id].frame, false});
        }
        if (used_[id].asCaller) {
            visit({stacks_[id].frame, true});
        }
    }
}

void StackRewriter::rewrite(const Rules& rules) {
    IdVector<StackId, ByUse<StackId>> rebuilt(used_.size());
    const auto below = [&](StackId id) {
        const StackId parent = stacks_[id].parent;
        if (!parent) {
            return StackId();
        }
        return entersKernel(id) ? rebuilt[parent].asCounter : rebuilt[parent].asCaller;
    };
    for (const StackId id : used_.ids()) {
        const auto [parent, frame] = stacks_[id];
        if (used_[id].asCaller) {
            rebuilt[id].asCaller = stacks_.intern(rules.replacement({frame, true}), below(id));
        }
        if (used_[id].asCounter) {
            const bool skipsParent =
                parent && stacks_[stacks_[parent].frame].role == FrameRole::LinkRegister &&
                rules.isStale(frame, stacks_[parent].frame);
            rebuilt[id].asCounter =
                stacks_.intern(rules.replacement({frame, false}), below(skipsParent ? parent : id));
        }
    }
    forEachStack(builder_,
                 [&rebuilt](StackId& stack, ThreadId) { stack = rebuilt[stack].asCounter; });
}

} // namespace corelane
