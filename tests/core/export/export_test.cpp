#include "core/analysis/overview/summary.h"
#include "core/export/export.h"
#include "tests/support/program.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QXmlStreamReader>

#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::string_view kAwkwardName = "a<b> & \"c\" 'd' \\ ]]>, e";

QByteArray exported(std::string_view format, const ExportRequest& request) {
    std::ostringstream out;
    std::ranges::find(exportFormats(), format, &ExportFormat::name)->write(out, request);
    return QByteArray::fromStdString(out.str());
}

QJsonObject jsonOf(const QByteArray& bytes) {
    return QJsonDocument::fromJson(bytes).object();
}

std::shared_ptr<const Trace> twoThreads() {
    const demo::ExportCell first = appThread(1, "first");
    const demo::ExportCell second = appThread(2, kAwkwardName);
    return loadTables({threadStates({{first, {0ms, 4ms}, "Running", core(4)},
                                     {first, {4ms, 10ms}, "Blocked"},
                                     {second, {4ms, 10ms}, "Running", core(4)}}),
                       timeProfile({{1ms, stack({"work", "main"}), first},
                                    {2ms, stack({"rest", "main"}), first},
                                    {3ms, {}, first},
                                    {5ms, stack({std::string(kAwkwardName), "main"}), second}})});
}

/// Microseconds of slices, by the name of their lane.
QMap<QString, double> sliceTotals(const QJsonObject& trace) {
    QMap<int, QString> names;
    QMap<QString, double> totals;
    for (const auto& entry : trace["traceEvents"].toArray()) {
        const QJsonObject event = entry.toObject();
        if (event["name"] == "thread_name") {
            names[event["tid"].toInt()] = event["args"]["name"].toString();
        } else if (event["ph"] == "X") {
            totals[names[event["tid"].toInt()]] += event["dur"].toDouble();
        }
    }
    return totals;
}

QStringList stacksOf(const QJsonValue& thread) {
    QStringList stacks;
    for (const auto& sample : thread["samples"]["data"].toArray()) {
        QStringList names;
        for (QJsonValue row = sample.toArray().at(0); !row.isNull();) {
            const QJsonValue entry = thread["stackTable"]["data"][row.toInt()];
            const QJsonValue frame = thread["frameTable"]["data"][entry[1].toInt()];
            names.prepend(thread["stringTable"][frame[0].toInt()].toString());
            row = entry[0];
        }
        stacks << names.join(';');
    }
    return stacks;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFlameGraphIsXmlWithEveryName() {
        QXmlStreamReader xml(exported("svg", {*twoThreads()}));
        QMap<QString, QString> widths;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement &&
                xml.attributes().hasAttribute("data-name")) {
                widths[xml.attributes().value("data-name").toString()] =
                    xml.attributes().value("width").toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(widths["main"], "75.0000%");
        QCOMPARE(widths[qt(kAwkwardName)], "25.0000%");
    }

    void foldedStacksReadBackTheSame() {
        const auto trace = twoThreads();
        QCOMPARE(folded(*loadFiles({exported("folded", {*trace}).toStdString()})), folded(*trace));
    }

    void geckoTablesGiveBackTheStacks() {
        const QJsonObject profile = jsonOf(exported("gecko", {*twoThreads()}));
        QCOMPARE(profile["meta"]["interval"].toDouble(), 1.0);
        QCOMPARE(stacksOf(profile["threads"][0]), (QStringList{"main;work", "main;rest", ""}));
        QCOMPARE(stacksOf(profile["threads"][1]), QStringList{"main;" + qt(kAwkwardName)});
        QCOMPARE(profile["threads"][1]["samples"]["data"][0][1].toDouble(), 5.0);
    }

    void chromeLanesAreCutToTheSelection() {
        const auto trace = twoThreads();
        const QMap<QString, double> all{{"CPU 4 (P)", 10'000},
                                        {"first (tid 1)", 10'000},
                                        {qt(kAwkwardName) + " (tid 2)", 6000}};
        QCOMPARE(sliceTotals(jsonOf(exported("chrome", {*trace}))), all);

        const Selection selection{.range = {3ms, 5ms}, .threads = {threadWith(*trace, 1)}};
        const QMap<QString, double> part{{"CPU 4 (P)", 1000}, {"first (tid 1)", 2000}};
        QCOMPARE(sliceTotals(jsonOf(exported("chrome", {*trace, selection}))), part);
    }

    void csvQuotesWhatNeedsIt() {
        const auto trace = twoThreads();
        const QString csv = exported("csv", {*trace, {.range = {4500us, 6ms}}});
        QCOMPARE(csv.count('\n'), 4);
        VERIFY_CONTAINS(csv, "\nstate,4500000,6000000,500,App,1,first,,,31,Blocked,,,\n");
        VERIFY_CONTAINS(csv, ",1000000,ns,\"main;a<b> & \"\"c\"\" 'd' \\ ]]>, e\"\n");
    }

    void aFailedExportLeavesTheOldFile() {
        const Folder folder;
        const QString input = qt(folder.write("in.folded", "a;b 1\n").string());
        const QString output = qt(folder.write("out.json", "old").string());
        const ProgramResult result =
            runProgram("corelane-cli", {"export", input, "--format", "gecko", "-o", output});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "needs samples with times");
        QCOMPARE(QFile(output).size(), 3);
        QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    }

    void theCommandWritesAFileOrStandardOutput() {
        const Folder folder;
        const QString output = qt((folder.path() / "out.svg").string());
        const QByteArray input = "a;b 1\n";
        QCOMPARE(runProgram("corelane-cli", {"export", "-", "--format", "svg", "-o", output}, input)
                     .status,
                 0);
        const ProgramResult piped =
            runProgram("corelane-cli", {"export", "-", "--format", "svg", "-o", "-"}, input);
        QCOMPARE(piped.out.toUtf8().size(), QFile(output).size());

        const ProgramResult nowhere = runProgram(
            "corelane-cli", {"export", "-", "--format", "svg", "-o", output + "/x"}, input);
        QCOMPARE(nowhere.status, 1);
        VERIFY_CONTAINS(nowhere.err, output + "/x: cannot be written");
        QCOMPARE(runProgram("corelane-cli", {"export", "-", "--format", "pdf", "-o", "-"}).status,
                 2);
    }

    void foldPrintsAToolsOwnWaits() {
        const QByteArray input = QByteArray::fromStdString(madeUpToolTexts().at("bcc"));
        VERIFY_CONTAINS(runProgram("corelane-cli", {"fold", "-"}, input).out,
                        "sleeper;schedule 7\n");
        VERIFY_CONTAINS(runProgram("corelane-cli", {"fold", "-", "--off-cpu"}, input).out,
                        "sleeper;schedule 7000\n");
    }
};

CORELANE_TEST(ExportTest);
#include "export_test.moc"
