#include "core/analysis/overview/overview.h"
#include "core/analysis/reports/tool_reports.h"
#include "tests/support/made_up.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

QString saidOf(const Trace& trace, Topic topic, const Selection& selection = {}) {
    QStringList lines;
    for (const Statement& statement : overviewOf(trace, selection)) {
        if (statement.topic == topic) {
            lines << qt(statement.text);
        }
    }
    return lines.join('\n');
}

/// Leaf first. A name that starts with an underscore is of the system.
ExportCell stackInBinaries(const std::vector<std::string>& names) {
    std::vector<ExportCell> frames;
    for (const std::string& name : names) {
        const bool isOfSystem = name.starts_with('_');
        frames.push_back(demo::frameCell(
            name, 0x1000 + name.size(),
            demo::binaryCell(isOfSystem ? "/usr/lib/libSystem.dylib" : "/Applications/App",
                             isOfSystem ? 0x800 : 0x400)));
    }
    return demo::parentCell("backtrace", frames);
}

/// A second of samples. `isSlow` puts the one of that millisecond on an E core.
std::shared_ptr<const Trace> profileWith(const std::function<bool(int)>& isSlow) {
    std::vector<SampleRow> rows;
    for (int i = 0; i < 1000; ++i) {
        const std::array<std::vector<std::string>, 5> stacks{
            {{"_memmove", "std::vector<int>::grow()", "fetch", "serve", "main"},
             {"_memmove", "std::vector<int>::grow()", "fetch", "serve", "main"},
             {"_memmove", "save", "serve", "main"},
             {"hash", "fetch", "serve", "main"},
             {"draw", "main"}}};
        rows.push_back(
            {.time = i * 1ms,
             .stack = stackInBinaries(stacks[static_cast<std::size_t>(i) % stacks.size()]),
             .core = core(isSlow(i) ? 0 : 4)});
    }
    return loadTables({timeProfile(rows)});
}

} // namespace

class OverviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theHottestFunctionIsPutDownToTheProgramsOwnCode() {
        QCOMPARE(saidOf(*profileWith([](int) { return false; }), Topic::HotPath),
                 "App used 1.00 s of CPU time, by its samples. The most, 60 %, is in _memmove, 67 "
                 "% of that under fetch.\n"
                 "The heaviest path is serve (80 %) → fetch (60 %) → hash (20 %).\n"
                 "All of the work was on Main Thread.");
    }

    void aChangeInTheShareOnECoresIsPlaced() {
        const auto late = profileWith([](int i) { return i >= 800; });
        QCOMPARE(saidOf(*late, Topic::Cores), "20 % of the running time of App was on E cores: 0 % "
                                              "until 0.799 s, and 100 % from then on.");
        QCOMPARE(saidOf(*late, Topic::Cores, {.range = {0s, 500ms}}),
                 "0 % of the running time of App was on E cores.");
        VERIFY_CONTAINS(
            saidOf(*profileWith([](int i) { return i >= 300 && i < 500; }), Topic::Cores),
            "100 % from 0.300 s to 0.499 s, and 0 % before and after");
        QCOMPARE(saidOf(*profileWith([](int i) { return i % 4 == 0; }), Topic::Cores),
                 "25 % of the running time of App was on E cores.");
    }

    void aFewSamplesAreNotMadeMuchOf() {
        std::vector<SampleRow> rows;
        for (const char* const name : {"a", "b", "c", "d"}) {
            rows.push_back({std::chrono::milliseconds(rows.size()), stack({name})});
        }
        VERIFY_CONTAINS(saidOf(*loadTables({timeProfile(rows)}), Topic::HotPath),
                        "App has only 4 samples, too few");
    }

    void eachOtherKindOfDataHasItsHeadline() {
        MadeUpTable log{"os-log", "time:event-time process message-type:string message:string"};
        for (const char* const type : {"Info", "Error", "Fault"}) {
            log.rows.push_back({demo::timeCell("event-time", std::chrono::seconds(log.rows.size())),
                                demo::processCell(kAppPid, "App"), demo::textCell("string", type),
                                demo::textCell("string", "No disk")});
        }
        const auto trace =
            loadFiles({exportOf(log), exportOf(signpostIntervalTable({{"Load", {1s, 1250ms}}})),
                       exportOf(tableWithStacks())});
        QCOMPARE(saidOf(*trace, Topic::Log), "The log has 3 messages, with 2 errors or faults. The "
                                             "commonest, 2 times, is like \"No disk\".");
        QCOMPARE(saidOf(*trace, Topic::Intervals), "Signposts: Load took 250 ms, from 1.000 s.");
        VERIFY_CONTAINS(saidOf(*trace, Topic::Tables), "gadget-io took 2.00 s over 4 intervals");
    }

    void pageFaultsAloneAreSummedUp() {
        MadeUpTable faults{"virtual-memory", "start:start-time thread operation:string duration"};
        for (const auto& [name, time] : {std::pair("Zero Fill", 1ms), std::pair("Page In", 3ms)}) {
            faults.rows.push_back({demo::timeCell("start-time", time * 10),
                                   appThread(1, "Main Thread"), demo::textCell("string", name),
                                   demo::durationCell("duration", time)});
        }
        QCOMPARE(saidOf(*loadTables({faults}), Topic::Memory),
                 "2 page faults took 4.00 ms in all, 75 % of it for Page In.");
    }

    void anInputWithNothingToSumUpSaysWhatItHolds() {
        const MadeUpTable ticks{"tick", "time:event-time", {{demo::timeCell("event-time", 1s)}}};
        QCOMPARE(saidOf(*loadTables({ticks}), Topic::Tables),
                 "Nothing here shows where time went. The input holds 1 row of tick.");
    }

    void powerLeadsWithTheBiggestConsumer() {
        const auto trace =
            loadFiles({replaced(madeUpText("powermetrics"), "10.00   1.00", "9000.0  1.00")});
        VERIFY_CONTAINS(saidOf(*trace, Topic::Energy),
                        "The highest energy impact was that of My App 2 (30), Helper (3.0).");
        QCOMPARE(rowsOf(powerReport(*trace, {}), "rows", "process"), "My App 2\nHelper");
    }

    void everyToolsOutputHasOne() {
        for (const auto& [format, text] : madeUpToolTexts()) {
            const std::size_t count = overviewOf(*loadFiles({text}), {}).size();
            QVERIFY2(count >= 1 && count <= 6, format.c_str());
        }
    }
};

CORELANE_TEST(OverviewTest);
#include "overview_test.moc"
