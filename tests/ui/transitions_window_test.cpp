#include "core/demo/demo.h"
#include "tests/support/tool_text.h"
#include "tests/ui/timeline_driver.h"
#include "ui/tables/table_panel.h"
#include "ui/theme/theme.h"

#include <QTableView>
#include <QTextBrowser>

using namespace corelane;
using namespace corelane::test;

class TransitionsWindowTest : public QObject {
    Q_OBJECT

    Folder folder_;

    static QString figuresIn(WindowDriver& user) {
        const auto* figures = user.find<QTextBrowser>("beforeAndAfter");
        return figures->isVisible() ? figures->toPlainText().remove(QChar(0x200B)).simplified()
                                    : QString();
    }

private Q_SLOTS:
    void aClickOnATransitionShowsBeforeBesideAfter() {
        WindowDriver user;
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        const int y = user.lanes().rectOf(user.lanes().rows().all().at(1)).center().y();
        user.click({qRound(user.lanes().axis().xOf(2s)), y});
        QVERIFY(user.state().visible().length() < 3s && user.state().visible().contains(2s));
        VERIFY_CONTAINS(figuresIn(user), "App Nap: awake → napping");
        VERIFY_CONTAINS(figuresIn(user), "Cores used 11.98 4.00");
        VERIFY_CONTAINS(figuresIn(user), "8 threads balanced off");
        QCOMPARE(user.find<ui::TablePanel>("Transitions")->view().currentIndex().row(), 0);

        user.press(Qt::Key_G);
        VERIFY_CONTAINS(figuresIn(user), "Priority: 31 → 4");
        const Transition change = user.state().transition().value();
        Q_EMIT user.find<QTextBrowser>("beforeAndAfter")->anchorClicked(QUrl("compare"));
        user.settle();
        QCOMPARE(user.flame().flameData()->query.baseline.value().selection.range, change.before);
        QCOMPARE(user.state().selection().range, change.after);

        user.press(Qt::Key_Escape);
        QVERIFY(!user.state().transition());
        Q_EMIT user.window.findChildren<QLabel*>("card").front()->linkActivated("onset");
        QCOMPARE(user.state().transition().value().kind, TransitionKind::AppNap);
    }

    void aMonitoredMachineOpensOnWhoBeganToNap() {
        std::vector<MonitorRow> rows{{{0s, 1s}, false, 0s},
                                     {{1s, 2s}, false, 1s},
                                     {{0s, 1s}, false, 0s, 600},
                                     {{1s, 2s}, true, 0s, 600}};
        for (int pid = 700; pid < 705; ++pid) {
            rows.push_back({{0s, 2s}, true, 0s, pid});
        }
        WindowDriver user;
        user.drop({folder_.write("monitor.xml", exportOf(activityMonitor(rows)))});
        QTableView& view = user.find<ui::TablePanel>("Transitions")->view();
        QTRY_VERIFY(view.isVisible() && view.model()->rowCount() == 1);
        QCOMPARE(user.textOf("card"), "");
        VERIFY_CONTAINS(user.textOf("idleNaps").simplified(), "6 other naps while idle");

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(0, 1)).center());
        user.settle();
        QCOMPARE(user.state().trace().catalog[user.state().selection().process].pid, Pid{600});
        VERIFY_CONTAINS(user.textOf("card"), "was in App Nap");
        Q_EMIT user.find<QLabel>("idleNaps")->linkActivated("unfold");
        user.settle();
        QCOMPARE(user.textOf("idleNaps").count("was in App Nap"), 5);
    }

    void aFoldedProcessKeepsItsStrip() {
        TimelineDriver user;
        user.drop({folder_.write("spindump.txt", madeUpText("spindump"))});
        user.state().selectProcess({});
        user.settle();
        user.chooseFromMenu("Fold All Groups");
        const auto stripColor = [&user](const QString& heading, Nanos time) {
            return user.picture().pixelColor(qRound(user.lanes().axis().xOf(time)),
                                             user.rectOf(heading).bottom() - 4);
        };
        QCOMPARE(stripColor("App (Beta) (500)", 3900ms), ui::theme().nap);
        QVERIFY(stripColor("App (Beta) (500)", 1900ms) != ui::theme().nap);
        QCOMPARE(stripColor("daemon (501)", 3900ms), ui::theme().warning);
    }

    void anInferredNapIsPalerThanARecordedOne() {
        TimelineDriver user;
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        const int y = user.lanes().rectOf(user.lanes().rows().all().at(1)).center().y();
        const QColor color = user.picture().pixelColor(qRound(user.lanes().axis().xOf(4300ms)), y);
        QVERIFY(color.lightness() > ui::theme().nap.lightness() + 40 &&
                color != ui::theme().canvas);
        user.click({qRound(user.lanes().axis().xOf(4s)), y});
        QCOMPARE(user.state().selection().range, user.state().diagnosis().findings.front().range);
    }
};

CORELANE_TEST(TransitionsWindowTest);
#include "transitions_window_test.moc"
