#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/thermal.h"
#include "tests/corpus/corpus.h"

#include <set>

using namespace corelane;
using namespace corelane::test;

namespace {

std::shared_ptr<const Trace> loadExport(const QString& name, const LoadOptions& options = {}) {
    return load({corpusPath("xctrace/" + name)}, options);
}

QString coresOf(const Trace& trace) {
    QStringList cores;
    for (const CoreId id : trace.cores) {
        const CoreKind& kind = trace.catalog[id].kind;
        cores << QString("%1:%2").arg(id.index()).arg(kind.known() ? qt(kind.label()) : "?");
    }
    return cores.join(',');
}

void compareSamples(const Trace& trace, const Expected& expected) {
    // The reference counts stackshot rows as samples.
    const std::uint64_t stackshots = noteCount(trace, "stackshot-row");
    QCOMPARE(trace.samples.size() + stackshots, expected["samples"].toULongLong());
    QCOMPARE(noteCount(trace, "sample-without-stack"),
             expected["samples_without_stack"].toULongLong());
    const std::uint64_t weight = summarize(trace, {}).samples.weight;
    QCOMPARE(trace.weightUnit == WeightUnit::Nanoseconds ? weight : 0,
             expected["weight_ns"].toULongLong());
    QCOMPARE(trace.weightUnit == WeightUnit::Cycles ? weight : 0,
             expected["weight_cycles"].toULongLong());
    if (!trace.samples.empty()) {
        QCOMPARE(topLeaf(trace).first, expected["top_leaf"]);
        QCOMPARE(topLeaf(trace).second, expected["top_leaf_weight"].toLongLong());
    }
}

/// Of the tables that the model has no other form of.
Nanos lengthOfPlainRows(const Trace& trace) {
    Nanos total = 0ns;
    for (const auto& [name, table] : trace.data) {
        const bool isPlain = name != kThermalStateTable && !isReadOnDemand(name);
        for (std::size_t row = 0; isPlain && row < table.size(); ++row) {
            total += RowRef(table, row).range().value_or(TimeRange()).length();
        }
    }
    return total;
}

void compareDurations(const Trace& trace, const Expected& expected) {
    QMap<QString, qint64> totals;
    if (expected["tables"] == "cpu-state") {
        for (const CoreLane& lane : trace.coreLanes) {
            for (const CoreInterval& interval : lane.intervals()) {
                totals[interval.interrupt ? "Handling Interrupt" : "Running"] +=
                    interval.range().length().count();
            }
        }
        QCOMPARE(totals, totalsIn(expected["state_ns"]));
    } else if (expected["tables"] == "thread-state") {
        QCOMPARE(timeByState(trace), totalsIn(expected["state_ns"]));
    } else if (!expected["duration_ns"].isEmpty()) {
        Nanos total = 0ns;
        for (const ThermalPeriod& span : thermalPeriods(trace)) {
            total += span.range.length();
        }
        total += lengthOfPlainRows(trace);
        for (const SpanTrack& track : trace.tracks) {
            for (const SpanLane& lane : track.lanes) {
                total += lane.shares(TimeRange::everything())[0];
            }
        }
        QCOMPARE(total.count(), expected["duration_ns"].toLongLong());
    }
}

} // namespace

class ExportCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void agreesWithTheReference_data() { addExpectedRows("xctrace/EXPECTED.tsv"); }

    void agreesWithTheReference() {
        QFETCH(Expected, expected);
        const auto trace = loadExport(expected["file"]);
        QCOMPARE(trace->tables.size(), 1U);
        QCOMPARE(qt(trace->tables[0].name), expected["tables"]);
        QCOMPARE(trace->tables[0].rows, expected["rows"].toULongLong());
        for (const Note& note : trace->notes.all()) {
            QVERIFY2(note.severity == Severity::Info || note.code == "failed-recording",
                     note.message.c_str());
        }
        if (!trace->tables[0].used) {
            return;
        }
        std::size_t threads = 0;
        for (const std::vector<ThreadId>& own : trace->threadsOf) {
            threads += own.size();
        }
        // Raw events also name threads in their arguments, which the reference does not count.
        if (expected["tables"] == "kdebug") {
            std::set<ThreadId> loggers;
            for (const RawEvent& event : trace->events) {
                if (event.thread && trace->catalog[event.thread].process) {
                    loggers.insert(event.thread);
                }
            }
            threads = loggers.size();
        }
        // The reference counts the thread column, which this table lacks; its sentences name
        // threads.
        if (expected["tables"] != "cpu-narrative") {
            QCOMPARE(threads, expected["threads"].toULongLong());
        }
        QCOMPARE(coresOf(*trace), expected["cores"].replace("SMT", "?"));
        compareSamples(*trace, expected);
        compareDurations(*trace, expected);
    }

    void theScannerAgreesWithPugixml_data() { addExpectedRows("xctrace/EXPECTED.tsv"); }

    void theScannerAgreesWithPugixml() {
        QFETCH(Expected, expected);
        QCOMPARE(
            fingerprint(*loadExport(expected["file"], {.workers = 4, .pieceSize = 5000})),
            fingerprint(*loadExport(
                expected["file"], {.workers = 1, .rowParsing = xctrace::RowParsing::PugixmlOnly})));
    }

    void foldsAsInfernoDoes() {
        for (const QString name :
             {"inferno/time-profile-p-cores", "inferno/time-profile-p-and-e-cores"}) {
            // inferno keeps the underscore that Rust puts before an escape.
            QStringList expected = linesOf("xctrace/" + name + ".folded");
            expected.replaceInStrings("::_{", "::{").replaceInStrings("::_<", "::<");
            expected.sort();
            QStringList actual =
                folded(*loadExport(name + ".xml.zst")).split('\n', Qt::SkipEmptyParts);
            actual.sort();
            QCOMPARE(actual, expected);
        }
    }

    void theSystemTraceHasItsPreemptionsAndNoNap() {
        for (const char* input : {"derived/thread-state.xml.zst", "derived"}) {
            const auto trace = loadExport(input);
            QCOMPARE(qt(describePreemptions(*summarize(*trace, {}).preemptions)),
                     "353 forced, 50 balanced, 1 yielded");
            const Diagnosis diagnosis = diagnose(*trace, {});
            QVERIFY(diagnosis.findings.empty() && diagnosis.minor.empty());
        }
    }

    void contextSwitchesGiveNearlyTheRecordedPreemptedTime() {
        const auto preempted = [](const char* name) {
            return summarize(*loadExport(name), {}).threadTimes->in(ThreadState::Preempted);
        };
        QVERIFY(std::abs(ratio(preempted("derived/context-switch.xml.zst"),
                               preempted("derived/thread-state.xml.zst")) -
                         1) < 0.01);
    }

    void unrelatedRecordingsAreNotMerged() {
        VERIFY_CONTAINS(errorOf([] { loadExport("inferno"); }), "not from the same recording");
    }
};

CORELANE_TEST(ExportCorpusTest);
#include "export_corpus_test.moc"
