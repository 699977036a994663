#include "core/analysis/reports/reports.h"
#include "core/base/text.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

/// The main thread of App runs for 1 ms in every `period`, at this priority from `fall` on.
std::vector<StateRow> lightWork(Nanos length, Nanos period, int before, Nanos fall = kMaxTime) {
    std::vector<StateRow> rows;
    const ExportCell main = appThread(1, "Main Thread");
    for (Nanos time = 0ns; time < length; time += period) {
        const int priority = time < fall ? before : 4;
        rows.push_back({main, {time, time + 1ms}, "Running", core(priority > 4 ? 4 : 0), priority});
        rows.push_back({main, {time + 1ms, time + period}, "Blocked", {}, priority});
    }
    return rows;
}

std::vector<StateRow> besideABusyProcess(std::vector<StateRow> rows) {
    rows.push_back({appThread(9, "Main Thread", 900, "Busy"), {0s, 4s}, "Running", core(5)});
    return rows;
}

std::string contentsOn(std::string_view platform, std::string_view version) {
    return fmt::format(
        R"(<?xml version="1.0"?><trace-toc><run number="1"><info><target>)"
        R"(<device platform="{}" os-version="{}"/></target></info></run></trace-toc>)",
        platform, version);
}

QString headlineOf(const Trace& trace) {
    const Diagnosis diagnosis = diagnose(trace, {});
    return qt(describeNoFindings(trace, diagnosis, diagnosis.verdict));
}

QString allWordsOf(const Diagnosis& diagnosis) {
    std::vector<std::string> words;
    for (const Finding& finding : diagnosis.findings) {
        words.push_back(finding.title + join(finding.ruledOut, " ") +
                        join(finding.alsoPossible, " "));
        for (const Advice& advice : finding.advice) {
            words.push_back(advice.text + advice.code);
        }
    }
    for (const NotChecked& gap : diagnosis.verdict.notChecked) {
        words.push_back(gap.reason + gap.howToRecord.text + gap.howToRecord.code);
    }
    return qt(join(words, "\n"));
}

/// As `perf script -F +pid --show-switch-events` prints a switch of one of the program's threads.
std::string perfSwitch(Nanos time, int tid, std::string_view what) {
    return fmt::format("app 10/{} {}.{:06}: PERF_RECORD_SWITCH {}\n", tid, 100 + time / 1s,
                       time % 1s / 1us, what);
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

    using enum FindingKind;

private Q_SLOTS:
    void eachKindIsSettledOnceForEveryProcess() {
        for (const auto& [name, bytes] : madeUpRecordings()) {
            const auto trace = loadFiles({bytes});
            for (const ProcessId process : joined(trace->processes, {ProcessId()})) {
                for (const bool listsMinor : {false, true}) {
                    const Diagnosis diagnosis =
                        diagnose(*trace, {.process = process}, {listsMinor});
                    QCOMPARE(qt(name) + kindsNotSettledOnce(diagnosis), qt(name));
                    for (const NotChecked& gap : diagnosis.verdict.notChecked) {
                        QVERIFY2(!gap.reason.empty() && !gap.howToRecord.text.empty(),
                                 name.c_str());
                    }
                }
            }
        }
    }

    void anAllClearNamesItsLimits() {
        const auto trace = loadTables({threadStates(lightWork(4s, 100ms, 31))});
        QCOMPARE(headlineOf(*trace), "Only 8 of the 11 causes of a slowdown could be checked for "
                                     "App, and none of those was found.");
        const Diagnosis diagnosis = diagnose(*trace, {});
        QCOMPARE(kindsIn(diagnosis.verdict.notChecked),
                 "thermal lock-wait hang deadlock priority-inversion thread-explosion hitch "
                 "slow-launch memory-growth leak cpu-limit disk-writes");
        QCOMPARE(qt(diagnosis.verdict.checked.at(0).reason),
                 "Not found in 4.00 s of thread priorities.");
    }

    void anUnreadTableIsNoAllClear() {
        const auto trace = loadTables(
            {{"made-up-energy", "time:event-time", {{demo::timeCell("event-time", 5s)}}}});
        VERIFY_CONTAINS(headlineOf(*trace), "no cause could be checked");
        QVERIFY(diagnose(*trace, {}).verdict.checked.empty());
        const auto lacking = loadTables(
            {{"time-profile", "time:sample-time", {{demo::timeCell("sample-time", 5s)}}}});
        VERIFY_CONTAINS(headlineOf(*lacking), "reads none of the tables");
    }

    void aBriefRecordIsCalledBrief() {
        const Diagnosis diagnosis =
            diagnose(*loadTables({threadStates(lightWork(150ms, 50ms, 31))}), {});
        QVERIFY(diagnosis.verdict.checked.empty());
        VERIFY_CONTAINS(whyNotChecked(diagnosis, Contention), "kept only 150 ms");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, Contention), "--window");
    }

    void aBriefRecordHasOneLengthForEveryProcess() {
        std::vector<StateRow> rows = lightWork(100ms, 50ms, 31);
        rows.push_back({appThread(9, "Main Thread", 900, "Busy"), {0s, 150ms}, "Running", core(5)});
        const auto trace = loadTables({threadStates(rows)});
        VERIFY_CONTAINS(
            whyNotChecked(diagnose(*trace, {.process = processWith(*trace, kAppPid)}), Contention),
            "kept only 150 ms");
    }

    void coverageFollowsTheProcessAndTheRange() {
        const auto trace = loadTables({threadStates(besideABusyProcess(lightWork(1s, 100ms, 31))),
                                       activityMonitor({{{0s, 1s}, false, 0s, 77}})});
        const auto on = [&trace](int pid, TimeRange range = TimeRange::everything()) {
            return diagnose(*trace, {.range = range, .process = processWith(*trace, pid)});
        };
        QVERIFY(isChecked(on(900), Wakeups));
        VERIFY_CONTAINS(whyNotChecked(on(900, {1s, 2s}), Wakeups), "selected range of 1.00 s");
        VERIFY_CONTAINS(whyNotChecked(on(kAppPid), Wakeups), "is recorded for only 1.00 s");
        QCOMPARE(kindsIn(on(77).verdict.checked), "app-nap");
        VERIFY_CONTAINS(whyNotChecked(on(77), Contention), "no thread states of");
    }

    void raisedHeatIsNotClearedWithoutTheCpuUse() {
        QVERIFY(isChecked(diagnose(*loadTables({thermalState({0s, 3s}, "Nominal")}), {}), Thermal));
        const auto whyNot = [](const char* state) {
            return whyNotChecked(diagnose(*loadTables({thermalState({0s, 3s}, state)}), {}),
                                 Thermal);
        };
        VERIFY_CONTAINS(whyNot("Serious"), "as high as Serious, and raised for 3.00 s");
        VERIFY_CONTAINS(whyNot("Unknown"), "The thermal state is unknown.");
    }

    void aLightlyLoadedProcessCanNap() {
        for (const int priority : {31, 46}) {
            const Diagnosis alone =
                diagnose(*loadTables({threadStates(lightWork(4s, 200ms, priority, 1s))}), {});
            QCOMPARE(kindsIn(alone.findings), "app-nap");
            QCOMPARE(alone.findings[0].range, (TimeRange{1s, 4s}));
            QCOMPARE(alone.findings[0].certainty, Certainty::Inferred);
            QVERIFY(!isChecked(alone, BackgroundPolicy));
        }
        const Diagnosis amongOthers = diagnose(
            *loadTables({threadStates(besideABusyProcess(lightWork(4s, 200ms, 46, 1s)))}), {});
        QCOMPARE(kindsIn(amongOthers.findings), "app-nap");
    }

    void aQuietDaemonIsNeitherANapNorCleared() {
        for (const std::vector<StateRow>& rows :
             {lightWork(4s, 200ms, 4), lightWork(4s, 1s, 31, 1s),
              lightWork(2s, 50ms, 31, 1500ms)}) {
            const Diagnosis diagnosis = diagnose(*loadTables({threadStates(rows)}), {}, {true});
            QCOMPARE(kindsIn(diagnosis.findings), "");
            VERIFY_CONTAINS(whyNotChecked(diagnosis, AppNap), "did too little");
        }
    }

    void anIphoneNeverNaps() {
        const std::string states = exportOf(threadStates(lightWork(4s, 200ms, 46, 1s)));
        const Diagnosis phone = diagnose(*loadFiles({contentsOn("iOS", "17.0"), states}), {});
        QCOMPARE(kindsIn(phone.findings), "priority-capped");
        QCOMPARE(kindsIn(phone.verdict.notApplicable), "app-nap");
        const QString words = allWordsOf(phone);
        QVERIFY2(!words.contains("Nap") && !words.contains("taskpolicy"), qPrintable(words));
        VERIFY_CONTAINS(words, "--device DEVICE");
        QCOMPARE(
            kindsIn(
                diagnose(*loadFiles({contentsOn("iOS Simulator", "17.0"), states}), {}).findings),
            "app-nap");
    }

    void aClampIsNamedThoughItSetsTheBackgroundBit() {
        const auto firstEvidence = [](std::uint64_t word, const char* version) {
            MadeUpCapture capture;
            capture.at(0ms, 2, kIdleTid + 2).leaveIdleFor(kMainTid);
            capture.at(1s)
                .log(0x26190010 | kStart, {kAppPid, 0})
                .log(0x26190010 | kEnd, {kAppPid, word});
            capture.at(2s).block();
            const auto trace =
                loadFiles({contentsOn("macOS", version), demo::captureVersion3(capture.spec)});
            const Diagnosis diagnosis = diagnose(*trace, {.process = processWith(*trace, kAppPid)});
            return diagnosis.findings.empty() ? whyNotChecked(diagnosis, BackgroundPolicy)
                                              : qt(diagnosis.findings[0].evidence.at(0).text);
        };
        constexpr std::uint64_t kBackground = 3;
        constexpr std::uint64_t kAdaptive = std::uint64_t{1} << 33U;
        VERIFY_CONTAINS(firstEvidence(kBackground | 1U << 27U, "15.0"), "clamp to maintenance");
        VERIFY_CONTAINS(firstEvidence(kBackground | 2U << 27U, "15.0"), "clamp to background");
        VERIFY_CONTAINS(firstEvidence(kBackground | 3U << 27U, "15.0"),
                        "recorded background policy");
        VERIFY_CONTAINS(firstEvidence(kBackground | kAdaptive, "15.0"), "adaptive daemon");
        VERIFY_CONTAINS(firstEvidence(kBackground | kAdaptive, "26.1"),
                        "recorded background policy");
    }

    void aPreemptedThreadLackedACoreWhoeverHadIt() {
        std::string text = perfSwitch(0s, 10, "IN");
        for (Nanos time = 1s; time < 2s; time += 10ms) {
            text += perfSwitch(time, 10, "OUT preempt") + perfSwitch(time + 7ms, 10, "IN");
        }
        const Diagnosis diagnosis = diagnose(*loadFiles({text + perfSwitch(3s, 10, "OUT")}), {});
        QCOMPARE(kindsIn(diagnosis.findings), "contention");
        QCOMPARE(diagnosis.findings[0].range, (TimeRange{1s, 1997ms}));
        QCOMPARE(diagnosis.findings[0].cost, 700ms);
        QVERIFY(!allWordsOf(diagnosis).contains("QoS"));
    }

    void threadsThatOnlyTakeTurnsLeaveTheQuestionOpen() {
        std::string text;
        for (int turn = 0; turn < 200; ++turn) {
            text += perfSwitch(turn * 10ms, 10 + turn % 2, "IN") +
                    perfSwitch((turn + 1) * 10ms, 10 + turn % 2, "OUT preempt");
        }
        const Diagnosis diagnosis = diagnose(*loadFiles({text}), {});
        QCOMPARE(kindsIn(diagnosis.findings), "");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, Contention), "how many cores");
    }

    void aLoneProcessThatLostCoresDoesNotClearTheOthers() {
        std::vector<StateRow> rows;
        for (const int worker : {1, 2}) {
            const ExportCell thread = appThread(worker, "worker");
            rows.push_back({thread, {0s, 1s}, "Running", core(3 + worker)});
            rows.push_back({thread, {1s, 2s}, "Preempted", {}});
            rows.push_back({thread, {2s, 3s}, "Running", core(3 + worker)});
        }
        const Diagnosis diagnosis = diagnose(*loadTables({threadStates(rows)}), {});
        QCOMPARE(kindsIn(diagnosis.findings), "cpu-drop");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, Contention), "does not show who had them");
    }

    void aThreadThatGoesFromBlockedToRunningWasWoken() {
        std::string text;
        for (Nanos time = 0s; time < 3s; time += 2ms) {
            text += perfSwitch(time, 10, "IN") + perfSwitch(time + 20us, 10, "OUT");
        }
        const auto trace = loadFiles({text});
        VERIFY_CONTAINS(qt(diagnose(*trace, {}).findings.at(0).title),
                        "app woke 500 times a second");
        QCOMPARE(rowsOf(wakeupsReport(*trace, {}), "by_source", "source count").trimmed(),
                 "unknown | 1,499");
    }

    void aCancelledDiagnosisStops() {
        Progress progress;
        progress.cancel();
        const auto trace = loadTables({threadStates(lightWork(1s, 100ms, 31))});
        QVERIFY_THROWS_EXCEPTION(Cancelled, diagnose(*trace, {}, {.progress = &progress}));
    }
};

CORELANE_TEST(VerdictTest);
#include "verdict_test.moc"
