#include "core/demo/demo.h"
#include "tests/ui/window_driver.h"
#include "ui/panels/selection_bar.h"

#include <QPushButton>

using namespace corelane;
using namespace corelane::test;

class SelectionWindowTest : public QObject {
    Q_OBJECT

    Folder demo_;
    std::unique_ptr<WindowDriver> user_;

    const Selection& selection() const { return user_->state().selection(); }

    void clickButton(const char* name) const {
        QVERIFY2(user_->find<QPushButton>(name)->isVisible(), name);
        QTest::mouseClick(user_->find<QPushButton>(name), Qt::LeftButton);
        user_->settle();
    }

    void selectEveryPart() const {
        user_->drag(1s, 3s);
        const std::vector<ThreadId>& threads =
            user_->state().trace().threadsOf[selection().process];
        user_->state().selectThreads({threads[1], threads[2]});
        user_->chooseFromMenu("CPU 4 (P)");
        user_->chooseFromMenu("CPU 5 (P)");
        user_->chooseFromMenu("Performance cores");
    }

private Q_SLOTS:
    void initTestCase() { demo::writeDemo(demo_.path()); }

    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->drop({demo_.path()});
    }

    void cleanup() { user_.reset(); }

    void eachPartIsAChipThatRemovesIt() {
        selectEveryPart();
        VERIFY_CONTAINS(user_->find<QPushButton>("coreChip")->text(), "2 cores");
        VERIFY_CONTAINS(user_->find<QPushButton>("threadChip")->text(), "2 threads");
        Selection expected = selection();
        clickButton("coreKindChip");
        expected.coreKind.reset();
        QVERIFY(selection() == expected);
        clickButton("processChip");
        expected.process = {};
        QVERIFY(selection() == expected);
        clickButton("coreChip");
        clickButton("threadChip");
        QVERIFY(selection() == Selection{.range = expected.range});
        clickButton("rangeChip");
        QVERIFY(selection() == Selection());
        QVERIFY(!user_->find<QPushButton>("rangeChip")->isVisible());
    }

    void chipsFitANarrowWindow() {
        user_->window.resize(1000, 700);
        user_->settle();
        selectEveryPart();
        for (const char* name :
             {"processChip", "threadChip", "rangeChip", "coreChip", "coreKindChip"}) {
            const auto* chip = user_->find<QPushButton>(name);
            QVERIFY2(chip->width() >= chip->sizeHint().width(), name);
            QVERIFY2(chip->parentWidget()->rect().contains(chip->geometry()), name);
        }
    }

    void aDragIsOneStepOfHistory() {
        const Selection first = selection();
        QWidget* lanes = user_->lanes().viewport();
        QTest::mousePress(lanes, Qt::LeftButton, {}, {400, 150});
        for (int x = 410; x <= 600; x += 10) {
            QTest::mouseMove(lanes, {x, 150});
            QApplication::processEvents();
        }
        QTest::mouseRelease(lanes, Qt::LeftButton, {}, {600, 150});
        const Selection second = selection();
        QVERIFY(second.hasRange());
        user_->drag(4s, 5s);
        const Selection third = selection();

        user_->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(selection() == second);
        user_->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(selection() == first);
        QVERIFY(!user_->find<QPushButton>("back")->isEnabled());
        user_->press(Qt::Key_Right, Qt::AltModifier);
        clickButton("forward");
        QVERIFY(selection() == third);
        QVERIFY(!user_->find<QPushButton>("forward")->isEnabled());
    }

    void theSideButtonsGoBackAndForwardWithTheView() {
        user_->drag(2s, 3s);
        const Selection dragged = selection();
        const std::uint64_t samples = user_->flameTotal().count;
        user_->press(Qt::Key_F);
        const TimeRange zoomed = user_->state().visible();

        QTest::mouseClick(user_->lanes().viewport(), Qt::BackButton);
        user_->settle();
        QVERIFY(!selection().hasRange() && user_->flameTotal().count > samples);
        QCOMPARE(user_->state().visible(), user_->state().extent());
        QTest::mouseClick(user_->window.findChild<ui::SelectionBar*>(), Qt::ForwardButton);
        user_->settle();
        QVERIFY(selection() == dragged);
        QCOMPARE(user_->state().visible(), zoomed);
    }

    void aNewSelectionEndsTheWayForwardAndANewTraceTheWayBack() {
        user_->drag(1s, 2s);
        clickButton("back");
        user_->drag(3s, 4s);
        QVERIFY(!user_->state().canGoForward() && user_->state().canGoBack());
        user_->drop({demo_.path()});
        QVERIFY(!user_->find<QPushButton>("back")->isEnabled());
    }

    void severalChangesByOneKeyAreOneStep() {
        user_->drag(1s, 2s);
        user_->chooseFromMenu("All Processes");
        const Selection before = selection();
        user_->press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "render-3");
        user_->press(Qt::Key_Return);
        QVERIFY(selection().process && selection().onlyThread());
        user_->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(selection() == before);
    }
};

CORELANE_TEST(SelectionWindowTest);
#include "selection_window_test.moc"
