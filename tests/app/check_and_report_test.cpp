#include "core/demo/demo.h"
#include "tests/support/made_up.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QXmlStreamReader>

using namespace corelane;
using namespace corelane::test;

class CheckAndReportTest : public QObject {
    Q_OBJECT

    Folder folder_;
    QString demo_;

    QString write(const std::string& name, const std::string& text) const {
        return qt(folder_.write(name, text).string());
    }
    QString pathOf(const std::string& name) const { return qt((folder_.path() / name).string()); }
    static ProgramResult cli(const QStringList& arguments) {
        return runProgram("corelane-cli", arguments);
    }

    static QString contentOf(const QString& path) {
        QFile file(path);
        return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

private Q_SLOTS:
    void initTestCase() {
        demo::writeDemo(folder_.path() / "demo");
        demo_ = pathOf("demo");
    }

    void theStatusTellsPassedFromBrokenFromUnknown() {
        const QString fast = write("fast.folded", "main;draw 1000\n");
        const QString slow = write("slow.folded", "main;draw 2000\n");
        const auto statusOf = [](const QString& after, const QString& before, const char* rule) {
            return cli({"check", after, "--before", before, "--limit", rule}).status;
        };
        QCOMPARE(statusOf(fast, slow, "cpu<=+10%"), 0);
        QCOMPARE(statusOf(slow, fast, "cpu<=+10%"), 3);
        QCOMPARE(statusOf(slow, fast, "function:darw<=+10%"), 1);
        QCOMPARE(statusOf(slow, fast, "cpu<10"), 2);
        QCOMPARE(statusOf(slow, fast, "sql:SELEC 1<=1"), 2);
        QCOMPARE(cli({"check", slow, "--limit", "cpu<=+10%"}).status, 2);
        VERIFY_CONTAINS(cli({"check", slow, "--limit", "function:darw<=5%"}).err, "\"draw\"");
        QCOMPARE(cli({"check", slow, "--limit", "function:draw<=5%", "--junit", slow}).status, 1);
        QCOMPARE(contentOf(slow), "main;draw 2000\n");
    }

    void aNapIsNamedBesideTheRegression() {
        const ProgramResult result =
            cli({"check", demo_, "--from", "2s", "--to", "4s", "--before-to", "2s", "--limit",
                 "e-core-share<=+10%", "--limit", "cpu<=9s", "--json"});
        QCOMPARE(result.status, 3);
        const QJsonArray rows = result.json()["rows"].toArray();
        QCOMPARE(rows[0].toObject()["rule"].toString(), "e-core-share<=+10%");
        QCOMPARE(rows[0].toObject()["passed"], QJsonValue(false));
        QCOMPARE(rows[1].toObject()["passed"], QJsonValue(true));
        QCOMPARE(rows[1].toObject()["before"].toInteger() / 1'000'000'000, 23);
        VERIFY_CONTAINS(result.json()["conditions"].toVariant().toStringList().join(' '),
                        "App Nap");
    }

    void severalRunsComeFromFilesOrFromOneRecording() {
        QStringList each{"check", "--limit", "cpu<=+10%", "--each", "--json"};
        for (int i = 0; i < 3; ++i) {
            each << write("new" + std::to_string(i),
                          "main;work " + std::to_string(20'000 + 100 * i) + "\n")
                 << "--before"
                 << write("old" + std::to_string(i),
                          "main;work " + std::to_string(10'000 + 100 * i) + "\n");
        }
        const QJsonObject row = cli(each).json()["rows"].toArray()[0].toObject();
        QCOMPARE(row["before"].toInt(), 10'100);
        QCOMPARE(row["after"].toInt(), 20'100);
        QVERIFY(row["margin"].toInt() > 0);

        QStringList runs{"check", "--limit", "cpu<=1s", "--json"};
        for (int run = 1; run <= 4; ++run) {
            MadeUpTable table = timeProfile({});
            for (int i = 0; i < run; ++i) {
                table.rows.push_back(timeProfile({{(i + 1) * 1ms, stack({"main"})}}).rows.front());
            }
            table.run = run;
            runs << write("run" + std::to_string(run) + ".xml", exportOf(table));
        }
        const auto figure = [&runs](const QStringList& more, const char* side) {
            return cli(runs + more).json()["rows"].toArray()[0].toObject()[side].toInt();
        };
        QCOMPARE(figure({"--all-runs"}, "after"), 2'500'000);
        QCOMPARE(figure({"--runs", "3,4", "--before-runs", "1,2"}, "after"), 3'500'000);
        QCOMPARE(figure({"--runs", "3,4", "--before-runs", "1,2"}, "before"), 1'500'000);
    }

    void junitHasACaseForEachRule() {
        const QString input = write("odd.folded", "main;a<\"b\">&c 10\n");
        cli({"check", input, "--junit", pathOf("junit.xml"), "--limit", "function:main<=100%",
             "--limit", "function:a<\"b\">&c<=5%", "--limit", "launch<=1s"});
        QXmlStreamReader xml(contentOf(pathOf("junit.xml")));
        QStringList seen;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                seen << (xml.name() == u"testcase" ? xml.attributes().value("name") : xml.name())
                            .toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(seen.mid(2),
                 QStringList({"function:main<=100%", "system-out", "function:a<\"b\">&c<=5%",
                              "failure", "launch<=1s", "error"}));
    }

    void aReportHasEveryPartAndFollowsTheSelection() {
        QCOMPARE(cli({"report", demo_, "-o", pathOf("all.html")}).status, 0);
        const QString html = contentOf(pathOf("all.html"));
        for (const char* part :
             {"Simulated recording", "<h2>Overview", "App Nap slowed Renderer",
              "All 13 threads fell", "beginActivity", "<h2>Transitions",
              "data-name=\"Bvh::intersect(Ray const&amp;)\"", "<h2>How it was recorded"}) {
            VERIFY_CONTAINS(html, part);
        }
        QCOMPARE(html.count("<svg class=\"lanes\""), 4);
        QVERIFY(!html.contains(QRegularExpression("(src|href)=|url\\(|@import")));

        const QString markdown =
            cli({"report", demo_, "--from", "4.8s", "-o", "-", "--format", "md"}).out;
        VERIFY_CONTAINS(markdown, "Selected: 4.800 s to 6.000 s");
        QVERIFY(markdown.contains("lock-wait") && !markdown.contains("App Nap slowed") &&
                !markdown.contains("<svg"));
        QCOMPARE(cli({"report", demo_, "-o", pathOf("report.pdf")}).status, 2);
    }

    void withASideBeforeItIsAComparison() {
        const QString before = write("old.folded", "main;draw 1000\nmain;load 100\n");
        const QString after = write("new.folded", "main;draw 1000\nmain;load 900\n");
        const QString html =
            cli({"report", after, "--before", before, "-o", "-", "--format", "html"}).out;
        VERIFY_CONTAINS(html, "Before: old.folded");
        VERIFY_CONTAINS(html, "load · 100 samples → 900 samples (+800 samples)");
        QCOMPARE(cli({"report", after, "--before", before, "-o", before, "--format", "md"}).status,
                 1);
    }

    void anAnonymousReportNamesNoUserOrFile() {
        const std::string whole = exportOf(
            timeProfile({{1ms, stack({"main"}), appThread(1, "reads /Users/someone/diary.txt")},
                         {2ms, stack({"main"})}}));
        const QString input = write("someone.xml", whole);
        QVERIFY(cli({"report", input, "-o", "-", "--format", "html"}).out.contains("someone"));
        const ProgramResult result =
            cli({"report", input, "--before", input, "--anonymise", "-o", "-", "--format", "html"});
        VERIFY_CONTAINS(result.out, "data-name=\"main\"");
        QVERIFY(!result.out.contains("someone"));
    }

    void aHugeProfileStillGivesASmallReport() {
        std::string text;
        for (int i = 0; i < 9000; ++i) {
            text += "main;" + std::string(300, 'f') + std::to_string(i) + " 1\n";
        }
        const QString html =
            cli({"report", write("wide.folded", text), "-o", "-", "--format", "html"}).out;
        QVERIFY(html.toUtf8().size() < 2'000'000);
        VERIFY_CONTAINS(html, "not drawn");
    }
};

CORELANE_TEST(CheckAndReportTest);
#include "check_and_report_test.moc"
