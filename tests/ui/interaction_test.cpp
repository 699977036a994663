#include "core/demo/demo.h"
#include "tests/ui/window_driver.h"
#include "ui/theme/theme.h"
#include "ui/timeline/overview_strip.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>

using namespace corelane;
using namespace corelane::test;

class InteractionTest : public QObject {
    Q_OBJECT

    Folder demo_;
    std::unique_ptr<WindowDriver> user_;

    ThreadId worker() const {
        return user_->state().trace().threadsOf[user_->state().selection().process].at(1);
    }

    QColor colorAt(const Moment& moment) const {
        constexpr int kAboveTheName = 8;
        return user_->lanes().viewport()->grab().toImage().pixelColor(user_->pointOf(moment) -
                                                                      QPoint(0, kAboveTheName));
    }

private Q_SLOTS:
    void initTestCase() { demo::writeDemo(demo_.path()); }

    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->drop({demo_.path()});
    }

    void cleanup() { user_.reset(); }

    void showsTheNapAtOnce() {
        QVERIFY(user_->find<QLabel>("simulatedBadge")->isVisible());
        VERIFY_CONTAINS(user_->textOf("card"), "App Nap slowed Renderer for 2.50 s");
        const QColor busy = colorAt(CoreMoment{CoreId(5), 1900ms});
        QVERIFY(busy.blue() > 200 && busy.red() < 130);
        QVERIFY(colorAt(CoreMoment{CoreId(5), 3500ms}).lightness() > 230);
    }

    void draggingSelectsARangeThatEveryPanelFollows() {
        user_->drag(4s, 3s);
        const TimeRange range = user_->state().selection().range;
        QVERIFY(user_->isNear(range.start, 3s) && user_->isNear(range.end, 4s));
        QVERIFY(user_->flameTotal().count > 3900 && user_->flameTotal().count < 4100);
        VERIFY_CONTAINS(user_->textOf("inspection"), "P 0 % · E 100 %");

        QTest::mouseClick(user_->find<QPushButton>("rangeChip"), Qt::LeftButton);
        user_->settle();
        QVERIFY(user_->flameTotal().count > 50'000);
    }

    void theWheelZoomsAboutThePointerAndPans() {
        const double x = user_->lanes().axis().xOf(2s);
        user_->wheel(2s, {0, 600}, Qt::ControlModifier);
        const TimeRange zoomed = user_->state().visible();
        QVERIFY(zoomed.length() < 2s);
        QVERIFY(user_->isNear(user_->lanes().axis().timeAt(x), 2s));

        user_->wheel(2s, {-120, 0}, Qt::NoModifier);
        QVERIFY(user_->state().visible().start > zoomed.start);
        QCOMPARE(user_->state().visible().length(), zoomed.length());
        user_->wheel(2s, {0, -60'000}, Qt::ControlModifier);
        QCOMPARE(user_->state().visible(), (TimeRange{0s, 6s}));
    }

    void pinchingZooms() {
        const QPointF point(600, 150);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(),
                                  2, point, point, point, 0.5, {});
        QApplication::sendEvent(user_->lanes().viewport(), &pinch);
        QVERIFY(user_->state().visible().length() < 4s);
    }

    void modifiedDragsZoomAndPan() {
        user_->drag(2s, 3s, Qt::AltModifier);
        QVERIFY(user_->isNear(user_->state().visible().start, 2s, 10));
        user_->drag(2750ms, 2250ms, Qt::ShiftModifier);
        QVERIFY(user_->isNear(user_->state().visible().start, 2500ms, 10));
        QVERIFY(!user_->state().selection().hasRange());
    }

    void keysZoomPanAndSelect() {
        user_->press(Qt::Key_W);
        QCOMPARE(user_->state().visible().length(), 4s);
        const Nanos start = user_->state().visible().start;
        user_->press(Qt::Key_D);
        QCOMPARE(user_->state().visible().start, std::min<Nanos>(start + 500ms, 2s));
        user_->press(Qt::Key_0);
        QCOMPARE(user_->state().visible(), (TimeRange{0s, 6s}));

        user_->press(Qt::Key_Right, Qt::ShiftModifier);
        user_->press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user_->state().selection().range, (TimeRange{3s, 3600ms}));
        user_->press(Qt::Key_F);
        QCOMPARE(user_->state().visible(), (TimeRange{2940ms, 3660ms}));
        // The first two lanes are the main thread and its calls.
        user_->press(Qt::Key_Down);
        user_->press(Qt::Key_Down);
        user_->press(Qt::Key_Down);
        QVERIFY(user_->state().selection().onlyThread() == worker());
        user_->press(Qt::Key_Period);
        const TimeRange first = inspect(user_->state().trace(), *user_->state().moment()).range;
        user_->press(Qt::Key_Period);
        QCOMPARE(inspect(user_->state().trace(), *user_->state().moment()).range.start, first.end);
        user_->press(Qt::Key_Escape);
        QVERIFY(!user_->state().selection().hasRange() && !user_->state().selection().onlyThread());
    }

    void zoomingAllTheWayInStillDraws() {
        user_->wheel(1900ms, {0, 120'000}, Qt::ControlModifier);
        QCOMPARE(user_->state().visible().length(), 10ns);
        const QImage lanes = user_->lanes().viewport()->grab().toImage();
        const int y = user_->pointOf(CoreMoment{CoreId(5), 1900ms}).y();
        for (int x = 700; x < 720; ++x) {
            QVERIFY(lanes.pixelColor(x, y).red() < 130);
        }
    }

    void keysStepToTheEdgesOfTheNap() {
        const ui::Guides& guides = user_->lanes().guides();
        const TimeRange nap = user_->state().diagnosis().findings.at(0).range;
        user_->wheel(500ms, {0, 1200}, Qt::ControlModifier);
        user_->press(Qt::Key_N);
        QCOMPARE(guides.marker.value().time, nap.start);
        VERIFY_CONTAINS(guides.notice, "Renderer starts to nap (inferred)");
        user_->press(Qt::Key_N);
        QVERIFY(user_->state().visible().contains(nap.end));
        user_->press(Qt::Key_N);
        VERIFY_CONTAINS(guides.notice, "No later nap edge");
        user_->press(Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(guides.marker.value().time, nap.start);
    }

    void draggingInTheOverviewSelects() {
        auto* overview = user_->window.findChild<ui::OverviewStrip*>();
        QTest::mousePress(overview, Qt::LeftButton, {}, {qRound(overview->axis().xOf(1s)), 30});
        QTest::mouseMove(overview, {qRound(overview->axis().xOf(2s)), 30});
        QTest::mouseRelease(overview, Qt::LeftButton);
        QVERIFY(user_->isNear(user_->state().selection().range.length(), 1s));
    }

    void clickingAThreadInspectsItAndNarrowsTheFlameGraph() {
        user_->click(user_->pointOf(ThreadMoment{worker(), 1s}));
        VERIFY_CONTAINS(user_->textOf("inspection"), "render-0");
        VERIFY_CONTAINS(user_->textOf("inspection"), "Running");
        QVERIFY(user_->flameTotal().count > 4000 && user_->flameTotal().count < 4700);
    }

    void clickingAMarkOrAnIdleCoreExplainsIt() {
        user_->click(user_->pointOf(CoreMoment{CoreId(6), 2s}) - QPoint(0, 8));
        VERIFY_CONTAINS(user_->textOf("inspection"), "Balanced off the core");
        VERIFY_CONTAINS(user_->textOf("inspection"), "31 → 4");
        user_->click(user_->pointOf(CoreMoment{CoreId(6), 3s}));
        VERIFY_CONTAINS(user_->textOf("inspection"), "The core had nothing to do");
    }

    void clickingAHeadingFoldsItsLanes() {
        const Moment first = CoreMoment{CoreId(4), 1s};
        user_->click({60, user_->lanes().rectOfRow(first).top() - 10});
        QVERIFY(user_->lanes().rectOfRow(first).isEmpty());
        QVERIFY(!user_->lanes().rectOfRow(CoreMoment{CoreId(0), 1s}).isEmpty());
    }

    void theFindingLinksToItsEvidenceAndItsFix() {
        auto* card = user_->find<QLabel>("card");
        VERIFY_CONTAINS(card->text(), "href='evidence/1'");
        Q_EMIT card->linkActivated("evidence/1");
        QVERIFY(user_->state().visible().contains(2s) && user_->state().visible().length() < 5ms);
        Q_EMIT card->linkActivated("copy/1");
        QCOMPARE(QApplication::clipboard()->text(),
                 "defaults write BUNDLE_ID NSAppSleepDisabled -bool YES");
    }

    void clickingAFrameZoomsAndTheZoomOutlivesTheSelection() {
        ui::FlameView& flame = user_->flame();
        const auto centreOf = [&](const char* name) {
            return flame.rectOf(user_->frameNamed(name)).center().toPoint();
        };
        const QSignalSpy hovers(&flame, &ui::FlameView::hovered);
        QMouseEvent hover(QEvent::MouseMove, centreOf("Bvh::intersect(Ray const&)"), QPointF(),
                          Qt::NoButton, {}, {});
        QApplication::sendEvent(flame.viewport(), &hover);
        VERIFY_CONTAINS(hovers.last().at(0).toString(), "Bvh::intersect");

        QTest::mouseClick(flame.viewport(), Qt::LeftButton, {},
                          centreOf("Bvh::intersect(Ray const&)"));
        QVERIFY(flame.rectOf(flame.zoomedNode()).width() > flame.width() * 0.95);
        QVERIFY(flame.rectOf(user_->frameNamed("powf")).isEmpty());
        user_->drag(1s, 2s);
        QVERIFY(flame.zoomedNode() == user_->frameNamed("Bvh::intersect(Ray const&)"));
        QTest::mouseClick(flame.viewport(), Qt::LeftButton, {}, centreOf("all"));
        QVERIFY(!flame.rectOf(user_->frameNamed("powf")).isEmpty());
    }

    void searchMarksFunctionsAndFiltersThreads() {
        auto* search = user_->find<QLineEdit>("search");
        user_->press(Qt::Key_Slash);
        QTest::keyClicks(QApplication::focusWidget(), "shade");
        user_->settle();
        QCOMPARE(user_->state().visible(), (TimeRange{0s, 6s}));
        VERIFY_CONTAINS(user_->textOf("flameCaption"), "28 % matched");
        const QRectF frame =
            user_->flame().rectOf(user_->frameNamed("Material::shade(Hit const&)"));
        QCOMPARE(user_->flame().viewport()->grab().toImage().pixelColor(
                     QPointF(frame.right() - 10, frame.center().y()).toPoint()),
                 ui::theme().match);
        QVERIFY(!user_->lanes().rectOfRow(ThreadMoment{worker(), 1s}).isEmpty());

        search->setText("render-7");
        QVERIFY(user_->lanes().rectOfRow(ThreadMoment{worker(), 1s}).isEmpty());
    }

    void theFlameGraphCanShowOneKindOfCore() {
        user_->drag(3s, 4s);
        QTest::keyClick(user_->find<QComboBox>("coreKind"), Qt::Key_Down);
        user_->settle();
        QCOMPARE(user_->flameTotal().count, 0U);
    }
};

CORELANE_TEST(InteractionTest);
#include "interaction_test.moc"
