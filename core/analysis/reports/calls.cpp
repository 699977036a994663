#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/tool_reports.h"
#include "core/analysis/reports/unfollowed.h"
#include "core/analysis/threads/thread_spans.h"
#include "core/analysis/threads/wait_classifier.h"
#include "core/base/text.h"

#include <bit>

namespace corelane {
namespace {

struct Group {
    Durations lengths;
    std::optional<Count> errors;
    std::optional<Count> bytes;

    void add(const Span& span, const Place& place) {
        span.isWhole() ? lengths.add(span.range().length(), place) : lengths.addUntimed(place);
    }

    void addOutcome(std::uint64_t error, std::optional<std::uint64_t> size) {
        if (error != Span::kNoFigure) {
            errors = Count{errors.value_or(Count()).value + (isError(error) ? 1 : 0)};
        }
        if (size) {
            bytes = Count{bytes.value_or(Count()).value + *size};
        }
    }

    /// errno is a signed 32-bit number, and only above 0 an error.
    static bool isError(std::uint64_t error) { return static_cast<std::int32_t>(error) > 0; }
};

class CallsReport {
public:
    CallsReport(const Trace& trace, const Selection& selection)
        : trace_(trace), filter_(trace, selection), kinds_(trace) {
        for (const TrackId id : trace.tracks.ids()) {
            const TrackKey& key = trace.tracks[id].key;
            recorded_[indexOf(key.kind)] = true;
            if (key.thread ? filter_.has(key.thread) : filter_.has(key.process)) {
                forEachStartingIn(
                    trace.tracks[id], selection.range,
                    [&](const Span& span, std::size_t lane, std::size_t index) {
                        add(key, span, {.moment = SpanMoment{id, lane, index, span.start}});
                    });
            }
        }
    }

    Report make() {
        Report report{groupsTable("rows", "System calls", calls_),
                      sizesTable(),
                      stacksTable(),
                      groupsTable("faults", "Faults", faults_),
                      groupsTable("disk", "Disk transfers", transfers_),
                      processEvents_};
        report.back().rankBy("time_ns");
        std::ranges::reverse(report.back().rows);
        explainIfEmpty(report[0], SpanKind::Call, "system calls",
                       "A System Trace has them, and so does ktrace with S0x040c,S0x010c.");
        explainIfEmpty(report[1], SpanKind::Call, "reads or writes",
                       "They are among the system calls of a System Trace.");
        explainIfEmpty(report[2], SpanKind::Call, "calls with stacks", "A System Trace has them.");
        explainIfEmpty(report[3], SpanKind::Fault, "faults",
                       "A System Trace has them, and so does ktrace with S0x0130.");
        explainIfEmpty(report[4], SpanKind::Disk, "disk transfers",
                       "ktrace records them with S0x0302.");
        explainIfEmpty(report[5], SpanKind::ProcessEvent, "starts or exits",
                       "ktrace records them with C0x07,S0x0401.");
        return report;
    }

private:
    using Groups = std::map<StringId, Group>;

    void add(const TrackKey& key, const Span& span, const Place& place) {
        if (key.kind == SpanKind::ProcessEvent) {
            const Cell status = cellIf(span.figures[0] != Span::kNoFigure,
                                       static_cast<std::int64_t>(span.figures[0]));
            processEvents_.rows.push_back(
                {joined(joined({Instant{span.start}}, processCells(trace_.catalog, key.process)),
                        {nameOf(span.name), status}),
                 place});
        } else if (key.kind == SpanKind::Call && ranOnSelectedCore(span)) {
            addCall(span, place);
        } else if (key.kind == SpanKind::Fault && ranOnSelectedCore(span)) {
            faults_[span.name].add(span, place);
        } else if (key.kind == SpanKind::Disk && ranOnSelectedCore(span)) {
            transfers_[span.name].add(span, place);
            transfers_[span.name].addOutcome(span.figures[1], span.figures[0]);
        }
    }

    bool ranOnSelectedCore(const Span& span) const {
        if (filter_.has(CoreId())) {
            return true;
        }
        const auto interval =
            span.thread ? trace_.threadLanes[span.thread].at(span.start) : std::nullopt;
        return interval && filter_.has(interval->core);
    }

    void addCall(const Span& call, const Place& place) {
        const auto [result, error] = call.figures;
        const bool hasSize =
            returnsSize(kinds_.kindOf(call)) && result >> 32U == 0 && !Group::isError(error);
        Group& group = calls_[call.name];
        group.add(call, place);
        group.addOutcome(error, hasSize ? std::optional(result) : std::nullopt);
        if (hasSize) {
            sizes_[{call.name, std::bit_floor(result)}].add(call, place);
        }
        if (call.stack) {
            stacks_[{call.name, call.stack}].add(call, place);
        }
    }

    Cell nameOf(StringId name) const { return textOrNothing(trace_.catalog.strings[name]); }

    Table groupsTable(std::string key, std::string title, Groups& groups) const {
        Table table{std::move(key),
                    std::move(title),
                    {{"name", "Name"},
                     {"count", "Count"},
                     {"timed", ""},
                     {"errors", "Errors"},
                     {"total_ns", "Total"},
                     {"median_ns", "Median"},
                     {"p99_ns", "99th percentile"},
                     {"max_ns", "Longest"},
                     {"bytes", "Bytes"}}};
        std::uint64_t untimed = 0;
        for (auto& [name, group] : groups) {
            Durations& lengths = group.lengths;
            table.rows.push_back(
                {{nameOf(name), lengths.count(), lengths.timedCount(), orNothing(group.errors),
                  lengths.total(), lengths.median(), lengths.percentile(99), lengths.longest(),
                  orNothing(group.bytes)},
                 lengths.place()});
            untimed += lengths.count().value - lengths.timedCount().value;
        }
        table.rankBy("total_ns");
        table.caption = untimed == 0 ? ""
                                     : "Without a start or an end, and so counted but not timed: " +
                                           formatCount(untimed) + ".";
        return table;
    }

    Table sizesTable() {
        Table table{"sizes",
                    "Sizes of reads and writes",
                    {{"name", "Name"},
                     {"from_bytes", "From bytes"},
                     {"to_bytes", "To bytes"},
                     {"count", "Count"},
                     {"median_ns", "Median"}}};
        for (auto& [key, group] : sizes_) {
            const auto [name, least] = key;
            table.rows.push_back(
                {{nameOf(name), Count{least}, Count{least == 0 ? 0 : 2 * least - 1},
                  group.lengths.count(), group.lengths.median()},
                 group.lengths.place()});
        }
        table.rankBy("count");
        return table;
    }

    Table stacksTable() const {
        Table table{
            "stacks",
            "Calls by stack",
            {{"name", "Name"}, {"count", "Count"}, {"total_ns", "Total"}, {"stack", "Stack"}}};
        for (const auto& [key, group] : stacks_) {
            table.rows.push_back({{nameOf(key.first), group.lengths.count(), group.lengths.total(),
                                   describeStack(trace_.catalog, key.second)},
                                  group.lengths.place()});
        }
        table.rankBy("total_ns");
        return table;
    }

    void explainIfEmpty(Table& table, SpanKind kind, const std::string& what,
                        const std::string& onMac) const {
        const char* onLinux = kind == SpanKind::Call ? "`strace -f -ttt -T -k` records them."
                                                     : "Corelane reads them from macOS only.";
        if (table.rows.empty()) {
            table.caption = recorded_[indexOf(kind)] ? "The selection has no " + what + "."
                                                     : "The input has no " + what + ". " +
                                                           adviceFor(trace_, onMac, onLinux);
        }
    }

    const Trace& trace_;
    SelectionFilter filter_;
    WaitClassifier kinds_;
    std::array<bool, kSpanKindCount> recorded_{};
    Groups calls_;
    Groups faults_;
    Groups transfers_;
    std::map<std::pair<StringId, std::uint64_t>, Group> sizes_;
    std::map<std::pair<StringId, StackId>, Group> stacks_;
    Table processEvents_{"processes", "Starts and exits",
                         joined(joined<Table::Column>({{"time_ns", "Time"}}, processColumns()),
                                {{"event", "Event"}, {"status", "Status"}})};
};

} // namespace

Report callsReport(const Trace& trace, const Selection& selection) {
    Report report = CallsReport(trace, selection).make();
    sayUnfollowed(report.back(), selection, {.threads = true, .cores = true});
    if (report.front().rows.empty() && trace.hasRowsOf(kCallCounts.name)) {
        report.front() = callTotalsTable(trace, selection);
    }
    return withUntracedExplained(std::move(report), trace, selection);
}

} // namespace corelane
