#include "core/base/text.h"
#include "tests/support/address_export.h"
#include "tests/ui/window_driver.h"
#include "ui/dialogs/symbol_dialogs.h"
#include "ui/shell/settings.h"

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QToolTip>

using namespace corelane;
using namespace corelane::test;

class SymbolsWindowTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::optional<TileRun> run_;

private Q_SLOTS:
    void initTestCase() { run_.emplace(folder_.path()); }

    void cleanup() {
        ui::settings::setSymbolFolders({});
        ui::settings::setShortNames(false);
    }

    void aDroppedDsymRenamesFramesAndKeepsTheSelection() {
        WindowDriver driver;
        driver.drop({run_->samples, run_->events});
        QVERIFY(!driver.frameNamed("main"));
        ui::ViewState& state = driver.state();
        const ThreadId thread = findThread(state.trace(), static_cast<Tid>(1), {});
        const TimeRange range{11500us, 12500us};
        const TimeRange visible{9ms, 13ms};
        state.selectThread(thread);
        state.selectRange(range);
        state.inspectMoment(ThreadMoment{thread, 12ms});
        state.show(visible);
        const QString title = driver.window.windowTitle();

        driver.drop({run_->app.dsym});
        QVERIFY(driver.frameNamed("main") && driver.frameNamed("blend(int)"));
        QCOMPARE(driver.flameTotal().count, 1U);
        QCOMPARE(state.selection().range, range);
        QCOMPARE(numberOf(state.trace().catalog[state.selection().onlyThread()].tid), 1U);
        QCOMPARE(timeOf(state.moment().value()), Nanos(12ms));
        QCOMPARE(state.visible(), visible);
        QCOMPARE(driver.window.windowTitle(), title);
        QCOMPARE(driver.textOf("bannerMessage"), "");
    }

    void aDsymAloneAsksForARecording() {
        WindowDriver driver;
        driver.drop({run_->app.dsym});
        VERIFY_CONTAINS(driver.textOf("bannerMessage"), "holds symbols");
    }

    void asksForALoadAddressWhenTheRecordingHasNone() {
        WindowDriver driver;
        driver.drop({run_->samples});
        driver.drop({run_->app.dsym});
        auto* dialog = driver.window.findChild<ui::LoadAddressDialog*>();
        QVERIFY(dialog != nullptr);
        auto* address = dialog->findChild<QLineEdit*>("loadAddress");
        QTest::keyClicks(address, "0x");
        QTest::keyClick(address, Qt::Key_Return);
        QVERIFY(dialog->isVisible());
        QTest::keyClicks(address, qt(formatHex(run_->loadAddress()).substr(2)));
        QTest::keyClick(address, Qt::Key_Return);
        driver.settle();
        QCOMPARE(folded(driver.state().trace()), TileRun::expectedStacks());
        QCOMPARE(driver.textOf("bannerMessage"), "");
    }

    void remembersSymbolFolders() {
        {
            WindowDriver driver;
            driver.drop({run_->samples, run_->events});
            driver.chooseFromMenu("Symbol Folders…");
            auto* dialog = driver.window.findChild<ui::SymbolFoldersDialog*>();
            dialog->findChild<QListWidget*>()->addItem(qt(run_->app.path.parent_path().string()));
            dialog->accept();
            driver.settle();
            QVERIFY(driver.frameNamed("main"));
        }
        WindowDriver later;
        later.drop({run_->samples, run_->events});
        QCOMPARE(folded(later.state().trace()), TileRun::expectedStacks());
    }

    void shortNamesKeepTheFullNameOnHover() {
        WindowDriver driver;
        driver.drop({run_->samples, run_->events, run_->app.dsym});
        const NodeId node = driver.frameNamed("void fill<int>(int)");
        QCOMPARE(driver.flame().labelOf(node), "void fill<int>(int)");
        driver.chooseFromMenu("Short Names");
        QCOMPARE(driver.flame().labelOf(node), "fill");
        QVERIFY(ui::settings::shortNames());

        QWidget* viewport = driver.flame().viewport();
        const QPoint point = driver.flame().rectOf(node).center().toPoint();
        QHelpEvent hover(QEvent::ToolTip, point, viewport->mapToGlobal(point));
        QApplication::sendEvent(viewport, &hover);
        QTextDocument tip;
        tip.setHtml(QToolTip::text());
        VERIFY_CONTAINS(tip.toPlainText().remove(QChar(0x200B)), "void fill<int>(int)");
    }
};

CORELANE_TEST(SymbolsWindowTest);
#include "symbols_window_test.moc"
