#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/threads/run_queue.h"
#include "core/analysis/threads/thread_phases.h"
#include "tests/corpus/corpus.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"

#include <QDirIterator>

using namespace corelane;
using namespace corelane::test;

namespace {

qint64 expectedOfSystemCapture(const QString& figure) {
    return linesOf("kdebug/EXPECTED.tsv")
        .filter("ios-system.kdv2\t" + figure + "\t")
        .at(0)
        .section('\t', 2, 2)
        .toLongLong();
}

/// The sum of a column over the rows whose column `keyColumn` shows `key`, or over all.
qint64 sumOf(const Table& table, std::string_view column, std::string_view keyColumn = {},
             const QString& key = {}) {
    const auto placeOf = [&table](std::string_view name) {
        return static_cast<std::size_t>(
            std::ranges::find(table.columns, name, &Table::Column::key) - table.columns.begin());
    };
    qint64 sum = 0;
    for (const Table::Row& row : table.rows) {
        if (keyColumn.empty() || qt(formatCell(row.cells.at(placeOf(keyColumn)))) == key) {
            const auto& cell = row.cells.at(placeOf(column));
            sum += std::holds_alternative<Count>(cell)
                       ? static_cast<qint64>(std::get<Count>(cell).value)
                       : 0;
            sum += std::holds_alternative<Nanos>(cell) ? std::get<Nanos>(cell).count() : 0;
        }
    }
    return sum;
}

/// Each of the lengths was rounded to whole nanoseconds at both ends.
bool isTicks(qint64 nanos, qint64 ticks, qint64 lengths) {
    return std::abs(nanos - ticks * 125 / 3) <= lengths;
}

constexpr int kStretch = 20;
constexpr TimeRange kSplicedNap{1s, 2s};

/// In the nap the row's priority falls to 4, and time on a P core becomes waiting.
void addNappingRow(const StateRow& row, bool onFastCore, std::vector<StateRow>& rows) {
    for (const TimeRange part :
         {TimeRange{0s, kSplicedNap.start}, kSplicedNap, TimeRange{kSplicedNap.end, 100s}}) {
        StateRow piece = row;
        piece.range = row.range.clippedTo(part);
        piece.priority = part == kSplicedNap ? 4 : row.priority;
        if (part == kSplicedNap && onFastCore) {
            piece.state = "Preempted";
            piece.core = {};
        }
        if (!piece.range.empty()) {
            rows.push_back(piece);
        }
    }
}

StateRow stretched(const demo::ExportCell& owner, const ThreadInterval& interval) {
    return {owner,
            {interval.start * kStretch, interval.end * kStretch},
            std::string(nameOf(interval.state)),
            interval.core ? core(static_cast<int>(interval.core.index())) : demo::ExportCell(),
            numberOf(interval.priority)};
}

/// The real rows, twenty times as slow, with a nap of one process.
MadeUpTable withNapSplicedIn(const Trace& real, ProcessId napper, ThreadId main) {
    std::vector<StateRow> rows;
    for (const ThreadId thread : real.threadLanes.ids()) {
        const Thread& about = real.catalog[thread];
        if (!about.process) {
            continue;
        }
        const demo::ExportCell cell = appThread(
            numberOf(about.tid), thread == main ? "Main Thread" : real.catalog.strings[about.name],
            static_cast<int>(numberOf(real.catalog[about.process].pid)), "process");
        for (const ThreadInterval& interval : real.threadLanes[thread].intervals()) {
            if (about.process == napper) {
                addNappingRow(stretched(cell, interval),
                              isOnCore(interval.state) && interval.tier != CoreTier::Efficiency,
                              rows);
            } else {
                rows.push_back(stretched(cell, interval));
            }
        }
    }
    return threadStates(rows);
}

} // namespace

class AnalysisCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { SKIP_WITHOUT_CORPUS(); }

    void wakeupsCallsAndFaultsAgreeWithTheReference() {
        const auto trace = load({corpusPath("kdebug/ios-system.kdv2")});
        const Table wakeups = wakeupsReport(*trace, {}).front();
        const qint64 count = expectedOfSystemCapture("wake_to_run.count");
        QCOMPARE(sumOf(wakeups, "ran"), count);
        QVERIFY(isTicks(sumOf(wakeups, "delay_ns"),
                        expectedOfSystemCapture("wake_to_run.sum_ticks"), count));
        Table byDelay = wakeups;
        byDelay.sortBy("max_delay_ns");
        byDelay.rows.resize(1);
        QVERIFY(isTicks(sumOf(byDelay, "max_delay_ns"),
                        expectedOfSystemCapture("wake_to_run.max_ticks"), 1));

        const Report calls = callsReport(*trace, {});
        const qint64 paired = expectedOfSystemCapture("bsd_calls.paired") +
                              expectedOfSystemCapture("mach_calls.paired");
        QCOMPARE(sumOf(calls[0], "timed"), paired);
        QCOMPARE(sumOf(calls[0], "errors"), expectedOfSystemCapture("bsd_calls.errors"));
        QVERIFY(isTicks(sumOf(calls[0], "total_ns"),
                        expectedOfSystemCapture("bsd_calls.sum_ticks") +
                            expectedOfSystemCapture("mach_calls.sum_ticks"),
                        paired));
        QCOMPARE(sumOf(calls[3], "count", "name", "Zero Fill"),
                 expectedOfSystemCapture("faults.type1"));
        QCOMPARE(sumOf(calls[3], "count", "name", "File Page In"),
                 expectedOfSystemCapture("faults.type7"));

        const Table waits = statesReport(*trace, {}).back();
        for (const QString call : {"kevent", "mach_msg_trap", "openat", "psynch_cvwait", "read",
                                   "sysctl", "ulock_wait", "workq_kernreturn"}) {
            QCOMPARE(sumOf(waits, "count", "call", call),
                     expectedOfSystemCapture("blocked_in." + call));
        }
        QCOMPARE(sumOf(waits, "count", "call", "File Page In"),
                 expectedOfSystemCapture("blocked_in.vm_fault"));
        QCOMPARE(sumOf(waits, "count", "call", "") - sumOf(waits, "count", "state", "Throttled"),
                 expectedOfSystemCapture("blocked_in.no_open_call"));
    }

    void theStatesOfEveryRealThreadAddUp() {
        const auto trace = load({corpusPath("bundles/xcode26-system-trace.trace.zip")});
        PhaseReader reader(*trace);
        const TimeRange range{20ms, 120ms};
        Nanos inKernel = 0ns;
        for (const ThreadId thread : trace->threadLanes.ids()) {
            const PhaseTimes phases = reader.timesOf(thread, range);
            const auto states = trace->threadLanes[thread].shares(range);
            QCOMPARE(std::accumulate(phases.begin(), phases.end(), 0ns),
                     std::accumulate(states.begin(), states.end(), 0ns) -
                         states[indexOf(ThreadState::Terminated)]);
            inKernel += phases[indexOf(Phase::Kernel)];
        }
        QVERIFY(inKernel > 100ms);
        QCOMPARE(rowsOf(preemptionsReport(*trace, {}), "rows", "reason count"),
                 "forced | 353\nbalanced | 50\nyielded | 1");
    }

    void aNapSplicedIntoRealRowsIsFoundAmongTheNoise() {
        const auto real = load({corpusPath("xctrace/derived/thread-state.xml.zst")});
        const ProcessId napper = mainProcess(*real, summarize(*real, {}));
        // Its oldest thread, which is blocked nearly throughout.
        const ThreadId main = real->threadsOf[napper].front();
        QVERIFY(ThreadTimes(real->threadLanes[main].shares(real->range())).onCore() < 5ms);

        const auto spliced = loadTables({withNapSplicedIn(*real, napper, main)});
        QCOMPARE(spliced->processes.size(), real->processes.size());
        const Diagnosis diagnosis = diagnose(*spliced, {});
        const Finding& first = diagnosis.findings.at(0);
        QCOMPARE(first.kind, FindingKind::AppNap);
        QCOMPARE(spliced->catalog[first.process].pid, real->catalog[napper].pid);
        QVERIFY(std::chrono::abs(first.range.start - kSplicedNap.start) <= 25ms &&
                std::chrono::abs(first.range.end - kSplicedNap.end) <= 25ms);
        QCOMPARE(std::ranges::count(joined(diagnosis.findings, diagnosis.minor),
                                    FindingKind::AppNap, &Finding::kind),
                 1);
        QVERIFY(diagnosis.findings.size() <= 3);
    }

    void noRealFileYieldsAFindingThatItDoesNotRecord() {
        std::size_t opened = 0;
        QStringList others;
        for (const char* folder : {"bundles", "kdebug", "xctrace"}) {
            for (QDirIterator files(qt(corpusPath(folder).string()), QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString file = files.next();
                Diagnosis diagnosis;
                opened += errorOf([&] { diagnosis = diagnose(*load({file.toStdString()}), {}); }) ==
                                  "no error"
                              ? 1
                              : 0;
                for (const Finding& finding : joined(diagnosis.findings, diagnosis.minor)) {
                    const bool isAsRecorded =
                        finding.kind == (file.contains("activity-monitor") ? FindingKind::AppNap
                                                                           : FindingKind::Hang) &&
                        finding.certainty == Certainty::Recorded;
                    if (!isAsRecorded) {
                        others << files.fileName() + ": " + qt(finding.title);
                    }
                }
            }
        }
        QVERIFY(opened > 50);
        // Its table of life-cycle periods ends the first frame then.
        QCOMPARE(others.join('\n'),
                 "xcode11-time-profile.trace.zip: StruxMacApp.app took 508 ms to its first frame");
    }
};

CORELANE_TEST(AnalysisCorpusTest);
#include "analysis_corpus_test.moc"
