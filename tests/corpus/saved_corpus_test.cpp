#include "core/analysis/reports/reports.h"
#include "core/export/export.h"
#include "tests/corpus/corpus.h"
#include "tests/support/made_up_recordings.h"

#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

QString resultsOf(const Trace& trace) {
    std::string text;
    for (const ReportKind& kind : reportKinds()) {
        for (const Table& table : kind.make(trace, {})) {
            for (const Table::Row& row : table.rows) {
                for (const Cell& cell : row.cells) {
                    text += formatCell(cell) + '\t';
                }
            }
        }
    }
    std::ostringstream start;
    errorOf([&] { writeCsv(start, {trace, {.range = {0ms, 20ms}}}); });
    return folded(trace) + qt(text + start.str());
}

} // namespace

class SavedCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    /// A saved file holds the whole model, so equal bytes mean equal traces.
    void everyWayOfReadingGivesOneModel() {
        int compared = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(CORELANE_CORPUS)) {
            std::shared_ptr<const Trace> trace;
            const std::vector paths{entry.path()};
            if (!entry.is_regular_file() ||
                errorOf([&] { trace = load(paths, {.workers = 4}); }) != "no error") {
                continue;
            }
            const std::string saved = savedBytes(*trace);
            const auto slowly =
                load(paths, {.workers = 1, .rowParsing = xctrace::RowParsing::PugixmlOnly});
            // A bundle's stores take turns at the catalog, so the order of its ids varies.
            QVERIFY2(entry.path().string().ends_with(".trace.zip")
                         ? resultsOf(*slowly) == resultsOf(*trace)
                         : savedBytes(*slowly) == saved,
                     entry.path().c_str());
            const auto reopened = loadFiles({saved});
            // The note that there are other runs is not true of a file that holds only one.
            QVERIFY2(trace->runs.size() > 1 ? resultsOf(*reopened) == resultsOf(*trace)
                                            : savedBytes(*reopened) == saved,
                     entry.path().c_str());
            ++compared;
        }
        QVERIFY(compared > 50);
    }
};

CORELANE_TEST(SavedCorpusTest);
#include "saved_corpus_test.moc"
