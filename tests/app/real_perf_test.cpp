#include "core/analysis/threads/culprits.h"
#include "core/base/worker_thread.h"
#include "core/base/workers.h"
#include "tests/support/made_up.h"
#include "tests/support/program.h"
#include "tests/support/verdicts.h"

#include <QStandardPaths>

#include <list>
#include <thread>

using namespace corelane;
using namespace corelane::test;

/// Records tests/planted with the real perf, which follows that program alone. Other tests may run
/// meanwhile, so a lack of cores may be found beside what was planted.
class RealPerfTest : public QObject {
    Q_OBJECT

    Folder folder_;
    QString perf_ = QStandardPaths::findExecutable("perf");

    QString data() const { return qt((folder_.path() / "perf.data").string()); }

    ProgramResult record(const QStringList& command, const QStringList& events = {}) const {
        return runProcess(perf_,
                          QStringList{"record", "--no-buildid", "--no-bpf-event", "-e",
                                      "cpu-clock/freq=99/", "--switch-events", "-o", data()} +
                              events + QStringList("--") + command);
    }

    static QStringList planted(const QString& fault) {
        return {CORELANE_PROGRAMS "/corelane-planted", fault};
    }

    std::shared_ptr<const Trace> loadRecording(const QStringList& flags) const {
        const ProgramResult script =
            runProcess(perf_, QStringList{"script", "--show-switch-events", "-i", data()} + flags);
        return loadFiles({script.out.toStdString()});
    }

    Diagnosis diagnoseRecording(const QStringList& flags = {"-F", "+pid"}) const {
        return diagnose(*loadRecording(flags), {});
    }

    static Nanos longestOf(const Diagnosis& diagnosis, FindingKind kind) {
        Nanos longest = 0ns;
        for (const Finding& finding : diagnosis.findings) {
            longest = std::max(longest, finding.kind == kind ? finding.range.length() : 0ns);
        }
        return longest;
    }

    static QStringList calls() {
        return {"-e", "raw_syscalls:sys_enter", "-e", "raw_syscalls:sys_exit"};
    }

private Q_SLOTS:
    void initTestCase() {
        if (perf_.isEmpty() || record({"true"}, calls()).status != 0) {
            markSkipped();
            QSKIP("perf is missing, or may not record here.");
        }
    }

    void aLockWaitIsNamedWhereCallsAreRecorded() {
        QCOMPARE(record(planted("lock"), calls()).status, 0);
        for (const QStringList& flags : {QStringList{"-F", "+pid"}, QStringList()}) {
            const Diagnosis diagnosis = diagnoseRecording(flags + QStringList("--header"));
            QVERIFY2(longestOf(diagnosis, FindingKind::LockWait) > 600ms,
                     qPrintable(kindsIn(diagnosis.findings)));
        }
    }

    void theCriticalPathNamesTheHolderOfTheLock() {
        QCOMPARE(record(planted("lock"), calls() + QStringList{"-e", "sched:sched_waking"}).status,
                 0);
        const auto trace = loadRecording({"-F", "+pid", "--header"});
        const Diagnosis diagnosis = diagnose(*trace, {});
        const auto wait =
            std::ranges::find(diagnosis.findings, FindingKind::LockWait, &Finding::kind);
        QVERIFY(wait != diagnosis.findings.end() && wait->thread);
        const Culprit first =
            culpritsOf(*trace, criticalPath(*trace, wait->thread, wait->range)).at(0);
        QCOMPARE(first.piece.thread, mainThreadOf(*trace, wait->process));
        QCOMPARE(first.piece.wait.phase, Phase::Sleeping);
        QVERIFY(first.time > 600ms);
    }

    void withoutCallsItIsAWaitOfUnknownKind() {
        QCOMPARE(record(planted("lock")).status, 0);
        const Diagnosis diagnosis = diagnoseRecording();
        QVERIFY2(longestOf(diagnosis, FindingKind::CpuDrop) > 600ms,
                 qPrintable(kindsIn(diagnosis.findings)));
        VERIFY_CONTAINS(whyNotChecked(diagnosis, FindingKind::LockWait), "no system calls");
    }

    void rivalsAreFoundThoughTheyAreNotRecorded() {
        const auto start = std::chrono::steady_clock::now() + 700ms;
        std::list<WorkerThread> rivals;
        for (unsigned i = 0; i < 4 * defaultWorkerCount(); ++i) {
            rivals.emplace_back([start] {
                std::this_thread::sleep_until(start);
                while (std::chrono::steady_clock::now() < start + 1200ms) {
                }
            });
        }
        QCOMPARE(record(planted("busy")).status, 0);
        const Diagnosis diagnosis = diagnoseRecording();
        QVERIFY2(longestOf(diagnosis, FindingKind::Contention) > 500ms,
                 qPrintable(kindsIn(diagnosis.findings)));
        QCOMPARE(longestOf(diagnosis, FindingKind::LockWait), 0ns);
        QVERIFY(isChecked(diagnosis, FindingKind::CpuDrop));
    }

    void pollingIsFoundThoughNoWakeupIsRecorded() {
        QCOMPARE(record(planted("polling")).status, 0);
        const Diagnosis diagnosis = diagnoseRecording();
        QVERIFY2(longestOf(diagnosis, FindingKind::Wakeups) > 2s,
                 qPrintable(kindsIn(diagnosis.findings)));
    }
};

CORELANE_TEST(RealPerfTest);
#include "real_perf_test.moc"
