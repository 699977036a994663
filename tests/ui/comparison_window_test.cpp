#include "core/demo/demo.h"
#include "tests/ui/stacks_driver.h"
#include "ui/flame/frame_colors.h"
#include "ui/shell/banner.h"
#include "ui/stacks/compare_files.h"

#include <QComboBox>
#include <QLineEdit>

using namespace corelane;
using namespace corelane::test;

namespace {

StackFixture oldStacks() {
    return {{{"main;gone", 2}, {"main;same", 2}}};
}

StackFixture newStacks() {
    return {.runs = {{"main;same", 4}, {"main;new", 4}}, .slide = 0x8000, .pid = 501};
}

} // namespace

class ComparisonWindowTest : public QObject {
    Q_OBJECT

    static void verifyOldAgainstNew(StacksDriver& user) {
        user.press(Qt::Key_1);
        QCOMPARE(user.colorOfFrame("gone"), ui::changeColor(-1));
        QCOMPARE(user.colorOfFrame("same"), ui::changeColor(0));
        QCOMPARE(user.colorOfFrame("new"), ui::changeColor(1));
        user.press(Qt::Key_5);
        QCOMPARE(user.rowsShown("topFunctions", {"name", "self_change"}),
                 "gone -50.0 %, new 50.0 %, main 0.0 %, same 0.0 %");
    }

private Q_SLOTS:
    void aPinnedRangeIsComparedWithTheNext() {
        StacksDriver user;
        user.openStacks({{{"main;gone", 2}, {"main;same", 6}, {"main;new", 4}, {"main;later", 2}}});
        user.drag(500us, 4500us);
        user.press(Qt::Key_D, Qt::ControlModifier);
        VERIFY_CONTAINS(user.textOf("stacksRemark"), "Now select another range");
        user.drag(4500us, 12500us);
        VERIFY_CONTAINS(user.textOf("stacksRemark"), "each side's total is 100 %");
        verifyOldAgainstNew(user);

        QTest::keyClick(user.find<QComboBox>("scaling"), Qt::Key_End);
        user.settle();
        VERIFY_CONTAINS(user.textOf("stacksRemark"), "Not normalised");
        user.press(Qt::Key_4);
        QCOMPARE(user.rowsShown("callTree", {"name", "total_change"}),
                 "main 4.00 ms, same 2.00 ms, new 4.00 ms, gone -2.00 ms");
        user.press(Qt::Key_3);
        QCOMPARE(user.stepsShown(), "This view shows no comparison");
        user.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(user.stepsShown(), "");
    }

    void aRangeIsComparedWithTheTimeJustBefore() {
        StacksDriver user;
        user.openStacks({{{"main;early", 2},
                          {"main;gone", 2},
                          {"main;same", 4},
                          {"main;new", 2},
                          {"main;later", 2}}});
        user.drag(6500us, 10500us);
        user.pickFromButton("compareButton", "Compare with the Time Just Before");
        verifyOldAgainstNew(user);
    }

    void twoRunsAreComparedFromTheButton() {
        StacksDriver user;
        user.drop(
            {user.files.write("runs.xml", exportOf({oldStacks().table(1), newStacks().table(2)}))});
        user.pickFromButton("compareButton", "Compare with Run 1");
        QCOMPARE(user.stepsShown(), "Before: run 1 · App (500) · 4 samples · 4.00 ms | "
                                    "After: run 2 · App (501) · 8 samples · 8.00 ms");
        verifyOldAgainstNew(user);
        user.chooseFromMenu("Export Top Functions as CSV…");
        VERIFY_CONTAINS(user.saveAs(user.files.path() / "changes.csv"),
                        "gone,2000000,0,0.5,0,-0.5,");
        QTest::mouseClick(user.stepChips().front(), Qt::LeftButton);
        user.settle();
        QCOMPARE(user.rowsShown("topFunctions", {"name"}), "new, same, main");
    }

    void anotherFileIsChosenInADialog() {
        StacksDriver user;
        user.openStacks(newStacks());
        user.pickFromButton("compareButton", "Compare with Another Recording");
        auto* name = user.find<QLineEdit>("fileNameEdit");
        if (name == nullptr) {
            QSKIP("This system uses its own Open dialog.");
        }
        name->setText(
            qt(user.files.write("old/profile.xml", exportOf(oldStacks().table())).string()));
        QTest::keyClick(name, Qt::Key_Return);
        user.settle();
        VERIFY_CONTAINS(user.stepsShown(), "Before: old/profile.xml");
        QVERIFY(user.stacks().profile()->comparison);
    }

    void filesThatContradictEachOtherCanBeComparedEitherWay() {
        StacksDriver user;
        const auto before = user.files.write("old.xml", exportOf(oldStacks().table()));
        const auto after = user.files.write("new.xml", exportOf(newStacks().table()));
        user.drop({before, after});
        user.take("Compare");
        VERIFY_CONTAINS(user.stepsShown(), "After: old.xml");
        user.pickFromButton("compareButton", "Swap");
        VERIFY_CONTAINS(user.stepsShown(), "After: new.xml");
        verifyOldAgainstNew(user);
    }

    void aFileThatCannotBeReadIsReportedAndChangesNothing() {
        StacksDriver user;
        user.openStacks(newStacks());
        ui::compareWithRecording(user.window, {{user.files.path() / "missing.xml"}});
        user.settle();
        QVERIFY(user.window.findChild<ui::Banner*>()->isVisible());
        QCOMPARE(user.stepsShown(), "");
        QCOMPARE(user.flameTotal().count, 8U);
    }

    void oneClickComparesAFindingWithBefore() {
        StacksDriver user;
        demo::writeDemo(user.files.path());
        user.drop({user.files.path()});
        QLabel* card = user.find<QLabel>("card");
        QString underPointer;
        connect(card, &QLabel::linkHovered, this,
                [&](const QString& link) { underPointer = link; });
        QPoint point(40, 0);
        while (underPointer != "compare" && point.y() < card->height()) {
            point.ry() += 4;
            QMouseEvent move(QEvent::MouseMove, point, card->mapToGlobal(point), Qt::NoButton, {},
                             {});
            QApplication::sendEvent(card, &move);
        }
        card->disconnect(SIGNAL(linkHovered(QString)));
        QTest::mouseClick(card, Qt::LeftButton, {}, point + QPoint(0, 3));
        user.settle();
        VERIFY_CONTAINS(user.stepsShown(), "Before: 0.000 s to 2.000 s · Renderer");
        VERIFY_CONTAINS(user.stepsShown(), "After: 2.000 s to 4.500 s · Renderer");

        QTest::keyClick(user.find<QComboBox>("scaling"), Qt::Key_Down);
        user.settle();
        const Change cores = user.stacks().profile()->totalChangeOf(CallTree::kRoot);
        QCOMPARE(qRound(cores.before / cores.after), 3);
    }
};

CORELANE_TEST(ComparisonWindowTest);
#include "comparison_window_test.moc"
