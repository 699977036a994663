#include "tests/ui/window_driver.h"
#include "ui/tables/browser_panel.h"
#include "ui/tables/sql_panel.h"

#include <QComboBox>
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
