#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/analysis/threads/wait_classifier.h"
#include "core/base/text.h"

#include <bit>

namespace corelane {
namespace {

/// The time in which at least one of the ranges is under way.
Nanos unionLength(std::vector<TimeRange> ranges) {
    std::ranges::sort(ranges, {}, &TimeRange::start);
    Nanos length = 0ns;
    Nanos covered = 0ns;
    for (const TimeRange range : ranges) {
        length += TimeRange{std::max(range.start, covered), range.end}.length();
        covered = std::max(covered, range.end);
    }
    return length;
}

class ResourcesReport {
public:
    ResourcesReport(const Trace& trace, const Selection& selection)
        : trace_(trace),
          filter_(trace, selection),
          isTraced_(!selectsOnlyUntraced(trace, selection)),
          range_(selection.range.clippedTo(trace.scheduled)),
          length_(trace.scheduledTimeIn(range_)),
          queuedFor_(trace.catalog.cores().size()) {
        // A stay that began before the range may still reach into it.
        forEachStay(trace, {0ns, range_.end}, [this](const QueueStay& stay) { addStay(stay); });
    }

    Report make() {
        for (CoreGroup& group : hasCores() ? coreGroups(trace_) : std::vector<CoreGroup>()) {
            std::erase_if(group.cores, [this](CoreId core) { return !filter_.has(core); });
            if (!group.cores.empty()) {
                addCores(group);
            }
        }
        const std::size_t coreRows = resources_.rows.size();
        addMemory();
        addDisk();
        resources_.caption = resources_.rows.empty()
                                 ? explainEmpty()
                                 : "Utilisation is that of all processes. Saturation is how many "
                                   "of the selected threads waited, on average: "
                                   "for a core of the kind that they then got, or for swapped "
                                   "memory; or how many transfers queued.";
        if (trace_.coreLanesOmitProcesses() && coreRows > 0) {
            resources_.caption +=
                " The cores' utilisation is unknown, as only the target was traced.";
        }
        if (!filter_.has(CoreId()) && resources_.rows.size() > coreRows) {
            resources_.caption += " Memory and disk cannot be narrowed to the selected cores.";
        }
        return {resources_, histogram()};
    }

private:
    bool hasCores() const { return trace_.hasBusyTimes() || trace_.coreLanesOmitProcesses(); }

    std::string explainEmpty() const {
        if (hasCores()) {
            return "No core is both among those selected and of the selected kind.";
        }
        return "The input has no record of the cores, faults or disks. " +
               adviceFor(trace_, "The System Trace template records the first two.",
                         "`perf sched record` records the cores.");
    }

    void addStay(const QueueStay& stay) {
        if (!filter_.has(stay.thread) || !filter_.has(stay.to) || !stay.range.overlaps(range_)) {
            return;
        }
        if (const CoreId core = stay.to ? stay.to : stay.from) {
            queuedFor_[core] += stay.range.clippedTo(range_).length();
        }
        if (stay.ran && range_.contains(stay.range.start)) {
            const auto micros = static_cast<std::uint64_t>(stay.range.length() / 1us);
            delays_[static_cast<int>(std::bit_width(micros))].add(
                stay.range.length(), {.moment = ThreadMoment{stay.thread, stay.range.start}});
        }
    }

    void addCores(const CoreGroup& group) {
        Nanos queued = 0ns;
        for (const CoreId core : group.cores) {
            queued += queuedFor_[core];
        }
        const Nanos capacity = length_ * std::ssize(group.cores);
        resources_.rows.push_back(
            {{group.kind.title(), Count{group.cores.size()},
              cellIf(trace_.hasBusyTimes(), Share{busyShare(trace_, group.cores, range_)}),
              cellIf(trace_.hasThreadStates() && isTraced_, ratio(queued, length_)), Cell(), Cell(),
              cellIf(!trace_.coreMasks.empty(),
                     Share{ratio(withheldTime(trace_, group.cores, range_), capacity)})}});
    }

    /// Returns whether the recording has any span of the kind.
    template <class Visit>
    bool forEachSpan(SpanKind kind, Visit visit) const {
        bool recorded = false;
        for (const SpanTrack& track : trace_.tracks) {
            if (track.key.kind == kind) {
                recorded = true;
                forEachStartingIn(track, range_,
                                  [&](const Span& span, std::size_t, std::size_t) { visit(span); });
            }
        }
        return recorded;
    }

    void addMemory() {
        Count faults;
        Nanos swapping = 0ns;
        std::map<StringId, Nanos> byType;
        const bool recorded = forEachSpan(SpanKind::Fault, [&](const Span& fault) {
            if (filter_.has(fault.thread)) {
                ++faults.value;
                byType[fault.name] += fault.range().clippedTo(range_).length();
            }
        });
        for (const auto& [name, time] : byType) {
            swapping += phaseOfFault(trace_.catalog.strings[name]) == Phase::Swapping ? time : 0ns;
        }
        if (recorded && (isTraced_ || faults.value > 0)) {
            resources_.rows.push_back({{std::string("Memory"), Cell(), Cell(),
                                        ratio(swapping, length_), Cell(), faults, Cell()}});
        }
    }

    void addDisk() {
        std::vector<TimeRange> all;
        std::vector<TimeRange> selected;
        Nanos inFlight = 0ns;
        Count errors;
        const bool recorded = forEachSpan(SpanKind::Disk, [&](const Span& transfer) {
            // One whose end is missing would look as if it never ended.
            const TimeRange range =
                transfer.isWhole() ? transfer.range().clippedTo(range_) : TimeRange();
            all.push_back(range);
            if (filter_.has(transfer.thread)) {
                selected.push_back(range);
                inFlight += range.length();
                errors.value += transfer.isWhole() && transfer.figures[1] != 0 ? 1 : 0;
            }
        });
        if (recorded) {
            resources_.rows.push_back(
                {{std::string("Disk"), Cell(), Share{ratio(unionLength(all), length_)},
                  ratio(inFlight - unionLength(selected), length_), errors, Count{selected.size()},
                  Cell()}});
        }
    }

    Table histogram() {
        Table table{"run_queue",
                    "Delay in the run queue",
                    {{"from_ns", "From"},
                     {"to_ns", "To"},
                     {"count", "Count"},
                     {"share", "Share"},
                     {"total_ns", "Total"}}};
        if (delays_.empty()) {
            table.caption = trace_.hasThreadStates() ? "No selected thread waited for a core."
                                                     : explainNoThreadStates(trace_);
            return table;
        }
        std::uint64_t all = 0;
        for (const auto& entry : delays_) {
            all += entry.second.count().value;
        }
        for (int bucket = delays_.begin()->first, last = delays_.rbegin()->first; bucket <= last;
             ++bucket) {
            const Durations& delays = delays_[bucket];
            const Nanos to = 1us * (std::int64_t{1} << bucket);
            table.rows.push_back({{bucket == 0 ? 0ns : to / 2, to, delays.count(),
                                   Share{fraction(delays.count().value, all)}, delays.total()},
                                  delays.place()});
        }
        return table;
    }

    const Trace& trace_;
    SelectionFilter filter_;
    bool isTraced_;
    TimeRange range_;
    Nanos length_;
    IdVector<CoreId, Nanos> queuedFor_;
    /// By the number of bits in the delay's microseconds.
    std::map<int, Durations> delays_;
    Table resources_{"rows",
                     "Resources",
                     {{"resource", "Resource"},
                      {"cores", "Cores"},
                      {"utilisation", "Utilisation"},
                      {"saturation", "Saturation"},
                      {"errors", "Errors"},
                      {"operations", "Faults or transfers"},
                      {"withheld", "Withheld"}}};
};

} // namespace

Report resourcesReport(const Trace& trace, const Selection& selection) {
    return withUntracedExplained(ResourcesReport(trace, selection).make(), trace, selection);
}

} // namespace corelane
