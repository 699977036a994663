#pragma once

#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"
#include "tests/ui/window_driver.h"

#include <QMenu>
#include <QScrollBar>

namespace corelane::test {

/// The tids of `madeUpSchedule`.
inline constexpr std::uint64_t kMain = 1;
inline constexpr std::uint64_t kWorker10 = 2;
inline constexpr std::uint64_t kWorker2 = 3;
inline constexpr std::uint64_t kSleeper = 4;
inline constexpr std::uint64_t kDaemon = 9;

/// 100 ms, made up. The main thread moves from CPU 4 to 0 at 30 ms, and to 5 at 62 ms.
inline std::vector<StateRow> madeUpSchedule() {
    const demo::ExportCell main = appThread(kMain, "Main Thread");
    const demo::ExportCell worker10 = appThread(kWorker10, "worker-10");
    return {{main, {0ms, 20ms}, "Running", core(4), 47},
            {main, {20ms, 30ms}, "Preempted"},
            {main, {30ms, 50ms}, "Running", core(0), 47},
            {main, {50ms, 60ms}, "Blocked"},
            {main, {60ms, 62ms}, "Runnable"},
            {main, {62ms, 100ms}, "Running", core(5), 47},
            {worker10, {0ms, 60ms}, "Running", core(5), 31},
            {worker10, {60ms, 100ms}, "Preempted"},
            {appThread(kWorker2, "worker-2"), {0ms, 100ms}, "Running", core(1), 4},
            {appThread(kSleeper, "<b>sleeper</b>"), {0ms, 100ms}, "Blocked"},
            {appThread(kDaemon, "helper", 600, "daemon"), {20ms, 100ms}, "Running", core(4), 37}};
}

/// The real window, opened on some thread states.
class TimelineDriver : public WindowDriver {
public:
    explicit TimelineDriver(const std::vector<StateRow>& rows = madeUpSchedule()) {
        drop({folder_.write("states.xml", exportOf(threadStates(rows)))});
    }

    ThreadId thread(std::uint64_t tid) { return threadWith(state().trace(), tid); }

    /// Those of the lanes and headings, from the top down.
    QStringList names() {
        QStringList all;
        for (const ui::PlacedRow& placed : lanes().rows().all()) {
            all << placed.name();
        }
        all.removeAll(QString());
        return all;
    }

    QStringList threadNames() {
        QStringList all;
        for (const ui::PlacedRow& placed : lanes().rows().all()) {
            all << (placed.row->thread() ? placed.name() : QString());
        }
        all.removeAll(QString());
        return all;
    }

    /// Of the lane or heading. Empty when there is none.
    QRect rectOf(const QString& name) {
        const std::vector<ui::PlacedRow>& rows = lanes().rows().all();
        const auto row = std::ranges::find(rows, name, &ui::PlacedRow::name);
        return row == rows.end() ? QRect() : lanes().rectOf(*row);
    }

    QPoint labelOf(const QString& name) { return {100, rectOf(name).center().y()}; }
    QPoint pointOn(const QString& name, Nanos time) {
        return {qRound(lanes().axis().xOf(time)), rectOf(name).center().y()};
    }

    QImage picture() { return lanes().viewport()->grab().toImage(); }
    QColor colorOn(const QString& name, Nanos time) {
        return picture().pixelColor(pointOn(name, time));
    }

    void clickLabel(const QString& name, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(lanes().viewport(), Qt::LeftButton, modifiers, labelOf(name));
        settle();
    }

    void hover(QPoint point) {
        QMouseEvent move(QEvent::MouseMove, point, lanes().viewport()->mapToGlobal(point),
                         Qt::NoButton, {}, {});
        QApplication::sendEvent(lanes().viewport(), &move);
        settle();
    }

    void dragBetween(QWidget* widget, QPoint from, QPoint to,
                     Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(widget, button, {}, from);
        QTest::mouseMove(widget, to);
        QTest::mouseRelease(widget, button, {}, to);
        settle();
    }

    /// Right-clicks the lane, and clicks through its menu.
    void chooseOn(const QString& lane, const QStringList& path) {
        QTest::mouseClick(lanes().viewport(), Qt::RightButton, {}, labelOf(lane));
        auto* menu = find<QMenu>("laneMenu");
        for (const QString& text : path) {
            QTRY_VERIFY(menu != nullptr && menu->isVisible());
            const QList<QAction*> actions = menu->actions();
            const auto action = std::ranges::find(
                actions, text, [](const QAction* item) { return item->text().remove('&'); });
            QVERIFY2(action != actions.end(), qPrintable(text));
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
            menu = (*action)->menu();
        }
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        settle();
    }

private:
    Folder folder_;
};

} // namespace corelane::test
