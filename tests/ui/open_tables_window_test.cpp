#include "tests/ui/window_driver.h"
#include "ui/flame/flame_panel.h"
#include "ui/tables/browser_panel.h"
#include "ui/tables/search_panel.h"
#include "ui/tables/sql_panel.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>

using namespace corelane;
using namespace corelane::test;

namespace {

std::filesystem::path writeGadgets(const Folder& folder) {
    MadeUpTable table{"gadget-use", "start:start-time duration process name:string"};
    for (int i = 1; i <= 5; ++i) {
        table.rows.push_back(
            {demo::timeCell("start-time", i * 1s), demo::durationCell("duration", i * 100ms),
             demo::processCell(kAppPid, "App"), demo::textCell("string", i < 4 ? "spin" : "fold")});
    }
    return folder.write("gadgets.xml", exportOf(table));
}

} // namespace

class OpenTablesWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRowAndItsLaneLeadToEachOther() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeGadgets(folder)});
        auto* browser = user.window.findChild<ui::BrowserPanel*>();
        QVERIFY(browser->isVisible());
        QTableView& view = browser->view();
        QTRY_COMPARE(view.model()->rowCount(), 5);
        QCOMPARE(user.find<QComboBox>("tablePicker")->currentText(), "gadget-use (5)");

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(1, 0)).center());
        RowMoment moment = std::get<RowMoment>(user.state().moment().value());
        QCOMPARE(moment.time, 2s);
        QVERIFY(!user.lanes().rectOfRow(moment).isEmpty());

        moment.row = 3;
        moment.time = 4s;
        user.click(user.pointOf(moment) + QPoint(5, 0));
        QCOMPARE(std::get<RowMoment>(user.state().moment().value()).row, 3U);
        QCOMPARE(view.currentIndex().row(), 3);
    }

    void rowsFollowTheSelectionAndCanBeGrouped() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeGadgets(folder)});
        const QAbstractItemModel& rows =
            *user.window.findChild<ui::BrowserPanel*>()->view().model();
        user.state().selectRange({1500ms, 10s});
        QTRY_COMPARE(rows.rowCount(), 4);
        user.find<QComboBox>("groupBy")->setCurrentText("By name");
        QTRY_COMPARE(rows.rowCount(), 2);
        QCOMPARE(rows.index(0, 0).data().toString(), "fold");
        QCOMPARE(rows.index(0, 2).data().toString(), "900 ms");
    }

    void theStacksOfATableAreAFlameGraph() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("gadgets.xml", exportOf(tableWithStacks()))});
        user.window.workspace().showTab(*user.window.findChild<ui::FlamePanel*>());
        auto* sets = user.find<QComboBox>("sampleSet");
        QCOMPARE(sets->currentText(), "gadget-io by size");
        QTRY_COMPARE(user.textOf("flameCaption"), "4.29 KiB");
        sets->setCurrentText("gadget-io by duration");
        QTRY_COMPARE(user.textOf("flameCaption"), "2.00 s");
        sets->setCurrentText("gadget-io by count");
        user.state().selectRange({1900ms, 10s});
        QTRY_COMPARE(user.textOf("flameCaption"), "3 rows");

        user.drop({writeGadgets(folder)});
        QCOMPARE(sets->count(), 4);
    }

    void theSearchFindsLogMessagesAndSignposts() {
        MadeUpTable log{"os-log", "time:event-time process message:string"};
        for (const auto& [time, text] : {std::pair(1s, "Cache miss"), std::pair(3s, "Saved")}) {
            log.rows.push_back({demo::timeCell("event-time", time),
                                demo::processCell(kAppPid, "App"), demo::textCell("string", text)});
        }
        const MadeUpTable signposts{
            "os-signpost-interval",
            "start:start-time duration name:string process",
            {{demo::timeCell("start-time", 2s), demo::durationCell("duration", 100ms),
              demo::textCell("string", "FillCache"), demo::processCell(kAppPid, "App")}}};
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("log.xml", exportOf(log)),
                   folder.write("signposts.xml", exportOf(signposts))});
        auto* search = user.find<QLineEdit>("search");
        auto* found = user.window.findChild<ui::SearchPanel*>();
        QTableView& view = found->view();
        QTest::keyClicks(search, "cache");
        user.settle();
        QVERIFY(found->isVisible());
        QCOMPARE(view.model()->rowCount(), 2);
        QCOMPARE(view.model()->index(0, 5).data().toString(), "Cache miss");
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(1, 0)).center());
        QCOMPARE(std::get<SpanMoment>(user.state().moment().value()).time, 2s);

        search->clear();
        QVERIFY(user.window.findChild<ui::BrowserPanel*>()->isVisible());
    }

    void aQueryRunsIsCancelledAndBecomesALane() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeGadgets(folder)});
        auto* panel = user.window.findChild<ui::SqlPanel*>();
        user.window.workspace().showTab(*panel);
        auto* button = user.find<QPushButton>("runQuery");
        const auto run = [&](const QString& query) {
            user.find<QPlainTextEdit>("query")->setPlainText(query);
            QTest::mouseClick(button, Qt::LeftButton);
        };
        run("SELECT nope FROM gadget_use");
        QTRY_VERIFY(user.textOf("tableCaption").contains("no such column: nope"));
        run("WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
        QCOMPARE(button->text(), "Cancel");
        QTest::mouseClick(button, Qt::LeftButton);
        VERIFY_CONTAINS(user.textOf("tableCaption"), "cancelled");

        run("SELECT start, duration, name FROM gadget_use WHERE name = 'fold'");
        QTRY_COMPARE(panel->view().model()->rowCount(), 2);
        QCOMPARE(user.find<QPushButton>("queryHistory")->menu()->actions().size(), 3);
        const Moment first = panel->allRows().row(0).place.moment.value();
        QVERIFY(user.lanes().rectOfRow(first).isEmpty());
        QTest::mouseClick(user.find<QPushButton>("addLane"), Qt::LeftButton);
        QTRY_VERIFY(!user.lanes().rectOfRow(first).isEmpty());
    }
};

CORELANE_TEST(OpenTablesWindowTest);
#include "open_tables_window_test.moc"
