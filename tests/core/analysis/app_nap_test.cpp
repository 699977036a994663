#include "core/analysis/findings/diagnosis.h"
#include "core/base/text.h"
#include "tests/support/made_up.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

/// The priority of a thread at a time. Thread 0 is the main thread. A negative value blocks it.
using PriorityAt = std::function<int(int thread, Nanos time)>;

constexpr TimeRange kNap{1s, 2s};

/// Four busy threads for three seconds. At priority 4 they share two E cores, unless told
/// otherwise.
MadeUpTable schedule(const PriorityAt& priorityAt, bool cappedOnEfficiency = true) {
    std::vector<StateRow> rows;
    for (int slice = 0; slice < 300; ++slice) {
        const TimeRange range{slice * 10ms, (slice + 1) * 10ms};
        for (int i = 0; i < 4; ++i) {
            const ExportCell who = appThread(1 + i, i == 0 ? "Main Thread" : "worker");
            const int priority = priorityAt(i, range.start);
            if (priority < 0) {
                rows.push_back({who, range, "Blocked", {}, 47});
            } else if (priority > 4 || !cappedOnEfficiency) {
                rows.push_back({who, range, "Running", core(4 + i), priority});
            } else if ((i + slice) % 2 == 0) {
                rows.push_back({who, range, "Running", core(i / 2), priority});
            } else {
                rows.push_back({who, range, "Preempted", {}, priority});
            }
        }
    }
    return threadStates(rows);
}

/// Shows that the table is of the whole system.
MadeUpTable withIdleThread(MadeUpTable table) {
    table.rows.push_back(
        threadStates({{appThread(0x66, "idle #4", 0, "kernel"), kNap, "Running", core(4), 0}})
            .rows[0]);
    return table;
}

int napping(int /*thread*/, Nanos time) {
    return kNap.contains(time) ? 4 : 31;
}

MadeUpTable monitor(const std::vector<bool>& naps, const std::vector<Nanos>& cpu,
                    int pid = kAppPid) {
    std::vector<MonitorRow> rows;
    Nanos total = 0ns;
    for (std::size_t i = 0; i < naps.size(); ++i) {
        const Nanos start = static_cast<int>(i) * 1s;
        rows.push_back({{start, start + 1s}, naps[i], total += cpu[i], pid});
    }
    return activityMonitor(rows);
}

Diagnosis diagnosed(const std::vector<MadeUpTable>& tables) {
    return diagnose(*loadTables(tables), {});
}

QString listed(const std::vector<Finding>& findings) {
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const Finding& f : findings) {
        lines.push_back(join(
            {std::string(nameOf(f.kind)), std::string(nameOf(f.certainty)), formatRange(f.range)},
            " "));
    }
    return qt(join(lines, "; "));
}

QString found(const PriorityAt& priorityAt) {
    return listed(diagnosed({schedule(priorityAt)}).findings);
}

} // namespace

class AppNapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void infersANapFromTheSignature() {
        const Diagnosis diagnosis =
            diagnosed({withIdleThread(schedule(napping)), thermalState({0s, 3s}, "Nominal")});
        QCOMPARE(listed(diagnosis.findings), "app-nap inferred 1.000 s to 2.000 s");
        const Finding& nap = diagnosis.findings[0];
        QCOMPARE(qt(nap.effect), "It went from 4.0 cores to 2.0 (50 %).");
        QCOMPARE(*nap.cost, 2s);
        QCOMPARE(qt(nap.evidence.front().text), "All 4 threads fell to priority 4 together");
        VERIFY_CONTAINS(qt(nap.evidence.back().text), "P cores sat idle while 2.0 threads queued");
        VERIFY_CONTAINS(qt(join(nap.ruledOut, "|")), "Heat");
        VERIFY_CONTAINS(qt(join(nap.alsoPossible, "|")), "Background policy");
        QCOMPARE(kindsIn(diagnosis.verdict.notChecked),
                 "background-policy lock-wait hang deadlock priority-inversion thread-explosion "
                 "hitch slow-launch memory-growth leak cpu-limit disk-writes");
    }

    void rulesOutHeatOnlyOnEvidence() {
        const Diagnosis unknown = diagnosed({schedule(napping)});
        QVERIFY(!qt(join(unknown.findings.at(0).ruledOut, "|")).contains("Heat"));
        VERIFY_CONTAINS(whyNotChecked(unknown, FindingKind::Thermal), "no thermal states");

        const Finding hot =
            diagnosed({schedule(napping), thermalState({0s, 3s}, "Serious")}).findings.at(0);
        QVERIFY(!qt(join(hot.ruledOut, "|")).contains("Heat"));
        VERIFY_CONTAINS(qt(join(hot.alsoPossible, "|")), "Serious");
    }

    void aNapMayLastToTheEnd() {
        QCOMPARE(found([](int, Nanos t) { return t >= 1s ? 4 : 31; }),
                 "app-nap inferred 1.000 s to 3.000 s");
    }

    void boostsDoNotSplitANap() {
        const auto boosted = [](int i, Nanos t) {
            const bool lockBoost = i == 2 && t >= 1200ms && t < 1400ms;
            const bool lifted = t >= 1600ms && t < 1630ms;
            return lockBoost || lifted ? 46 : napping(i, t);
        };
        QCOMPARE(found(boosted), "app-nap inferred 1.000 s to 2.000 s");
    }

    void eachEpisodeIsAFindingCostliestFirst() {
        QCOMPARE(found([](int, Nanos t) { return (t >= 500ms && t < 800ms) || t >= 2s ? 4 : 31; }),
                 "app-nap inferred 2.000 s to 3.000 s; app-nap inferred 0.500 s to 0.800 s");
    }

    void aNapIsFoundWhenWorkersWereBelowTheDefaultPriority() {
        QCOMPARE(found([](int i, Nanos t) { return kNap.contains(t) ? 4 : (i == 0 ? 47 : 20); }),
                 "app-nap inferred 1.000 s to 2.000 s");
    }

    void noLengthOfLiftLosesTheRestOfANap() {
        const auto liftedFor = [](Nanos length) {
            return found([length](int, Nanos t) {
                return t < 500ms || (t >= 1500ms && t < 1500ms + length) ? 31 : 4;
            });
        };
        QCOMPARE(liftedFor(90ms), "app-nap inferred 0.500 s to 3.000 s");
        QCOMPARE(liftedFor(100ms),
                 "app-nap inferred 1.600 s to 3.000 s; app-nap inferred 0.500 s to 1.500 s");
    }

    void aCapThatBeganWhileIdleIsStillReported() {
        const auto idleFirst = [](int i, Nanos t) {
            return t >= 1s ? 4 : (i == 0 && t % 200ms == 0ms ? 47 : -1);
        };
        QCOMPARE(found(idleFirst), "priority-capped inferred 1.000 s to 3.000 s");
    }

    void aDoubtfulCapIsNeverDroppedSilently() {
        const Diagnosis flipping =
            diagnosed({schedule([](int, Nanos t) { return t % 600ms < 200ms ? 31 : 4; })});
        VERIFY_CONTAINS(whyNotChecked(flipping, FindingKind::AppNap), "going up and down");
        QVERIFY(!isChecked(flipping, FindingKind::AppNap));

        const std::string workersOnly =
            replaced(exportOf(schedule(napping)), "Main Thread", "worker");
        VERIFY_CONTAINS(whyNotChecked(diagnose(*loadFiles({workersOnly}), {}), FindingKind::AppNap),
                        "main thread was not seen");
    }

    void missingRowsAreNoEvidence() {
        const auto ruledOut = [](const std::string& xml) {
            return qt(join(diagnose(*loadFiles({xml}), {}).findings.at(0).ruledOut, "|"));
        };
        const std::string whole = exportOf(withIdleThread(schedule(napping)));
        VERIFY_CONTAINS(ruledOut(whole), "Other processes");
        QVERIFY(!ruledOut(whole.substr(0, whole.rfind("</node>"))).contains("Other processes"));
        QVERIFY(!ruledOut(exportOf(schedule(napping))).contains("Other processes"));

        const Diagnosis cut = diagnose(*loadFiles({whole.substr(0, whole.size() / 4)}), {});
        QVERIFY(cut.findings.empty() && cut.verdict.checked.empty());
        VERIFY_CONTAINS(
            whyNotChecked(diagnose(*loadFiles({replaced(whole, ">priority<", ">other<")}), {}),
                          FindingKind::AppNap),
            "no thread priorities");
    }

    void lookAlikesAreNoNap() {
        const PriorityAt steady = [](int, Nanos) {
            return 31;
        };
        const PriorityAt backgroundQos = [](int i, Nanos t) {
            return i == 0 ? 47 : napping(i, t);
        };
        const PriorityAt backgroundQosQuietMain = [](int i, Nanos t) {
            const int mainPriority = t % 200ms == 0ms ? 47 : -1;
            return i == 0 ? mainPriority : napping(i, t);
        };
        const PriorityAt decay = [](int, Nanos t) {
            return std::max(3, 31 - static_cast<int>(t / 50ms));
        };
        const PriorityAt slowDaemon = [](int, Nanos t) {
            return t % 600ms < 200ms ? 31 : 4;
        };
        const PriorityAt quickDaemon = [](int, Nanos t) {
            return t % 200ms < 20ms ? 31 : 4;
        };
        const PriorityAt blip = [](int, Nanos t) {
            return t >= 1s && t < 1100ms ? 4 : 31;
        };
        const PriorityAt workEnded = [](int, Nanos t) {
            return t < 1s ? 31 : -1;
        };
        for (const PriorityAt& shape : {backgroundQos, backgroundQosQuietMain}) {
            QCOMPARE(found(shape), "background-qos inferred 1.000 s to 2.000 s");
        }
        for (const PriorityAt& shape : {steady, decay, slowDaemon, quickDaemon, blip, workEnded}) {
            QCOMPARE(found(shape), "");
        }
        QCOMPARE(listed(diagnosed({schedule(napping, false)}).findings), "");
    }

    void aProcessCappedThroughoutIsNotCalledANap() {
        QCOMPARE(found([](int, Nanos) { return 4; }),
                 "priority-capped inferred 0.000 s to 3.000 s");
    }

    void anUnseenMainThreadLeavesTheQuestionOpen() {
        const Diagnosis diagnosis =
            diagnosed({schedule([](int i, Nanos t) { return i == 0 ? -1 : napping(i, t); })});
        QCOMPARE(listed(diagnosis.findings), "");
        VERIFY_CONTAINS(whyNotChecked(diagnosis, FindingKind::AppNap), "main thread was not seen");
    }

    void activityMonitorRecordsANap() {
        const Diagnosis diagnosis = diagnosed(
            {monitor({false, false, false, true, true, false}, {9s, 3s, 3s, 1s, 1s, 3s})});
        QCOMPARE(listed(diagnosis.findings), "app-nap recorded 3.000 s to 5.000 s");
        QCOMPARE(qt(diagnosis.findings[0].effect), "It went from 3.0 cores to 1.0 (33 %).");
    }

    void theNapOfAnIdleProcessIsMinorUnlessAskedFor() {
        const auto trace = loadTables(
            {monitor({false, false, true}, {0s, 0s, 0s}, 77), timeProfile({{.time = 1ms}})});
        QCOMPARE(listed(diagnose(*trace, {}).findings), "");
        QCOMPARE(listed(diagnose(*trace, {}).minor), "app-nap recorded 2.000 s to 3.000 s");
        QCOMPARE(diagnose(*trace, {.process = findProcess(*trace, Pid{77})}).findings.size(), 1U);
    }

    void activityMonitorSettlesTheSignatureEitherWay() {
        QCOMPARE(listed(diagnosed({schedule(napping), monitor({false, true, true}, {4s, 2s, 4s})})
                            .findings),
                 "app-nap recorded 1.000 s to 2.000 s");
        QCOMPARE(listed(diagnosed({schedule(napping), monitor({false, false, false}, {4s, 2s, 4s})})
                            .findings),
                 "background-policy inferred 1.000 s to 2.000 s");
    }

    void theCureForBackgroundPolicyIsToStartWithoutIt() {
        const std::vector<Advice> advice =
            diagnosed({schedule(napping), monitor({false, false, false}, {4s, 2s, 4s})})
                .findings.at(0)
                .advice;
        VERIFY_CONTAINS(qt(advice.at(0).text), "start it without");
        QCOMPARE(qt(advice.at(0).code), "");
        VERIFY_CONTAINS(qt(advice.at(1).text), "Only if another process");
        QCOMPARE(qt(advice.at(1).code), "taskpolicy -B -p 500");
    }

    void samplesOnEfficiencyCoresProveNothing() {
        const Diagnosis diagnosis = diagnosed(
            {timeProfile({{.time = 1ms, .core = core(4)}, {.time = 2s, .core = core(0)}})});
        QVERIFY(diagnosis.findings.empty());
        VERIFY_CONTAINS(whyNotChecked(diagnosis, FindingKind::AppNap), "or priorities");
    }
};

CORELANE_TEST(AppNapTest);
#include "app_nap_test.moc"
