#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"
#include "tests/ui/window_driver.h"
#include "ui/tables/table_panel.h"

#include <QAction>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>

using namespace corelane;
using namespace corelane::test;

namespace {

std::filesystem::path writeMadeUp(const Folder& folder, const std::string& format) {
    return folder.write(format + ".txt", madeUpToolTexts().at(format));
}

QString currentTab(WindowDriver& user) {
    const auto* tabs = user.find<QTabWidget>("details");
    return tabs->tabText(tabs->currentIndex());
}

} // namespace

class ToolsWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFileOpensOnWhatItHas() {
        const Folder folder;
        WindowDriver user;
        for (const auto& [format, tab] :
             {std::pair("syscount", "Call counts"), std::pair("dtrace", "Stacks"),
              std::pair("powermetrics", "Power"), std::pair("execsnoop", "Programs run"),
              std::pair("bcc", "Stacks")}) {
            user.drop({writeMadeUp(folder, format)});
            QCOMPARE(currentTab(user), tab);
        }
        QVERIFY(user.frameNamed("schedule"));
    }

    void clickingASpanSelectsItsTime() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeMadeUp(folder, "strace"), writeMadeUp(folder, "otlp")});
        const auto& tracks = user.state().trace().tracks;
        const auto requests = std::ranges::find(
            tracks, SpanKind::Request, [](const SpanTrack& track) { return track.key.kind; });
        const TrackId track(static_cast<std::size_t>(requests - tracks.begin()));
        user.click(user.pointOf(SpanMoment{track, 0, 0, 150ms}));
        QCOMPARE(user.state().selection().range, (TimeRange{100ms, 400ms}));
        QVERIFY(user.state().moment());
    }

    void aRowOfSpansLeadsToItsTime() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeMadeUp(folder, "strace"), writeMadeUp(folder, "otlp")});
        user.chooseFromMenu("Spans");
        QTableView& view = user.find<ui::TablePanel>("Spans")->view();
        view.setCurrentIndex(view.model()->index(0, 0));
        QTest::keyClick(&view, Qt::Key_Return);
        QCOMPARE(user.state().selection().range, (TimeRange{100ms, 400ms}));
    }

    void theOffsetDialogMovesTheSecondFile() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeMadeUp(folder, "strace")});
        QVERIFY(!user.find<QAction>("timeOffset")->isEnabled());
        user.drop({writeMadeUp(folder, "strace"), writeMadeUp(folder, "otlp")});
        user.find<QAction>("timeOffset")->trigger();
        auto* dialog = user.window.findChild<QDialog*>();
        dialog->findChild<QDoubleSpinBox*>()->setValue(0.25);
        dialog->accept();
        user.settle();
        QCOMPARE(spansOf(user.state().trace(), SpanKind::Request).at(0).start, 350ms);
    }

    void exportWritesTheSelectionAsTheFlameGraphShowsIt() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeMadeUp(folder, "bcc")});
        user.state().selectProcess(findProcess(user.state().trace(), Pid{500}));
        user.find<QAction>("export folded")->trigger();
        auto* name = user.window.findChild<QFileDialog*>()->findChild<QLineEdit*>("fileNameEdit");
        if (name == nullptr) {
            QSKIP("This system uses its own Save dialog.");
        }
        name->setText(qt((folder.path() / "out").string()));
        QTest::keyClick(name, Qt::Key_Return);
        user.settle();
        QFile file(folder.path() / "out.folded");
        QVERIFY(file.open(QFile::ReadOnly));
        QCOMPARE(file.readAll(), "read;schedule 2000000000000\n");
    }
};

CORELANE_TEST(ToolsWindowTest);
#include "tools_window_test.moc"
