#include "core/analysis/reports/event_list.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_phases.h"
#include "core/demo/simulated_events.h"
#include "core/export/folded.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::uint32_t systemCall(std::uint32_t number) {
    return 0x040c0000 + 4 * number;
}

constexpr std::uint32_t kMachMessage = 0x010c0000 + 4 * 47;
constexpr std::uint32_t kFault = 0x01300008;

MadeUpCapture running() {
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2).leaveIdleFor(kMainTid);
    return capture;
}

void call(MadeUpCapture& capture, TimeRange range, std::uint32_t number, std::uint64_t error,
          std::uint64_t result) {
    capture.at(range.start)
        .log(systemCall(number) | kStart, {3})
        .at(range.end)
        .log(systemCall(number) | kEnd, {error, result, 0, kAppPid});
}

/// The daemon wakes the worker, which wakes the main thread, which is then preempted twice.
MadeUpCapture chain() {
    MadeUpCapture capture = running();
    capture.at(0us, 0, kIdleTid)
        .leaveIdleFor(kDaemonTid)
        .at(0us, 3, kIdleTid + 3)
        .leaveIdleFor(kWorkerTid)
        .at(5us)
        .block();
    capture.at(10us, 2, kMainTid)
        .block()
        .at(20us, 0, kDaemonTid)
        .wake(kWorkerTid)
        .at(23us, 3, kIdleTid + 3)
        .leaveIdleFor(kWorkerTid);
    capture.at(30us)
        .wake(kMainTid)
        .at(35us, 2, kIdleTid + 2)
        .leaveIdleFor(kMainTid)
        .at(36us, 3, kWorkerTid)
        .block();
    capture.at(38us, 0, kDaemonTid)
        .block()
        .at(40us, 2, kMainTid)
        .switchTo(kDaemonTid, {0x5, 0x4})
        .at(60us)
        .switchTo(kMainTid, {});
    capture.at(70us)
        .switchTo(kIdleTid + 2, {0x100001, 0x4})
        .at(72us, 1, kIdleTid + 1)
        .leaveIdleFor(kMainTid);
    capture.at(100us).block();
    return capture;
}

QString foldedAs(const Trace& trace, const SampleSet& set) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {set, true});
    return qt(out.str());
}

} // namespace

class ReportsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWaitIsNamedByItsCall_data() {
        QTest::addColumn<uint>("id");
        QTest::addColumn<uint>("first");
        QTest::addColumn<uint>("second");
        QTest::addColumn<QString>("expected");
        QTest::newRow("fsync") << systemCall(95) << 0U << 0U << "Disk |  | fsync";
        QTest::newRow("a file") << systemCall(396) << 7U << 0U << "Disk |  | read_nocancel";
        QTest::newRow("a socket") << systemCall(3) << 8U << 0U << "Network |  | read";
        QTest::newRow("a closed descriptor") << systemCall(3) << 9U << 0U << "Unknown |  | read";
        QTest::newRow("recvfrom") << systemCall(29) << 0U << 0U << "Network |  | recvfrom";
        QTest::newRow("nanosleep")
            << systemCall(334) << 0U << 0U << "Sleeping |  | __semwait_signal";
        QTest::newRow("select on nothing") << systemCall(93) << 0U << 0U << "Sleeping |  | select";
        QTest::newRow("select") << systemCall(93) << 5U << 0U << "Idle |  | select";
        QTest::newRow("an unfair lock")
            << systemCall(515) << 0x1000002U << 0U << "Lock |  | ulock_wait";
        QTest::newRow("another ulock")
            << systemCall(515) << 1U << 0U << "Lock | a guess | ulock_wait";
        QTest::newRow("a condition")
            << systemCall(305) << 0U << 0U << "Idle | a guess | psynch_cvwait";
        QTest::newRow("a receive") << kMachMessage << 0U << 2U << "Idle |  | mach_msg2_trap";
        QTest::newRow("a request") << kMachMessage << 0U << 3U << "Lock | IPC | mach_msg2_trap";
        QTest::newRow("a swap-in") << kFault << 0U << 0U << "Swapping |  | Swap In and Decompress";
    }

    void aWaitIsNamedByItsCall() {
        QFETCH(uint, id);
        QFETCH(uint, first);
        QFETCH(uint, second);
        QFETCH(QString, expected);
        MadeUpCapture capture = running();
        call(capture, {1us, 2us}, 5, 0, 7);
        call(capture, {3us, 4us}, 97, 0, 8);
        call(capture, {5us, 6us}, 5, 0, 9);
        capture.at(7us)
            .log(systemCall(6) | kStart, {9})
            .at(8us)
            .log(systemCall(6) | kEnd, {0, 0, 0, kAppPid});
        capture.at(10us)
            .log(id | kStart, {first, second})
            .at(11us)
            .block()
            .at(50us)
            .wake(kMainTid)
            .at(51us)
            .leaveIdleFor(kMainTid);
        const auto trace =
            capture.at(52us).log(id | kEnd, {0, 0, 0, id == kFault ? 10U : kAppPid}).load();
        const Report report = statesReport(*trace, {});
        QCOMPARE(rowsOf(report, "waits", "state remark call total_ns"), expected + " | 39.0 µs");
        QCOMPARE(rowsOf(report, "rows", "total_ns user_ns kernel_ns runnable_ns"),
                 "52.0 µs | 6.00 µs | 6.00 µs | 1.00 µs");
    }

    void withoutCallsUserTimeIsNotRecorded() {
        const Report report = statesReport(*chain().load(), {.range = {0us, 10us}});
        VERIFY_CONTAINS(rowsOf(report, "rows", "thread user_ns lock_ns running_ns unknown_ns"),
                        "Thread 0x102 |  |  | 5.00 µs | 5.00 µs");
    }

    void phasesAddUpToTheThreadsTimeInAnyRange() {
        demo::Scenario scenario = demo::appNapScenario();
        scenario.duration = 3s;
        scenario.tick = 500us;
        scenario.episodes.push_back(
            {demo::Restraint::Lock, scenario.processes[0].pid, {500ms, 900ms}});
        const auto trace =
            loadFiles({demo::captureVersion3(demo::eventsOf(scenario, demo::simulate(scenario)))});
        const PhaseLanes lanes = phaseLanes(*trace, Progress());
        PhaseReader reader(*trace);
        std::mt19937 random(5);
        Nanos locked = 0ns;
        for (int round = 0; round < 300; ++round) {
            const ThreadId thread(random() % trace->threadLanes.size());
            const Nanos start(random() % 3'000'000'000);
            const TimeRange range{start, start + Nanos(random() % 2'000'000'000)};
            const PhaseTimes times = reader.timesOf(thread, range);
            const auto states = trace->threadLanes[thread].shares(range);
            QCOMPARE(std::accumulate(times.begin(), times.end(), 0ns),
                     std::accumulate(states.begin(), states.end(), 0ns));
            QVERIFY(lanes.ofThread[thread].shares(range) == times);
            locked += times[indexOf(Phase::Lock)];
        }
        QVERIFY(locked > 1s);
    }

    void preemptionsByReasonPreemptorAndMove() {
        const auto trace = chain().load();
        const Report report = preemptionsReport(*trace, {});
        QCOMPARE(rowsOf(report, "rows", "reason count lost_ns"),
                 "balanced | 1 | 2.00 µs\nurgent | 1 | 20.0 µs");
        QCOMPARE(rowsOf(report, "by_preemptor", "thread by lost_ns"),
                 "Thread 0x101 | Thread 0x201 (daemon) | 20.0 µs");
        QCOMPARE(rowsOf(report, "by_move", "move count"), "P to E | 1\nsame core | 1");
        VERIFY_CONTAINS(qt(report[0].caption), "\"Balanced off\" means");
        QVERIFY(report[1].rows[0].place.moment ==
                Moment(ThreadMoment{threadWith(*trace, kMainTid), 40us}));
        QCOMPARE(rowsOf(preemptionsReport(*trace, {.range = {50us, 100us}}), "rows", "reason"),
                 "balanced");
        QCOMPARE(rowsOf(preemptionsReport(*trace, {.coreKind = CoreKind("E")}), "rows", "reason"),
                 "");
    }

    void wakeupsSayWhoAndHowLongUntilRunning() {
        const auto trace = chain().load();
        QCOMPARE(rowsOf(wakeupsReport(*trace, {}), "rows", "thread source by count max_delay_ns"),
                 "Thread 0x101 | thread | Thread 0x102 (App) | 1 | 5.00 µs\nThread 0x102 | thread "
                 "| Thread 0x201 (daemon) | 1 | 3.00 µs\n"
                 // The capture lacks this wakeup, so its delay is not known.
                 "Thread 0x201 | unknown |  | 1 | ");
        QCOMPARE(rowsOf(wakeupsReport(*trace, {.process = processWith(*trace, kDaemonPid)}), "rows",
                        "thread"),
                 "Thread 0x102\nThread 0x201");
    }

    void aChainOfWakersIsWalkedBackThroughPreemptions() {
        const auto trace = chain().load();
        const std::optional<Moment> worker = wakerOf(*trace, CoreMoment{CoreId(1), 90us});
        QVERIFY(worker == Moment(ThreadMoment{threadWith(*trace, kWorkerTid), 30us - 1ns}));
        const std::optional<Moment> daemon = wakerOf(*trace, *worker);
        QVERIFY(daemon == Moment(ThreadMoment{threadWith(*trace, kDaemonTid), 20us - 1ns}));
        QVERIFY(!wakerOf(*trace, *daemon));
        QVERIFY(wakerOf(*trace, ThreadMoment{threadWith(*trace, kMainTid), 15us}) == worker);
        VERIFY_CONTAINS(inspected(*trace, *worker),
                        "Woken by Thread 0x201 (daemon), and ran 3.00 µs later");
    }

    void callsHaveErrorsPercentilesAndSizes() {
        MadeUpCapture capture = running();
        for (int i = 1; i <= 200; ++i) {
            call(capture, {i * 1ms, i * 1ms + i * 1us}, 3, i % 50 == 0 ? 35 : 0,
                 i <= 100 ? 4096 : 100);
        }
        const Report report =
            callsReport(*capture.at(300ms).log(systemCall(3) | kStart).load(), {});
        QCOMPARE(rowsOf(report, "rows",
                        "name count timed errors total_ns median_ns p99_ns max_ns bytes"),
                 "read | 201 | 200 | 4 | 20.1 ms | 100 µs | 198 µs | 200 µs | 411,208");
        QCOMPARE(rowsOf(report, "sizes", "from_bytes to_bytes count"),
                 "64 | 127 | 98\n4,096 | 8,191 | 98");
    }

    void hotFunctionsCountRecursionOnceAndCanKeepToTheKernel() {
        const demo::ExportCell kernel =
            demo::binaryCell("/System/Library/Kernels/kernel", 0xFFFF'FE00'0700'0000);
        const demo::ExportCell app = demo::binaryCell("/Applications/App", 0x1'0000'0000);
        const demo::ExportCell main = demo::frameCell("main", 0x1'0000'0010, app);
        const demo::ExportCell walk = demo::frameCell("walk", 0x1'0000'0020, app);
        const demo::ExportCell recursive = demo::parentCell("backtrace", {walk, walk, main});
        const demo::ExportCell inKernel = demo::parentCell(
            "backtrace", {demo::frameCell("vm_fault", 0xFFFF'FE00'0700'0010, kernel), walk, main});
        const auto trace =
            loadTables({timeProfile({{1ms, recursive},
                                     {2ms, recursive},
                                     {3ms, inKernel, appThread(1, "Main Thread"), core(0)},
                                     {4ms, {}}})});
        const auto top = [&trace](HotOptions options) {
            return rowsOf({hotFunctions(*trace, {}, options)}, "rows",
                          "name self_share total_share");
        };
        QCOMPARE(top({}), "walk | 50.0 % | 75.0 %\n[no stack] | 25.0 % | 25.0 %\nvm_fault | 25.0 % "
                          "| 25.0 %\nmain | 0.0 % | 75.0 %");
        QCOMPARE(top({.byModule = true}),
                 "App | 50.0 % | 75.0 %\n[no stack] | 25.0 % | 25.0 %\nkernel | 25.0 % | 25.0 %");
        QCOMPARE(top({.kernelOnly = true}), "vm_fault | 100.0 % | 100.0 %");
        QCOMPARE(rowsOf(residencyReport(*trace, {}), "functions", "name share_P share_E"),
                 "walk | 100 % | 0 %\nvm_fault | 0 % | 100 %");
    }

    void resourcesAndResidencyByKindOfCore() {
        const auto trace = chain().load();
        const Report report = resourcesReport(*trace, {});
        QCOMPARE(rowsOf(report, "rows", "resource utilisation saturation"),
                 "Performance cores | 32 % | 0.28\nEfficiency cores | 33 % | 0.02");
        QCOMPARE(rowsOf(report, "run_queue", "from_ns count"),
                 "2.00 µs | 2\n4.00 µs | 1\n8.00 µs | 0\n16.0 µs | 1");
        QCOMPARE(rowsOf(residencyReport(*trace, {}), "rows", "process on_P on_E"),
                 "App | 43.0 µs | 28.0 µs\ndaemon | 20.0 µs | 38.0 µs");
    }

    void disksQueueAndFail() {
        MadeUpCapture capture = running();
        capture.log(0x03020008, {1, 0, 0, 512})
            .at(10us)
            .log(0x03020008, {2, 0, 0, 512})
            .at(30us)
            .log(0x0302000c, {1})
            .at(40us)
            .log(0x0302000c, {2, 0, 0, 5});
        VERIFY_CONTAINS(rowsOf(resourcesReport(*capture.at(100us).block().load(), {}), "rows",
                               "resource utilisation saturation errors"),
                        "Disk | 40 % | 0.20 | 1");
    }

    void waitsGoUnderTheStacksOfTheirCalls() {
        const demo::ExportCell main = appThread(1, "Main Thread");
        const MadeUpTable calls{
            "syscall",
            "start:start-time thread call:syscall duration backtrace",
            {{demo::timeCell("start-time", 1ms), main, demo::textCell("syscall", "BSC_read"),
              demo::durationCell("duration", 9ms), stack({"read", "main"})}}};
        const MadeUpTable states = threadStates({{main, {0ms, 2ms}, "Running", core(4)},
                                                 {main, {2ms, 8ms}, "Blocked"},
                                                 {main, {8ms, 9ms}, "Runnable"},
                                                 {main, {9ms, 10ms}, "Running", core(4)}});
        const auto trace =
            loadTables({states, calls, timeProfile({{1ms, stack({"work", "main"})}})});
        QCOMPARE(foldedAs(*trace, SampleSet::Waiting), "main;read 7000000\n");
        QCOMPARE(foldedAs(*trace, SampleSet::WallClock), "main;read 7000000\nmain;work 1000000\n");
        QCOMPARE(foldedAs(*loadTables({states, calls}), SampleSet::WallClock),
                 "[no stack] 3000000\nmain;read 7000000\n");
        QCOMPARE(rowsOf(wakeupsReport(*trace, {}), "by_stack", "side stack"),
                 "woken | read ← main");
        QCOMPARE(rowsOf(callsReport(*trace, {}), "stacks", "name stack"), "read | read ← main");
    }

    void eventsAreFilteredByWordsNumbersAndTheSelection() {
        const auto trace = chain().load();
        const auto count = [&trace](const Selection& selection, std::string_view filter) {
            return EventList(*trace, selection, filter, Progress()).size();
        };
        QCOMPARE(count({}, ""), trace->events.size());
        QCOMPARE(count({}, "WAKE-up"), 2U);
        QCOMPARE(count({}, "wake-up daemon"), 1U);
        QCOMPARE(count({}, "0x100001"), 2U);
        QCOMPARE(count({.range = {25us, 100us}}, "wake-up"), 1U);
        QCOMPARE(count({.coreKind = CoreKind("E")}, "wake-up"), 1U);
        QCOMPARE(EventList(*trace, {}, "wake-up", Progress()).rowAt(21us), 1U);
    }

    void everyEmptyTableSaysWhy() {
        const auto trace = loadTables({thermalState({0s, 1s}, "Nominal")});
        for (const ReportKind& kind : reportKinds()) {
            for (const Table& table : kind.make(*trace, {})) {
                QVERIFY2(table.rows.empty() && !table.caption.empty(), table.title.c_str());
            }
        }
    }
};

CORELANE_TEST(ReportsTest);
#include "reports_test.moc"
