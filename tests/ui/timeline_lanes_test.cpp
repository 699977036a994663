#include "core/merge/trace_builder.h"
#include "tests/ui/timeline_driver.h"
#include "ui/theme/theme.h"

#include <QLineEdit>

using namespace corelane;
using namespace corelane::test;

namespace {

const QString kSleeperName = "<b>sleeper</b>";

/// Made up: one span of each kind from 20 to 60 ms, and a counter.
std::shared_ptr<const Trace> traceOfSpans() {
    TraceBuilder builder;
    Catalog& catalog = builder.catalog;
    const ProcessId process = catalog.internProcess(Pid{kAppPid});
    const ThreadId thread = catalog.internThread(Tid{kMain}, process);
    catalog.nameThread(thread, "Main Thread", NameSource::Declared);
    Facts& facts = builder.tables.emplace_back();
    facts.used = true;
    facts.threadsNamed = {thread};
    facts.laneSource = LaneSource::ThreadState;
    facts.threadIntervals.ensure(thread).append(
        ThreadInterval{.start = 0ms, .end = 100ms, .state = ThreadState::Running});
    facts.cover({0ms, 100ms});
    for (const SpanKind kind : {SpanKind::LifeCycle, SpanKind::Hang, SpanKind::Signpost,
                                SpanKind::Call, SpanKind::Fault}) {
        const TrackKey key{process, kind >= SpanKind::Call ? thread : ThreadId(), {}, kind};
        facts.spans[key].append({20ms, 60ms, catalog.strings.intern("made up")});
    }
    addToolRow(facts.data, kPowerCounters,
               {startCell(20ms), lengthCell(40ms),
                Value::of(ValueKind::Text, catalog.strings.intern("Power")), decimalCell(5),
                Value()});
    return buildTrace(std::move(builder), {}, Progress());
}

} // namespace

/// Selecting, folding, pinning, hiding, sorting and filtering lanes.
class TimelineLanesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void clicksOnLabelsSelectThreadsAndCores() {
        TimelineDriver user;
        const Selection& selection = user.state().selection();
        const auto isMarked = [&](const QString& name) {
            return user.picture().pixelColor(2, user.labelOf(name).y()) == ui::theme().link;
        };
        user.clickLabel("worker-2");
        user.clickLabel("Main Thread", Qt::ControlModifier);
        QVERIFY(selection.threads == (std::set{user.thread(kMain), user.thread(kWorker2)}));
        QVERIFY(isMarked("worker-2") && isMarked("Main Thread") && !isMarked("worker-10"));

        user.clickLabel("CPU 4");
        user.clickLabel("CPU 1", Qt::ControlModifier);
        QVERIFY(selection.cores == (std::set{CoreId(1), CoreId(4)}));
        QVERIFY(isMarked("CPU 4") && isMarked("CPU 1") && !isMarked("CPU 5"));
        user.clickLabel("CPU 4", Qt::ControlModifier);
        QVERIFY(selection.cores == std::set{CoreId(1)});
        user.clickLabel("CPU 1");
        QVERIFY(selection.cores.empty() && selection.threads.size() == 2);

        user.clickLabel("worker-10");
        user.clickLabel(kSleeperName, Qt::ShiftModifier);
        QCOMPARE(selection.threads.size(), 3U);
        QVERIFY(!selection.threads.contains(user.thread(kMain)));
    }

    void arrowKeysReachEveryLaneAndHeading() {
        TimelineDriver user;
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(user.state().selection().threads.size(), 2U);
        user.press(Qt::Key_Up);
        user.press(Qt::Key_Up);
        QCOMPARE(user.lanes().accessibleDescription(), "App (500)");
        user.press(Qt::Key_Space);
        QVERIFY(user.threadNames().isEmpty());
        user.press(Qt::Key_Up);
        QVERIFY(user.state().selection().cores == std::set{CoreId(1)});
        QVERIFY(user.state().selection().threads.empty());

        QContextMenuEvent menuKey(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(&user.lanes(), &menuKey);
        QVERIFY(user.find<QMenu>("laneMenu")->isVisible());
    }

    void allGroupsFoldAndUnfoldAtOnce() {
        TimelineDriver user;
        user.chooseOn("CPU 4", {"Fold All Groups"});
        QCOMPARE(user.names(), (QStringList{"Performance cores", "Efficiency cores", "App (500)",
                                            "daemon (600)"}));
        user.chooseOn("App (500)", {"Unfold All Groups"});
        QVERIFY(user.names().contains("CPU 4") && user.names().contains("helper"));
    }

    void aPinnedLaneStaysThroughFoldingAndFiltering() {
        TimelineDriver user;
        user.chooseOn("worker-2", {"Pin to the Top"});
        QVERIFY(user.state().selection().threads.empty());
        QCOMPARE(user.names().first(), "worker-2");
        QCOMPARE(user.names().count("worker-2"), 1);
        user.clickLabel("App (500)");
        user.press(Qt::Key_L);
        QTest::keyClicks(QApplication::focusWidget(), "cpu 4");
        user.press(Qt::Key_Return);
        QCOMPARE(user.names(), (QStringList{"worker-2", "Performance cores", "CPU 4"}));
        QCOMPARE(user.colorOn("worker-2", 50ms), ui::theme().of(CoreTier::Efficiency));

        user.clickLabel("worker-2");
        user.press(Qt::Key_K);
        QVERIFY(!user.names().contains("worker-2"));
    }

    void hiddenLanesComeBack() {
        TimelineDriver user;
        const QStringList before = user.names();
        user.clickLabel("worker-2");
        user.clickLabel("worker-10", Qt::ControlModifier);
        user.press(Qt::Key_H);
        QCOMPARE(user.threadNames(), (QStringList{"Main Thread", kSleeperName}));
        user.chooseOn("Efficiency cores", {"Hide"});
        QVERIFY(!user.names().contains("CPU 0"));
        user.press(Qt::Key_H, Qt::ShiftModifier);
        QCOMPARE(user.names(), before);
    }

    void threadsSortByNameAndByTheirTimeInTheSelectedRange() {
        TimelineDriver user;
        user.chooseOn("CPU 4", {"Sort Threads by", "Name"});
        QCOMPARE(user.threadNames(),
                 (QStringList{kSleeperName, "Main Thread", "worker-2", "worker-10"}));
        user.chooseOn("CPU 4", {"Sort Threads by", "CPU Time"});
        QCOMPARE(user.threadNames(),
                 (QStringList{"worker-2", "Main Thread", "worker-10", kSleeperName}));
        user.chooseOn("CPU 4", {"Sort Threads by", "Time Waiting for a Core"});
        QCOMPARE(user.threadNames().first(), "worker-10");
        user.drag(10ms, 40ms);
        QCOMPARE(user.threadNames().first(), "Main Thread");
    }

    void filtersNarrowByNameAndByHavingRun() {
        TimelineDriver user;
        auto* filter = user.find<QLineEdit>("laneFilter");
        user.press(Qt::Key_L);
        QTest::keyClicks(QApplication::focusWidget(), "HELP");
        QCOMPARE(user.names(), (QStringList{"daemon (600)", "helper"}));
        filter->clear();
        user.press(Qt::Key_Return);

        user.chooseOn("CPU 4", {"Only Threads That Ran"});
        QCOMPARE(user.threadNames(), (QStringList{"Main Thread", "worker-10", "worker-2"}));
        user.drag(70ms, 90ms);
        QCOMPARE(user.threadNames(), (QStringList{"Main Thread", "worker-2"}));
    }

    void thousandsOfThreadsScrollUnderAPinnedLane() {
        constexpr int kThreads = 3000;
        std::vector<StateRow> rows;
        for (int i = 1; i <= kThreads; ++i) {
            rows.push_back({appThread(static_cast<std::uint64_t>(i), "t" + std::to_string(i)),
                            {(i - 1) * 1ms, i * 1ms},
                            "Running",
                            core(4)});
        }
        TimelineDriver user(rows);
        QCOMPARE(user.threadNames().size(), kThreads);
        user.chooseOn("CPU 4", {"Pin to the Top"});
        const QRect pinned = user.rectOf("CPU 4");

        QScrollBar* bar = user.lanes().verticalScrollBar();
        user.wheel(1s, {0, -120}, Qt::NoModifier);
        QVERIFY(bar->value() > 0);
        bar->triggerAction(QScrollBar::SliderToMaximum);
        QCOMPARE(user.rectOf("CPU 4"), pinned);
        user.clickLabel("t3000");
        QVERIFY(user.state().selection().onlyThread() == user.thread(kThreads));
        user.clickLabel("CPU 4");
        QVERIFY(user.state().selection().cores == std::set{CoreId(4)});
    }

    void spansAndCountersHaveLanes() {
        TimelineDriver user;
        user.state().open(std::make_shared<const ui::Document>(traceOfSpans(), std::nullopt));
        user.settle();
        const QStringList lanes{"Life cycle",   "Hangs",  "Signposts",
                                "System calls", "Faults", "Power"};
        for (const QString& lane : lanes) {
            QVERIFY2(user.names().contains(lane), qPrintable(user.names().join(", ")));
            QVERIFY2(user.colorOn(lane, 50ms) != user.colorOn(lane, 80ms), qPrintable(lane));
        }
        user.click(user.pointOn("Hangs", 50ms));
        VERIFY_CONTAINS(user.textOf("inspection"), "40.0 ms");

        user.chooseOn("Hangs", {"Calls and Other Spans Under Threads"});
        QVERIFY(user.names().contains("Hangs") && !user.names().contains("System calls"));
    }

    void findingsThatOverlapCanEachBeClicked() {
        TimelineDriver user;
        const ProcessId app = user.state().selection().process;
        user.state().setDiagnosis(std::make_shared<Diagnosis>(Diagnosis{
            .findings = {{FindingKind::BackgroundQos, Certainty::Recorded, app, {10ms, 70ms}},
                         {FindingKind::Thermal, Certainty::Recorded, app, {20ms, 70ms}}}}));
        user.settle();

        const QRect band = user.lanes().rectOf(user.lanes().rows().all().at(1));
        const QPoint upper(qRound(user.lanes().axis().xOf(60ms)), band.top() + band.height() / 4);
        const QPoint lower = upper + QPoint(0, band.height() / 2);
        QCOMPARE(user.picture().pixelColor(upper), ui::theme().nap);
        QCOMPARE(user.picture().pixelColor(lower), ui::theme().warning);
        user.click(upper);
        QCOMPARE(user.state().selection().range, (TimeRange{10ms, 70ms}));
        user.click(lower);
        QCOMPARE(user.state().selection().range, (TimeRange{20ms, 70ms}));
    }
};

CORELANE_TEST(TimelineLanesTest);
#include "timeline_lanes_test.moc"
