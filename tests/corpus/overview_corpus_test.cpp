#include "core/analysis/overview/launch.h"
#include "core/analysis/overview/overview.h"
#include "core/analysis/threads/critical_path.h"
#include "tests/corpus/corpus.h"
#include "tests/support/sql.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

using namespace corelane;
using namespace corelane::test;

namespace {

QString overviewText(const Trace& trace) {
    QString text;
    for (const Statement& statement : overviewOf(trace, {})) {
        text += qt(statement.text) + '\n';
    }
    return text;
}

} // namespace

class OverviewCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void everyBundleWithDataHasAnOverview() {
        QStringList silent;
        for (const char* const folder : {"bundles", "templates"}) {
            for (const auto& file : std::filesystem::directory_iterator(corpusPath(folder))) {
                std::shared_ptr<const Trace> trace;
                if (file.path().string().ends_with(".trace.zip")) {
                    errorOf([&] { trace = load({file.path()}, {.tables = TableDemand::none()}); });
                }
                if (trace && overviewOf(*trace, {}).empty()) {
                    silent << qt(file.path().filename().string());
                }
            }
        }
        QCOMPARE(silent, QStringList());
    }

    void onlyOneOfTheQuickLookServicesBeginsToNap() {
        const auto trace = load({corpusPath("bundles/xcode11-activity-monitor.trace.zip")});
        QCOMPARE(
            queried(*trace, "SELECT group_concat(process_pid || ' ' || time) FROM transitions"),
            queried(*trace,
                    "SELECT process_pid || ' ' || min(start) FROM activity_monitor_process_live "
                    "WHERE app_nap GROUP BY process_pid HAVING min(start) > 0"));
    }

    void linesAreThereAsFarAsTheBundleHasThem() {
        const auto trace = load({corpusPath("bundles/xcode16-intel-inlines.trace.zip")});
        const auto withLines = [&trace](const std::string& function) {
            return queried(*trace, "SELECT CAST(100 * avg(coalesce(line, 0) > 0) AS INT) FROM "
                                   "frames WHERE function LIKE '%" +
                                       function + "'");
        };
        // Its symbol archive has no line for the library's functions, only for the program's.
        QCOMPARE(withLines("CircuitECCs::search"), "0");
        QVERIFY(withLines("test_quartz::main").toInt() > 90);
    }

    void theFiguresOfAProfileAgreeWithSql() {
        const auto trace = load({corpusPath("bundles/xcode16-m3-rust.trace.zip")});
        const auto percentWhere = [&](const std::string& part, const std::string& whole) {
            return queried(*trace, "SELECT CAST(round(100.0 * sum(weight * (" + part +
                                       ")) / sum(weight)) AS INT) FROM samples WHERE " + whole);
        };
        const std::string isMemmove = "function = '_platform_memmove'";
        const QString text = overviewText(*trace);
        VERIFY_CONTAINS(text, percentWhere(isMemmove, "1") + " %, is in _platform_memmove");
        VERIFY_CONTAINS(text, "CowCache::get_metadata");
        VERIFY_CONTAINS(text, percentWhere("core_kind = 'E'", "1") + " % of the running time");
        VERIFY_CONTAINS(text, "from 38.");
    }

    void aLaunchWithoutItsFormIsTimedNamedAndExplained() {
        const auto trace = load({corpusPath("templates/app-launch-24-cores.trace.zip")});
        VERIFY_CONTAINS(findingsOfKind(*trace, FindingKind::SlowLaunch), "took 1.75 s");
        VERIFY_CONTAINS(folded(*trace), ";NSApplicationMain;-[NSApplication run];");
        const Launch launch = launchOf(*trace, processWith(*trace, 15684)).value();
        Nanos reached = launch.range.start;
        for (const PathPiece& piece : criticalPath(*trace, launch.thread, launch.range).pieces) {
            QCOMPARE(std::exchange(reached, piece.range.end), piece.range.start);
        }
        QCOMPARE(reached, launch.range.end);
    }

    void realMetricKitStacksStartWhereThreadsDo() {
        const QStringList stacks = foldedWallClock(*load({corpusPath("metrickit/tree-real.json")}))
                                       .split('\n', Qt::SkipEmptyParts);
        QVERIFY(stacks.size() > 2);
        for (const QString& stack : stacks) {
            QVERIFY2(stack.startsWith("dyld+") || stack.startsWith("libsystem_pthread"),
                     qPrintable(stack));
        }
        QCOMPARE(load({corpusPath("metrickit/payload-simulated.json")})->runs.size(), 5U);
    }
};

CORELANE_TEST(OverviewCorpusTest);
#include "overview_corpus_test.moc"
