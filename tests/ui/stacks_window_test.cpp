#include "tests/ui/stacks_driver.h"
#include "ui/flame/flame_chart_view.h"
#include "ui/flame/frame_colors.h"
#include "ui/theme/theme.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QTabWidget>
#include <QToolTip>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr Qt::KeyboardModifiers kTransform = Qt::ControlModifier | Qt::AltModifier;

StackFixture usualStacks() {
    return {{{"main;draw;lib_blur", 4},
             {"main;draw;lib_blur", 4, 0},
             {"main;load;load;sys_read;kern_read", 3},
             {"main;load;draw", 1, 0}}};
}

QPoint centreOfRow(const QTreeView& view, int row) {
    return view.visualRect(view.model()->index(row, 0)).center();
}

} // namespace

class StacksWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<StacksDriver> user_;

    void doubleClickRow(const char* name, int row) {
        const auto* view = user_->find<QTreeView>(name);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, centreOfRow(*view, row));
        QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, centreOfRow(*view, row));
        user_->settle();
    }

    void nextColoring() {
        QTest::keyClick(user_->find<QComboBox>("frameColoring"), Qt::Key_Down);
        user_->settle();
    }

    QString legend() { return user_->find<QWidget>("frameLegend")->accessibleDescription(); }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<StacksDriver>();
        user_->openStacks(usualStacks());
    }

    void cleanup() { user_.reset(); }

    void aDigitBringsItsViewToTheFront() {
        user_->find<QTabWidget>("details")->setCurrentIndex(1);
        user_->press(Qt::Key_2);
        QVERIFY(user_->flame().isVisible() && user_->flame().hasFocus());
        QCOMPARE(user_->find<QComboBox>("stackView")->currentText(), "Bottom-Up Graph");
        QCOMPARE(user_->stacksShown(), "draw;load;main 1, kern_read;sys_read;load;load;main 3, "
                                       "lib_blur;draw;main 8");
    }

    void transformsStackUndoAndComeOffOneByOne() {
        user_->openMenuAt(user_->flame().viewport(), user_->centreOfFrame("load"));
        user_->pickItem("Focus on");
        QCOMPARE(user_->stacksShown(), "load;draw 1, load;load;sys_read;kern_read 3");
        VERIFY_CONTAINS(user_->textOf("flameCaption"), "67 % of the selection left out");
        user_->press(Qt::Key_Y, kTransform);
        user_->press(Qt::Key_C, kTransform);
        QCOMPARE(user_->stacksShown(), "load 3, load;draw 1");
        QCOMPARE(user_->stepsShown(),
                 "Focus on load | Hide system libraries | Collapse direct recursion");

        QTest::mouseClick(user_->stepChips().front(), Qt::LeftButton);
        user_->settle();
        QCOMPARE(user_->stacksShown(), "main;draw;lib_blur 8, main;load 3, main;load;draw 1");
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user_->stepsShown(), "Focus on load | Hide system libraries");
        user_->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(user_->stacksShown(), "load 3, load;draw 1");

        user_->openStacks(usualStacks());
        QCOMPARE(user_->stepsShown(), "");
        QVERIFY(!user_->stacks().canUndo());
    }

    void theKeyboardAloneReachesAFrameAndTransformsIt() {
        user_->press(Qt::Key_1);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right}) {
            user_->press(key);
        }
        VERIFY_CONTAINS(user_->flame().accessibleDescription(),
                        "33 % · 4 samples · 4.00 ms · load");
        user_->press(Qt::Key_Return);
        QVERIFY(user_->flame().zoomedNode() == user_->frameNamed("load"));
        user_->press(Qt::Key_Backspace);
        QVERIFY(user_->flame().zoomedNode() == user_->frameNamed("main"));
        user_->press(Qt::Key_Down);
        user_->press(Qt::Key_Right);
        user_->press(Qt::Key_R, kTransform);
        VERIFY_CONTAINS(user_->stacksShown(), "main;load;sys_read");
        user_->press(Qt::Key_G, kTransform);
        VERIFY_CONTAINS(user_->stacksShown(), "main;sys_read");
        user_->pickFromButton("transformButton", "Remove All");
        user_->pickFromButton("transformButton", "Drop");
        QCOMPARE(user_->stacksShown(), "main;draw;lib_blur 8");
    }

    void aLongTrunkIsScrolledOutOfTheWay() {
        const std::string trunk = QString("start;").repeated(60).toStdString();
        user_->openStacks({{{trunk + "left"}, {trunk + "right"}}});
        QVERIFY(user_->flame().viewport()->rect().contains(user_->centreOfFrame("left")));
    }

    void eachColouringHasItsLegend() {
        QCOMPARE(user_->colorOfFrame("kern_read"), ui::theme().of(CodeOrigin::Kernel));
        VERIFY_CONTAINS(legend(), "Kernel");
        nextColoring();
        QCOMPARE(legend(), "App, libplugin.dylib, kernel, libsystem.dylib, Other");
        QCOMPARE(user_->colorOfFrame("main"), user_->colorOfFrame("load"));
        const QColor system = user_->colorOfFrame("sys_read");
        QVERIFY(system != user_->colorOfFrame("lib_blur") && system != user_->colorOfFrame("main"));
        user_->drag(8500us, 11500us);
        QCOMPARE(user_->colorOfFrame("sys_read"), system);

        user_->press(Qt::Key_Escape);
        nextColoring();
        VERIFY_CONTAINS(legend(), "Performance cores, Efficiency cores");
        QCOMPARE(user_->colorOfFrame("lib_blur", 0.3), ui::tierColor(CoreTier::Performance));
        QCOMPARE(user_->colorOfFrame("lib_blur", 0.7), ui::tierColor(CoreTier::Efficiency));
        QCOMPARE(user_->colorOfFrame("sys_read", 0.9), ui::tierColor(CoreTier::Performance));
    }

    void theChartLinesUpWithTheLanesAndMovesWithThem() {
        user_->press(Qt::Key_3);
        auto* chart = user_->window.findChild<ui::FlameChartView*>();
        const auto frame = [chart] {
            return chart->rectOf(chart->flameData()->follow({{"main", "App"}, {"load", "App"}}));
        };
        const auto offsetFromLanes = [&] {
            const QWidget* lanes = user_->lanes().viewport();
            return chart->viewport()->mapToGlobal(frame().topLeft()).x() -
                   lanes->mapToGlobal(QPointF(user_->lanes().axis().xOf(8ms), 0)).x();
        };
        QVERIFY(frame().width() > 0 && std::abs(offsetFromLanes()) < 0.01);
        QTest::mouseDClick(chart->viewport(), Qt::LeftButton, {}, frame().center().toPoint());
        user_->settle();
        QVERIFY(user_->state().visible().start > 7ms && user_->state().visible().start < 8ms);
        QVERIFY(std::abs(offsetFromLanes()) < 0.01);

        const Nanos before = user_->state().visible().length();
        QWheelEvent wheel(frame().center(), {}, {}, {0, 120}, Qt::NoButton, Qt::ControlModifier,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(chart->viewport(), &wheel);
        QVERIFY(user_->state().visible().length() < before);
    }

    void theCallTreeOpensAlongTheHeaviestPathAndStaysOpen() {
        user_->press(Qt::Key_4);
        QCOMPARE(user_->rowsShown("callTree", {"name", "total"}),
                 "main 12.0 ms, draw 8.00 ms, lib_blur 8.00 ms, load 4.00 ms");
        user_->press(Qt::Key_Down);
        user_->press(Qt::Key_End);
        user_->press(Qt::Key_Right);
        user_->drag(8500us, 11500us);
        QCOMPARE(user_->rowsShown("callTree", {"name", "total"}),
                 "main 3.00 ms, load 3.00 ms, load 3.00 ms");
        user_->press(Qt::Key_Slash);
        QTest::keyClicks(QApplication::focusWidget(), "kern");
        user_->settle();
        QCOMPARE(user_->rowsShown("callTree", {"name"}), "main, load, load, sys_read, kern_read");
    }

    void theCallTreeCanBeInverted() {
        user_->chooseFromMenu("Invert the Call Tree");
        QCOMPARE(user_->rowsShown("callTree", {"name"}), "lib_blur, draw, main, kern_read, draw");
    }

    void topFunctionsSortCopyAndTransform() {
        user_->press(Qt::Key_5);
        QCOMPARE(user_->rowsShown("topFunctions", {"name", "share_E"}),
                 "lib_blur 50 %, kern_read 0 %, draw 56 %, main 42 %, load 25 %, sys_read 0 %");
        auto* view = user_->find<QTreeView>("topFunctions");
        QHeaderView* header = view->header();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(3) + 20, 5});
        user_->settle();
        QVERIFY(user_->rowsShown("topFunctions", {"name"}).startsWith("main, draw, lib_blur"));

        user_->openMenuAt(view->viewport(), centreOfRow(*view, 2));
        user_->pickItem("Merge");
        QVERIFY(user_->rowsShown("topFunctions", {"name", "self"})
                    .startsWith("main 0, draw 9.00 ms, load"));
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, centreOfRow(*view, 1));
        user_->press(Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "Module\ndraw\t9.00 ms\t75.0 %");
    }

    void callersAndCalleesLeadFromOneFunctionToTheNext() {
        user_->press(Qt::Key_5);
        doubleClickRow("topFunctions", 2);
        QCOMPARE(user_->textOf("callersHeading"), "draw");
        QCOMPARE(user_->rowsShown("callers", {"name", "total"}), "main 8.00 ms, load 1.00 ms");
        QCOMPARE(user_->rowsShown("callees", {"name", "total"}), "lib_blur 8.00 ms");
        doubleClickRow("callers", 1);
        QCOMPARE(user_->rowsShown("callees", {"name"}), "load, sys_read, draw");
    }

    void theSourceIsShownWhenItIsAtHand() {
        const auto file = user_->files.write("src/app.c", "int f() {\n\treturn <b>g</b>();\n}\n");
        user_->openStacks({{{"main;f:2", 3}, {"main;f:3", 1}}, file.string()});
        user_->press(Qt::Key_7);
        QCOMPARE(user_->rowsShown("sourceLines", {"total_share", "line", "code"}),
                 "1 int f() {, 75.0 % 2 return <b>g</b>();, 25.0 % 3 }");
        QCOMPARE(user_->find<QTreeView>("sourceLines")->currentIndex().row(), 1);

        user_->files.write("src/app.c", "one line\n");
        user_->press(Qt::Key_End);
        VERIFY_CONTAINS(user_->find<ui::FigureView>("sourceLines")->whyEmpty(), "give no lines");
        user_->press(Qt::Key_Home);
        VERIFY_CONTAINS(user_->textOf("sourceCaption"), "too short to be the file that was built");
    }

    void aMissingSourceIsSaidToBeAndCanBeFound() {
        user_->openStacks({{{"main;f:2", 3}}, "/made/up/src/app.c"});
        user_->press(Qt::Key_7);
        VERIFY_CONTAINS(user_->textOf("sourceCaption"), "app.c is not on this computer");
        QCOMPARE(user_->rowsShown("sourceLines", {"total", "line", "code"}), "3.00 ms 2");

        user_->files.write("tree/app.c", "wrong\nwrong\n");
        user_->files.write("tree/src/app.c", "first\nsecond\n");
        QTest::mouseClick(user_->find<QPushButton>("sourceFolder"), Qt::LeftButton);
        auto* name = user_->find<QLineEdit>("fileNameEdit");
        if (name == nullptr) {
            QSKIP("This system uses its own dialog for folders.");
        }
        name->setText(qt((user_->files.path() / "tree").string()));
        QTest::keyClick(name, Qt::Key_Return);
        user_->settle();
        QCOMPARE(user_->rowsShown("sourceLines", {"code"}), "first, second");
    }

    void onlyTextIsShownAsSource() {
        const auto file = user_->files.write("app.c", std::string("binary\0data", 11));
        user_->openStacks({{{"f:1"}}, file.string()});
        user_->press(Qt::Key_7);
        VERIFY_CONTAINS(user_->textOf("sourceCaption"), "holds no text");
    }

    void namesAreNeverMarkup() {
        user_->openStacks({{{"<i>a&b</i>"}}});
        QWidget* viewport = user_->flame().viewport();
        const QPoint point = user_->centreOfFrame("<i>a&b</i>");
        QHelpEvent hover(QEvent::ToolTip, point, viewport->mapToGlobal(point));
        QApplication::sendEvent(viewport, &hover);
        QVERIFY(QToolTip::text().contains("&lt;i&gt;") && !QToolTip::text().contains("<i>"));
        user_->openMenuAt(viewport, point);
        QCOMPARE(user_->find<QMenu>("functionMenu")->actions().front()->text(), "<i>a&&b</i>");
        user_->pickItem("Focus on");
        VERIFY_CONTAINS(user_->stepChips().front()->text(), "a&&b");
        QVERIFY(!user_->stepChips().front()->toolTip().contains("<i>"));
    }

    void everyViewSaysWhyItIsEmpty() {
        QTest::keyClick(user_->find<QComboBox>("sampleSet"), Qt::Key_Down);
        user_->press(Qt::Key_1);
        VERIFY_CONTAINS(qt(user_->flame().flameData()->whyEmpty), "No waiting threads");
        for (const Qt::Key key : {Qt::Key_4, Qt::Key_5, Qt::Key_6, Qt::Key_7}) {
            user_->press(key);
            const auto* view = qobject_cast<ui::FigureView*>(QApplication::focusWidget());
            VERIFY_CONTAINS(view->whyEmpty(), "No waiting threads");
        }
    }

    void aTraceCanGoWhileAnyViewIsAtWork() {
        for (int key = Qt::Key_1; key <= Qt::Key_7; ++key) {
            const std::weak_ptr<const Trace> trace = user_->state().document()->trace;
            user_->press(static_cast<Qt::Key>(key));
            user_->state().selectRange({1ms, 9ms});
            user_->state().close();
            user_->openStacks(usualStacks());
            QTRY_VERIFY_WITH_TIMEOUT(trace.expired(), kTimeoutMs);
            QCOMPARE(user_->stacks().profile()->tree.totalOf(CallTree::kRoot).count, 12U);
        }
    }
};

CORELANE_TEST(StacksWindowTest);
#include "stacks_window_test.moc"
