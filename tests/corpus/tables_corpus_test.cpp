#include "core/analysis/timeline/table_lanes.h"
#include "tests/corpus/corpus.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/sql.h"

using namespace corelane;
using namespace corelane::test;

namespace {

bool hasSilentCell(const DataTable& table, ColumnId column, const Catalog& catalog) {
    constexpr std::size_t kRowsTried = 5000;
    for (std::size_t row = 0; row < table.size(); row += table.size() / kRowsTried + 1) {
        const Value cell = table.at(row, column);
        if (!cell.isAbsent() && cell.kind != ValueKind::Empty && catalog.describe(cell).empty()) {
            return true;
        }
    }
    return false;
}

} // namespace

class TablesCorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_CORPUS() }

    void everyTableAgreesThroughSqlBeforeAndAfterSaving() {
        for (const QString folder : {"tables/", "templates/"}) {
            QString loaded;
            std::array<std::shared_ptr<const Trace>, 2> traces;
            const QStringList lines = linesOf(folder + "EXPECTED.tsv").mid(1);
            QVERIFY(!lines.isEmpty());
            for (const QString& line : lines) {
                const QStringList cells = line.split('\t');
                if (std::exchange(loaded, cells[0] + cells[1]) != cells[0] + cells[1]) {
                    traces[0] = load({corpusPath(folder + cells[0])}, {.run = cells[1].toInt()});
                    traces[1] = loadFiles({savedBytes(*traces[0])});
                }
                // The details of a track have no name of their own.
                const std::string table = sqlNameOf(cells[2] == "-" ? traces[0]->data.begin()->first
                                                                    : cells[2].toStdString());
                const QString query =
                    QString("SELECT count(*), %1 FROM %2")
                        .arg(cells[4] == "-" ? "'-'" : "sum(duration)", qt(table));
                for (const auto& trace : traces) {
                    QCOMPARE(line + queried(*trace, query.toStdString()),
                             line + cells[3] + " | " + cells[4]);
                }
            }
        }
    }

    /// A cell shows something unless the bundle marks it as absent, or it is an empty text.
    void noCellOfABundleIsSilentlyEmpty() {
        std::size_t bundles = 0;
        QStringList silent;
        for (const auto& file : std::filesystem::recursive_directory_iterator(CORELANE_CORPUS)) {
            std::shared_ptr<const Trace> trace;
            if (!file.path().string().ends_with(".trace.zip") ||
                errorOf([&] { trace = load({file.path()}, {.tables = TableDemand::all()}); }) !=
                    "no error") {
                continue;
            }
            ++bundles;
            for (const auto& [name, table] : trace->data) {
                for (const ColumnId column : table.schema().ids()) {
                    if (hasSilentCell(table, column, trace->catalog)) {
                        silent << qt(file.path().filename().string() + " " + name + "." +
                                     table.schema()[column].mnemonic);
                    }
                }
            }
            QCOMPARE(noteText(*trace, "dangling-reference"), "");
        }
        QVERIFY(bundles >= 23);
        QCOMPARE(silent.join('\n'), "");
    }

    void runLoopEventsAreALaneThoughNothingNamesThem() {
        const auto trace = load({corpusPath("templates/simulator-swift.trace.zip")});
        std::size_t rows = 0;
        for (const auto& lanes : lanesOfTables(*trace)) {
            for (const RowTrack& track : lanes->tracks) {
                QVERIFY(track.thread && lanes->table->roles().isGuessed);
                rows += track.lanes.at(0).intervals().size();
            }
        }
        QCOMPARE(rows, 4894U);
    }
};

CORELANE_TEST(TablesCorpusTest);
#include "tables_corpus_test.moc"
