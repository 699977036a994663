#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/reports.h"
#include "core/merge/traced_scope.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr int kIdlerPid = 600;
constexpr int kLauncherPid = 700;

ExportCell kernelThread() {
    return appThread(90, "pager", 0, "kernel_task");
}

/// Made up. Only App changes state; the rest is what a snapshot at the start gives.
std::vector<StateRow> rowsOfOneTarget() {
    const ExportCell launcher = appThread(70, "Main Thread", kLauncherPid, "Launcher");
    return {{workerThread(), {0ms, 30ms}, "Running", core(4)},
            {workerThread(), {30ms, 100ms}, "Blocked"},
            {appThread(3, "sleeper"), {0ms, 100ms}, "Blocked"},
            {appThread(60, "Main Thread", kIdlerPid, "Idler"), {0ms, 100ms}, "Blocked"},
            {launcher, {0ms, 20ms}, "Running"},
            {launcher, {20ms, 100ms}, "Blocked"},
            {kernelThread(), {0ms, 100ms}, "Unknown"},
            {ExportCell(), {0ms, 100ms}, "Blocked"}};
}

std::string contentsWithScope(const std::string& scope) {
    return R"(<trace-toc><run number="1"><info><target><process name="App" pid="500"/></target>)"
           R"(<summary><duration>0.1</duration></summary></info><data>)"
           R"(<table schema="thread-state" target-pid=")" +
           scope + R"("/></data></run></trace-toc>)";
}

std::optional<Nanos> cpuOfPid(const Trace& trace, int pid) {
    return summarize(trace, {.process = processWith(trace, pid)}).processes.at(0).cpu;
}

} // namespace

class TracedScopeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSnapshotIsInNoLaneOrTotal() {
        const auto trace = loadTables({threadStates(rowsOfOneTarget())});
        QCOMPARE(cpuOfPid(*trace, kAppPid), 30ms);
        for (const int pid : {kIdlerPid, kLauncherPid, 0}) {
            QVERIFY(!cpuOfPid(*trace, pid) && !isTraced(*trace, processWith(*trace, pid)));
        }
        QCOMPARE(laneOf(*trace, 60), "");
        QCOMPARE(laneOf(*trace, 3), "Blocked 0-100000");
        QCOMPARE(summarize(*trace, {}).threadTimes->in(ThreadState::Blocked), 170ms);
        QCOMPARE(trace->timeWithoutThread[indexOf(ThreadState::Blocked)], 0ns);
        QCOMPARE(noteCount(*trace, "snapshot-row"), 4U);
        QCOMPARE(noteCount(*trace, "running-without-core"), 0U);
    }

    void tablesSayThatAProcessWasNotTraced() {
        const auto trace = loadTables({threadStates(rowsOfOneTarget())});
        const Selection idler{.process = processWith(*trace, kIdlerPid)};
        const Summary summary = summarize(*trace, idler);
        QVERIFY(!summary.threadTimes && !summary.preemptions && !summary.cores.at(0).busy);
        for (const auto report :
             {statesReport, preemptionsReport, wakeupsReport, residencyReport, callsReport}) {
            VERIFY_CONTAINS(qt(report(*trace, idler).front().caption), "was not traced");
        }
    }

    void coresAreNotCalledIdleBetweenTheTargetsTurns() {
        const auto trace = loadTables({threadStates(rowsOfOneTarget())});
        QVERIFY(!trace->hasBusyTimes() && !summarize(*trace, {}).cores.at(0).busy);
        QCOMPARE(summarize(*trace, {.process = processWith(*trace, kAppPid)}).cores.at(0).busy,
                 30ms);
        QCOMPARE(qt(describeShares(summarize(*trace, {}).kindShares)), "P 100 %");
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(4), 50ms}), "not traced");
        QVERIFY(!rowsOf(resourcesReport(*trace, {}), "rows", "utilisation").contains('%'));
    }

    void aTableOfAllCoresStillGivesTheirBusyTime() {
        const auto trace =
            loadTables({threadStates(rowsOfOneTarget()),
                        cpuStates({{workerThread(), {0ms, 30ms}, "Running", core(4)},
                                   {kernelThread(), {30ms, 100ms}, "Running", core(4)}})});
        QCOMPARE(summarize(*trace, {}).cores.at(0).busy, 100ms);
        QVERIFY(!cpuOfPid(*trace, kIdlerPid));
    }

    void anIdleProcessOfAWholeSystemUsedNoCpu() {
        std::vector<StateRow> rows = rowsOfOneTarget();
        rows.push_back(
            {appThread(91, "timer", 0, "kernel_task"), {40ms, 41ms}, "Running", core(4)});
        // The rows count for more than what the table of contents declares.
        const auto trace = loadFiles({contentsWithScope("SINGLE"), exportOf(threadStates(rows))});
        QCOMPARE(cpuOfPid(*trace, kIdlerPid), 0ns);
        QCOMPARE(laneOf(*trace, 60), "Blocked 0-100000");
        QCOMPARE(summarize(*trace, {}).cores.at(0).busy, 31ms);
    }

    void aLongTableOfOneProcessOmitsTheOthers() {
        std::vector<StateRow> rows;
        for (Nanos start = 0us; start <= 20'000us; start += 2us) {
            rows.push_back({workerThread(), {start, start + 1us}, "Running", core(4)});
        }
        QVERIFY(!loadTables({threadStates(rows)})->hasBusyTimes());
    }

    void aRecordingOfAllProcessesIsBelieved() {
        const auto trace =
            loadFiles({contentsWithScope("ALL"), exportOf(threadStates(rowsOfOneTarget()))});
        QCOMPARE(cpuOfPid(*trace, kIdlerPid), 0ns);
    }

    void aTargetThatNeverWokeWasTraced() {
        std::vector<StateRow> rows = rowsOfOneTarget();
        rows.erase(rows.begin(), rows.begin() + 2);
        const auto trace = loadFiles({contentsWithScope("SINGLE"), exportOf(threadStates(rows))});
        QCOMPARE(cpuOfPid(*trace, kAppPid), 0ns);
        QVERIFY(!cpuOfPid(*trace, kIdlerPid));
    }

    void whatIsUnknownStaysSoInASavedFile() {
        const auto trace = loadFiles({savedBytes(*loadTables({threadStates(rowsOfOneTarget())}))});
        QVERIFY(!trace->hasBusyTimes() && !cpuOfPid(*trace, kIdlerPid));
    }
};

CORELANE_TEST(TracedScopeTest);
#include "traced_scope_test.moc"
