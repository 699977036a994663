#include "tests/ui/timeline_driver.h"
#include "ui/theme/theme.h"
#include "ui/timeline/overview_strip.h"

using namespace corelane;
using namespace corelane::test;

namespace {

void sendGesture(TimelineDriver& user, Qt::NativeGestureType type, QPointF point, double value) {
    QNativeGestureEvent gesture(type, QPointingDevice::primaryPointingDevice(), 2, point, point,
                                point, value, {});
    QApplication::sendEvent(user.lanes().viewport(), &gesture);
}

void swipe(TimelineDriver& user, QPoint pixels) {
    const QPointF point(600, 150);
    QWheelEvent event(point, point, pixels, pixels * 2, Qt::NoButton, {}, Qt::ScrollUpdate, false);
    QApplication::sendEvent(user.lanes().viewport(), &event);
}

/// Presses the key, and gives the thread's tid and the milliseconds that it led to.
QString step(TimelineDriver& user, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    user.press(key, modifiers);
    if (!user.state().moment()) {
        return "nowhere";
    }
    const auto moment = std::get<ThreadMoment>(*user.state().moment());
    return QString("%1 at %2")
        .arg(numberOf(user.state().trace().catalog[moment.thread].tid))
        .arg(ratio(moment.time, 1ms));
}

} // namespace

/// Zooming, panning, stepping and measuring.
class TimelineNavigationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGentlePinchReachesNanosecondsAboutThePointer() {
        TimelineDriver user;
        const QPointF edge(user.lanes().axis().xOf(62ms), 150);
        for (int i = 0; i < 200; ++i) {
            sendGesture(user, Qt::ZoomNativeGesture, edge, 0.02);
        }
        QVERIFY(user.state().visible().length() < 2ms);
        QVERIFY(user.isNear(user.lanes().axis().timeAt(edge.x()), 62ms));
        for (int i = 0; i < 800; ++i) {
            sendGesture(user, Qt::ZoomNativeGesture, edge, 0.02);
        }
        QCOMPARE(user.state().visible().length(), 10ns);

        user.state().show({62ms - 5ns, 62ms + 5ns});
        const QPoint switched = user.pointOn("Main Thread", 62ms) - QPoint(0, 6);
        QCOMPARE(user.picture().pixelColor(switched - QPoint(2, 0)), ui::theme().waiting);
        QCOMPARE(user.picture().pixelColor(switched + QPoint(2, 0)),
                 ui::theme().of(CoreTier::Performance));
        swipe(user, {-3, 0});
        QCOMPARE(user.state().visible().start, 62ms - 4ns);
        sendGesture(user, Qt::ZoomNativeGesture, edge, -0.02);
        QCOMPARE(user.state().visible().length(), 11ns);
    }

    void aTrackpadPansAndScrollsByThePixel() {
        std::vector<StateRow> rows;
        for (std::uint64_t tid = 1; tid <= 100; ++tid) {
            rows.push_back({appThread(tid, "t"), {0ms, 100ms}, "Runnable"});
        }
        TimelineDriver user(rows);
        sendGesture(user, Qt::SmartZoomNativeGesture, {600, 150}, 0);
        QCOMPARE(user.state().visible().length(), 25ms);
        const Nanos expected = user.lanes().axis().timeAt(ui::kUsualNameWidth + 40);
        swipe(user, {-40, 3});
        QCOMPARE(user.state().visible().start, expected);
        swipe(user, {1, -7});
        QCOMPARE(user.lanes().verticalScrollBar()->value(), 7);

        user.dragBetween(user.lanes().viewport(), {600, 300}, {640, 250}, Qt::RightButton);
        QCOMPARE(user.lanes().verticalScrollBar()->value(), 57);
        QVERIFY(user.state().visible().start < expected);
        QVERIFY(!user.find<QMenu>("laneMenu")->isVisible());
        sendGesture(user, Qt::SmartZoomNativeGesture, {600, 150}, 0);
        QCOMPARE(user.state().visible(), user.state().extent());
    }

    void theOverviewsFrameCanBeMovedAndResized() {
        TimelineDriver user;
        auto* overview = user.window.findChild<ui::OverviewStrip*>();
        const auto at = [overview](Nanos time) {
            return QPoint(qRound(overview->axis().xOf(time)), 30);
        };
        const auto shows = [&](Nanos start, Nanos end) {
            const TimeRange visible = user.state().visible();
            return std::chrono::abs(visible.start - start) < 500us &&
                   std::chrono::abs(visible.end - end) < 500us;
        };
        user.drag(20ms, 40ms, Qt::AltModifier);
        user.dragBetween(overview, at(30ms), at(60ms));
        QVERIFY(shows(50ms, 70ms));
        user.dragBetween(overview, at(50ms), at(10ms));
        QVERIFY(shows(10ms, 70ms));
        user.dragBetween(overview, at(70ms), at(30ms));
        QVERIFY(shows(10ms, 30ms));
        QTest::mouseClick(overview, Qt::LeftButton, {}, at(80ms));
        QVERIFY(shows(70ms, 90ms));
        QTest::mouseDClick(overview, Qt::LeftButton, {}, at(80ms));
        QVERIFY(shows(0ms, 100ms));
        QVERIFY(!user.state().selection().hasRange());
    }

    void keysStepToPreemptionsMigrationsAndWakeups() {
        TimelineDriver user;
        QCOMPARE(step(user, Qt::Key_P), "1 at 20");
        VERIFY_CONTAINS(user.lanes().guides().notice, "Main Thread is preempted");
        VERIFY_CONTAINS(user.textOf("inspection"), "Preempted");
        QCOMPARE(step(user, Qt::Key_P), "2 at 60");
        QCOMPARE(step(user, Qt::Key_P), "2 at 60");
        VERIFY_CONTAINS(user.lanes().guides().notice, "No later preemption");
        QCOMPARE(step(user, Qt::Key_P, Qt::ShiftModifier), "1 at 20");
        QCOMPARE(step(user, Qt::Key_M), "1 at 30");
        VERIFY_CONTAINS(user.lanes().guides().notice, "moves to CPU 0 (E)");
        QCOMPARE(step(user, Qt::Key_M), "1 at 62");
        QCOMPARE(step(user, Qt::Key_U, Qt::ShiftModifier), "1 at 60");
        QCOMPARE(step(user, Qt::Key_M, Qt::ShiftModifier), "1 at 30");
        QCOMPARE(step(user, Qt::Key_U), "1 at 60");
    }

    void stepsKeepToTheSelectedLanesAndBringTheViewAlong() {
        TimelineDriver user;
        user.drag(1ms, 5ms, Qt::AltModifier);
        const Nanos length = user.state().visible().length();
        user.clickLabel("worker-10");
        QCOMPARE(step(user, Qt::Key_M), "nowhere");
        QCOMPARE(step(user, Qt::Key_P), "2 at 60");
        QVERIFY(user.state().visible().contains(60ms));
        QCOMPARE(user.state().visible().length(), length);

        user.press(Qt::Key_Escape);
        user.press(Qt::Key_0);
        user.clickLabel("CPU 4");
        QCOMPARE(step(user, Qt::Key_P, Qt::ShiftModifier), "1 at 20");
    }

    void stepsVisitEachOfSeveralAtOneMoment() {
        std::vector<StateRow> rows;
        for (int tid = 1; tid <= 3; ++tid) {
            const demo::ExportCell thread = appThread(static_cast<std::uint64_t>(tid), "t");
            rows.push_back({thread, {0ms, 10ms}, "Running", core(tid)});
            rows.push_back({thread, {10ms, 20ms}, "Preempted"});
        }
        TimelineDriver user(rows);
        const QStringList steps{step(user, Qt::Key_P), step(user, Qt::Key_P),
                                step(user, Qt::Key_P)};
        QCOMPARE(QSet(steps.begin(), steps.end()),
                 (QSet<QString>{"1 at 10", "2 at 10", "3 at 10"}));
        QCOMPARE(step(user, Qt::Key_P, Qt::ShiftModifier), steps[1]);
    }

    void theRulerSnapsToEdgesAndLeavesTheSelectionAlone() {
        TimelineDriver user;
        const ui::Guides& guides = user.lanes().guides();
        user.press(Qt::Key_R);
        user.dragBetween(user.lanes().viewport(), user.pointOn("Main Thread", 20ms) + QPoint(3, 0),
                         user.pointOn("CPU 5", 62ms) + QPoint(4, 0));
        QCOMPARE(guides.measurement.value().length(), 42ms);
        QVERIFY(!user.state().selection().hasRange());
        QCOMPARE(user.colorOn("Main Thread", 55ms), ui::theme().text);

        user.press(Qt::Key_R);
        QVERIFY(!guides.measurement);
        user.drag(10ms, 20ms);
        QVERIFY(user.state().selection().hasRange());
    }

    void theRulerMeasuresFromStepToStep() {
        TimelineDriver user;
        const ui::Guides& guides = user.lanes().guides();
        user.click(user.pointOn("Main Thread", 40ms));
        user.press(Qt::Key_R);
        QCOMPARE(guides.measurement.value().length(), 20ms);
        user.press(Qt::Key_U);
        QCOMPARE(guides.measurement.value().length(), 30ms);
        user.press(Qt::Key_Escape);
        QVERIFY(!guides.measurement && !guides.marker);
    }
};

CORELANE_TEST(TimelineNavigationTest);
#include "timeline_navigation_test.moc"
