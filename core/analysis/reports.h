#pragma once

#include "core/analysis/table.h"

#include <span>

namespace corelane {

/// A command of corelane-cli and a tab of the window.
struct ReportKind {
    std::string_view command;
    std::string_view title;
    std::string_view description;
    Report (*make)(const Trace&, const Selection&);
};

std::span<const ReportKind> reportKinds();

} // namespace corelane
