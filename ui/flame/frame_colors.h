#pragma once

#include "ui/stacks/stack_state.h"

#include <QColor>

namespace corelane::ui {

/// The fill of a frame, before the shares of core kinds are drawn over it.
QColor frameColor(const StackState& stacks, const StackProfile& profile, NodeId node);

/// Pale enough to write on.
QColor tierColor(CoreTier tier);

/// From -1 for what is gone, to 1 for what is new.
QColor changeColor(double strength);

struct Swatch {
    QColor color;
    QString label;
};

/// What the colours of the state's profile stand for. An entry without a colour is a remark.
std::vector<Swatch> legendOf(const StackState& stacks);

} // namespace corelane::ui
