#include "core/analysis/overview/summary.h"
#include "core/analysis/timeline/inspection.h"
#include "tests/support/made_up.h"

using namespace corelane;
using namespace corelane::demo;
using namespace corelane::test;

namespace {

ExportCell rival() {
    return appThread(9, "rival", 600, "Other");
}

ExportCell idleThread() {
    return appThread(0x66, "idle #4", 0, "kernel.release.t6020");
}

QString inspectedWorker(const Trace& trace, Nanos time) {
    return inspected(trace, ThreadMoment{findThread(trace, Tid{2}, {}), time});
}

} // namespace

class SchedulerTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEachReasonForAPreemption() {
        const ExportCell priority = textCell("sched-priority", "47");
        const auto trace = loadTables({threadStates({
            {workerThread(),
             {20ms, 30ms},
             "Preempted",
             {},
             4,
             narrativeCell({words("balanced off "), core(5),
                            words(" to optimize the system's CPU performance")})},
            {workerThread(), {0ms, 10ms}, "Running", core(4)},
            {workerThread(),
             {10ms, 20ms},
             "Preempted",
             {},
             31,
             narrativeCell({words("forced off "), core(4), words(" by "), rival(),
                            words(" with a priority of "), priority})},
            {workerThread(), {30ms, 40ms}, "Running", core(2), 4},
            {workerThread(),
             {40ms, 50ms},
             "Preempted",
             {},
             4,
             narrativeCell({words("yielding "), core(2), words(" to "), ExportCell(),
                            words(" with a priority of "), priority})},
            {workerThread(),
             {50ms, 60ms},
             "Preempted",
             {},
             4,
             narrativeCell({words("some new reason")})},
        })});

        QCOMPARE(qt(describePreemptions(*summarize(*trace, {}).preemptions)),
                 "1 forced, 1 balanced, 1 yielded, 1 unexplained");
        VERIFY_CONTAINS(inspectedWorker(*trace, 15ms),
                        "Left: CPU 4 (P)\nWhy: Forced off by rival (Other) at priority 47");
        VERIFY_CONTAINS(inspectedWorker(*trace, 25ms),
                        "Why: Balanced off the core\nPriority: 31 → 4\nNext ran on: CPU 2 (E)");
        VERIFY_CONTAINS(inspectedWorker(*trace, 25ms), "no sign of heat");
        VERIFY_CONTAINS(inspectedWorker(*trace, 45ms), "Yielded to an unnamed thread");
        VERIFY_CONTAINS(inspectedWorker(*trace, 55ms), "Why: some new reason");
        QCOMPARE(trace->preemptions[CoreId(5)].balanced.size(), 1U);
    }

    void readsTheReasonColumnsOfXcode27() {
        MadeUpTable table = threadStates({{workerThread(), {0ms, 10ms}, "Preempted"},
                                          {workerThread(), {10ms, 20ms}, "Preempted"}});
        table.columns +=
            " preempted-by-thread:thread rebalanced-from-cpu:core thermal-throttled:boolean";
        table.rows[0].insert(table.rows[0].end(),
                             {rival(), ExportCell(), numberCell("boolean", 0)});
        table.rows[1].insert(table.rows[1].end(),
                             {ExportCell(), core(6), numberCell("boolean", 1)});
        const auto trace = loadTables({table});
        VERIFY_CONTAINS(inspectedWorker(*trace, 5ms), "Forced off by rival");
        VERIFY_CONTAINS(inspectedWorker(*trace, 15ms), "Left: CPU 6 (P)\nWhy: Balanced");
        VERIFY_CONTAINS(inspectedWorker(*trace, 15ms), "Heat: Throttled");
    }

    void findsColumnsByMnemonicNotByPlace() {
        const MadeUpTable usual = threadStates({{workerThread(), {5ms, 15ms}, "Running", core(4)}});
        MadeUpTable shuffled{
            "thread-state",
            "duration core priority:sched-priority state:thread-state thread start:start-time"};
        const std::vector<ExportCell>& row = usual.rows[0];
        shuffled.rows = {{row[3], row[5], row[8], row[2], row[1], row[0]}};
        QCOMPARE(fingerprint(*loadTables({shuffled})), fingerprint(*loadTables({usual})));
    }

    void rowsWithoutAThreadOrCoreAreCountedAndKeptOutOfLanes() {
        const auto trace =
            loadTables({threadStates({{{}, {0ms, 90ms}, "Blocked"},
                                      {workerThread(), {0ms, 10ms}, "Running"},
                                      {workerThread(), {10ms, 30ms}, "Running", core(4)},
                                      {idleThread(), {0ms, 90ms}, "Idle", core(4), 0}})});
        const Summary summary = summarize(*trace, {});
        QCOMPARE(summary.threadTimes->in(ThreadState::Blocked), 0ms);
        QCOMPARE(summary.threadTimes->in(ThreadState::Running), 30ms);
        QCOMPARE(*summary.cores.at(0).busy, 20ms);
        QCOMPARE(noteCount(*trace, "row-without-thread"), 1U);
        QCOMPARE(noteCount(*trace, "running-without-core"), 1U);
    }

    void anIdleThreadIsIdleAndItsInterruptsAreToo() {
        const auto trace =
            loadTables({cpuStates({{workerThread(), {2ms, 10ms}, "Running", core(4)},
                                   {workerThread(), {10ms, 11ms}, "Handling Interrupt", core(4)},
                                   {idleThread(), {11ms, 50ms}, "Running", core(4), 0},
                                   {idleThread(), {50ms, 52ms}, "Handling Interrupt", core(4), 0},
                                   {{}, {60ms, 63ms}, "Running", core(4)}})});
        const Summary summary = summarize(*trace, {});
        QCOMPARE(*summary.cores.at(0).busy, 12ms);
        QVERIFY(!summary.threadTimes && !summary.preemptions);
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(4), 20ms}),
                        "shows this as \"kernel.release.t6020\"");
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(4), 55ms}), "State: Idle, 8.00 ms");
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(4), 1ms}), "State: Not recorded");
    }

    void contextSwitchesAloneGiveLanes() {
        MadeUpTable table{"context-switch", "time:event-time thread event:sched-event cpu:core"};
        const auto add = [&table](Nanos time, const ExportCell& who, const char* event,
                                  const ExportCell& where) {
            table.rows.push_back(
                {timeCell("event-time", time), who, textCell("sched-event", event), where});
        };
        add(0ms, workerThread(), "Running", core(4));
        add(10ms, rival(), "Run", core(4));
        add(12ms, rival(), "Wait", core(4));
        add(15ms, workerThread(), "Running", core(4));
        add(15ms, rival(), "Blocked", {});
        add(20ms, idleThread(), "Running", core(4));
        add(30ms, rival(), "Runnable", {});
        const auto trace = loadTables({table});

        const Summary summary = summarize(*trace, {});
        QCOMPARE(*summary.cores.at(0).busy, 20ms);
        QCOMPARE(summary.threadTimes->in(ThreadState::Blocked), 15ms);
        VERIFY_CONTAINS(inspectedWorker(*trace, 12ms), "Preempted, 5.00 ms");
        VERIFY_CONTAINS(inspectedWorker(*trace, 25ms), "State: Unknown");
        QVERIFY(!summary.preemptions);
    }

    void readsEverySpellingOfACoreKind() {
        const std::initializer_list<std::pair<const char*, const char*>> kinds{
            {"CPU 4 (P Core)", "P"},     {"CPU 4 (Performance)", "P"},
            {"CPU 4 (Efficiency)", "E"}, {"CPU 4 (S Core)", "S"},
            {"CPU 4 (M Core)", "M"},     {"CPU 4 (SMT Core)", ""},
            {"CPU 4 ((null) Core)", ""}, {"CPU 4", ""}};
        for (const auto& [label, kind] : kinds) {
            const auto trace =
                loadTables({timeProfile({{.time = 1ms, .core = textCell("core", "4", label)}})});
            QCOMPARE(qt(trace->catalog[CoreId(4)].kind.label()), kind);
        }
    }

    void readsEverySpellingOfAThreadName() {
        const std::initializer_list<std::pair<const char*, const char*>> names{
            {"Main Thread  0x2 (App, pid: 500)", "Main Thread"},
            {"Main Thread (0x2) (App, pid: 500)", "Main Thread"},
            {"pool (0x2 of 3) 0x2 (App, pid: 500)", "pool (0x2 of 3)"},
            {"io 0x2 (App 0x2, pid: 500)", "io"},
            {"0x2 (<Unknown>, pid: 500)", "Thread 0x2"},
            {"App 0x2 (App, pid: 500)", "Thread 0x2"}};
        for (const auto& [label, name] : names) {
            ExportCell cell = workerThread();
            cell.fmt = label;
            const auto trace = loadTables({timeProfile({{.time = 1ms, .thread = cell}})});
            QCOMPARE(qt(trace->catalog.nameOf(trace->samples[0].thread)), name);
        }
    }

    void theInfoTablesNameThreadsAndProcesses() {
        const ExportCell nameless = appThread(2, "", kAppPid, "Process");
        const auto trace = loadTables(
            {{"thread-info",
              "thread name:thread-name main-thread:boolean",
              {{nameless, textCell("thread-name", "audio  0x2"), numberCell("boolean", 1)}}},
             {"process-info",
              "process process-name:string",
              {{nameless.children.back(), textCell("string", "2048")}}},
             threadStates({{nameless, {0ms, 1ms}, "Running", core(0)}})});
        const ThreadId id = findThread(*trace, Tid{2}, {});
        QCOMPARE(qt(trace->catalog.labelOf(id)), "audio (2048)");
        QVERIFY(trace->catalog[id].isMain);
    }

    void theUserLabelsOnlyCoresThatTheRecordingDoesNot() {
        const auto trace = loadTables(
            {timeProfile({{.time = 1ms, .core = coreCell(0, "")}, {.time = 2ms, .core = core(1)}})},
            {.coreKinds = "PPP"});
        QCOMPARE(qt(describeRecording(*trace)), "2 P + 1 E cores seen · 2.00 ms");
        QVERIFY(trace->catalog[CoreId(0)].kindCertainty == Certainty::Inferred);
        QCOMPARE(noteCount(*trace, "core-kinds-overruled"), 1U);
    }
};

CORELANE_TEST(SchedulerTablesTest);
#include "scheduler_tables_test.moc"
