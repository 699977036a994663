#include "core/demo/demo.h"
#include "tests/ui/timeline_driver.h"
#include "ui/dialogs/core_kinds_dialog.h"
#include "ui/menus/command_palette.h"
#include "ui/shell/saved_layout.h"
#include "ui/stacks/figure_view.h"
#include "ui/theme/theme.h"
#include "ui/timeline/overview_strip.h"
#include "ui/timeline/short_forms.h"

#include <QComboBox>
#include <QTreeWidget>

using namespace corelane;
using namespace corelane::test;

class LayoutTest : public QObject {
    Q_OBJECT

    Folder folder_;

    static QStringList tabsIn(WindowDriver& user) {
        QStringList titles;
        const QTabWidget& tabs = user.window.workspace().tabs();
        for (int tab = 0; tab < tabs.count(); ++tab) {
            titles << (tabs.isTabVisible(tab) ? tabs.tabText(tab) : QString());
        }
        titles.removeAll(QString());
        return titles;
    }

    static QString currentTab(WindowDriver& user) {
        const QTabWidget& tabs = user.window.workspace().tabs();
        return tabs.tabText(tabs.currentIndex());
    }

    /// One thread that moves over eight cores, under a trunk of 30 calls.
    std::filesystem::path writeProfile() const {
        std::vector<SampleRow> samples;
        for (int i = 0; i < 200; ++i) {
            std::vector<std::string> frames{i % 2 == 0 ? "left<int>(int)" : "right"};
            for (int depth = 0; depth < 30; ++depth) {
                frames.push_back("trunk" + std::to_string(depth));
            }
            samples.push_back(
                {(i + 1) * 1ms, stack(frames), appThread(1, "Main Thread"), core(i % 8)});
        }
        return folder_.write("profile.xml", exportOf(timeProfile(samples)));
    }

private Q_SLOTS:
    void cleanup() { ui::applyTheme(ui::ThemeChoice::Light); }

    void samplesOpenOnALargeFlameGraphPastTheTrunk() {
        TimelineDriver user;
        user.window.resize(1280, 720);
        user.drop({writeProfile(),
                   folder_.write("heat.xml", exportOf(thermalState({0ms, 200ms}, "Nominal")))});
        QVERIFY(user.flame().isVisible() &&
                user.flame().height() > user.window.workspace().timeline().height());
        QVERIFY(user.flame().viewport()->rect().contains(
            user.flame().rectOf(user.frameNamed("right")).center().toPoint()));
        QCOMPARE(user.names().join(", "),
                 "Performance cores, Efficiency cores, App (500), Main Thread");
        QCOMPARE(user.lanes().rows().fixedRows().size(), 1);
        QVERIFY(user.colorOn("Performance cores", 101500us) != ui::theme().canvas);
        QCOMPARE(tabsIn(user),
                 QStringList({"Stacks", "Top", "Residency", "Tables", "SQL", "Import"}));

        user.clickLabel("Efficiency cores");
        QVERIFY(user.names().contains("CPU 0") && !user.names().contains("CPU 4"));
    }

    void aSchedulerTraceShowsThreadsInASmallWindow() {
        TimelineDriver user;
        user.window.resize(1280, 720);
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        QVERIFY(user.window.workspace().timeline().height() >
                user.window.workspace().tabs().height());
        QVERIFY(user.lanes().viewport()->rect().contains(user.rectOf("render-0")));
    }

    void eachKindOfRecordingOpensOnItsOwnTab() {
        WindowDriver user;
        const MadeUpTable log{
            "os-log",
            "time:event-time message:string",
            {{demo::timeCell("event-time", 1ms), demo::textCell("string", "hello")}}};
        const MadeUpTable signposts = signpostIntervalTable({{"Load", {0ms, 5ms}}});
        user.drop({folder_.write("signposts.xml", exportOf(signposts))});
        QCOMPARE(currentTab(user), "Intervals");
        user.drop({folder_.write("log.xml", exportOf({log, signposts}))});
        QCOMPARE(currentTab(user), "Tables");
        VERIFY_CONTAINS(user.find<QComboBox>("tablePicker")->currentText(), "os-log");
        user.drop({folder_.write("hitches.xml",
                                 exportOf(MadeUpTable{"hitches",
                                                      "start:start-time duration",
                                                      {{demo::timeCell("start-time", 1ms),
                                                        demo::durationCell("duration", 40ms)}}}))});
        QCOMPARE(currentTab(user), "Frames");
    }

    void anyPanelFillsTheWindowOrHides() {
        TimelineDriver user;
        ui::Workspace& workspace = user.window.workspace();
        const QSize usual = user.lanes().size();
        for (int pane = 0; pane < 4; ++pane) {
            QWidget* focused = QApplication::focusWidget();
            user.press(Qt::Key_Z);
            QVERIFY(focused->isVisible() && focused->width() > workspace.width() * 9 / 10 &&
                    focused->height() > workspace.height() * 3 / 4);
            user.press(Qt::Key_Z);
            user.press(Qt::Key_F6);
        }
        QCOMPARE(user.lanes().size(), usual);

        user.press(Qt::Key_3, Qt::ControlModifier);
        user.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(user.lanes().width(), workspace.width());
        user.press(Qt::Key_1, Qt::ControlModifier);
        user.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!user.lanes().isVisible() && workspace.tabs().isVisible());
        user.chooseFromMenu("Reset the Layout");
        QCOMPARE(user.lanes().width(), usual.width());
    }

    void theNamesWidenAndEveryAxisFollows() {
        TimelineDriver user;
        const int left = user.lanes().axis().left;
        user.dragBetween(user.lanes().viewport(), {left - 4, 60}, {left + 96, 60});
        QCOMPARE(user.lanes().axis().left, left + 100);
        QVERIFY(!user.state().selection().hasRange());
        auto* overview = user.window.findChild<ui::OverviewStrip*>();
        user.dragBetween(overview, {left + 100, 20}, {left + 300, 20});
        QCOMPARE(user.state().selection().range.start, 0ns);
        user.press(Qt::Key_BracketLeft);
        QVERIFY(user.lanes().axis().left < left + 100);
    }

    void shortenedNamesStillDiffer() {
        const QStringList names{"com.apple.network.connection.queue.55",
                                "com.apple.root.default-qos.queue.55",
                                "com.apple.UIKit.eventfetch.queue.55"};
        QCOMPARE(ui::shortFormsOf(names[0], names).back(), "…network.connection.…");

        const std::string stem(40, 'x');
        TimelineDriver user({{appThread(1, stem + "A" + stem), {0ms, 9ms}, "Running", core(0)},
                             {appThread(2, stem + "B" + stem), {0ms, 9ms}, "Running", core(1)}});
        const auto labelOf = [&](const char* letter) {
            const QRect row = user.rectOf(qt(stem + letter + stem));
            return user.picture().copy(row.left(), row.top(), user.lanes().axis().left,
                                       row.height());
        };
        QVERIFY(labelOf("A") != labelOf("B"));
    }

    void theFirstWindowFitsASmallScreen() {
        const QSize screen(1024, 700);
        WindowDriver user;
        user.drop(demo::writeDemo(folder_.path() / "demo"));
        user.window.resize(ui::firstWindowSize(screen));
        user.settle();
        QVERIFY(user.window.width() < screen.width() &&
                user.window.height() <= screen.height() - 40);
    }

    void theOverviewFollowsTheTheme() {
        TimelineDriver user;
        auto* overview = user.window.findChild<ui::OverviewStrip*>();
        QCOMPARE(overview->grab().toImage().pixelColor(2, 2), ui::theme().canvas);
        ui::applyTheme(ui::ThemeChoice::Dark);
        QCOMPARE(overview->grab().toImage().pixelColor(2, 2), ui::theme().canvas);
    }

    void selectedDescribesAClickedFrame() {
        WindowDriver user;
        user.drop({writeProfile()});
        QTest::mouseClick(user.flame().viewport(), Qt::LeftButton, {},
                          user.flame().rectOf(user.frameNamed("right")).center().toPoint());
        user.settle();
        VERIFY_CONTAINS(user.textOf("inspection").simplified(),
                        "Function right Total 50 % · 100 samples");
        user.press(Qt::Key_Escape);
        VERIFY_CONTAINS(user.textOf("inspection").simplified(), "Samples 200");
    }

    void selectedCountsSamplesAsTheFlameGraphDoes() {
        WindowDriver user;
        user.drop({folder_.write(
            "waits.xml",
            exportOf(timeProfile(
                {{1ms, stack({"a"})}, {2ms, stack({"b"}), workerThread(), {}, "Blocked"}})))});
        VERIFY_CONTAINS(user.textOf("flameCaption"), "1 sample");
        VERIFY_CONTAINS(user.textOf("inspection").simplified(), "1 on CPU, 1 off CPU");
    }

    void listsOfFunctionsFollowShortNames() {
        WindowDriver user;
        user.drop({writeProfile()});
        user.chooseFromMenu("Source");
        const QList<ui::FigureView*> lists = user.window.findChildren<ui::FigureView*>();
        ui::FigureView* list = *std::ranges::find_if(lists, [](const ui::FigureView* view) {
            return view->isVisible() && view->accessibleName() == "Function";
        });
        const QImage whole = list->viewport()->grab().toImage();
        user.chooseFromMenu("Short Names");
        QVERIFY(list->viewport()->grab().toImage() != whole);
        user.chooseFromMenu("Short Names");
        QCOMPARE(list->viewport()->grab().toImage(), whole);
    }

    void interruptsHaveTheirOwnColourAndSlicesHaveEdges() {
        const ExportCell main = appThread(1, "Main Thread");
        TimelineDriver user({{main, {0ms, 30ms}, "Running", core(4)},
                             {main, {30ms, 40ms}, "Interrupted", core(4)},
                             {main, {40ms, 70ms}, "Running", core(4)},
                             {main, {70ms, 100ms}, "Running", core(5)}});
        QCOMPARE(user.colorOn("CPU 4", 39ms), ui::theme().muted);
        const QPoint edge = user.pointOn("Main Thread", 70ms);
        QSet<QRgb> colors;
        for (int x = -2; x <= 2; ++x) {
            colors << user.picture().pixel(edge + QPoint(x, 0));
        }
        QCOMPARE(colors.size(), 2);
    }

    void thePaletteShowsAllItsMatches() {
        TimelineDriver user;
        user.press(Qt::Key_K, Qt::ControlModifier);
        const auto* list = user.find<QTreeWidget>("paletteList");
        for (const char* typed : {"zoom in", "", "zzzz", "", "lane"}) {
            QApplication::focusWidget()->setProperty("text", "");
            QTest::keyClicks(QApplication::focusWidget(), QString(typed) + " ");
            user.settle();
            const int rows = std::min(list->topLevelItemCount(), 10);
            QVERIFY2(rows == 0 || list->viewport()->rect().bottom() >=
                                      list->visualItemRect(list->topLevelItem(rows - 1)).bottom(),
                     typed);
        }
    }

    void aDismissedWarningStaysAwayAfterCoreKindsAreSet() {
        const std::string whole =
            exportOf(threadStates({{workerThread(), {0ms, 9ms}, "Running", demo::coreCell(1, "")},
                                   {workerThread(), {9ms, 19ms}, "Blocked"}}));
        WindowDriver user;
        user.drop({folder_.write("cut.xml", whole.substr(0, whole.rfind("</row>")))});
        QVERIFY(user.offered("Details") != nullptr);
        user.take("Dismiss");
        user.chooseFromMenu("Set Core Kinds…");
        auto* kinds = user.window.findChild<ui::CoreKindsDialog*>()->findChild<QLineEdit*>();
        kinds->setText("EP");
        QTest::keyClick(kinds, Qt::Key_Return);
        user.settle();
        QCOMPARE(qt(user.state().trace().catalog[CoreId(1)].kind.label()), "P");
        QVERIFY(!user.window.banner().isVisible());
    }
};

CORELANE_TEST(LayoutTest);
#include "layout_test.moc"
