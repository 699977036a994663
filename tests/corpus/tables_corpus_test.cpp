#include "core/analysis/timeline/table_lanes.h"
#include "tests/corpus/corpus.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/sql.h"

using namespace corelane;
using namespace corelane::test;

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
