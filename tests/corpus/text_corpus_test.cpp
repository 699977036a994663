#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/stacks/call_tree.h"
#include "core/model/clock.h"
#include "tests/corpus/corpus.h"
#include "tests/corpus/text_figures.h"
#include "tests/support/pasted_text.h"
#include "tests/support/trace_queries.h"

#include <QRegularExpression>

using namespace corelane;
using namespace corelane::test;

namespace {

using ExpectedFigures = QMap<QString, QString>;

std::shared_ptr<const Trace> loadText(const QString& file, const LoadOptions& options = {}) {
    return load({corpusPath("text/" + file)}, options);
}

QMap<QString, ExpectedFigures> expectedFigures() {
    QMap<QString, ExpectedFigures> files;
    for (const QString& line : linesOf("text/EXPECTED.tsv").mid(1)) {
        files[line.section('\t', 0, 0)][line.section('\t', 1, 1)] = line.section('\t', 2);
    }
    return files;
}

bool isUnsupported(const QString& file) {
    return file.startsWith("ftrace/") || file.startsWith("chrome-trace/");
}

/// Figures about a file's spelling, or about what Corelane does not keep.
bool isNotKept(const QString& file, const QString& figure) {
    static const QRegularExpression kNeverKept(
        "^(tables|resumed|nul_bytes|documents|traces|roots|histogram_total|steps|call_trees.*|"
        "trees_where.*|suppressed_.*|self_weight_on.*|distinct_header_tids|prev_state.*|"
        ".*coalition.*|total_weight_before|events.(sched|PERF).*|"
        "samples_first_marked.(blocked|runnable|suspended).)$");
    // Breaks are normal where only some processes were recorded. The reference counts comments
    // as bad lines.
    return kNeverKept.match(figure).hasMatch() ||
           (file.contains("wl-offcpu.txt") && figure == "switch_chain_breaks") ||
           (file.contains("with-invalids") && figure == "bad_lines") ||
           (file.contains("cycles-instructions") &&
            (figure == "events[cycles]" || figure == "top_leaf_by_samples"));
}

/// Where the reference counts something else, and what Corelane gives instead.
const QMap<QString, ExpectedFigures>& ownFigures() {
    static const QMap<QString, ExpectedFigures> kFigures{
        // The interpreter's frames are kept.
        {"dtrace/quantize-mallocstk.txt", {{"max_depth", "74"}}},
        // Only the stacks of one event are.
        {"perf-script/cycles-instructions-01.txt", {{"max_depth", "9"}}},
        // Two stacks differ only in a leaf that has no name.
        {"folded/vertx.folded.zst", {{"distinct_stacks", "198"}}},
        // One thread has two trees.
        {"sample/firefox-macos10.14.txt.zst", {{"threads", "48"}}},
        // A sample that is "suspended, running" is on a core.
        {"spindump/m1-macos26-timeline-appnap.txt.zst", {{"samples_first_marked[running]", "32"}}}};
    return kFigures;
}

/// Half of the reference's last digit, unless the two measure in different ways.
double toleranceFor(const QString& figure, const QString& expected) {
    if (figure.startsWith("top_task_") || figure == "all_tasks_intr_wakeups") {
        return expected.toDouble() * 0.01; // From rates, where the reference adds amounts.
    }
    if (figure.startsWith("off_cpu_ns")) {
        // Each switch is recorded twice, some microseconds apart.
        return std::max(expected.toDouble() * 0.01, 150e3);
    }
    return 0.51 * std::pow(10.0, -static_cast<double>(expected.section('.', 1).size()));
}

QString compareRanking(const QMap<QString, double>& amounts, const QString& figure,
                       const QString& expected) {
    const QString amount = expected.section(" = ", -1);
    const double highest = amounts.empty() ? 0 : *std::max_element(amounts.begin(), amounts.end());
    for (const QString& name : expected.section(" = ", 0, -2).split(" | ")) {
        if (amounts.value(name) != highest ||
            std::abs(highest - amount.toDouble()) > toleranceFor(figure, amount)) {
            return QString("%1 with %2").arg(amounts.key(highest)).arg(highest, 0, 'f', 3);
        }
    }
    return {};
}

QString compareCoreKinds(const Trace& trace, const QString& figure, const QString& expected) {
    for (const QString& number : expected.split(',')) {
        const CoreId core(number.toUInt());
        if (!trace.catalog.cores().contains(core) ||
            qt(trace.catalog[core].kind.label()) != figure.section('[', 1).left(1)) {
            return "another kind for CPU " + number;
        }
    }
    return {};
}

/// What the trace has in its place. Empty when they agree.
QString compare(const Trace& trace, const TextFigures& actual, QString figure,
                const QString& expected) {
    if (figure.startsWith("cpus[")) {
        return compareCoreKinds(trace, figure, expected);
    }
    if (actual.texts.contains(figure)) {
        return actual.texts[figure] == expected ? "" : "'" + actual.texts[figure] + "'";
    }
    if (expected.contains(" = ")) {
        return compareRanking(actual.rankings[figure], figure, expected);
    }
    if (!actual.numbers.contains(figure) &&
        (figure.startsWith("events[") || figure.startsWith("period_sum["))) {
        figure = figure.startsWith("events[") ? "sample_count" : "period_sum";
    }
    const double number = actual.numbers.value(figure, -1);
    return std::abs(number - expected.toDouble()) <= toleranceFor(figure, expected)
               ? ""
               : QString::number(number, 'f', 6);
}

struct Truth {
    QString name;
    std::uint64_t tid;
    double cpuMs;
    double blockedMs;
};

std::vector<Truth> truthOf(const QString& recording) {
    std::vector<Truth> threads;
    for (const QString& line : linesOf("text/" + recording + ".truth.tsv").mid(1)) {
        const QStringList cells = line.split('\t');
        threads.push_back(
            {cells[0], cells[1].toULongLong(), cells[3].toDouble(), cells[6].toDouble()});
    }
    return threads;
}

#define VERIFY_NEAR_TRUTH(actualMs, truthMs)                                                       \
    QVERIFY2(std::abs((actualMs) - (truthMs)) <= std::max(0.02 * (truthMs), 5.0),                  \
             qPrintable(QString("%1 ms, not %2").arg(actualMs).arg(truthMs)))

} // namespace

class TextCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void agreesWithTheReference_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<ExpectedFigures>("figures");
        const QMap<QString, ExpectedFigures> files = expectedFigures();
        QVERIFY(files.size() > 80);
        for (const QString& file : files.keys()) {
            if (!isUnsupported(file) && !file.contains("cinebench")) {
                QTest::newRow(qPrintable(file)) << file << files[file];
            }
        }
    }

    void agreesWithTheReference() {
        QFETCH(QString, file);
        QFETCH(ExpectedFigures, figures);
        figures.insert(ownFigures().value(file));
        const auto trace = loadText(file);
        const TextFigures actual = textFiguresOf(*trace);
        QStringList differences;
        for (const QString& figure : figures.keys()) {
            const QString other =
                isNotKept(file, figure) ? "" : compare(*trace, actual, figure, figures[figure]);
            if (!other.isEmpty()) {
                differences << figure + " is " + other + ", not " + figures[figure];
            }
        }
        QVERIFY2(differences.empty(), qPrintable(differences.join('\n')));
        // These two hold a program's own output, and a line that is no stack.
        if (!file.contains("quantize") && !file.contains("with-invalids")) {
            QCOMPARE(noteText(*trace, "skipped-line"), "");
        }
        QCOMPARE(noteText(*trace, "missing-line") + noteText(*trace, "broken-line"), "");
    }

    /// The reference adds the closing summary to the 335 samples that it repeats.
    void aClosingSummaryIsNotCountedTwice() {
        const auto trace = loadText("powermetrics/m1-macos11-cinebench.txt.zst");
        const TextFigures figures = textFiguresOf(*trace);
        QCOMPARE(trace->tables.front().rows, 335U);
        QCOMPARE(noteCount(*trace, "repeated-summary"), 1U);
        QVERIFY(std::abs(2 * figures.numbers["elapsed_ms_sum"] - 679939.9) < 1000);
        QVERIFY(std::abs(figures.numbers["mean_mhz[P-Cluster]"] - 2722.19) < 2);
        QVERIFY(std::abs(figures.numbers["mean_mw[Package]"] - 3095.08) < 2);
    }

    void whatIsNotSupportedIsRefusedByName() {
        QMap<QString, QString> files{
            {"perf-script/wl-cpu.perf-report.txt", "`perf report`"},
            {"perf-script/wl-sched.timehist.txt", "`perf sched`"},
            {"perf-script/wl-sched.truth.tsv", "text that begins"},

            {"EXPECTED.tsv", "text that begins"},
            {"SOURCES.tsv", "text that begins"},
            {"../bundles/xcode16-m2pro-webkit.run1.gecko.json.gz", "Gecko"}};
        for (const QString& file : expectedFigures().keys()) {
            if (isUnsupported(file)) {
                files[file] = file.startsWith("ftrace/") ? "ftrace text" : "Chrome trace events";
            }
        }
        for (const QString& file : files.keys()) {
            const QString error = errorOf([&] { loadText(file); });
            VERIFY_CONTAINS(error, files[file]);
            VERIFY_CONTAINS(error, "Corelane reads .trace bundles");
        }
    }

    void pastingChangesNothing() {
        int tried = 0;
        for (const QString& file : expectedFigures().keys()) {
            QFile input(corpusPath("text/" + file));
            if (isUnsupported(file) || file.endsWith(".zst") || file.contains("utf16") ||
                input.size() > 70'000) {
                continue;
            }
            QVERIFY(input.open(QFile::ReadOnly));
            const QString expected = toolFingerprint(*loadText(file));
            for (const auto& [change, text] : pastedForms(input.readAll().toStdString())) {
                QVERIFY2(toolFingerprint(*loadFiles({text})) == expected,
                         qPrintable(file + ": " + qt(change)));
            }
            ++tried;
        }
        QVERIFY(tried > 40);
    }

    void stacksAtDtracesLimitAreFlagged() {
        QCOMPARE(noteCount(*loadText("dtrace/macos-wakeups-seed001.txt"), "truncated-stack"), 3U);
        QCOMPARE(noteCount(*loadText("dtrace/illumos-kernel.txt.zst"), "truncated-stack"), 0U);
    }

    void theIdleLoopLeadsTheHotKernelTable() {
        const auto trace = loadText("hotkernel/x86-seed002.txt");
        const CallTree tree = callTree(*trace, {}, SampleSet::OnCpu);
        QCOMPARE(qRound(1000 * search(tree, "cpu_halt").share), 992);
        const Table table = hotFunctions(*trace, {}, {.kernelOnly = true});
        QCOMPARE(formatCell(table.rows.at(0).cells.back()), "cpu_halt");
        QCOMPARE(formatCell(table.rows.at(0).cells.at(2)), "99.2 %");
    }

    void aDifferentialProfileIsTwoRuns() {
        const auto before = loadText("folded/differential.folded", {.run = 1});
        QCOMPARE(summarize(*before, {}).samples.count, 333U);
    }

    void onlySuppressedProcessesAreInAppNap() {
        const QString file = "spindump/m1-macos26-timeline-appnap.txt.zst";
        const auto trace = loadText(file);
        const Diagnosis diagnosis = diagnose(*trace, {});
        QStringList napping;
        for (const Finding& finding : joined(diagnosis.findings, diagnosis.minor)) {
            if (finding.kind == FindingKind::AppNap) {
                QCOMPARE(finding.certainty, Certainty::Recorded);
                napping << QString::number(numberOf(trace->catalog[finding.process].pid));
            }
        }
        QStringList expected = expectedFigures()[file]["suppressed_pids"].split(',');
        expected.sort();
        napping.sort();
        QCOMPARE(napping, expected);
    }

    void aWrappedReportIsNotHalvedSilently() {
        QString wrapped;
        for (const QString& line : linesOf("text/sample/openemu-macos26-arm64.txt")) {
            wrapped += line.left(200) + '\n' + (line.size() > 200 ? line.mid(200) + '\n' : "");
        }
        const auto trace = loadFiles({wrapped.toStdString()});
        QCOMPARE(summarize(*trace, {}).samples.count, 52'380U);
        QCOMPARE(summarize(*trace, {}).processes.at(0).threads, 12U);
        QVERIFY(noteCount(*trace, "skipped-line") > 0);
    }

    void aPropertyListHasItsFrequenciesInAnyLocale() {
        const auto trace = loadText("powermetrics/m1-macos13-cpu-gpu.plist");
        QCOMPARE(qRound(textFiguresOf(*trace).numbers["mean_mhz[E-Cluster]"]), 1023);
    }

    /// None of these machines was slowed, but for the processes that woke often, and one that hung
    /// and is listed as having reached the limit of dispatch threads.
    void onlyWakeupsAndAHangAreReportedUnasked() {
        QStringList reported;
        for (const QString& file : expectedFigures().keys()) {
            if (isUnsupported(file)) {
                continue;
            }
            const Diagnosis diagnosis = diagnose(*loadText(file), {});
            for (const Finding& finding : diagnosis.findings) {
                reported << file + ": " + qt(finding.title);
                QVERIFY2(finding.kind == FindingKind::Hang ||
                                 finding.kind == FindingKind::ThreadExplosion
                             ? file.contains("m1-macos26-timeline")
                             : finding.kind == FindingKind::Wakeups &&
                                   file.startsWith("powermetrics/"),
                         qPrintable(reported.back()));
            }
        }
        VERIFY_CONTAINS(reported.join('\n'), "com.docker.backend woke 483 times a second");
        VERIFY_CONTAINS(reported.join('\n'), "Onyx did not respond for 180 ms");
        VERIFY_CONTAINS(reported.join('\n'), "Onyx reached the limit of 64 dispatch threads");
    }

    void deepCopiesAddUpToTheirRoots() {
        const auto weightOf = [](const QString& name) {
            const auto trace = load({corpusPath("bundles/deep-copy/" + name)});
            return noteCount(*trace, "missing-line") > 0
                       ? 0
                       : static_cast<double>(summarize(*trace, {}).samples.weight);
        };
        QCOMPARE(weightOf("xcode7.3.1-simple-time-profile.txt"), 4273e6);
        QVERIFY(std::abs(weightOf("xcode16.0-simple-time-profile.txt") / 4.93e9 - 1) < 0.005);
        QVERIFY(std::abs(weightOf("xcode13.4-cycles-example.txt") / 96.08e9 - 1) < 0.005);
        VERIFY_CONTAINS(errorOf([&] { weightOf("xcode7.3.1-random-allocations.txt"); }),
                        "Allocations");
    }

    void cpuTimesAgreeWithTheThreadsOwnClocks() {
        for (const QString recording : {"wl-sched", "wl-offcpu", "wl-cpu"}) {
            const auto trace = loadText("perf-script/" + recording +
                                        (recording == "wl-offcpu" ? ".txt.zst" : ".txt"));
            const std::vector<Truth> threads = truthOf("perf-script/" + recording);
            QCOMPARE(threads.size(), 7U);
            for (const Truth& truth : threads) {
                if (!trace->hasThreadStates() && truth.cpuMs < 5) {
                    continue; // Too brief to be sampled for certain.
                }
                const ThreadTimes times =
                    SelectionFilter(*trace, {}).timesOf(threadWith(*trace, truth.tid));
                VERIFY_NEAR_TRUTH(ratio(times.onCore(), 1ms), truth.cpuMs);
                if (truth.blockedMs > 0) {
                    VERIFY_NEAR_TRUTH(
                        ratio(times.in(ThreadState::Blocked) + times.waitingForCore(), 1ms),
                        truth.blockedMs);
                }
            }
        }
    }

    void offCpuTotalsAgreeWithTheMeasuredWaits() {
        for (const QString recording : {"bcc/wl-libbpf-offcputime", "bpftrace/wl-offcpu-us"}) {
            const TextFigures figures = textFiguresOf(*loadText(recording + ".txt"));
            for (const Truth& truth : truthOf(recording)) {
                if (truth.blockedMs > 0) {
                    VERIFY_NEAR_TRUTH(figures.numbers["weight[" + truth.name + "]"] / 1000,
                                      truth.blockedMs);
                }
            }
        }
        const TextFigures profile = textFiguresOf(*loadText("bpftrace/wl-profile.txt"));
        VERIFY_NEAR_TRUTH(profile.numbers["weight[wl spinner]"] / 0.997,
                          truthOf("bpftrace/wl-profile").at(0).cpuMs);
    }

    void blockingCallsAgreeWithTheMeasuredWaits() {
        const QMap<QString, QString> calls{
            {"wl-ticker", "clock_nanosleep"}, {"wl-consumer", "read"}, {"wl-lockwait", "futex"}};
        for (const QString recording : {"strace/wl-f-tt-T", "perf-script/wl-raw-syscalls"}) {
            const auto trace = loadText(recording + ".txt");
            for (const Truth& truth : truthOf(recording)) {
                Nanos time{};
                for (const Span& call : spansOf(*trace, SpanKind::Call)) {
                    const bool counts = call.thread == threadWith(*trace, truth.tid) &&
                                        qt(trace->catalog.strings[call.name]) == calls[truth.name];
                    time += counts ? call.range().length() : 0ns;
                }
                if (calls.contains(truth.name)) {
                    VERIFY_NEAR_TRUTH(ratio(time, 1ms), truth.blockedMs);
                }
            }
        }
    }

    void aBundleKnowsWhenItStarted() {
        int dated = 0;
        for (const auto& entry : std::filesystem::directory_iterator(corpusPath("bundles"))) {
            if (entry.path().filename().string().starts_with("xcode16") &&
                contains(entry.path().string(), ".trace")) {
                const std::optional<Nanos> start = load({entry.path()})->info.start;
                QVERIFY2(start > parseWallTime("2024-06-01T00:00:00Z") &&
                             start < parseWallTime("2027-01-01T00:00:00Z"),
                         entry.path().c_str());
                ++dated;
            }
        }
        QVERIFY(dated > 0);
    }
};

CORELANE_TEST(TextCorpusTest);
#include "text_corpus_test.moc"
