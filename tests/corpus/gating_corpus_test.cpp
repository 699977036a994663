#include "core/export/report/report.h"
#include "tests/corpus/corpus.h"
#include "tests/support/program.h"

#include <sstream>

using namespace corelane;
using namespace corelane::test;

class GatingCorpusTest : public QObject {
    Q_OBJECT

    static ProgramResult check(const QString& file, const QStringList& arguments) {
        return runProgram("corelane-cli",
                          QStringList{"check", qt(corpusPath(file).string())} + arguments);
    }

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void theSlowRunOfThreeBreaksALimit() {
        const QString file = "bundles/xcode15-m1pro-three-runs.trace.zip";
        QCOMPARE(check(file, {"--run", "1", "--before-run", "3", "--limit", "cpu<=+10%"}).status,
                 3);
        QCOMPARE(check(file, {"--run", "3", "--before-run", "1", "--limit", "cpu<=+10%"}).status,
                 0);
        const ProgramResult misspelt = check(file, {"--limit", "function:_platform_memchar<=1s"});
        QCOMPARE(misspelt.status, 1);
        VERIFY_CONTAINS(misspelt.err, "nearest names are \"_platform_memchr\"");
    }

    void aLaunchIsMeasured() {
        VERIFY_CONTAINS(
            check("templates/app-launch-24-cores.trace.zip", {"--limit", "launch<=400ms"}).out,
            "1.75 s, where 400 ms is allowed");
    }

    void reportsAreSmall() {
        for (const char* file :
             {"bundles/xcode16-m3-rust.trace.zip", "templates/iphone-time-profile.trace.zip",
              "text/spindump/m1-macos26-timeline-appnap.txt.zst"}) {
            std::ostringstream out;
            report::write(
                out, {{.subject = {load({corpusPath(file)}, {.tables = TableDemand::none()})}}},
                report::Format::Html);
            QVERIFY2(out.str().size() > 50'000 && out.str().size() < 2'000'000, file);
        }
    }
};

CORELANE_TEST(GatingCorpusTest);
#include "gating_corpus_test.moc"
