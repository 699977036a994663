#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/event_list.h"
#include "core/analysis/reports/tool_reports.h"
#include "core/demo/demo.h"
#include "core/export/escape.h"
#include "core/export/table_csv.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

/// A column that adds up over threads and over cores.
struct Additive {
    std::string_view report;
    std::size_t table;
    std::string_view column;
};

constexpr std::array kAdditives{
    Additive{"Top", 0, "samples"},       Additive{"States", 0, "on_core_ns"},
    Additive{"Preemptions", 0, "count"}, Additive{"Resources", 1, "count"},
    Additive{"Residency", 1, "total"},   Additive{"Images", 0, "samples"}};

std::uint64_t sumOf(const Trace& trace, const Selection& selection, const Additive& what) {
    const ReportKind& kind = *std::ranges::find(reportKinds(), what.report, &ReportKind::title);
    const Table table = kind.make(trace, selection).at(what.table);
    const auto column = static_cast<std::size_t>(
        std::ranges::find(table.columns, what.column, &Table::Column::key) - table.columns.begin());
    std::uint64_t sum = 0;
    for (const Table::Row& row : table.rows) {
        const auto* length = std::get_if<Nanos>(&row.cells.at(column));
        sum += length != nullptr ? static_cast<std::uint64_t>(length->count())
                                 : std::get<Count>(row.cells[column]).value;
    }
    return sum;
}

template <class IdType>
std::array<std::set<IdType>, 2> dealtInTwo(std::vector<IdType> ids, std::mt19937& random) {
    std::ranges::shuffle(ids, random);
    const auto middle = ids.begin() + std::ssize(ids) / 2;
    return {std::set(ids.begin(), middle), std::set(middle, ids.end())};
}

/// Each of two threads makes a call on a core of its own, and the first then wakes the daemon.
MadeUpCapture twoCallers() {
    constexpr std::uint32_t kRead = 0x040c000c;
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2)
        .leaveIdleFor(kMainTid)
        .at(0us, 3, kIdleTid + 3)
        .leaveIdleFor(kWorkerTid);
    capture.at(0us, 0, kIdleTid).leaveIdleFor(kDaemonTid).at(5us).block();
    capture.at(10us, 2, kMainTid)
        .log(kRead | kStart)
        .at(20us)
        .log(kRead | kEnd, {0, 1, 0, kAppPid});
    capture.at(30us, 3, kWorkerTid)
        .log(kRead | kStart)
        .at(60us)
        .log(kRead | kEnd, {0, 1, 0, kAppPid})
        .block();
    capture.at(70us, 2, kMainTid).wake(kDaemonTid).at(80us, 0, kIdleTid).leaveIdleFor(kDaemonTid);
    capture.at(100us, 2, kMainTid).block();
    return capture;
}

QString adviceIn(const Trace& trace) {
    const Diagnosis diagnosis = diagnose(trace, {});
    std::string text = describeNoFindings(trace, diagnosis, diagnosis.verdict);
    for (const NotChecked& gap : diagnosis.verdict.notChecked) {
        text += std::string(wordsFor(gap.kind).subject) + gap.reason + gap.howToRecord.text +
                gap.howToRecord.code;
    }
    for (const ReportKind& kind : reportKinds()) {
        if (kind.isSpecific) {
            continue; // Its tab is there only for the tool that it names.
        }
        for (const Table& table : kind.make(trace, {})) {
            text += table.caption;
        }
    }
    return qt(text);
}

} // namespace

class ReportSelectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoHalvesOfTheThreadsOrCoresMakeTheWhole() {
        const Folder folder;
        const auto trace = load(demo::writeDemo(folder.path()));
        const ProcessId process = trace->info.target;
        std::mt19937 random(6);
        const auto threads = dealtInTwo(trace->threadsOf[process], random);
        const auto cores = dealtInTwo(trace->cores, random);
        for (const Additive& what : kAdditives) {
            const auto sum = [&](const Selection& part) {
                return sumOf(*trace, part, what);
            };
            const std::uint64_t whole = sum({.process = process});
            const std::uint64_t ofThreads = sum({.threads = threads[0]});
            const std::uint64_t ofCores = sum({.process = process, .cores = cores[0]});
            QVERIFY2(0 < ofThreads && ofThreads < whole && 0 < ofCores && ofCores < whole,
                     what.report.data());
            QCOMPARE(ofThreads + sum({.threads = threads[1]}), whole);
            QCOMPARE(ofCores + sum({.process = process, .cores = cores[1]}), whole);
        }
    }

    void callsAndWakeupsFollowSets() {
        const auto trace = twoCallers().load();
        const ThreadId worker = threadWith(*trace, kWorkerTid);
        const ThreadId daemon = threadWith(*trace, kDaemonTid);
        const auto calls = [&](const Selection& selection) {
            return rowsOf(callsReport(*trace, selection), "rows", "total_ns").trimmed();
        };
        QCOMPARE(calls({}), "40.0 µs");
        QCOMPARE(calls({.threads = {worker, daemon}}), "30.0 µs");
        QCOMPARE(calls({.cores = {CoreId(0), CoreId(2)}}), "10.0 µs");
        const auto wakeups = [&](const Selection& selection) {
            return wakeupsReport(*trace, selection).front().rows.size();
        };
        QCOMPARE(wakeups({.threads = {worker, daemon}}), 1U);
        QCOMPARE(wakeups({.threads = {worker}}), 0U);
        QCOMPARE(wakeups({.cores = {CoreId(0), CoreId(3)}}), 1U);
        QCOMPARE(wakeups({.cores = {CoreId(1), CoreId(3)}}), 0U);
    }

    void utilisationIsThatOfTheSelectedCores() {
        const auto trace = twoCallers().load();
        const auto utilisation = [&](const std::set<CoreId>& cores) {
            return rowsOf(resourcesReport(*trace, {.cores = cores}), "rows", "utilisation")
                .trimmed();
        };
        QCOMPARE(utilisation({CoreId(2)}), "100 %");
        QCOMPARE(utilisation({CoreId(3)}), "60 %");
        QCOMPARE(utilisation({CoreId(2), CoreId(3)}), "80 %");
    }

    void aTableSaysWhatItCannotFollow() {
        const auto capture = twoCallers().load();
        VERIFY_CONTAINS(qt(statesReport(*capture, {.cores = {CoreId(2)}}).back().caption),
                        "on no core");

        const auto spans =
            loadFiles({madeUpToolTexts().at("perf-script"), madeUpToolTexts().at("otlp")});
        QCOMPARE(requestsReport(*spans, {}).front().caption, "");
        QCOMPARE(qt(requestsReport(*spans, {.threads = {ThreadId(0)}, .cores = {CoreId(0)}})
                        .front()
                        .caption),
                 "These rows cannot be narrowed to the selected threads or cores.");
    }

    void linuxGetsNoAdviceAboutMacs() {
        for (const char* format : {"perf-script", "strace", "bcc", "bpftrace", "syscount"}) {
            const QString advice = adviceIn(*loadFiles({madeUpToolTexts().at(format)}));
            VERIFY_CONTAINS(advice, "perf sched record");
            for (const char* word : {"xctrace", "ktrace", "System Trace", "Time Profiler",
                                     "powermetrics", "App Nap"}) {
                QVERIFY2(!advice.contains(word), word);
            }
        }
        for (const char* format : {"sample", "folded"}) {
            VERIFY_CONTAINS(adviceIn(*loadFiles({madeUpToolTexts().at(format)})), "xctrace");
        }
    }

    void eventsSortAsTheirCellsDo() {
        const auto trace = twoCallers().load();
        const Progress progress;
        const std::vector<Table::Column> columns = EventList::columns();
        for (const char* key : {"time_ns", "name", "cpu", "pid", "process", "thread", "id"}) {
            const auto column = static_cast<std::size_t>(
                std::ranges::find(columns, key, &Table::Column::key) - columns.begin());
            for (const bool rising : {false, true}) {
                EventList list(*trace, {.range = {5us, 100us}}, rising ? "" : "App", progress);
                const std::size_t size = list.size();
                list.sort({column, rising}, progress);
                QVERIFY(size > 4 && list.size() == size);
                for (std::size_t row = 1; row < size; ++row) {
                    QVERIFY2(!isLess(list.row(rising ? row : row - 1).cells[column],
                                     list.row(rising ? row - 1 : row).cells[column]),
                             key);
                }
            }
        }
    }

    void aTableAsCsvHasRawNumbersAndNoFormulas() {
        const std::vector<Table::Row> rows{
            {{std::string("=SUM(A1,\"x\")"), Nanos(1500), Share{0.25}, std::int64_t{-2}}},
            {{std::string("-[NSView display]"), Cell(), Count{12345}, -0.5}},
            {{std::string(" @x"), std::string("+1"), std::string("a=b"), Instant{1s}}}};
        std::ostringstream out;
        writeTableCsv(out,
                      {{{"a", "A"}, {"b", ""}, {"c", "C"}, {"d", "D"}},
                       rows.size(),
                       [&rows](std::size_t row) {
                           return rows[row];
                       }},
                      Progress());
        QCOMPARE(qt(out.str()), "a,b,c,d\n"
                                "\"'=SUM(A1,\"\"x\"\")\",1500,0.25,-2\n"
                                "'-[NSView display],,12345,-0.5\n"
                                "' @x,'+1,a=b,1000000000\n");
        QCOMPARE(qt(tabbedField("-1,200.5")), "-1,200.5");
        QCOMPARE(qt(tabbedField("-1+A1")), "'-1+A1");
        QCOMPARE(qt(tabbedField("\"=A1\"")), "\"\"\"=A1\"\"\"");
    }
};

CORELANE_TEST(ReportSelectionTest);
#include "report_selection_test.moc"
