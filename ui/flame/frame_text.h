#pragma once

#include "core/analysis/stacks/stack_profile.h"
#include "core/analysis/timeline/inspection.h"

#include <QStringList>

/// What is said of a frame. All of it is plain text, except the tooltip.
namespace corelane::ui {

/// "P 97 % · E 3 %". Empty when no kind is known.
QString describeTiers(const TierShares& shares);

/// A line each for the node's total, its own weight and its kinds of core; or for its changes.
QStringList figuresOf(const StackProfile& profile, NodeId node);

/// For the Selected panel. Each of the figures is "Label: value".
Inspection inspectFrame(const StackProfile& profile, NodeId node, const QStringList& figures);

/// The function in full, where it is from, and the figures.
QString frameToolTip(const NamedFunction& function, const QStringList& figures);

} // namespace corelane::ui
