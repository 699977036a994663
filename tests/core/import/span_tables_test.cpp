#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/timeline/span_inspection.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/sql.h"
#include "tests/support/verdicts.h"

#include <random>

using namespace corelane;
using namespace corelane::demo;
using namespace corelane::test;

namespace {

/// A table that starts with start, duration, thread and process, and has one row.
MadeUpTable oneSpan(const std::string& name, const std::string& moreColumns,
                    const std::vector<ExportCell>& moreCells) {
    std::vector<ExportCell> row{timeCell("start-time", 1ms), durationCell("duration", 2ms),
                                workerThread(), workerThread().children.back()};
    row.insert(row.end(), moreCells.begin(), moreCells.end());
    return {name, "start:start-time duration thread process " + moreColumns, {row}};
}

struct Signpost {
    Nanos time;
    const char* type;
    std::uint64_t identifier = 1;
    const char* name = "load";
};

MadeUpTable signposts(const std::vector<Signpost>& events) {
    MadeUpTable table{"os-signpost",
                      "time:event-time thread process event-type identifier:os-signpost-identifier "
                      "name:signpost-name message:os-log-metadata"};
    for (const Signpost& event : events) {
        table.rows.push_back(
            {timeCell("event-time", event.time), workerThread(), workerThread().children.back(),
             textCell("event-type", event.type),
             numberCell("os-signpost-identifier", event.identifier),
             textCell("signpost-name", event.name),
             parentCell("os-log-metadata",
                        {words("took "), textCell("fixed-decimal", "1.250000000")})});
    }
    return table;
}

/// Each span as "title/lane start-end", in milliseconds.
QString spansOf(const Trace& trace) {
    QStringList spans;
    for (const TrackId id : trace.tracks.ids()) {
        for (std::size_t lane = 0; lane < trace.tracks[id].lanes.size(); ++lane) {
            for (const Span& span : trace.tracks[id].lanes[lane].intervals()) {
                spans << QString("%1/%2 %3-%4")
                             .arg(qt(titleOf(trace, id)))
                             .arg(lane)
                             .arg(span.start / 1ms)
                             .arg(span.end / 1ms);
            }
        }
    }
    spans.sort();
    return spans.join(", ");
}

QString firstSpan(const MadeUpTable& table) {
    return inspected(*loadTables({table}), SpanMoment{TrackId(0)});
}

} // namespace

class SpanTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCallHasItsNameErrorNoteAndStack() {
        QCOMPARE(
            firstSpan(oneSpan(
                "syscall",
                "call:syscall return:syscall-return errno:syscall-return note:narrative backtrace",
                {textCell("syscall", "BSC_read", "read"),
                 numberCell("syscall-return", ~std::uint64_t{0} - 1),
                 numberCell("syscall-return", 35), narrativeCell({words("it failed")}),
                 stack({"read", "main"})})),
            "Call: read\nThread: worker\nProcess: App (500)\nFrom: 0.001000 s\nLength: 2.00 "
            "ms\nResult: -2\nerrno: 35\n"
            "it failed\nread\nmain");
    }

    void theOtherTablesOfSpansHaveTheirText() {
        VERIFY_CONTAINS(
            firstSpan(oneSpan("virtual-memory", "operation:vm-op address size:size-in-bytes",
                              {textCell("vm-op", "Zero Fill"), numberCell("address", 0x4000),
                               numberCell("size-in-bytes", 16384)})),
            "Address: 0x4000\nSize: 16,384 bytes");
        VERIFY_CONTAINS(firstSpan(oneSpan("potential-hangs", "hang-type",
                                          {textCell("hang-type", "Microhang")})),
                        "Hang: Microhang");
        VERIFY_CONTAINS(
            firstSpan(oneSpan("life-cycle-period", "period:app-period narrative",
                              {textCell("app-period", "Launching"),
                               narrativeCell({words("It took "), durationCell("duration", 2ms)})})),
            "It took 2.00 ms");
        const QString priority = firstSpan(oneSpan(
            "ThreadPriority", "scheduled-priority:sched-priority base-priority:sched-priority",
            {textCell("sched-priority", "46", "User Interactive - 46"),
             numberCell("sched-priority", 31)}));
        VERIFY_CONTAINS(priority, "Priority: 46");
        VERIFY_CONTAINS(priority, "The base priority is 31");
        const QString qos = firstSpan(
            oneSpan("ThreadQoSTable", "requested-qo-s:string effective-qo-s:string",
                    {textCell("string", "Unspecified"), textCell("string", "Background")}));
        VERIFY_CONTAINS(qos, "QoS: Background");
        VERIFY_CONTAINS(qos, "The thread asked for Unspecified");
        QCOMPARE(queried(*loadTables({oneSpan("system-load", "load", {textCell("load", "8.125")})}),
                         "SELECT load FROM system_load"),
                 "8.125");
    }

    void signpostsPairByNameAndIdentifierInAnyRowOrder() {
        const auto trace = loadTables({signposts({{5ms, "End"},
                                                  {1ms, "Begin"},
                                                  {2ms, "Begin", 2},
                                                  {3ms, "Begin", 1, "draw"},
                                                  {4ms, "End", 1, "draw"},
                                                  {6ms, "End", 2},
                                                  {7ms, "Event"},
                                                  {8ms, "Begin"}})});
        QCOMPARE(spansOf(*trace), "draw/0 3-4, load/0 1-5, load/0 7-7, load/0 8-8, load/1 2-6");
        QCOMPARE(noteCount(*trace, "unpaired-signpost"), 1U);
        VERIFY_CONTAINS(inspected(*trace, SpanMoment{TrackId(0)}), "took 1.25");
    }

    void aSignpostInSeveralTablesCountsOnce() {
        for (const char* name : {"os-signpost-interval", "OSSignpostIntervals"}) {
            const auto trace =
                loadTables({signposts({{1ms, "Begin"}, {3ms, "End"}}),
                            signposts({{1ms, "Begin"}, {3ms, "End"}, {2ms, "Event", 1, "tick"}}),
                            oneSpan(name, "name:signpost-name start-thread:thread",
                                    {textCell("signpost-name", "load"), workerThread()})});
            QCOMPARE(spansOf(*trace), "load/0 1-3, tick/0 2-2");
        }
    }

    void overlappingSpansAllGetALane() {
        std::mt19937 random(5);
        MadeUpTable table = oneSpan("potential-hangs", "", {});
        const std::vector<ExportCell> pattern = table.rows[0];
        table.rows.clear();
        Nanos total = 0ns;
        for (int i = 0; i < 400; ++i) {
            const Nanos length(random() % 300);
            table.rows.push_back({timeCell("start-time", Nanos(random() % 10'000)),
                                  durationCell("duration", length), pattern[2], pattern[3]});
            total += length;
        }
        const auto trace = loadTables({table});
        std::size_t count = 0;
        for (const SpanLane& lane : trace->tracks[TrackId(0)].lanes) {
            const auto overlaps = [](const Span& a, const Span& b) {
                return a.end > b.start;
            };
            QVERIFY(std::adjacent_find(lane.intervals().begin(), lane.intervals().end(),
                                       overlaps) == lane.intervals().end());
            count += lane.intervals().size();
            total -= lane.shares(TimeRange::everything())[0];
        }
        QCOMPARE(count, 400U);
        QCOMPARE(total, 0ns);
    }

    void narrativesGiveInspectorTextAndStandInForLanes() {
        MadeUpTable table{"thread-narrative",
                          "start:start-time duration thread narrative backtrace"};
        const auto add = [&table](TimeRange range, std::vector<ExportCell> parts,
                                  const ExportCell& backtrace = {}) {
            table.rows.push_back({timeCell("start-time", range.start),
                                  durationCell("duration", range.length()), workerThread(),
                                  narrativeCell(std::move(parts)), backtrace});
        };
        add({0ms, 4ms}, {words("Ran for "), durationCell("duration-on-core", 4ms), words(" on "),
                         core(5), words(" at priority "), numberCell("sched-priority", 31)});
        add({1ms, 2ms},
            {words("Called \""), textCell("syscall", "BSC_read"), words("\" ("),
             textCell("percent", "12.5"), words(")")},
            stack({"read"}));
        add({4ms, 6ms},
            {words("Preempted at priority "), numberCell("sched-priority", 4),
             words(" because thread was "), narrativeCell({words("balanced off "), core(5)})});
        const auto trace = loadTables({table});

        const Summary summary = summarize(*trace, {});
        QCOMPARE(*summary.cores.at(0).busy, 4ms);
        QCOMPARE(summary.preemptions->balanced, 1U);
        VERIFY_CONTAINS(
            inspected(*trace, ThreadMoment{findThread(*trace, Tid{2}, {}), 1500us}),
            "Ran for 4.00 ms on CPU 5 (P) at priority 31\nCalled \"read\" (12.5 %)\nread");

        const auto withStates =
            loadTables({table, threadStates({{workerThread(), {0ms, 3ms}, "Running", core(5)}})});
        QCOMPARE(*summarize(*withStates, {}).cores.at(0).busy, 3ms);
    }

    void theCoreNarrativeGivesCoreLanes() {
        const auto row = [](Nanos start, std::vector<ExportCell> parts) {
            return std::vector{timeCell("start-time", start), core(1),
                               durationCell("duration", 1ms), narrativeCell(std::move(parts))};
        };
        const auto trace = loadTables(
            {{"cpu-narrative",
              "start:start-time cpu:core duration narrative",
              {row(0ms, {words("Ran "), workerThread()}),
               row(1ms, {words("Servicing an interrupt handler, and preempting "), workerThread()}),
               row(5ms, {words("Servicing an interrupt handler for "),
                         durationCell("duration", 1ms)})}}});
        QCOMPARE(*summarize(*trace, {}).cores.at(0).busy, 2ms);
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(1), 1500us}),
                        "and preempting worker (App)");
    }

    void aBundleGivesTheSameSpans() {
        constexpr std::uint64_t kMs = 1'000'000;
        constexpr std::uint64_t kDecimalZero = (std::uint64_t{1} << 63U) - 1;
        RunWriter run(BundleEra::Xcode16);
        run.addStore("syscall",
                     "start:StartTime duration:Duration thread:Thread call:SystemCallName "
                     "errno:SystemCallReturnCode",
                     {{kMs, 2 * kMs, run.threadOf(2), run.string("MSC_mach_msg2_trap"), 4}});
        run.addStore("potential-hangs",
                     "start:StartTime duration:Duration process:Process hang-type:HangType",
                     {{0, kMs, run.process(), run.string("Running")}});
        run.addStore("system-load",
                     "start:StartTime duration:Duration commitment:LoadCommitment load:SystemLoad",
                     {{0, kMs, 0, kDecimalZero + 2'500'000'000}});
        Files files;
        run.writeTo(files, 1);
        const auto trace = loadBundle(files);
        QCOMPARE(spansOf(*trace), "Hangs/0 0-1, System calls/0 1-3");
        VERIFY_CONTAINS(inspected(*trace, SpanMoment{TrackId(0)}), "Call: mach_msg2_trap");
        VERIFY_CONTAINS(inspected(*trace, SpanMoment{TrackId(1)}), "Hang: Unresponsive");
        QCOMPARE(queried(*trace, "SELECT load FROM system_load"), "2.5");
    }

    void aBundlesEmptyTableOfHangsRulesThemOut() {
        RunWriter run(BundleEra::Xcode16);
        run.addStore("syscall",
                     "start:StartTime duration:Duration thread:Thread call:SystemCallName",
                     {{0, 1'000'000'000, run.threadOf(2), run.string("BSC_read")}});
        const auto areHangsUnchecked = [&run] {
            Files files;
            run.writeTo(files, 1);
            return !isChecked(diagnose(*loadBundle(files), {}), FindingKind::Hang);
        };
        QVERIFY(areHangsUnchecked());
        run.addStore("potential-hangs",
                     "start:StartTime duration:Duration process:Process hang-type:HangType", {});
        QVERIFY(!areHangsUnchecked());
    }
};

CORELANE_TEST(SpanTablesTest);
#include "span_tables_test.moc"
