#include "tests/support/trace_queries.h"
#include "tests/ui/timeline_driver.h"
#include "ui/theme/theme.h"

#include <QTextDocumentFragment>
#include <QToolTip>

using namespace corelane;
using namespace corelane::test;

namespace {

/// The legend of a heading, as its tooltip gives it.
QString legendOf(TimelineDriver& user, const QString& heading) {
    const QPoint point = user.labelOf(heading);
    QHelpEvent help(QEvent::ToolTip, point, user.lanes().viewport()->mapToGlobal(point));
    QApplication::sendEvent(user.lanes().viewport(), &help);
    return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
}

QColor colorOf(PriorityBand band) {
    return ui::theme().priorities[indexOf(band)];
}

/// How many pixels of the lane have the colour, at that time.
int heightOf(TimelineDriver& user, const QString& lane, Nanos time, const QColor& color) {
    const QImage picture = user.picture();
    const QRect row = user.rectOf(lane);
    int height = 0;
    for (int y = row.top(); y <= row.bottom(); ++y) {
        height += picture.pixelColor(user.pointOn(lane, time).x(), y) == color ? 1 : 0;
    }
    return height;
}

} // namespace

class TimelineColorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void byKindOfCoreOtherProcessesAreGrey() {
        TimelineDriver user;
        QCOMPARE(user.colorOn("Main Thread", 15ms), ui::theme().of(CoreTier::Performance));
        QCOMPARE(user.colorOn("Main Thread", 45ms), ui::theme().of(CoreTier::Efficiency));
        QCOMPARE(user.colorOn("worker-10", 90ms), ui::theme().waiting);
        QCOMPARE(user.colorOn("CPU 4", 90ms), ui::theme().otherProcesses);
        VERIFY_CONTAINS(legendOf(user, "App (500)"), "Running on E");
        VERIFY_CONTAINS(legendOf(user, "Performance cores"), "Other processes");
    }

    void byProcess() {
        TimelineDriver user;
        user.chooseOn("CPU 4", {"Colour by", "Process"});
        QCOMPARE(user.colorOn("CPU 4", 15ms), ui::theme().hues[0]);
        QCOMPARE(user.colorOn("CPU 1", 15ms), ui::theme().hues[0]);
        QCOMPARE(user.colorOn("CPU 4", 90ms), ui::theme().hues[1]);
        VERIFY_CONTAINS(legendOf(user, "Performance cores"), "daemon");

        user.state().selectProcess(processWith(user.state().trace(), 600));
        user.settle();
        QCOMPARE(user.colorOn("CPU 4", 90ms), ui::theme().hues[0]);
    }

    void byThreadEachKeepsItsColourFromCoreToCore() {
        TimelineDriver user;
        user.chooseOn("CPU 4", {"Colour by", "Thread"});
        const QColor main = user.colorOn("Main Thread", 15ms);
        QCOMPARE(user.colorOn("CPU 0", 45ms), main);
        QCOMPARE(user.colorOn("CPU 5", 90ms), main);
        QCOMPARE(user.colorOn("CPU 5", 45ms), user.colorOn("worker-10", 45ms));
        QVERIFY(user.colorOn("CPU 5", 45ms) != main);
        VERIFY_CONTAINS(legendOf(user, "Efficiency cores"), "worker-2");
    }

    void byStateAndByPriorityFromTheKeyboard() {
        TimelineDriver user;
        user.press(Qt::Key_T);
        QCOMPARE(user.colorOn("CPU 4", 90ms), ui::theme().of(Phase::Running));
        QCOMPARE(user.colorOn("Main Thread", 45ms), ui::theme().of(Phase::Running));
        VERIFY_CONTAINS(legendOf(user, "App (500)"), "Runnable");

        user.press(Qt::Key_C);
        QCOMPARE(user.colorOn("CPU 1", 50ms), colorOf(PriorityBand::Background));
        QCOMPARE(user.colorOn("worker-10", 50ms), colorOf(PriorityBand::Default));
        QCOMPARE(user.colorOn("CPU 5", 90ms), colorOf(PriorityBand::Interactive));
        VERIFY_CONTAINS(legendOf(user, "Efficiency cores"), "Priority 0–4");

        user.press(Qt::Key_C);
        QCOMPARE(user.colorOn("Main Thread", 45ms), ui::theme().of(CoreTier::Efficiency));
    }

    void aPixelOfManyIntervalsShowsTheirTrueShares() {
        constexpr int kPeriods = 4000;
        std::vector<StateRow> rows;
        const demo::ExportCell light = appThread(1, "light");
        const demo::ExportCell heavy = appThread(2, "heavy");
        for (Nanos time = 0ns; time < kPeriods * 100us; time += 100us) {
            rows.push_back({light, {time, time + 5us}, "Running", core(4)});
            rows.push_back({heavy, {time, time + 60us}, "Running", core(5)});
        }
        TimelineDriver user(rows);
        const QColor busy = ui::theme().of(CoreTier::Performance);
        int ofLight = 0;
        int ofHeavy = 0;
        for (int i = 0; i < 10; ++i) {
            ofLight += heightOf(user, "CPU 4", 100ms + i * 17ms, busy);
            ofHeavy += heightOf(user, "CPU 5", 100ms + i * 17ms, busy);
        }
        // A bar is 15 pixels high.
        QCOMPARE(ofLight, 10);
        QVERIFY(ofHeavy >= 85 && ofHeavy <= 95);
    }

    void hoveringAThreadLightsItUpOnEveryCore() {
        TimelineDriver user;
        const QImage before = user.picture();
        const auto isFaded = [&](const QString& core, Nanos time) {
            return user.colorOn(core, time).lightness() >
                   before.pixelColor(user.pointOn(core, time)).lightness() + 20;
        };
        for (const QPoint point : {user.labelOf("Main Thread"), user.pointOn("CPU 0", 35ms)}) {
            user.hover(point);
            QVERIFY(!isFaded("CPU 4", 15ms) && !isFaded("CPU 0", 45ms) && !isFaded("CPU 5", 90ms));
            QVERIFY(isFaded("CPU 5", 45ms) && isFaded("CPU 1", 45ms) && isFaded("CPU 4", 90ms));
        }
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(user.lanes().viewport(), &leave);
        user.settle();
        QCOMPARE(user.picture(), before);
    }

    void aSelectedThreadShowsItsMovesBetweenCores() {
        TimelineDriver user;
        const auto hasArrowBetween = [&](QPoint from, QPoint to) {
            const QImage picture = user.picture();
            const QPoint onTheWay = from + (to - from) * 0.7;
            int darkest = 255;
            for (int dy = -2; dy <= 2; ++dy) {
                darkest = std::min(darkest, picture.pixelColor(onTheWay + QPoint(0, dy)).value());
            }
            return darkest < 100;
        };
        const auto moves = [&] {
            return std::pair(
                hasArrowBetween(user.pointOn("CPU 4", 20ms), user.pointOn("CPU 0", 30ms)),
                hasArrowBetween(user.pointOn("CPU 0", 50ms), user.pointOn("CPU 5", 62ms)));
        };
        QVERIFY(moves() == std::pair(false, false));
        user.clickLabel("Main Thread");
        QVERIFY(moves() == std::pair(true, true));
        user.clickLabel("worker-2");
        QVERIFY(moves() == std::pair(false, false));
    }

    void namesInLegendsArePlainText() {
        TimelineDriver user({{appThread(1, "<i>a</i>"), {0ms, 10ms}, "Running", core(4)}});
        user.chooseOn("CPU 4", {"Colour by", "Thread"});
        VERIFY_CONTAINS(legendOf(user, "Performance cores"), "<i>a</i>");
    }

    void aColouringOutlivesTheTraceWithoutItsData() {
        TimelineDriver user;
        user.chooseOn("CPU 4", {"Colour by", "Priority"});
        user.hover(user.labelOf("worker-2"));
        const auto next = loadTables(
            {threadStates({{appThread(1, "only"), {0ms, 10ms}, "Running", core(7), 20}})});
        user.state().open(std::make_shared<const ui::Document>(next, std::nullopt));
        QCOMPARE(user.colorOn("only", 8ms), ui::theme().of(CoreTier::Performance));
        user.settle();
        QCOMPARE(user.colorOn("only", 8ms), colorOf(PriorityBand::Utility));
    }
};

CORELANE_TEST(TimelineColorsTest);
#include "timeline_colors_test.moc"
