#include "core/analysis/overview/frames.h"
#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/memory.h"
#include "core/analysis/reports/intervals.h"
#include "tests/support/thread_script.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

MadeUpTable appRows(std::string name, const std::string& column,
                    const std::vector<std::pair<std::string, TimeRange>>& rows) {
    MadeUpTable table{std::move(name), "start:start-time duration process " + column + ":string"};
    for (const auto& [text, range] : rows) {
        table.rows.push_back({demo::timeCell("start-time", range.start),
                              demo::durationCell("duration", range.length()),
                              demo::processCell(kAppPid, "App"), demo::textCell("string", text)});
    }
    return table;
}

MadeUpTable launchEndingAt(Nanos end,
                           const std::string& last = "Launching - Initial Frame Rendering") {
    return appRows("life-cycle-period", "period",
                   {{"Initializing - System Interface Initialization", {0ms, 200ms}},
                    {"Initializing - Static Runtime Initialization", {150ms, 200ms}},
                    {last, {200ms, end}},
                    {"Foreground", {end, 5s}}});
}

/// A reading a second, in mebibytes.
std::shared_ptr<const Trace>
footprints(const std::function<std::uint64_t(std::uint64_t second)>& at) {
    MadeUpTable table{"activity-monitor-process-live",
                      "start:start-time duration process memory-physical-footprint:size-in-bytes"};
    for (std::uint64_t second = 0; second < 50; ++second) {
        table.rows.push_back({demo::timeCell("start-time", std::chrono::seconds(second)),
                              demo::durationCell("duration", 1s), demo::processCell(kAppPid, "App"),
                              demo::numberCell("size-in-bytes", at(second) << 20U)});
    }
    return loadTables({table});
}

std::string trackDetails(const std::string& rows) {
    return "<trace-query-result><node "
           "xpath='//trace-toc[1]/run[1]/tracks[1]/track[1]/details[1]/detail[1]'>" +
           rows + "</node></trace-query-result>";
}

} // namespace

/// Hitches, launches, signposts and memory, each with its look-alikes. All recordings are made up.
class TemplateFindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hitchesAreCountedAndExplained() {
        ThreadScript script;
        ThreadScript::Actor main{appThread(1, "Main Thread")};
        script.run(main, 400ms, {"idle", "main"});
        script.run(main, 750ms, {"layout", "main"});
        script.run(main, 2s);
        const auto trace = script.load({appRows(
            "hitches", "narrative-description",
            {{"Slow", {100ms, 117ms}}, {"Slow", {400ms, 750ms}}, {"Slow", {1200ms, 1233ms}}})});
        const QString hitches = findingsOfKind(*trace, FindingKind::Hitch);
        VERIFY_CONTAINS(hitches, "App had 3 hitches, 400 ms in all\nA frame was 350 ms late at "
                                 "0.400 s (Slow). Main Thread ran for "
                                 "350 ms (100 %), most of all in layout");
        const Report report = hitchesReport(*trace, {});
        QCOMPARE(qt(report.front().caption), "3 hitches, 400 ms in all: 200.0 ms a second.");
        QCOMPARE(rowsOf(report, "by_second", "count total_ns"), "2 | 367 ms\n1 | 33.0 ms");
    }

    void oneBriefHitchInALongRecordingIsMinor() {
        MadeUpTable table =
            appRows("hitches", "narrative-description", {{"Slow", {60s, 60s + 17ms}}});
        table.rows.push_back(table.rows.front());
        table.rows.back()[2] = demo::processCell(600, "Other");
        const Diagnosis diagnosis = diagnose(*loadTables({table}), {});
        QCOMPARE(kindsIn(diagnosis.findings) + "/" + kindsIn(diagnosis.minor), "/hitch hitch");
    }

    void aLaunchIsSplitIntoPhasesThatAddUp() {
        ThreadScript script;
        ThreadScript::Actor main{appThread(1, "Main Thread")};
        script.run(main, 50ms);
        script.wait(main, 150ms, nullptr);
        script.run(main, 900ms);
        const MadeUpTable fault{"virtual-memory",
                                "start:start-time thread operation:string duration",
                                {{demo::timeCell("start-time", 40ms), main.thread,
                                  demo::textCell("string", "File Backed Page In"),
                                  demo::durationCell("duration", 30ms)}}};
        MadeUpTable dyld =
            appRows("dyld-activity-interval", "type",
                    {{"Launch Executable", {0ms, 200ms}}, {"Map Image", {50ms, 150ms}}});
        dyld.columns += " path:string thread";
        for (auto& row : dyld.rows) {
            row = joined(row, {demo::textCell("string", "/a/Big"), main.thread});
        }
        const auto trace = script.load({launchEndingAt(900ms), fault, dyld});
        const Report report = launchReport(*trace, {});
        QCOMPARE(rowsOf(report, "rows", "name total_ns cpu_ns fault_ns waiting_ns"),
                 "System Interface Initialization | 150 ms | 40.0 ms | 30.0 ms | 80.0 ms\n"
                 "Static Runtime Initialization | 50.0 ms | 50.0 ms | 0 | 1.00 µs\n"
                 "Initial Frame Rendering | 700 ms | 700 ms | 0 | 0");
        QCOMPARE(rowsOf(report, "libraries", "name total_ns"), "Big | 100 ms");
        VERIFY_CONTAINS(findingsOfKind(*trace, FindingKind::SlowLaunch),
                        "App took 900 ms to its first frame");
    }

    void aQuickLaunchOrOneWithNoFrameIsNotSlow() {
        QVERIFY(
            isChecked(diagnose(*loadTables({launchEndingAt(350ms)}), {}), FindingKind::SlowLaunch));
        VERIFY_CONTAINS(
            whyNotChecked(
                diagnose(*loadTables({launchEndingAt(3s, "Initializing - Process Creation")}), {}),
                FindingKind::SlowLaunch),
            "App Launch");
    }

    void onlySteadyGrowthIsAFinding() {
        VERIFY_CONTAINS(
            findingsOfKind(*footprints([](auto second) { return 100 + 2 * second + second % 3; }),
                           FindingKind::MemoryGrowth),
            "App grew steadily by 81.0 MiB in 40.0 s");
        for (const auto& lookAlike :
             {footprints([](auto second) { return second < 25 ? 100U : 900U; }),
              footprints([](auto second) { return 100 + second % 7 * 50; }),
              footprints(
                  [](auto second) { return 100 + 20 * std::min<std::uint64_t>(second, 15); }),
              footprints([](auto second) { return 4000 + second; })}) {
            QVERIFY(isChecked(diagnose(*lookAlike, {}), FindingKind::MemoryGrowth));
        }
    }

    void leaksAndLiveBytesGoByTheirOwners() {
        const auto leaks = loadFiles({trackDetails(
            R"(<row leaked-object="NSData" size="400" count="1" responsible-frame="load" responsible-library="App"/>)"
            R"(<row leaked-object="CFSet" size="48" count="1" responsible-frame="&lt;Call stack limit reached&gt;"/>)"
            R"(<row leaked-object="NSData" size="100" count="1" responsible-frame="load" responsible-library="App"/>)")});
        QCOMPARE(findingsOfKind(*leaks, FindingKind::Leak),
                 "The program leaked 548 B in 3 blocks\nNSData from load (App): 2 blocks, 500 "
                 "B\nCFSet: 1 block, 48 B");
        const auto live = loadFiles({trackDetails(
            R"(<row address="0x10" category="Malloc" live="true" size="80" responsible-caller="load"/>)"
            R"(<row address="0x90" category="Malloc" live="false" size="900" responsible-caller="load"/>)")});
        QCOMPARE(rowsOf(memoryReport(*live, {}), "live", "bytes function"), "80 B | load");
        QCOMPARE(findingsOfKind(*live, FindingKind::Leak), "");
    }

    void signpostsHaveStatisticsAndAHistogram() {
        std::vector<std::pair<std::string, TimeRange>> intervals{{"Save", {30s, 31s}}};
        for (int i = 1; i <= 20; ++i) {
            intervals.emplace_back("Load", TimeRange{i * 1s, i * 1s + i * 10ms});
        }
        MadeUpTable table = signpostIntervalTable(intervals);
        table.rows.front().back() = {}; // It was still open when the recording ended.
        const auto trace = loadTables({table});
        const Report report = signpostsReport(*trace, {});
        QCOMPARE(rowsOf(report, "rows", "name count total_ns median_ns p95_ns max_ns"),
                 "Load | 20 | 2.10 s | 100 ms | 190 ms | 200 ms");
        QCOMPARE(report.front().rows.front().place.range, (TimeRange{20s, 20200ms}));
        QCOMPARE(rowsOf(report, "histogram", "count"), "1\n2\n3\n7\n7");
        QCOMPARE(rowsOf(signpostsReport(*trace, {.range = {0s, 3s}}), "rows", "count"), "2");
        const SlowAndUsual sides = slowAndUsual(signpostIntervals(*trace, {}), "Load");
        QVERIFY(sides.slow == (std::vector<TimeRange>{{19s, 19190ms}, {20s, 20200ms}}));
        QCOMPARE(sides.usual.size(), 10U);
    }
};

CORELANE_TEST(TemplateFindingsTest);
#include "template_findings_test.moc"
