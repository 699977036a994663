#pragma once

#include "core/analysis/findings/verdict.h"
#include "core/base/progress.h"
#include "core/query/selection.h"

namespace corelane {

struct Diagnosis {
    /// Most costly first.
    std::vector<Finding> findings{};
    /// What is slight, or usual for a background process, in processes that nobody asked about.
    std::vector<Finding> minor{};
    std::vector<Doubt> doubts{};
    /// On the selected process, or else the one that the recording is about, or else the machine.
    Verdict verdict{};
};

struct DiagnosisOptions {
    /// Lists the minor findings after the others.
    bool listsMinor = false;
    /// For cancelling. May be null.
    const Progress* progress = nullptr;
};

/// "recorded · pid 410 · 2.000 s to 4.500 s", leaving out what the input does not say.
std::string describeScope(const Trace& trace, const Finding& finding);

/// Findings of one kind and certainty that have the same remedy, in the order of the first of each.
std::vector<std::vector<const Finding*>> groupedAlike(std::span<const Finding> findings);

/// The findings of the selected process, or of all, that overlap the selected range.
Diagnosis diagnose(const Trace& trace, const Selection& selection,
                   const DiagnosisOptions& options = {});

} // namespace corelane
