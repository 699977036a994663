#include "core/analysis/overview/summary.h"
#include "core/model/chips.h"
#include "tests/corpus/corpus.h"
#include "tests/support/trace_queries.h"

#include <QRegularExpression>
#include <QSet>

using namespace corelane;
using namespace corelane::test;

namespace {

std::shared_ptr<const Trace> loadTemplate(const QString& name, int run = 1) {
    return load({corpusPath("templates/" + name + ".trace.zip")}, {.run = run});
}

using RowsByTable = QMap<QString, qint64>;

/// What the owner of each recording would check beyond its counts.
void checkAppLaunch(const Trace& trace) {
    const Summary summary = summarize(trace, {});
    const ProcessSummary& app = summary.processes.front();
    QCOMPARE(app.cpu, 1'967'057'891ns);
    // The raw samples say which were the timer's: 423, of 5 ms each.
    QCOMPARE(app.samples.count, 423U);
    QCOMPARE(Nanos(app.samples.weight), 423 * 5ms);

    const ThreadTimes& times = *summary.threadTimes;
    const Nanos waited =
        times.in(ThreadState::Blocked) + times.in(ThreadState::Idle) + times.waitingForCore();
    QCOMPARE(std::chrono::round<std::chrono::seconds>(waited), 425s);
    QVERIFY(std::chrono::abs(Nanos(summary.waitingSamples.weight) - waited) < waited / 100);

    QVERIFY(std::ranges::none_of(
        std::span(summary.processes).subspan(1),
        [](const ProcessSummary& other) { return other.cpu || other.isTraced; }));
    QVERIFY(!trace.hasBusyTimes());
}

void checkSignposts(const Trace& trace) {
    QStringList messages;
    for (const Span& span : spansOf(trace, SpanKind::Signpost)) {
        messages << qt(trace.catalog.describe(Value::of(ValueKind::Narrative, span.note)));
    }
    QCOMPARE(messages.filter("(not recorded)"), QStringList());
    QVERIFY(!messages.filter("displayID=0x1 frame={0,0,").isEmpty());
}

void checkFigures(const QString& name, int run, const Trace& trace) {
    if (name == "app-launch-24-cores") {
        checkAppLaunch(trace);
    } else if (name == "logging-signposts") {
        checkSignposts(trace);
    } else if (name == "ios-core-animation") {
        QCOMPARE(qt(describeSamples(trace, summarize(trace, {}))),
                 "248,886: 4,933 running (4.93 s), 243,953 waiting (244 s)");
    } else if (name == "cpu-counters-intel" && run == 19) {
        QCOMPARE(qt(describeSamples(trace, summarize(trace, {}))), "206 (206 ms)");
    }
    QVERIFY(!name.contains("intel") || !lacksCoreKinds(trace));
    const bool isPhone = name.startsWith("ios-") || name.startsWith("iphone-");
    QVERIFY2(trace.info.system.starts_with(isPhone ? "iOS " : "macOS "), trace.info.system.c_str());
}

} // namespace

class TemplateCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void agreesWithTheReference_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("run");
        QTest::addColumn<RowsByTable>("expected");
        std::map<std::pair<QString, int>, RowsByTable> runs;
        for (const QString& line : linesOf("templates/EXPECTED.tsv").mid(1)) {
            const QStringList cells = line.split('\t');
            runs[{cells[0].section('.', 0, 0), cells[1].toInt()}][cells[2]] = cells[3].toLongLong();
        }
        QVERIFY(!runs.empty());
        for (const auto& [key, rows] : runs) {
            QTest::addRow("%s %d", qPrintable(key.first), key.second)
                << key.first << key.second << rows;
        }
    }

    void agreesWithTheReference() {
        QFETCH(QString, name);
        QFETCH(int, run);
        QFETCH(RowsByTable, expected);
        const auto trace = loadTemplate(name, run);
        QCOMPARE(std::ssize(trace->samples),
                 expected.value("time-profile") + expected.value("counters-profile"));

        RowsByTable rows;
        for (const TableInfo& table : trace->tables) {
            rows[qt(table.name)] = static_cast<qint64>(table.rows);
        }
        for (const QString& table : expected.keys()) {
            QCOMPARE(table + " " + QString::number(rows.value(table)),
                     table + " " + QString::number(expected[table]));
        }
        // Some of these bundles were published without their largest members.
        for (const Note& note : trace->notes.all()) {
            QVERIFY2(note.severity == Severity::Info || contains(note.message, "is missing"),
                     note.message.c_str());
        }
        checkFigures(name, run, *trace);
    }

    /// For bundles and exports, their own tests allow no such warning.
    void theWeightsOfOtherToolsRaiseNoWarning() {
        const QStringList lines =
            linesOf("text/EXPECTED.tsv")
                .filter(QRegularExpression("^(perf-script|spindump|sample)/"));
        QSet<QString> files;
        for (const QString& line : lines) {
            files << line.section('\t', 0, 0);
        }
        QVERIFY(!files.isEmpty());
        for (const QString& file : files) {
            const auto trace = load({corpusPath("text/" + file)});
            QCOMPARE(noteText(*trace, "impossible-weights") + noteText(*trace, "weights-disagree"),
                     "");
        }
    }

    void bundlesOfOtherInstrumentsAreNamed() {
        VERIFY_CONTAINS(errorOf([] { loadTemplate("xcode9-sampler"); }),
                        "the Sampler instrument, saved by Instruments 9.2");
        VERIFY_CONTAINS(errorOf([] { loadTemplate("xcode11-allocations-no-events"); }),
                        "the Allocations and VM Tracker instruments, saved by Instruments 11.3.1");
    }
};

CORELANE_TEST(TemplateCorpusTest);
#include "template_corpus_test.moc"
