#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::uint32_t kInterrupt = 0x01050000;
constexpr std::uint32_t kRead = 0x040c000c;
constexpr std::uint32_t kFault = 0x01300008;
constexpr std::uint32_t kLost = 0x07020008;
constexpr std::uint32_t kFiller = 0x01090004;
constexpr std::uint32_t kProcessPolicy = 0x26190010;
constexpr std::uint64_t kNapping = 1U << 19U | 0x2U;

/// App's main thread comes onto core 2 at the start.
MadeUpCapture running() {
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2).leaveIdleFor(kMainTid);
    return capture;
}

void changePolicy(MadeUpCapture& capture, Nanos time, std::uint64_t from, std::uint64_t to) {
    capture.at(time, 0, kDaemonTid)
        .log(kProcessPolicy | kStart, {kAppPid, from})
        .log(kProcessPolicy | kEnd, {kAppPid, to});
}

std::vector<Finding> findingsOfApp(const Trace& trace) {
    return diagnose(trace, {.process = processWith(trace, kAppPid)}).findings;
}

} // namespace

class KernelEventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDepartureIsSettledByItsDispatch_data() {
        QTest::addColumn<int>("reason");
        QTest::addColumn<int>("state");
        QTest::addColumn<QString>("expected");
        QTest::newRow("waits") << 0 << 0x1 << "Blocked 10-20";
        QTest::newRow("waits, with the rebalance bit") << 0x100008 << 0x1 << "Blocked 10-20";
        QTest::newRow("suspended") << 0 << 0x3 << "Blocked 10-20 (Suspended)";
        QTest::newRow("forced idle") << 0x10000 << 0x1 << "Throttled 10-20";
        QTest::newRow("ended") << 0 << 0x11 << "Terminated 10-20";
        QTest::newRow("balanced") << 0x100001 << 0x4 << "Preempted 10-20 (Balanced off";
        QTest::newRow("yielded") << 0x10 << 0x4 << "Preempted 10-20 (Yielded to Thread 0x201";
        QTest::newRow("quantum") << 0x3 << 0x4 << "Preempted 10-20 (Used up its turn";
        QTest::newRow("urgent") << 0x5 << 0x4
                                << "Preempted 10-20 (Urgently forced off by Thread 0x201";
        QTest::newRow("woken while blocking") << 0 << 0x4 << "Runnable 10-20";
    }

    void aDepartureIsSettledByItsDispatch() {
        QFETCH(int, reason);
        QFETCH(int, state);
        QFETCH(QString, expected);
        MadeUpCapture capture = running();
        capture.at(10us).switchTo(
            kDaemonTid, {static_cast<std::uint64_t>(reason), static_cast<std::uint64_t>(state)});
        VERIFY_CONTAINS(laneOf(*capture.at(20us).log(kFiller).load(), kMainTid),
                        "Running 0-10, " + expected);
    }

    void withoutADispatchTheReasonDecides() {
        MadeUpCapture capture = running();
        capture.at(10us)
            .log(0x01400008, {0x1, kDaemonTid, 31, 31})
            .at(20us, 2, kDaemonTid)
            .log(0x01400008, {0, kMainTid, 31, 31});
        const auto trace = capture.at(30us, 2, kMainTid).log(kFiller).load();
        VERIFY_CONTAINS(laneOf(*trace, kMainTid), "Preempted 10-20");
        QCOMPARE(laneOf(*trace, kDaemonTid), "Running 10-20, Blocked 20-30");
        QCOMPARE(noteCount(*trace, "unsettled-switch"), 2U);
    }

    void theWakerIsTheThreadUnlessAnInterruptIsOpen() {
        MadeUpCapture capture = running();
        capture.at(5us).wake(kWorkerTid).wake(kMainTid);
        capture.at(10us)
            .log(kInterrupt | kStart, {0, 0, 1, 2})
            .wake(kDaemonTid)
            .at(12us)
            .log(kInterrupt | kEnd);
        const auto trace = capture.at(20us).log(kFiller).load();
        QCOMPARE(laneOf(*trace, kWorkerTid), "Runnable 5-20 (Woken by Thread 0x101 (App))");
        QCOMPARE(laneOf(*trace, kDaemonTid), "Runnable 10-20 (Woken by a timer)");
        QCOMPARE(laneOf(*trace, kMainTid), "Running 0-10, Interrupted 10-12, Running 12-20");
    }

    void idleThreadsAreNoWorkAndSilentCoresStillHaveLanes() {
        MadeUpCapture capture = running();
        capture.at(1us, 3, kIdleTid + 3).log(kFiller).at(2us, 0, kWorkerTid).log(kFiller);
        const auto trace = capture.at(10us, 2, kMainTid).block().at(40us).log(kFiller).load();
        const Summary summary = summarize(*trace, {});
        QCOMPARE(summary.cores.size(), 4U);
        QCOMPARE(summary.cores[0].busy, 38us);
        QCOMPARE(summary.cores[2].busy, 10us);
        QCOMPARE(summary.cores[3].busy, 0us);
        QCOMPARE(summary.threadTimes->onCore(), 48us);
    }

    void aBrokenChainIsCountedAndBlamesNoThread() {
        MadeUpCapture capture = running();
        const auto trace = capture.at(10us, 2, kWorkerTid).block().at(20us).log(kFiller).load();
        QCOMPARE(laneOf(*trace, kMainTid), "Unknown 0-20");
        QCOMPARE(noteCount(*trace, "broken-switch-chain"), 1U);
    }

    void lostEventsAreAGapInEverything() {
        MadeUpCapture capture = running();
        capture.at(10us)
            .log(kRead | kStart)
            .at(50us, 2, kWorkerTid)
            .log(kLost, {1})
            .log(kFiller)
            .at(60us)
            .block();
        const auto trace = capture.load();
        QCOMPARE(trace->lost, (std::vector<TimeRange>{{10us, 50us}}));
        QCOMPARE(laneOf(*trace, kMainTid), "Running 0-10");
        QCOMPARE(laneOf(*trace, kWorkerTid), "Running 50-60");
        QCOMPARE(busyShare(*trace, std::array{CoreId(2)}, trace->range()), 1.0);
        QVERIFY(spansOf(*trace, SpanKind::Call).at(0).lacksEnd);
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(2), 30us}), "Not recorded");
        VERIFY_CONTAINS(noteText(*trace, "lost-events"), "1 gap, 40.0 µs");
    }

    void namesFollowExec() {
        const std::string longName = "com.example.a-thread-with-a-name-of-two-records";
        MadeUpCapture capture = running();
        capture.log(0x07000004, {0x301, 700, 0, 9}).text(0x07010004, {}, "App");
        capture.at(10us, 0, 0x301).log(0x07000008, {700}).text(0x07010008, {}, "xpcproxy");
        capture.at(20us)
            .log(0x07000008, {700})
            .text(0x07010008, {}, "helper")
            .text(0x07010010, {}, longName);
        capture.text(0x07010014, {}, "older")
            .at(30us)
            .log(0x04010004 | kStart, {700, 9})
            .log(0x04010004 | kEnd, {700, 9});
        const auto trace = capture.load();
        QCOMPARE(trace->catalog.labelOf(threadWith(*trace, 0x301)), longName + " (helper)");
        QStringList events;
        for (const Span& span : spansOf(*trace, SpanKind::ProcessEvent)) {
            events << qt(trace->catalog.strings[span.name]);
        }
        QCOMPARE(events, (QStringList{"Started xpcproxy", "Started helper", "Exited"}));
    }

    void callsPairByThreadAcrossCores() {
        MadeUpCapture capture = running();
        capture.log(0x040c0014 | kStart)
            .text(0x03010090, {7}, "/Users/someone/a/path/that/takes/two/records>>>>");
        capture.at(2us)
            .log(kFault | kStart, {0, 0x4000})
            .at(3us)
            .log(kFault | kEnd, {0, 0x4000, 0, 9});
        capture.at(9us, 0, kMainTid).log(0x040c0014 | kEnd, {2, 0, 0, kAppPid});
        capture.at(10us)
            .log(0x040c05c0 | kStart)
            .at(11us)
            .log(0x040c05c0 | kEnd, {0xFFFF'FFFE, 0, 0, kAppPid});
        capture.at(12us).log(0x010c00bc | kStart).at(13us).log(0x010c00bc | kEnd, {0x10004003});
        const auto trace = capture.load();
        const std::vector<Span> calls = spansOf(*trace, SpanKind::Call);
        QCOMPARE(calls.size(), 3U);
        QCOMPARE(calls[0].range(), (TimeRange{0us, 9us}));
        QCOMPARE(qt(trace->catalog.strings[calls[0].name]), "open");
        QCOMPARE(calls[0].figures[1], 2U);
        QCOMPARE(qt(trace->catalog.describe(Value::of(ValueKind::Narrative, calls[0].note))),
                 "Path: /Users/someone/a/path/that/takes/two/records");
        QCOMPARE(calls[1].figures[1], 0U);
        QCOMPARE(qt(trace->catalog.strings[calls[2].name]), "mach_msg2_trap");
        QCOMPARE(qt(trace->catalog.strings[spansOf(*trace, SpanKind::Fault).at(0).name]),
                 "Decompress Memory");
    }

    void transfersPairByBufferAndSignpostsByCode() {
        MadeUpCapture capture = running();
        capture.log(kRead | kStart)
            .log(0x03020008, {0xb0f, 1, 2, 4096})
            .log(0x210a001c | kStart, {42});
        capture.at(30us, 0, kDaemonTid).log(0x0302000c, {0xb0f, 0, 0, 5});
        const auto trace = capture.at(40us, 1, kWorkerTid).log(0x210a001c | kEnd).load();
        const Span transfer = spansOf(*trace, SpanKind::Disk).at(0);
        QCOMPARE(transfer.range(), (TimeRange{0us, 30us}));
        QCOMPARE(transfer.thread, threadWith(*trace, kMainTid));
        QCOMPARE(transfer.figures, (std::array<std::uint64_t, 2>{4096, 5}));
        QVERIFY(spansOf(*trace, SpanKind::Call).at(0).usedDisk);
        const Span signpost = spansOf(*trace, SpanKind::Signpost).at(0);
        QCOMPARE(qt(trace->catalog.strings[signpost.name]), "Signpost 7");
        QCOMPARE(signpost.range(), (TimeRange{0us, 40us}));
    }

    void theMaskSaysWhichCoresAreWithheld() {
        MadeUpCapture capture = running();
        capture.at(10us)
            .log(0x014000a0 | kStart, {0x7})
            .at(20us)
            .log(0x014000a0 | kStart, {0xf})
            .at(30us)
            .log(kFiller);
        const auto trace = capture.load();
        VERIFY_CONTAINS(inspected(*trace, CoreMoment{CoreId(3), 15us}), "Withheld");
        QVERIFY(!inspected(*trace, CoreMoment{CoreId(3), 25us}).contains("Withheld"));
        QVERIFY(!inspected(*trace, CoreMoment{CoreId(2), 15us}).contains("Withheld"));
    }

    void aNapIsRecordedWithItsEdgesDespiteALift() {
        MadeUpCapture capture = running();
        changePolicy(capture, 1s, 0, kNapping);
        changePolicy(capture, 1500ms, kNapping, 0);
        changePolicy(capture, 1520ms, 0, kNapping);
        changePolicy(capture, 2s, kNapping, 0);
        const std::vector<Finding> findings = findingsOfApp(*capture.at(3s).log(kFiller).load());
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].kind, FindingKind::AppNap);
        QCOMPARE(findings[0].certainty, Certainty::Recorded);
        QCOMPARE(findings[0].range, (TimeRange{1s, 2s}));
        VERIFY_CONTAINS(qt(findings[0].evidence[0].text), "lifted briefly 1 time");
    }

    void aThreadsUpdateRevealsANapThatHadBegunBefore() {
        MadeUpCapture capture = running();
        capture.at(700ms).log(0x26190020 | kEnd, {kWorkerTid, 0, kNapping, 4}).at(1s).log(kFiller);
        const std::vector<Finding> findings = findingsOfApp(*capture.load());
        QCOMPARE(findings.at(0).range, (TimeRange{0s, 1s}));
        VERIFY_CONTAINS(qt(findings[0].evidence[0].text), "begun before");
    }

    void aRequestIsAboutItsTarget() {
        MadeUpCapture capture = running();
        capture.at(1s, 0, kDaemonTid).log(0x26170006, {kDaemonPid, kAppPid, 1ULL << 36U});
        const auto trace =
            capture.at(2s).log(0x26170002, {kDaemonPid, kAppPid}).at(3s).log(kFiller).load();
        QCOMPARE(findingsOfApp(*trace).at(0).range, (TimeRange{1s, 2s}));
        QVERIFY(trace->policies[processWith(*trace, kDaemonPid)].empty());
    }

    void otherPoliciesAreNoNap_data() {
        QTest::addColumn<quint64>("word");
        QTest::addColumn<QString>("lane");
        QTest::addColumn<int>("findings");
        QTest::newRow("background") << 0x3ULL << "Background" << 1;
        QTest::newRow("clamp") << (3ULL << 27U) << "QoS clamp: utility" << 1;
        QTest::newRow("daemon") << (0x3ULL | 1ULL << 33U) << "Background (adaptive daemon)" << 0;
    }

    void otherPoliciesAreNoNap() {
        QFETCH(quint64, word);
        QFETCH(QString, lane);
        QFETCH(int, findings);
        MadeUpCapture capture = running();
        changePolicy(capture, 1s, 0, word);
        const auto trace = capture.at(2s).log(kFiller).load();
        QCOMPARE(qt(trace->catalog.strings[spansOf(*trace, SpanKind::Policy).at(0).name]), lane);
        QCOMPARE(std::ssize(findingsOfApp(*trace)), findings);
        QCOMPARE(std::ranges::count(findingsOfApp(*trace), FindingKind::BackgroundPolicy,
                                    &Finding::kind),
                 findings);
    }

    void aProcessWithoutPolicyEventsIsUnknownNotAwake() {
        MadeUpCapture capture = running();
        changePolicy(capture, 1ms, 0, 0);
        const auto trace = capture.at(2ms).log(kFiller).load();
        const ProcessId daemon = processWith(*trace, kDaemonPid);
        QVERIFY(!isChecked(diagnose(*trace, {.process = daemon}), FindingKind::AppNap));
        QVERIFY(isChecked(diagnose(*trace, {.process = processWith(*trace, kAppPid)}),
                          FindingKind::AppNap));
    }
};

CORELANE_TEST(KernelEventsTest);
#include "kernel_events_test.moc"
