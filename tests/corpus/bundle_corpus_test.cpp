#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/summary.h"
#include "core/base/text.h"
#include "core/io/decompress.h"
#include "core/io/file_tree.h"
#include "core/symbols/demangle.h"
#include "tests/corpus/corpus.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace corelane;
using namespace corelane::test;

namespace {

std::shared_ptr<const Trace> loadReal(const QString& name, const LoadOptions& options = {}) {
    return load({corpusPath("bundles/" + name + (name.endsWith(".zip") ? "" : ".trace.zip"))},
                options);
}

/// The reference reader and the export do not expand inlined functions.
std::vector<FrameId> calledFrames(const Trace& trace, StackId stack) {
    std::vector<FrameId> frames = trace.catalog.stacks.framesOf(stack);
    std::erase_if(frames, [&trace](FrameId id) {
        return trace.catalog.stacks[id].role == FrameRole::Inlined;
    });
    return frames;
}

/// By the names of the columns of EXPECTED.tsv.
QMap<QString, qint64> sampleFigures(const Trace& trace) {
    QMap<QString, qint64> figures{{"samples_on_E", 0},
                                  {"samples_on_P", 0},
                                  {"frames", 0},
                                  {"named_frames", 0},
                                  {"total_weight", 0}};
    std::set<ThreadId> threads;
    for (const Sample& sample : trace.samples) {
        threads.insert(sample.thread);
        figures["total_weight"] += static_cast<qint64>(sample.weight);
        if (sample.core && trace.catalog[sample.core].kind.known()) {
            ++figures["samples_on_" + qt(trace.catalog[sample.core].kind.label())];
        }
        const std::vector<FrameId> frames = calledFrames(trace, sample.stack);
        figures["frames"] += std::ssize(frames);
        figures["named_frames"] += std::ranges::count_if(
            frames, [&](FrameId id) { return bool(trace.catalog.stacks[id].symbol); });
    }
    figures["samples"] = static_cast<qint64>(trace.samples.size());
    figures["sampled_threads"] = std::ssize(threads);
    figures["first_sample_ns"] = trace.samples.empty() ? 0 : trace.samples[0].time.count();
    figures["last_sample_ns"] = trace.samples.empty() ? 0 : trace.samples.back().time.count();
    figures["top_leaf_weight"] = topLeaf(trace, LeafChoice::Called).second;
    return figures;
}

using SampleNames = std::map<std::pair<std::uint64_t, qint64>, QStringList>;

/// The stacks of a Gecko profile, leaf first, by tid and time.
SampleNames geckoSamples(const QString& name) {
    Progress progress;
    const std::string json =
        readAll(*decompressed(openFile(corpusPath("bundles/" + name), progress)), 1U << 30U);
    SampleNames samples;
    for (const auto& entry :
         QJsonDocument::fromJson(QByteArray::fromStdString(json))["threads"].toArray()) {
        const QJsonValue profile = entry;
        const QJsonArray stacks = profile["stackTable"]["data"].toArray();
        const QJsonArray frames = profile["frameTable"]["data"].toArray();
        const QJsonArray strings = profile["stringTable"].toArray();
        for (const auto& row : profile["samples"]["data"].toArray()) {
            const QJsonArray sample = row.toArray();
            for (QJsonValue at = sample[0]; !at.isNull(); at = stacks[at.toInt()][0]) {
                samples[{profile["tid"].toInteger(), qRound64(sample[1].toDouble() * 1e6)}]
                    << strings[frames[stacks[at.toInt()][1].toInt()][0].toInt()].toString();
            }
        }
    }
    return samples;
}

/// Apple's export names three frames by an address that is 1 higher than the bundle's. Corelane
/// leaves Swift names mangled, and for those the same name must at least always stand for the same.
bool sameName(const QString& ours, const QString& apples, QMap<QString, QString>& swiftNames) {
    if (isMangledSwift(ours.toStdString())) {
        return swiftNames.contains(ours) ? swiftNames[ours] == apples
                                         : !(swiftNames[ours] = apples).isEmpty();
    }
    return ours == apples || (ours.startsWith("0x") &&
                              ours.toULongLong(nullptr, 16) + 1 == apples.toULongLong(nullptr, 16));
}

} // namespace

class BundleCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void agreesWithTheReference_data() { addExpectedRows("bundles/EXPECTED.tsv"); }

    void agreesWithTheReference() {
        QFETCH(Expected, expected);
        const auto trace = loadReal(expected["file"], {.run = expected["run"].toInt()});
        QMap<QString, qint64> figures = sampleFigures(*trace);
        // The reference names no frame without form.template. Corelane goes by dyld's events.
        if (noteCount(*trace, "missing-form") > 0 && figures["named_frames"] > 0) {
            QCOMPARE(expected["named_frames"], "0");
            QVERIFY(figures.take("named_frames") > figures["frames"] * 9 / 10);
        } else {
            QCOMPARE(topLeaf(*trace, LeafChoice::Called).first, expected["top_leaf"]);
        }
        for (const QString& column : figures.keys()) {
            QCOMPARE(column + " " + QString::number(figures[column]),
                     column + " " + QString::number(expected[column].toLongLong()));
        }

        QString kinds;
        for (const CoreId id : trace->cores) {
            kinds += qt(trace->catalog[id].kind.label());
        }
        QCOMPARE(kinds, expected["cores"]);
        QMap<QString, qint64> rows;
        for (const TableInfo& table : trace->tables) {
            rows[qt(table.name)] = static_cast<qint64>(table.rows);
        }
        // The reference leaves out empty tables. From Xcode 15 on, each bundle has one of hangs.
        QMap<QString, qint64> expectedRows = totalsIn(expected["rows_by_schema"]);
        if (!expected["file"].contains(QRegularExpression("^xcode(0.|1[0-3])"))) {
            expectedRows.insert("potential-hangs", 0);
        }
        QCOMPARE(rows, expectedRows);
        QCOMPARE(timeByState(*trace), totalsIn(expected["thread_state_ns"]));
        for (const Note& note : trace->notes.all()) {
            QVERIFY2(note.severity == Severity::Info || note.code == "missing-form",
                     note.message.c_str());
        }
    }

    void agreesWithApplesExportSampleBySample() {
        for (const int run : {1, 2}) {
            SampleNames apples =
                geckoSamples(QString("xcode16-m2pro-webkit.run%1.gecko.json.gz").arg(run));
            const auto trace = loadReal("xcode16-m2pro-webkit", {.run = run});
            const Catalog& catalog = trace->catalog;
            QMap<QString, QString> swiftNames;
            QVERIFY(apples.size() > 500);
            for (const Sample& sample : trace->samples) {
                const auto node =
                    apples.extract({numberOf(catalog[sample.thread].tid), sample.time.count()});
                const QStringList names = node ? node.mapped() : QStringList();
                const std::vector<FrameId> frames = calledFrames(*trace, sample.stack);
                QCOMPARE(std::ssize(frames), names.size());
                for (qsizetype i = 0; i < names.size(); ++i) {
                    const FunctionId function =
                        catalog.stacks.functionOf(frames[static_cast<std::size_t>(i)]);
                    const QString ours = qt(catalog.strings[catalog.stacks[function].name]);
                    QVERIFY2(sameName(ours, names[i], swiftNames),
                             qPrintable(ours + "\n" + names[i]));
                }
            }
            QCOMPARE(apples.size(), 0U);
            QCOMPARE(noteCount(*trace, "mangled-swift"),
                     static_cast<std::uint64_t>(swiftNames.size()));
        }
    }

    void theSystemTraceEqualsItsExport() {
        const auto bundle = loadReal("xcode26-system-trace", {.coreKinds = "EEEEPPPP"});
        QCOMPARE(fingerprint(*bundle), fingerprint(*load({corpusPath("xctrace/derived")})));
        QCOMPARE(qt(describePreemptions(*summarize(*bundle, {}).preemptions)),
                 "353 forced, 50 balanced, 1 yielded");
        QVERIFY(diagnose(*bundle, {}).findings.empty());
        QCOMPARE(fingerprint(*bundle),
                 fingerprint(
                     *loadReal("xcode26-system-trace", {.coreKinds = "EEEEPPPP", .workers = 1})));
    }

    void activityMonitorRecordedSixNappingProcesses() {
        const auto trace = loadReal("xcode11-activity-monitor");
        const Diagnosis diagnosis = diagnose(*trace, {});
        std::set<std::int64_t> pids;
        for (const std::vector<Finding>& list : {diagnosis.findings, diagnosis.minor}) {
            for (const Finding& finding : list) {
                QVERIFY(finding.kind == FindingKind::AppNap &&
                        finding.certainty == Certainty::Recorded);
                pids.insert(numberOf(trace->catalog[finding.process].pid));
            }
        }
        QCOMPARE(pids, (std::set<std::int64_t>{7917, 8175, 8946, 8947, 9897, 11086}));
    }

    void runningOnEfficiencyCoresIsNoNap() {
        for (const char* name : {"xcode16-m2pro-webkit", "xcode16-m2pro-cpu-profiler"}) {
            for (const int run : {1, 2}) {
                const Diagnosis diagnosis = diagnose(*loadReal(name, {.run = run}), {});
                QVERIFY(diagnosis.findings.empty() && diagnosis.minor.empty());
            }
        }
    }

    void inlinedFunctionsAndLinesAreRead() {
        const auto trace = loadReal("xcode16-intel-inlines");
        const StackTable& stacks = trace->catalog.stacks;
        QVERIFY(std::any_of(
            trace->samples.begin(), trace->samples.end(), [&stacks](const Sample& sample) {
                const Frame leaf = sample.stack ? stacks[stacks[sample.stack].frame] : Frame();
                return leaf.role == FrameRole::Inlined && leaf.line > 0 && leaf.file;
            }));
        QVERIFY(!folded(*trace).contains("_ZN"));
    }

    void bundlesWithoutStoresAreExplained() {
        VERIFY_CONTAINS(errorOf([] { loadReal("xcode07-time-profile"); }), "Xcode 7");
        VERIFY_CONTAINS(errorOf([] { loadReal("xcode08-allocations"); }), "Allocations");
    }
};

CORELANE_TEST(BundleCorpusTest);
#include "bundle_corpus_test.moc"
