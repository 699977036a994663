#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/task_use.h"
#include "tests/support/pasted_text.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <QRegularExpression>

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

struct Specimen {
    std::string text;
    /// Matches the lines whose loss nothing in the format shows. docs/text-formats.md lists them.
    QString unseenWhenLost;
};

std::map<std::string, Specimen> specimens() {
    // Each line stands alone, and there is no total.
    const QString anyLine = ".";
    const QString noLine = "(?!)";
    const QString spindumpLines = "^CPU Time|^  <|^ +\\*[0-9]|\\((running|runnable)\\)";
    const std::map<std::string, QString> unseen{
        {"bcc", "^Tracing|^    [a-z-]"},
        {"bpftrace", "^ |^,$|^@lat|^@.*\\]: "},
        {"deep-copy", "main$"},
        {"dtrace", "^ |^CPU|^$"},
        {"dtruss", "open"},
        {"execsnoop", "^[0-9]"},
        {"folded", anyLine},
        {"hotkernel", noLine},
        {"metrickit", noLine},
        {"ps", "^ "},
        {"resource-report", "^    [0-9]"},
        {"taskinfo", noLine},
        {"otlp", "\"(resource|attributes)\""},
        {"perf-script", "^\t"},
        {"powermetrics", "^(  )?(My App|Helper|ALL_TASKS)|: "},
        {"powermetrics plist", "^<key>(timestamp|gpu)"},
        {"sample", "\\?\\?\\?|4 work"},
        // Its processes have no lists of images, which would show where one ends.
        {"spindump", spindumpLines + "|^Process: +daemon"},
        {"strace", anyLine},
        {"strace-summary", noLine},
        {"syscount", "^read|^\\[unknown"}};
    std::map<std::string, Specimen> all;
    for (const auto& [format, text] : madeUpToolTexts()) {
        all[format] = {text, unseen.at(format)};
    }
    // With one event, so that it has no warning to begin with.
    all["perf-script"].text = replaced(madeUpText("perf-script"), "instructions", "cpu-clock:ppp");
    all["hang report"] = {madeUpHangReport(), spindumpLines + "|sigsuspend"};
    all["ktrace text"] = {madeUpKtraceText(), "^1000000000|^1000072000"};
    all["ktrace CSV"] = {"timestampns,debugid,arg1,arg2,arg3,arg4,cpuid,threadid,pid,execname\n"
                         "100,67895309,0,0,0,0,2,4097,410,Kettle\n"
                         "200,67895310,0,0,0,0,2,4097,410,Kettle\n",
                         "^[0-9]"};
    return all;
}

struct Outcome {
    QString result;
    bool complains = false;
};

Outcome outcomeOf(const QStringList& lines) {
    try {
        const auto trace = loadFiles({(lines.join('\n') + '\n').toStdString()});
        return {toolFingerprint(*trace) + foldedWallClock(*trace) + folded(*trace),
                std::ranges::count(trace->notes.all(), Severity::Warning, &Note::severity) > 0};
    } catch (const InputError&) {
        return {{}, true};
    }
}

/// One format's text, and the edits of it that changed the result without a word.
class Trial {
public:
    explicit Trial(const std::string& text)
        : lines(qt(text).chopped(1).split('\n')), clean(outcomeOf(lines)) {}

    const QStringList lines;
    const Outcome clean;
    QStringList silentChanges;

    /// Puts `others` in the place of a line.
    void replace(qsizetype line, const QStringList& others) {
        judge(lines.first(line) + others + lines.sliced(line + 1),
              QString("line %1 as [%2]").arg(line + 1).arg(others.join("] [")));
    }

    void judge(const QStringList& edited, const QString& edit) {
        const Outcome outcome = outcomeOf(edited);
        if (!outcome.complains && outcome.result != clean.result) {
            silentChanges << edit;
        }
    }
};

QStringList wrappedAt(const QStringList& lines, qsizetype width) {
    QStringList pieces;
    for (const QString& line : lines) {
        for (qsizetype start = 0; start == 0 || start < line.size(); start += width) {
            pieces << line.mid(start, width);
        }
    }
    return pieces;
}

void addFormats() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("unseen");
    for (const auto& [format, specimen] : specimens()) {
        QTest::newRow(format.c_str())
            << QByteArray::fromStdString(specimen.text) << specimen.unseenWhenLost;
    }
}

} // namespace

/// Text that somebody has shortened, annotated or wrapped gives the same result, or a warning.
class EditedTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noEditIsSilent_data() { addFormats(); }

    void noEditIsSilent() {
        QFETCH(QByteArray, text);
        QFETCH(QString, unseen);
        const QStringList strays{"[snip]", "...", "Note: I cut some lines here", "Thanks!"};
        const QRegularExpression isUnseen(unseen);
        std::mt19937 random(1);
        const auto below = [&random](qsizetype count) {
            return static_cast<qsizetype>(random() % static_cast<std::size_t>(count));
        };
        Trial trial(text.toStdString());
        QVERIFY(!trial.clean.complains);
        for (qsizetype i = 0; i < trial.lines.size(); ++i) {
            const QString& line = trial.lines[i];
            trial.replace(i, {strays[below(strays.size())], line});
            if (const qsizetype length = line.trimmed().size(); length > 1) {
                const qsizetype column = line.indexOf(line.trimmed()) + 1 + below(length - 1);
                trial.replace(i, {line.first(column), line.sliced(column)});
            }
            if (!isUnseen.match(line).hasMatch()) {
                trial.replace(i, {});
            }
        }
        for (const qsizetype width : {20 + below(40), qsizetype{72}, qsizetype{80}}) {
            trial.judge(wrappedAt(trial.lines, width), QString("wrapped at %1").arg(width));
        }
        QVERIFY2(trial.silentChanges.empty(), qPrintable(trial.silentChanges.join('\n')));
    }

    void kernelEventsAndHangsMayBePastedToo() {
        for (const std::string& text : {madeUpKtraceText(), madeUpHangReport()}) {
            const QString expected = toolFingerprint(*loadFiles({text}));
            for (const auto& [change, pasted] : pastedForms(text)) {
                QVERIFY2(toolFingerprint(*loadFiles({pasted})) == expected, change.c_str());
            }
        }
    }

    void aStrayLineDoesNotEndACallGraph() {
        const auto trace = loadFiles(
            {replaced(madeUpText("sample"), "    10 Thread_8", "[snip]\n    10 Thread_8")});
        QCOMPARE(summarize(*trace, {}).samples.count, 20U);
        QCOMPARE(summarize(*trace, {}).processes.at(0).threads, 2U);
        QCOMPARE(noteCount(*trace, "skipped-line"), 1U);

        for (const char* stray : {"[snip]\n", "\nNote: shortened\n"}) {
            const std::string frame = "    11  parse_recipes";
            const auto hang = loadFiles({replaced(madeUpHangReport(), frame, stray + frame)});
            QCOMPARE(folded(*hang), "thread_start;parse_recipes 11\n");
        }
    }

    void halfARowOfFiguresIsNoTask() {
        Trial trial(madeUpText("powermetrics"));
        const qsizetype row = trial.lines.indexOf(QRegularExpression("  My App 2 .*"));
        const QString& line = trial.lines.at(row);
        for (qsizetype column = 3; column < line.size(); ++column) {
            trial.replace(row, {line.first(column), line.sliced(column)});
        }
        QVERIFY2(trial.silentChanges.empty(), qPrintable(trial.silentChanges.join('\n')));
    }

    void aLifetimeBlockIsNoSample() {
        const std::string table = "\n\n*** Running tasks ***\n\n"
                                  "Name      ID     CPU ms/s  User%  Wakeups (Intr, Pkg idle)\n";
        const std::string sampled = "*** Sampled system activity (Mon Mar  2 10:00:10 2026 +0000) "
                                    "(10000.00ms elapsed) ***" +
                                    table + "Kettle    410    20.00     80.00  306.00  20.00\n";
        std::string lifetime =
            "*** Lifetime system activity (Mon Mar  2 10:00:00 2026 +0000) (0.00ms elapsed) ***" +
            table;
        // The longer one fills all that a file is recognised by.
        for (const int rows : {1, 1500}) {
            for (int row = 0; row < rows; ++row) {
                lifetime += "Kettle    410    5.00      80.00  10.00   20.00\n";
            }
            const auto trace = loadFiles({lifetime + sampled});
            QCOMPARE(trace->duration, 10s);
            const std::vector<TaskUse> uses = taskUses(*trace, TimeRange::everything());
            QCOMPARE(uses.at(0).cpu, 200ms);
            QCOMPARE(uses.at(0).interruptWakeups.value(), 306.0);
        }
        VERIFY_CONTAINS(errorOf([&] { loadFiles({lifetime}); }), "no whole \"Sampled");
    }

    void ktracesDeltasGiveTheSpeedOfItsClock() {
        const auto trace = loadFiles({madeUpKtraceText()});
        QCOMPARE(trace->events[1].time, 1ms);
        QCOMPARE(trace->events[3].time, 3ms);
        QCOMPARE(noteCount(*trace, "guessed-tick-rate"), 0U);

        const auto intel = loadFiles({replaced(madeUpKtraceText(), "1000.0", "24.0")});
        QCOMPARE(intel->events[3].time, 72us);
        QCOMPARE(noteCount(*intel, "guessed-tick-rate"), 0U);
        QCOMPARE(noteCount(*loadFiles({replaced(madeUpKtraceText(), "1000.0", "5.0")}),
                           "guessed-tick-rate"),
                 1U);
    }
};

CORELANE_TEST(EditedTextTest);
#include "edited_text_test.moc"
