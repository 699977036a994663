#include "core/analysis/tables/model_tables.h"
#include "core/query/sql/sql.h"
#include "tests/support/program.h"
#include "tests/support/sql.h"

#include <QFile>
#include <QJsonArray>
#include <QRegularExpression>

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;
using namespace corelane::demo;

namespace {

/// Two threads that each run for 1 ms in every 2.
std::shared_ptr<const Trace> takingTurns() {
    std::vector<StateRow> rows;
    for (int i = 0; i < 600; ++i) {
        for (const std::uint64_t tid : {1U, 2U}) {
            const bool runs = i % 2 == static_cast<int>(tid) - 1;
            rows.push_back({appThread(tid, fmt::format("worker-{}", tid)),
                            {i * 1ms, (i + 1) * 1ms},
                            runs ? "Running" : "Blocked",
                            runs ? core(4) : ExportCell()});
        }
    }
    return loadTables({threadStates(rows)});
}

} // namespace

class SqlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// A "+" before a column keeps SQLite from handing its constraint to the table.
    void aShortCutNeverChangesTheAnswer() {
        const auto trace = takingTurns();
        for (const QString query :
             {"SELECT count(*), min(start) FROM thread_states WHERE @thread_tid = 2 AND @start < "
              "9000000 AND @end > 5000000",
              "SELECT count(*) FROM thread_states WHERE @thread_tid = 2.0 AND @start >= 4999999.5 "
              "AND @start <= 6e6",
              "SELECT count(*) FROM thread_state WHERE @start BETWEEN 255000000 AND 256000000",
              "SELECT count(*) FROM core_intervals WHERE @end >= 599000000",
              "SELECT @state, count(*), sum(duration) FROM thread_state GROUP BY 1",
              "SELECT @thread, count(*) FROM thread_states GROUP BY 1",
              "SELECT count(*) FROM thread_states a JOIN core_intervals b ON @a.start = @b.start",
              "SELECT count(*) FROM threads a JOIN thread_state b ON @a.name = @b.thread"}) {
            const QString quick = queried(*trace, QString(query).remove('@').toStdString());
            QVERIFY2(!quick.startsWith("error") && !quick.startsWith('0'),
                     qPrintable(query + quick));
            QCOMPARE(quick, queried(*trace, QString(query).replace('@', '+').toStdString()));
        }
    }

    void itFollowsTheSelection() {
        const auto trace = takingTurns();
        const Selection selection{.range = {0ms, 10ms},
                                  .threads = {findThread(*trace, Tid{2}, {})}};
        QCOMPARE(queried(*trace, "SELECT count(*), min(thread) FROM thread_state", selection),
                 "10 | worker-2");
    }

    void percentiles() {
        const std::string numbers =
            " FROM (SELECT column1 AS x FROM (VALUES (40), (10), (NULL), (30), (20)))";
        QCOMPARE(
            queried(*takingTurns(), "SELECT median(x), percentile(x, 95), percentile_cont(x, 0), "
                                    "percentile_disc(x, 0.5), percentile(x, 100)" +
                                        numbers),
            "25 | 38.5 | 10 | 20 | 40");
        QCOMPARE(queried(*takingTurns(), "SELECT median(weight) FROM samples"), "NULL");
        VERIFY_CONTAINS(queried(*takingTurns(), "SELECT percentile(x, 101)" + numbers), "0 to 100");
    }

    void aQueryReachesNoFileAndChangesNothing() {
        const Folder folder;
        const std::string file = (folder.path() / "out.db").string();
        const auto trace = takingTurns();
        for (const std::string& query : std::vector<std::string>{
                 "ATTACH '" + file + "' AS x", "VACUUM INTO '" + file + "'",
                 "SELECT load_extension('" + file + "')", "SELECT readfile('" + file + "')",
                 "SELECT writefile('" + file + "', 1)", "PRAGMA temp_store = FILE",
                 "DELETE FROM threads", "CREATE TABLE t(x)", "UPDATE sqlite_master SET name = 1",
                 "SELECT 1; SELECT 2", "-- nothing"}) {
            QVERIFY2(queried(*trace, query).startsWith("error: "), query.c_str());
        }
        QVERIFY(std::filesystem::is_empty(folder.path()));
        QCOMPARE(queried(*trace, "SELECT 1; -- done"), "1");
    }

    void anEndlessQueryCanBeCancelled() {
        const auto trace = takingTurns();
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            runSql(*trace, tablesOf(*trace), {},
                   "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n",
                   progress));
    }

    void namesFromARecordingStayNames() {
        const auto trace = loadTables(
            {{"events",
              "a-b:uint64 A_B:uint64 x);drop:uint64",
              {{numberCell("uint64", 1), numberCell("uint64", 2), numberCell("uint64", 3)}}}});
        QCOMPARE(queried(*trace, "SELECT a_b, a_b_2, x__drop FROM events_2"), "1 | 2 | 3");
        QCOMPARE(queried(*trace, "SELECT count(*) FROM events"), "0");
    }

    void theCommandsPrintTablesAndNameMistakes() {
        const Folder folder;
        const QString input =
            qt(folder
                   .write("a.xml", exportOf(MadeUpTable{
                                       "gadget-use",
                                       "start:start-time duration name:string",
                                       {{timeCell("start-time", 1ms), durationCell("duration", 2ms),
                                         textCell("string", "=A1")},
                                        {timeCell("start-time", 5ms), durationCell("duration", 3ms),
                                         textCell("string", "b")}}}))
                   .string());
        const auto run = [&input](const QString& command, const QStringList& flags) {
            return runProgram("corelane-cli", QStringList{command, input} + flags);
        };
        const QJsonObject first = run("tables", {"--json"}).json()["rows"].toArray()[0].toObject();
        QCOMPARE(first["sql_name"].toString(), "gadget_use");
        QCOMPARE(first["rows"].toInt(), 2);
        QCOMPARE(first["columns"].toArray()[1].toObject()["type"].toString(), "duration");
        QCOMPARE(run("tables", {"--name", "gadget-use", "--csv", "--sort", "duration"}).out,
                 "start,duration,name\n5000000,3000000,b\n1000000,2000000,'=A1\n");
        QCOMPARE(run("tables", {"--name", "gadget_use", "--from", "4ms", "--json"})
                     .json()["rows"]
                     .toArray()
                     .size(),
                 1);
        QCOMPARE(run("tables", {"--name", "none"}).status, 1);
        QCOMPARE(run("tables", {"--name", "gadget_use", "--sort", "none"}).status, 2);

        const QString file = qt(
            folder.write("q.sql", "\xEF\xBB\xBFSELECT sum(duration) AS ns\r\nFROM gadget_use;\r\n")
                .string());
        QCOMPARE(
            run("sql", {"-f", file, "--json"}).json()["rows"].toArray()[0].toObject()["ns"].toInt(),
            5'000'000);
        const ProgramResult wrong = run("sql", {"-e", "SELECT nope FROM gadget_use"});
        QCOMPARE(wrong.status, 2);
        VERIFY_CONTAINS(wrong.err, "no such column: nope");
    }

    void theManualsQuestionsHaveAnswers() {
        const Folder folder;
        const QString demo = qt((folder.path() / "demo").string());
        QCOMPARE(runProgram("corelane-cli", {"demo", "-o", demo}).status, 0);
        const ExportCell app = processCell(kAppPid, "App");
        const auto madeUp = loadFiles(
            {exportOf(MadeUpTable{"hitches",
                                  "start:start-time duration process narrative-description:string",
                                  {{timeCell("start-time", 1ms), durationCell("duration", 30ms),
                                    app, textCell("string", "Slow")}}}),
             exportOf(MadeUpTable{
                 "os-log",
                 "time:event-time process message-type:event-type subsystem "
                 "message:os-log-metadata",
                 {{timeCell("event-time", 2ms), app, textCell("event-type", "Error"),
                   textCell("subsystem", "app"), textCell("os-log-metadata", "failed")}}})});
        const auto simulated = load({demo.toStdString()});

        QFile page(CORELANE_SOURCES "/docs/sql.md");
        QVERIFY(page.open(QFile::ReadOnly));
        const QRegularExpression block("```sql\n(.*?)```",
                                       QRegularExpression::DotMatchesEverythingOption);
        int questions = 0;
        for (const QRegularExpressionMatch& match :
             block.globalMatch(QString::fromUtf8(page.readAll()))) {
            const QString query = match.captured(1);
            const bool isOfDemo = !query.contains("hitches") && !query.contains("os_log");
            const QString answer = queried(isOfDemo ? *simulated : *madeUp, query.toStdString());
            QVERIFY2(!answer.isEmpty() && !answer.startsWith("error"), qPrintable(query + answer));
            ++questions;
        }
        QCOMPARE(questions, 10);
    }
};

CORELANE_TEST(SqlTest);
#include "sql_test.moc"
