#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/task_use.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/program.h"
#include "tests/support/sql.h"
#include "tests/support/trace_queries.h"

#include <QJsonArray>

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::uint32_t kNewThreadEvent = 0x07000004;
constexpr std::uint32_t kExitEvent = 0x04010004;
constexpr std::uint64_t kChildPid = 700;
const std::string kProcessesQuery =
    "SELECT name, threads, started, exited FROM processes WHERE pid = 700";

/// The daemon starts a program, which runs for 10 µs.
void spawnChild(MadeUpCapture& capture, Nanos time, std::uint64_t tid, const std::string& name) {
    capture.at(time, 0, kDaemonTid).log(kNewThreadEvent, {tid, kChildPid});
    capture.at(time, 2, kIdleTid + 2).leaveIdleFor(tid).log(0x07000008, {kChildPid});
    capture.text(0x07010008, {}, name).at(time + 10us).block();
}

void logExit(MadeUpCapture& capture, Nanos time, std::uint64_t tid) {
    capture.at(time, 3, tid)
        .log(kExitEvent | kStart, {kChildPid})
        .log(kExitEvent | kEnd, {kChildPid});
}

MadeUpCapture captureOfTwoChildren() {
    MadeUpCapture capture;
    spawnChild(capture, 0us, 0x301, "cc");
    logExit(capture, 20us, 0x301);
    spawnChild(capture, 50us, 0x302, "ld");
    return capture;
}

std::string powerSampleOf(const std::string& task) {
    return fmt::format("*** Sampled system activity (Thu Jan  1 10:00:02 2026 +0100) (1000.00ms "
                       "elapsed) ***\n\n*** Running tasks ***\n\n"
                       "Name                ID     CPU ms/s  User%\n{:<27}100.00    90.00\n\n",
                       task);
}

} // namespace

class LifetimesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPidThatTheKernelReusesIsTwoProcesses() {
        const auto loaded = captureOfTwoChildren().load();
        for (const auto& trace : {loaded, loadFiles({savedBytes(*loaded)})}) {
            QCOMPARE(queried(*trace, kProcessesQuery), "cc | 1 | 0 | 20000\nld | 1 | 50000 | NULL");
            const Catalog& catalog = trace->catalog;
            QCOMPARE(qt(catalog.labelOf(catalog[threadWith(*trace, 0x302)].process)),
                     "ld (700 #2)");
            QCOMPARE(summarize(*trace, selectPid(*trace, Pid{700})).processes.size(), 2U);
            QCOMPARE(summarize(*trace, {.process = processWith(*trace, 700)}).processes.size(), 1U);
        }
    }

    void theCommandLineSelectsBothByTheirPid() {
        const Folder folder;
        const auto file =
            folder.write("capture", demo::captureVersion3(captureOfTwoChildren().spec));
        const QJsonArray processes =
            runProgram("corelane-cli", {"summary", qt(file.string()), "--pid", "700", "--json"})
                .json()["processes"]
                .toArray();
        QCOMPARE(processes.size(), 2);
        QCOMPARE(processes[0]["exited_ns"], QJsonValue(20'000));
        QCOMPARE(processes[1]["started_ns"], QJsonValue(50'000));
        QCOMPARE(processes[1]["cpu_ns"], QJsonValue(10'000));
    }

    void theExitOfAProgramThatAnExecReplacedEndsNoProcess() {
        MadeUpCapture capture;
        spawnChild(capture, 0us, 0x301, "xpcproxy");
        capture.at(15us, 3, 0x301).log(kNewThreadEvent, {0x302, kChildPid, 1});
        capture.at(16us, 1, 0x302).log(0x07000008, {kChildPid}).text(0x07010008, {}, "helper");
        logExit(capture, 20us, 0x301);
        capture.at(30us, 0, kDaemonTid).log(kNewThreadEvent, {0x303, kChildPid});
        const auto trace = capture.load();
        QCOMPARE(queried(*trace, "SELECT name, started, exited FROM processes WHERE pid = 700"),
                 "helper | 0 | NULL");
        QCOMPARE(spansOf(*trace, SpanKind::ProcessEvent).size(), 2U);
    }

    void rowsOfInstrumentsGoToTheProcessOfTheirTime() {
        MadeUpTable table{"gadget-use", "start:start-time process name:string"};
        for (const Nanos time : {5us, 55us}) {
            table.rows.push_back({demo::timeCell("start-time", time), demo::processCell(700, "ld"),
                                  demo::textCell("string", "spin")});
        }
        const auto trace =
            loadFiles({exportOf(table), demo::captureVersion3(captureOfTwoChildren().spec)});
        QCOMPARE(queried(*trace, "SELECT start, process FROM gadget_use"), "5000 | cc\n55000 | ld");
    }

    void perfShowsAReusedPidByItsExitAndItsFork() {
        const auto trace = loadFiles(
            {"make 1 [000] 5.000000: sched:sched_process_fork: comm=make pid=1 child_comm=make "
             "child_pid=700\n"
             "make 1 [000] 5.000001: sched:sched_switch: prev_comm=make prev_pid=1 prev_prio=120 "
             "prev_state=S ==> next_comm=cc next_pid=700 next_prio=120\n"
             "cc 700 [000] 5.000020: sched:sched_switch: prev_comm=cc prev_pid=700 prev_prio=120 "
             "prev_state=Z ==> next_comm=make next_pid=1 next_prio=120\n"
             "make 1 [000] 5.000050: sched:sched_wakeup_new: comm=make pid=700 prio=120\n"
             "make 1 [000] 5.000051: sched:sched_switch: prev_comm=make prev_pid=1 prev_prio=120 "
             "prev_state=S ==> next_comm=ld next_pid=700 next_prio=120\n"
             "ld 700 [000] 5.000060: sched:sched_switch: prev_comm=ld prev_pid=700 prev_prio=120 "
             "prev_state=S ==> next_comm=make next_pid=1 next_prio=120\n"});
        QCOMPARE(queried(*trace, kProcessesQuery), "cc | 1 | 0 | 20000\nld | 1 | 50000 | NULL");
        QCOMPARE(findThreads(*trace, Tid{700}, {}).size(), 2U);
    }

    void straceShowsItEvenWhenAChildEndsBeforeItsForkReturns() {
        const auto trace =
            loadFiles({"1 1767261600.000000 vfork( <unfinished ...>\n"
                       "700 1767261600.000010 execve(\"/bin/cc\", [], 0) = 0\n"
                       "700 1767261600.000020 +++ exited with 0 +++\n"
                       "1 1767261600.000030 <... vfork resumed>) = 700\n"
                       "1 1767261600.000050 fork() = 700\n"
                       "700 1767261600.000060 execve(\"/bin/ld\", [], 0) = 0\n"
                       "700 1767261600.000070 +++ superseded by execve in pid 701 +++\n"
                       "700 1767261600.000080 close(3) = 0\n"});
        QCOMPARE(queried(*trace, kProcessesQuery), "cc | 1 | 0 | 20000\nld | 1 | 50000 | NULL");
    }

    void powermetricsTakesAPidThatReturnsRenamedForANewProcess() {
        const std::string cc = powerSampleOf("cc                  700");
        const std::string ld = powerSampleOf("ld                  700");
        const std::string other = powerSampleOf("make                1");
        const std::string query = "SELECT name FROM processes WHERE pid = 700";
        const auto reused = loadFiles({cc + other + ld});
        QCOMPARE(queried(*reused, query), "cc\nld");
        QCOMPARE(taskUses(*reused, TimeRange::everything()).size(), 3U);
        QCOMPARE(noteCount(*reused, "reused-pid"), 1U);
        QCOMPARE(queried(*loadFiles({cc + ld}), query), "ld");
        QCOMPARE(queried(*loadFiles({cc + other + cc}), query), "cc");
    }
};

CORELANE_TEST(LifetimesTest);
#include "lifetimes_test.moc"
