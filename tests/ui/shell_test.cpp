#include "core/demo/demo.h"
#include "tests/ui/window_driver.h"
#include "ui/menus/shortcut_sheet.h"
#include "ui/shell/saved_layout.h"
#include "ui/shell/settings.h"
#include "ui/theme/theme.h"

#include <QProxyStyle>
#include <QTabWidget>
#include <QTextBrowser>
#include <QTreeWidget>
#include <QXmlStreamReader>

using namespace corelane;
using namespace corelane::test;

namespace {

/// Stands in for a desktop whose colours are dark.
class DarkDesktop : public QProxyStyle {
public:
    DarkDesktop() : QProxyStyle("Fusion") {}

    using QProxyStyle::polish;
    void polish(QPalette& palette) override { palette = QPalette(Qt::black); }
};

} // namespace

class ShellTest : public QObject {
    Q_OBJECT

    Folder demo_;
    Folder output_;
    std::unique_ptr<WindowDriver> user_;

    void openWindow() {
        user_.reset();
        user_ = std::make_unique<WindowDriver>();
        ui::keepLayoutInSettings(user_->window);
        user_->drop({demo_.path()});
    }

    ui::Workspace& workspace() const { return user_->window.workspace(); }
    QString tab() const { return workspace().tabs().tabText(workspace().tabs().currentIndex()); }

    void typeCommand(const QString& text) const {
        user_->press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
    }

private Q_SLOTS:
    void initTestCase() { demo::writeDemo(demo_.path()); }
    void init() { openWindow(); }

    void cleanup() {
        user_.reset();
        ui::settings::setDivision({});
        ui::settings::setWindowGeometry({});
        ui::applyTheme(ui::ThemeChoice::Light);
    }

    void thePaletteRunsMenuItems() {
        const TimeRange all = user_->state().visible();
        typeCommand("zoom in");
        QCOMPARE(user_->state().visible(), all);
        QCOMPARE(user_->find<QTreeWidget>("paletteList")->currentItem()->text(2), "W");
        user_->press(Qt::Key_Return);
        QVERIFY(user_->state().visible().length() < all.length());
        QVERIFY(user_->lanes().hasFocus());

        typeCommand("window wakeups");
        user_->press(Qt::Key_Return);
        QCOMPARE(tab(), "Wakeups");
        QVERIFY(QApplication::focusWidget()->inherits("QTableView"));
    }

    void thePaletteSelectsThreadsByArrowsAndClicks() {
        const auto selected = [this] {
            return qt(
                user_->state().trace().catalog.nameOf(user_->state().selection().onlyThread()));
        };
        typeCommand("render-1");
        user_->press(Qt::Key_Down);
        user_->press(Qt::Key_Return);
        QCOMPARE(selected(), "render-10");

        user_->chooseFromMenu("Thread…");
        const auto* list = user_->find<QTreeWidget>("paletteList");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->topLevelItem(0)).center());
        QCOMPARE(selected(), "Main Thread");
        QVERIFY(!list->isVisible());
    }

    void escapeClosesOnlyThePalette() {
        user_->drag(1s, 2s);
        typeCommand("forward to nowhere");
        QCOMPARE(user_->textOf("paletteRemark"), "Nothing matches.");
        user_->press(Qt::Key_Return);
        user_->press(Qt::Key_Escape);
        QVERIFY(!user_->find<QLineEdit>("paletteQuery")->isVisible());
        QVERIFY(user_->state().selection().hasRange());
    }

    void theSheetListsEveryShortcutOfTheMenus() {
        user_->press(Qt::Key_Question);
        const QString sheet = user_->window.findChild<ui::ShortcutSheet*>()
                                  ->findChild<QTextBrowser*>()
                                  ->toPlainText()
                                  .simplified();
        int listed = 0;
        for (ui::MenuItem item : ui::menuItemsOf(*user_->window.menuBar())) {
            if (const QStringList keys = ui::keysOf(*item.action); !keys.isEmpty()) {
                VERIFY_CONTAINS(sheet, item.text.remove("…") + " " + keys.join(' '));
                ++listed;
            }
        }
        QVERIFY(listed > 20);
    }

    void keysReachEveryPanelAndTab() {
        QSet<QWidget*> reached;
        for (int i = 0; i < 4; ++i) {
            user_->press(Qt::Key_F6);
            reached << QApplication::focusWidget();
        }
        QCOMPARE(reached.size(), 4);
        QVERIFY(user_->lanes().hasFocus());
        user_->press(Qt::Key_PageUp, Qt::ControlModifier);
        QCOMPARE(tab(), "Import");
        // The tabs with nothing in them are not in view.
        for (const char* before : {"SQL", "Tables", "Images"}) {
            user_->press(Qt::Key_PageUp, Qt::ControlModifier);
            QCOMPARE(tab(), before);
        }
    }

    void theTabsFitASmallScreen() {
        user_->window.resize(1280, 720);
        user_->settle();
        QCOMPARE(user_->window.size(), QSize(1280, 720));
        const QTabBar* bar = workspace().tabs().tabBar();
        QVERIFY(bar->rect().contains(bar->tabRect(bar->count() - 1)));
    }

    void theLayoutAndTheSizePersistUntilReset() {
        const int usual = workspace().sizes().front();
        QSplitterHandle* handle = workspace().handle(1);
        const QPoint grip = handle->rect().center();
        QTest::mousePress(handle, Qt::LeftButton, {}, grip);
        QTest::mouseMove(handle, grip - QPoint(200, 0));
        QTest::mouseRelease(handle, Qt::LeftButton, {}, grip);
        const int dragged = workspace().sizes().front();
        QVERIFY(dragged < usual - 190);
        openWindow();
        QVERIFY(std::abs(workspace().sizes().front() - dragged) <= 1);
        user_->chooseFromMenu("Reset the Layout");
        openWindow();
        QCOMPARE(workspace().sizes().front(), usual);

        user_->window.resize(780, 640);
        user_->window.close();
        openWindow();
        QCOMPARE(user_->window.size(), QSize(780, 640));
    }

    void theThemeFollowsTheSystemUnlessChosen() {
        const auto changeDesktop = [this](QStyle* style) {
            QApplication::setStyle(style);
            QEvent change(QEvent::ThemeChange);
            QApplication::sendEvent(&user_->window, &change);
            user_->settle();
        };
        const auto isDark = [] {
            return ui::theme().canvas.lightness() < 128;
        };
        changeDesktop(new DarkDesktop);
        QVERIFY(!isDark());
        user_->chooseFromMenu("As the System");
        QVERIFY(isDark());
        changeDesktop(new QProxyStyle("Fusion"));
        QVERIFY(!isDark());
    }

    void aPictureIsSavedAsPng() {
        user_->chooseFromMenu("Timeline as PNG…");
        const QImage saved = QImage::fromData(user_->saveAs(output_.path() / "lanes.png"));
        const QImage shown = workspace().timeline().grab().toImage();
        QCOMPARE(saved.convertToFormat(shown.format()), shown);
    }

    void aPictureIsSavedAsSvgWithItsText() {
        user_->chooseFromMenu("All Panels as SVG…");
        QXmlStreamReader svg(user_->saveAs(output_.path() / "all.svg"));
        QString text;
        while (!svg.atEnd()) {
            text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : "";
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        VERIFY_CONTAINS(text, "App Nap");
        VERIFY_CONTAINS(text, "Preemptions");
    }

    void aFileThatCannotBeWrittenIsReported() {
        std::filesystem::create_symlink(output_.path() / "missing/x.png",
                                        output_.path() / "link.png");
        user_->chooseFromMenu("This Tab as PNG…");
        user_->window.findChild<QFileDialog*>()->setOption(QFileDialog::DontConfirmOverwrite);
        user_->saveAs(output_.path() / "link.png");
        VERIFY_CONTAINS(user_->textOf("bannerMessage"), "link.png: cannot be written");
    }
};

CORELANE_TEST(ShellTest);
#include "shell_test.moc"
