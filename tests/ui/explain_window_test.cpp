
#include "core/analysis/timeline/table_lanes.h"
#include "core/demo/demo.h"
#include "tests/ui/window_driver.h"
#include "ui/flame/flame_panel.h"
#include "ui/tables/report_panel.h"

#include <QLineEdit>
#include <QTableView>

using namespace corelane;
using namespace corelane::test;

namespace {

/// Ten signposts of 10 ms, but for one of 50 ms that also reads a file.
std::vector<std::filesystem::path> writeLoads(const Folder& folder) {
    std::vector<std::pair<std::string, TimeRange>> intervals;
    std::vector<SampleRow> samples;
    for (int i = 0; i < 10; ++i) {
        const TimeRange range{i * 100ms, i * 100ms + (i == 6 ? 50ms : 10ms)};
        intervals.emplace_back("Load", range);
        for (Nanos time = range.start; time < range.start + 80ms; time += 1ms) {
            const char* const work = time < range.start + 10ms ? "decode" : "readFile";
            samples.push_back({time, stack({range.contains(time) ? work : "idle", "main"})});
        }
    }
    return {folder.write("signposts.xml", exportOf(signpostIntervalTable(intervals))),
            folder.write("samples.xml", exportOf(timeProfile(samples)))};
}

} // namespace

class ExplainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHangIsExplainedAsAListALaneAndAFlameGraph() {
        const Folder folder;
        WindowDriver user;
        user.drop(demo::writeDemo(folder.path(), demo::appNapScenario()));
        const Finding hang = user.state().diagnosis().findings.back();
        QCOMPARE(hang.kind, FindingKind::Hang);
        user.state().selectThread(hang.thread);
        user.state().selectRange(hang.range);
        user.activate();
        user.press(Qt::Key_X);
        user.settle();

        auto* list = user.find<ui::ReportPanel>("Explain");
        QVERIFY(list->isVisible());
        QCOMPARE(list->allRows().row(0).place.thread,
                 user.state().explained().path->handOvers.at(0).from);
        const RowMoment piece{user.state().explained().lanes->table, 0, hang.range.start};
        QVERIFY(!user.lanes().rectOfRow(piece).isEmpty());

        QTest::mouseClick(user.find<QPushButton>("pathFlameGraph"), Qt::LeftButton);
        user.state().setSearch("Scene::rebuild");
        user.settle();
        QVERIFY(user.window.findChild<ui::FlamePanel*>()->stackState().profile()->found.share >
                0.95);

        user.state().clearSelection();
        QVERIFY(user.lanes().rectOfRow(piece).isEmpty());
    }

    void aStatementOfTheOverviewLeadsToItsPlace() {
        const Folder folder;
        WindowDriver user;
        user.drop(writeLoads(folder));
        VERIFY_CONTAINS(user.textOf("overview"), "Signposts: Load took 140 ms over 10 intervals");
        Q_EMIT user.find<QLabel>("overview")->linkActivated("0");
        QCOMPARE(user.find<QLineEdit>("search")->text(), "idle");
        Q_EMIT user.find<QLabel>("overview")
            ->linkActivated(QString::number(user.textOf("overview").count("Show") - 1));
        QCOMPARE(user.state().selection().range, (TimeRange{600ms, 650ms}));
        QVERIFY(user.find<ui::ReportPanel>("Intervals")->isVisible());
    }

    void oneClickComparesTheSlowIntervalsWithTheUsual() {
        const Folder folder;
        WindowDriver user;
        user.drop(writeLoads(folder));
        user.window.workspace().showTab(*user.find<ui::ReportPanel>("Intervals"));
        user.settle();
        QTest::mouseClick(user.find<QPushButton>("showSlowest"), Qt::LeftButton);
        QCOMPARE(timeOf(user.state().moment().value()), 600ms);

        QTest::mouseClick(user.find<QPushButton>("compareSlow"), Qt::LeftButton);
        user.state().setSearch("readFile");
        user.settle();
        QCOMPARE(user.textOf("flameCaption"),
                 "50.0 ms to 50.0 ms · 0 % matched before, 80 % after");
    }
};

CORELANE_TEST(ExplainWindowTest);
#include "explain_window_test.moc"
