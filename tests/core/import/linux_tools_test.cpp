#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/tool_reports.h"
#include "tests/support/sql.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

/// A made-up line of `perf script`, some milliseconds into the fifth second.
std::string perfLine(int tid, int millisecond, const std::string& rest) {
    return fmt::format("task {} {} [000] 5.{:03}000: {}\n", tid, tid, millisecond, rest);
}

std::string switched(int millisecond, int from, const std::string& state, int to) {
    return perfLine(from, millisecond,
                    fmt::format("sched:sched_switch: prev_comm=task {0} prev_pid={0} prev_prio=120 "
                                "prev_state={1} ==> next_comm=task {2} next_pid={2} next_prio=120",
                                from, state, to));
}

std::string woke(int millisecond, int waker, int tid) {
    return perfLine(waker, millisecond,
                    fmt::format("sched:sched_waking: comm=task {0} pid={0} prio=120", tid));
}

/// "Running 0-10, Blocked 10-20", in milliseconds.
QString statesOf(const Trace& trace, std::uint64_t tid) {
    QStringList parts;
    for (const ThreadInterval& interval : trace.threadLanes[threadWith(trace, tid)].intervals()) {
        parts << QString("%1 %2-%3")
                     .arg(qt(nameOf(interval.state)))
                     .arg(interval.start / 1ms)
                     .arg(interval.end / 1ms);
    }
    return parts.join(", ");
}

Cause causeAt(const Trace& trace, std::uint64_t tid, Nanos time) {
    return trace.catalog.causes[trace.threadLanes[threadWith(trace, tid)].at(time)->cause];
}

QString nameOf(const Trace& trace, const Span& span) {
    return qt(trace.catalog.strings[span.name]);
}

} // namespace

class LinuxToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void differentEventsAreNeverAdded() {
        const auto trace = loadFiles({madeUpToolTexts().at("perf-script")});
        QCOMPARE(folded(*trace),
                 "main;do_work 1\nmain;std::function<void (int)>::operator()(int) const 1\n");
        QCOMPARE(trace->weightUnit, WeightUnit::Nanoseconds);
        QCOMPARE(summarize(*trace, {}).samples.weight, 3'000'000U);
        VERIFY_CONTAINS(noteText(*trace, "other-event"), "instructions");
        QCOMPARE(qt(trace->catalog.labelOf(trace->catalog[threadWith(*trace, 11)].process)),
                 "my app (10)");
    }

    void aSampleWithoutAChainHasItsFrameInline() {
        QCOMPARE(folded(*loadFiles({perfLine(1, 0, "100 cycles: 1000 main+0x10 (/opt/app)")})),
                 "main 1\n");
    }

    void switchesGiveStatesAndCauses() {
        const auto trace = loadFiles(
            {switched(0, 0, "R", 1) + switched(10, 1, "S", 2) + woke(20, 2, 1) +
             switched(30, 2, "R+", 1) + switched(40, 1, "X", 2) + switched(50, 2, "D", 0) +
             woke(60, 0, 2) + switched(70, 0, "R", 2) + switched(80, 2, "S", 0)});
        QCOMPARE(statesOf(*trace, 1),
                 "Running 0-10, Blocked 10-20, Runnable 20-30, Running 30-40, Terminated 40-80");
        QCOMPARE(statesOf(*trace, 2), "Running 10-30, Preempted 30-40, Running 40-50, Blocked "
                                      "50-60, Runnable 60-70, Running 70-80");
        QCOMPARE(causeAt(*trace, 1, 25ms).other, threadWith(*trace, 2));
        QCOMPARE(causeAt(*trace, 2, 35ms).other, threadWith(*trace, 1));
        QCOMPARE(causeAt(*trace, 2, 65ms).kind, CauseKind::WokenByInterrupt);
        QCOMPARE(summarize(*trace, {}).cores.at(0).busy, 60ms);
        QVERIFY(!trace->hasPriorities); // Linux's are not the Mach scheduler's.
    }

    void aMissingSwitchLeavesTheTimeUnknown() {
        const auto trace = loadFiles({switched(0, 0, "R", 1) + switched(10, 2, "S", 0) +
                                      switched(20, 0, "R", 1) + switched(30, 1, "S", 0)});
        QCOMPARE(statesOf(*trace, 1), "Unknown 0-20, Running 20-30");
        QCOMPARE(noteCount(*trace, "missing-switch"), 1U);
    }

    void longRunsAtTheEdgesAreKept() {
        const auto trace = loadFiles({woke(0, 1, 2) + switched(100, 1, "S", 0) +
                                      switched(200, 0, "R", 2) + woke(300, 2, 1)});
        QCOMPARE(summarize(*trace, {}).cores.at(0).busy, 200ms);
    }

    void aRecordingOfOneProcessHasWaitsButNoCoreLanes() {
        const auto trace =
            loadFiles({switched(0, 1, "S", 9) + "\t1000 nap (/opt/app)\n\n" +
                       perfLine(1, 30, "PERF_RECORD_SWITCH IN") + switched(40, 1, "S", 9)});
        QCOMPARE(statesOf(*trace, 1), "Blocked 0-30, Running 30-40");
        QCOMPARE(statesOf(*trace, 9), "");
        QVERIFY(!trace->hasBusyTimes());
        QCOMPARE(foldedWaits(*trace), "nap 30000000\n");
    }

    void aThreadWithNoLastSwitchRunsOnlyAsLongAsItIsSeen() {
        const auto trace = loadFiles({perfLine(1, 0, "PERF_RECORD_SWITCH IN") + woke(10, 1, 2) +
                                      perfLine(2, 90, "PERF_RECORD_SWITCH IN")});
        QCOMPARE(statesOf(*trace, 1), "Running 0-10, Unknown 10-90");
    }

    void aFewSwitchesDoNotPassForTheWholeMachine() {
        const auto trace = loadFiles({switched(0, 1, "S", 9) + woke(100, 1, 2)});
        QVERIFY(!trace->hasBusyTimes());
        QCOMPARE(statesOf(*trace, 9), "");
    }

    void callNumbersNeedTheArchitecture() {
        const std::string text = perfLine(1, 0, "raw_syscalls:sys_enter: NR 63 (3, 0, 1)") +
                                 perfLine(1, 5, "raw_syscalls:sys_exit: NR 63 = -11");
        for (const auto& [header, name] :
             {std::pair("", "syscall 63"), std::pair("# arch : x86_64\n", "uname"),
              std::pair("# arch : aarch64\n", "read")}) {
            const auto trace = loadFiles({header + text});
            const Span call = spansOf(*trace, SpanKind::Call).at(0);
            QCOMPARE(nameOf(*trace, call), name);
            QCOMPARE(call.range(), (TimeRange{0ms, 5ms}));
            QCOMPARE(call.figures[1], 11U);
        }
    }

    void straceJoinsWhatItSplit() {
        const auto trace = loadFiles({madeUpToolTexts().at("strace")});
        const std::vector<Span> calls = spansOf(*trace, SpanKind::Call);
        QCOMPARE(calls.size(), 5U);
        QCOMPARE(calls[2].range(), (TimeRange{2ms, 500ms}));
        QCOMPARE(calls[2].thread, threadWith(*trace, 11));
        QCOMPARE(calls[3].range().length(), 10us);
        QCOMPARE(calls[3].figures[1], 2U);
        QCOMPARE(trace->catalog.stacks.framesOf(calls[3].stack).size(), 2U);
        QVERIFY(calls[4].lacksEnd);
        // The lines without a prefix are those of thread 10, and 11 is in its process.
        QCOMPARE(calls[0].thread, threadWith(*trace, 10));
        QCOMPARE(calls[4].thread, calls[0].thread);
        QCOMPARE(trace->processes.size(), 1U);
        QCOMPARE(qt(trace->catalog.labelOf(trace->processes[0])), "app (10)");
    }

    void straceRunsPastMidnight() {
        const auto trace = loadFiles(
            {"7 23:59:59.500000 sync() = 0 <0.100000>\n7 00:00:00.500000 sync() = 0 <0.100000>\n"});
        QCOMPARE(trace->duration, 1100ms);
    }

    void straceWithoutTimesIsCounted() {
        const auto trace = loadFiles({"close(3) = 0\nclose(4) = -1 EBADF (Bad file descriptor)\n"});
        QVERIFY(!trace->duration);
        QCOMPARE(queried(*trace, "SELECT calls, errors, total FROM call_counts"), "2 | 1 | NULL");
    }
};

CORELANE_TEST(LinuxToolsTest);
#include "linux_tools_test.moc"
