#include "core/demo/demo.h"
#include "core/export/report/document.h"
#include "tests/ui/window_driver.h"

#include <QClipboard>

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

class ReportWindowTest : public QObject {
    Q_OBJECT

    Folder folder_;

private Q_SLOTS:
    void theReportHasTheMarksTheSelectionAndTheComparison() {
        WindowDriver user;
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        user.state().marks().add({{3s, 3s}, "here", "see /Users/someone/log.txt"});
        user.state().selectRange({2s, 4s});
        user.chooseFromMenu("Report as HTML…");
        const QString html = user.saveAs(folder_.path() / "report.html");
        VERIFY_CONTAINS(html, "Selected: Renderer (7412) · 2.000 s to 4.000 s");
        VERIFY_CONTAINS(html, "/Users/someone/log.txt");

        user.window.workspace().stacks().stackState().compareWith(
            {{0s, 2s}, user.state().selection().process});
        user.chooseFromMenu("Anonymise Reports");
        user.chooseFromMenu("Report as Markdown…");
        const QString markdown = user.saveAs(folder_.path() / "report.md");
        VERIFY_CONTAINS(markdown, "# Comparison: Renderer");
        VERIFY_CONTAINS(markdown, "| here |");
        QVERIFY(!markdown.contains("someone"));
    }

    void aFindingIsCopiedAsMarkdown() {
        WindowDriver user;
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        const QList<QLabel*> cards = user.window.findChildren<QLabel*>("card");
        Q_EMIT(*std::ranges::find_if(cards, &QLabel::isVisible))->linkActivated("markdown");
        const QString text = QApplication::clipboard()->text();
        QVERIFY(text.startsWith("### App Nap slowed Renderer"));
        VERIFY_CONTAINS(text, "  ```\n  let token = ");
    }

    void anyTextStaysTextInMarkdown() {
        const QStringList pieces{"*",
                                 "_",
                                 "`",
                                 "``",
                                 "[a](b)",
                                 "![a](b)",
                                 "<b>",
                                 "<1",
                                 ">9",
                                 "#",
                                 "1.",
                                 "2)",
                                 "-",
                                 "+",
                                 "=",
                                 "|",
                                 "~~",
                                 "\\",
                                 "&amp;",
                                 "@all",
                                 "www.example.com",
                                 "http://example.com",
                                 ":tada:",
                                 "$x$",
                                 "word",
                                 " ",
                                 " ",
                                 " ",
                                 "."};
        std::mt19937 random(3);
        for (int trial = 0; trial < 2000; ++trial) {
            QString text;
            for (std::size_t count = 1 + random() % 6; count > 0; --count) {
                text += pieces[static_cast<qsizetype>(random() %
                                                      static_cast<std::size_t>(pieces.size()))];
            }
            std::ostringstream out;
            report::writeMarkdown(out, {report::Paragraph{text.toStdString()}});
            QTextDocument document;
            document.setMarkdown(qt(out.str()));
            QCOMPARE(document.toPlainText(), text.simplified());
            QVERIFY2(!document.toHtml().contains("<a "), qPrintable(text));
        }
    }
};

CORELANE_TEST(ReportWindowTest);
#include "report_window_test.moc"
