#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/selection.h"

namespace corelane {

struct Diagnosis {
    /// Most costly first.
    std::vector<Finding> findings;
    /// What is slight, or usual for a background process, in processes that nobody asked about.
    std::vector<Finding> minor;
    std::vector<NotChecked> notChecked;
    /// Whether the recording has enough priorities, or Activity Monitor's record, to show a nap.
    bool couldSeeNaps = false;
    /// False for a recording of Linux.
    bool systemHasNaps = true;
    /// False for a file of totals.
    bool hasTimes = true;
};

/// The findings of the selected process, or of all, that overlap the selected range.
Diagnosis diagnose(const Trace& trace, const Selection& selection);

/// What to say when `findings` is empty.
std::string describeNoFindings(const Diagnosis& diagnosis);

} // namespace corelane
