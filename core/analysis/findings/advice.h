#pragma once

#include "core/analysis/findings/finding.h"

namespace corelane {

/// The remedy for a kind that several sources can show. Empty for any other kind.
std::vector<Advice> usualAdviceFor(FindingKind kind);

/// For a Mac's process under background policy.
std::vector<Advice> adviceToLeaveBackground(Pid pid);

} // namespace corelane
