#pragma once

#include "core/analysis/findings/finding.h"
#include "core/model/trace.h"

namespace corelane {

struct Diagnosis;

/// A kind of finding, and why there is none of it.
struct Absence {
    FindingKind kind = FindingKind::AppNap;
    std::string reason;
};

/// What a diagnosis says of one process, beside its findings. Each kind of which the process has no
/// listed finding is in exactly one of the lists.
struct Verdict {
    /// None for the whole machine.
    ProcessId process{};
    std::vector<Absence> checked{};
    std::vector<NotChecked> notChecked{};
    std::vector<Absence> notApplicable{};
};

/// Weighs what each detector needs against what the trace covers of the process in the range.
Verdict verdictOn(const Trace& trace, const Diagnosis& diagnosis, ProcessId process,
                  TimeRange range);

/// What to say when the diagnosis lists no finding.
std::string describeNoFindings(const Trace& trace, const Diagnosis& diagnosis,
                               const Verdict& verdict);

/// "Not checked: heat, hangs." Empty when all was checked.
std::string describeInOneLine(const Verdict& verdict);

/// For reading: the kinds with the same reason, together.
struct AbsenceGroup {
    std::string subjects;
    std::string reason;
};
std::vector<AbsenceGroup> groupedByReason(const std::vector<Absence>& absences);

/// For reading: the kinds that one recording would settle, together.
struct NotCheckedGroup {
    std::string subjects;
    std::string reasons;
    Advice howToRecord;
};
std::vector<NotCheckedGroup> groupedByAdvice(const std::vector<NotChecked>& gaps);

} // namespace corelane
