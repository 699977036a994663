#include "core/demo/demo.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"
#include "tests/ui/window_driver.h"
#include "ui/tables/table_panel.h"
#include "ui/theme/theme.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTabWidget>
#include <QTableView>

using namespace corelane;
using namespace corelane::test;

namespace {

/// The daemon wakes the worker, which wakes the main thread from a lock; that is then preempted.
MadeUpCapture chain() {
    MadeUpCapture capture;
    capture.at(0ms, 0, kIdleTid)
        .leaveIdleFor(kDaemonTid)
        .at(0ms, 3, kIdleTid + 3)
        .leaveIdleFor(kWorkerTid);
    capture.at(0ms, 2, kIdleTid + 2)
        .leaveIdleFor(kMainTid)
        .mapImage(1, 0x1'0400'0000, "/bin/<b>app</b>");
    capture.at(5ms, 3, kWorkerTid).block().at(10ms, 2, kMainTid).log(0x040c04b4 | kStart).block();
    capture.at(20ms, 0, kDaemonTid)
        .wake(kWorkerTid)
        .at(23ms, 3, kIdleTid + 3)
        .leaveIdleFor(kWorkerTid)
        .at(25ms, 0, kDaemonTid)
        .block();
    capture.at(40ms, 3, kWorkerTid)
        .wake(kMainTid)
        .at(42ms, 2, kIdleTid + 2)
        .leaveIdleFor(kMainTid)
        .log(0x040c04b4 | kEnd, {0, 0, 0, kAppPid});
    capture.at(60ms)
        .switchTo(kDaemonTid, {0x1, 0x4})
        .at(62ms, 1, kIdleTid + 1)
        .leaveIdleFor(kMainTid)
        .at(70ms, 2, kDaemonTid)
        .block();
    capture.at(80ms, 1, kMainTid).log(0x07020008, {1}).at(100ms).block();
    return capture;
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::unique_ptr<WindowDriver> user_;

    ThreadId threadOf(std::uint64_t tid) const { return threadWith(user_->state().trace(), tid); }

    ui::TablePanel& openTab(const char* title) const {
        auto* tabs = user_->find<QTabWidget>("details");
        auto* panel = user_->find<ui::TablePanel>(title);
        if (tabs->isTabVisible(tabs->indexOf(panel))) {
            QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {},
                              tabs->tabBar()->tabRect(tabs->indexOf(panel)).center());
        } else {
            QMenu* more = user_->find<QPushButton>("moreTabs")->menu();
            more->popup({});
            const QList<QAction*> items = more->actions();
            QTest::mouseClick(
                more, Qt::LeftButton, {},
                more->actionGeometry(*std::ranges::find(items, title, &QAction::text)).center());
            user_->activate();
        }
        user_->settle();
        return *panel;
    }

    static int columnTitled(const QTableView& view, const QString& title) {
        int column = 0;
        while (column < view.model()->columnCount() &&
               view.model()->headerData(column, Qt::Horizontal) != title) {
            ++column;
        }
        return column;
    }

    static QStringList shown(const QTableView& view, const QString& title) {
        QStringList cells;
        for (int row = 0; row < view.model()->rowCount(); ++row) {
            cells << view.model()->index(row, columnTitled(view, title)).data().toString();
        }
        return cells;
    }

    void clickHeading(QTableView& view, const QString& title) const {
        QHeaderView* header = view.horizontalHeader();
        const int column = columnTitled(view, title);
        QTest::mouseClick(
            header->viewport(), Qt::LeftButton, {},
            QPoint(header->sectionViewportPosition(column) + header->sectionSize(column) / 2, 8));
        user_->settle();
    }

    void clickRow(QTableView& view, int row, const QString& title) const {
        QTest::mouseClick(
            view.viewport(), Qt::LeftButton, {},
            view.visualRect(view.model()->index(row, columnTitled(view, title))).center());
        user_->settle();
    }

    QImage picture() const { return user_->lanes().viewport()->grab().toImage(); }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->drop({folder_.write("capture", demo::captureVersion3(chain().spec))});
    }

    void cleanup() { user_.reset(); }

    void everyTableIsASoundModelAndSurvivesAnotherTrace() {
        const Folder demo;
        demo::writeDemo(demo.path());
        for (const char* title : {"Top", "States", "Preemptions", "Wakeups", "Calls", "Resources",
                                  "Residency", "Images", "Events"}) {
            QTableView& view = openTab(title).view();
            new QAbstractItemModelTester(
                view.model(), QAbstractItemModelTester::FailureReportingMode::QtTest, &view);
            QCOMPARE(view.isVisible(), QString(title) != "Top");
        }
        VERIFY_CONTAINS(shown(openTab("Images").view(), "Path").join(""), "/bin/<b>app</b>");
        user_->drop({demo.path()});
        openTab("Events");
        VERIFY_CONTAINS(user_->textOf("tableCaption"), "no raw kernel events");
        QCOMPARE(shown(openTab("States").view(), "Thread").size(), 13);
    }

    void aTableFollowsTheSelectionAndSortsAndFilters() {
        ui::TablePanel& panel = openTab("States");
        QTableView& view = panel.view();
        QCOMPARE(shown(view, "Lock"), (QStringList{"0", "30.0 ms"}));
        clickHeading(view, "Lock");
        QCOMPARE(shown(view, "Lock"), (QStringList{"30.0 ms", "0"}));

        user_->state().selectRange({0ms, 15ms});
        user_->settle();
        QCOMPARE(shown(view, "Lock"), (QStringList{"5.00 ms", "0"}));
        QTest::keyClicks(panel.findChild<QLineEdit*>(), "0x102");
        user_->settle();
        QCOMPARE(shown(view, "Thread"), QStringList{"Thread 0x102"});

        clickRow(view, 0, "Thread");
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "Thread 0x102\t15.0 ms");
    }

    void aRowLeadsToItsPlace() {
        clickRow(openTab("Preemptions").view(), 0, "Reason");
        QVERIFY(user_->state().moment() == Moment(ThreadMoment{threadOf(kMainTid), 60ms}));
        VERIFY_CONTAINS(user_->textOf("inspection"), "Forced off by Thread 0x201 (daemon)");
    }

    void eventsAreFilteredAndFollowTheTimeline() {
        ui::TablePanel& panel = openTab("Events");
        QTest::keyClicks(panel.findChild<QLineEdit*>(), "context switch");
        user_->settle();
        QCOMPARE(shown(panel.view(), "Time"),
                 (QStringList{"0.005000 s", "0.010000 s", "0.060000 s", "0.100000 s"}));
        user_->click(user_->pointOf(ThreadMoment{threadOf(kMainTid), 50ms}));
        QCOMPARE(panel.view().currentIndex().data().toString(), "0.060000 s");
    }

    void eventsSortAndGoBackToTimeOrder() {
        QTableView& view = openTab("Events").view();
        const QStringList times = shown(view, "Time");
        QStringList names = shown(view, "Event");
        clickHeading(view, "Event");
        std::ranges::sort(names, std::greater<>());
        QCOMPARE(shown(view, "Event"), names);
        clickHeading(view, "Event");
        QCOMPARE(shown(view, "Event").front(), names.back());
        clickHeading(view, "Event");
        QCOMPARE(shown(view, "Time"), times);
    }

    void theTableInViewIsExportedAsItIsFiltered() {
        ui::TablePanel& panel = openTab("Preemptions");
        auto* tables = panel.findChild<QTabBar*>();
        QTest::mouseClick(tables, Qt::LeftButton, {}, tables->tabRect(2).center());
        user_->settle();
        QTest::mouseClick(panel.findChild<QPushButton*>("exportTable"), Qt::LeftButton);
        QCOMPARE(user_->saveAs(folder_.path() / "moves.csv"),
                 "move,count,lost_ns,max_ns\nP to E,1,2000000,2000000\n");

        QTest::keyClicks(openTab("Events").findChild<QLineEdit*>(), "context switch");
        user_->settle();
        user_->chooseFromMenu("This Table as CSV…");
        QCOMPARE(user_->saveAs(folder_.path() / "events.csv").count('\n'), 5);
        openTab("Top");
        QVERIFY(user_->menuItem("This Table as CSV…") == nullptr);
    }

    void oneKeyWalksBackAlongTheWakers() {
        const ThreadMoment slice{threadOf(kMainTid), 50ms};
        const QPoint onTheWay =
            (user_->pointOf(ThreadMoment{threadOf(kWorkerTid), 40ms}) - QPoint(0, 3));
        const QColor before = picture().pixelColor(onTheWay);
        user_->click(user_->pointOf(slice));
        QVERIFY(picture().pixelColor(onTheWay) != before);

        user_->press(Qt::Key_B);
        QVERIFY(user_->state().moment() == Moment(ThreadMoment{threadOf(kWorkerTid), 40ms - 1ns}));
        user_->press(Qt::Key_B); // The daemon's lanes were folded.
        const ThreadMoment first{threadOf(kDaemonTid), 20ms - 1ns};
        QVERIFY(user_->state().moment() == Moment(first));
        QVERIFY(!user_->lanes().rectOfRow(first).isEmpty());
        user_->press(Qt::Key_B);
        QCOMPARE(user_->textOf("inspection").count("woken by "), 2);

        // The arrow from the worker to the main thread is still there.
        const int x = qRound(user_->lanes().axis().xOf(41ms));
        const int y = (user_->lanes().rectOfRow(slice).center().y() +
                       user_->lanes().rectOfRow(ThreadMoment{threadOf(kWorkerTid)}).center().y()) /
                      2;
        const QImage withTrail = picture().copy(x - 12, y - 8, 24, 16);
        user_->press(Qt::Key_B, Qt::ShiftModifier);
        user_->press(Qt::Key_B, Qt::ShiftModifier);
        QVERIFY(user_->state().moment() == user_->state().trail().front());
        Q_EMIT user_->find<QLabel>("inspection")->linkActivated("2");
        QVERIFY(user_->state().moment() == Moment(first));
        user_->state().inspectMoment(ThreadMoment{threadOf(kDaemonTid), 65ms});
        QVERIFY(user_->state().trail().empty());
        QVERIFY(picture().copy(x - 12, y - 8, 24, 16) != withTrail);
    }

    void aDoubleClickOnARowRevealsAndOutlinesItsThread() {
        user_->state().selectProcess({});
        user_->settle();
        for (const char* title : {"Wakeups", "Calls"}) {
            user_->chooseFromMenu("Fold All Groups");
            QTableView& view = openTab(title).view();
            const QPoint cell = view.visualRect(view.model()->index(0, 0)).center() + QPoint(30, 0);
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, cell);
            QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, cell);
            user_->settle();
            QVERIFY(!user_->lanes().rectOfRow(user_->state().moment().value()).isEmpty());
            const ui::PlacedRow* lane = user_->lanes().currentRow();
            QVERIFY(lane != nullptr && lane->row->thread() == threadAt(user_->state().trace(),
                                                                       *user_->state().moment()));
            QCOMPARE(picture().pixelColor(60, user_->lanes().rectOf(*lane).top()),
                     ui::theme().link);
        }
    }

    void threadsCanBeColouredByState() {
        const QPoint locked = user_->pointOf(ThreadMoment{threadOf(kMainTid), 30ms});
        QCOMPARE(picture().pixelColor(locked), ui::theme().canvas);
        user_->press(Qt::Key_T);
        QCOMPARE(picture().pixelColor(locked), ui::theme().of(Phase::Lock));
        user_->press(Qt::Key_T);
        QCOMPARE(picture().pixelColor(locked), ui::theme().canvas);
    }

    void marksSayTheReasonThePreemptorOrTheMove() {
        const QPoint mark(qRound(user_->lanes().axis().xOf(60ms)),
                          user_->lanes().rectOfRow(CoreMoment{CoreId(2), 60ms}).top() + 3);
        QCOMPARE(picture().pixelColor(mark), ui::theme().text);
        user_->chooseFromMenu("Who Took the Core");
        QCOMPARE(picture().pixelColor(mark), ui::theme().alarm);
        user_->chooseFromMenu("Reason");
        user_->chooseFromMenu("Move Between Kinds of Core");
        QCOMPARE(picture().pixelColor(mark), ui::theme().alarm);
    }

    void lostEventsAreHatched() {
        const QRect row = user_->lanes().rectOfRow(CoreMoment{CoreId(0), 0ms});
        const auto isBlank = [&](Nanos time) {
            const QImage part =
                picture().copy(qRound(user_->lanes().axis().xOf(time)), row.top() + 3, 10, 10);
            QImage blank = part;
            blank.fill(ui::theme().canvas);
            return part == blank;
        };
        QVERIFY(isBlank(50ms));
        QVERIFY(!isBlank(75ms));
    }
};

CORELANE_TEST(TablesTest);
#include "tables_test.moc"
