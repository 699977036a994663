#include "core/demo/demo.h"
#include "core/symbols/demangle.h"
#include "tests/ui/window_driver.h"
#include "ui/state/job_runner.h"

#include <QSemaphore>
#include <QTabWidget>
#include <QThread>

#include <atomic>

using namespace corelane;
using namespace corelane::test;

/// Most of these prove their point only under AddressSanitizer.
class LifetimeTest : public QObject {
    Q_OBJECT

    Folder demo_;
    Folder other_;
    std::shared_ptr<const Trace> small_;

    /// Starts a job in every panel, and waits for none.
    static void keepBusy(WindowDriver& user, int round) {
        QTabWidget& tabs = user.window.workspace().tabs();
        QTest::keyClick(&user.lanes(), Qt::Key_T);
        user.state().setSearch("render");
        user.state().selectProcess({});
        for (int i = 0; i < tabs.count(); ++i) {
            tabs.setCurrentIndex((round + i) % tabs.count());
        }
        QVERIFY(!user.window.isSettled());
    }

    std::shared_ptr<const ui::Document> demoDocument() const {
        return std::make_shared<const ui::Document>(load({demo_.path()}), std::nullopt);
    }

private Q_SLOTS:
    void initTestCase() {
        demo::writeDemo(demo_.path());
        small_ = load({other_.write("small.folded", "main;work 3\n")});
    }

    void aJobHasStackForTheDeepestName() {
        constexpr std::size_t kPointers = 8000;
        ui::JobRunner jobs(nullptr);
        std::string name;
        jobs.start(
            [](Progress&) { return readableName("_Z1f" + std::string(kPointers, 'P') + "i"); },
            [&name](const std::string& result) { name = result; });
        QTRY_VERIFY_WITH_TIMEOUT(!name.empty(), kTimeoutMs);
        QCOMPARE(qt(name), "f(int" + QString(kPointers, '*') + ")");
    }

    void closingWhileJobsRunFreesTheTrace() {
        WindowDriver user;
        for (int round = 0; round < 3; ++round) {
            user.drop({demo_.path()});
            const std::weak_ptr<const Trace> trace = user.state().document()->trace;
            keepBusy(user, round);
            QTest::keyClick(&user.lanes(), Qt::Key_W, Qt::ControlModifier);
            QVERIFY(!user.state().isOpen() && !user.lanes().isVisible());
            QCOMPARE(user.window.windowTitle(), "Corelane");
            QTRY_VERIFY_WITH_TIMEOUT(trace.expired(), kTimeoutMs);
        }
    }

    void replacingWhileJobsRunShowsOnlyTheNewTrace() {
        WindowDriver user;
        for (int round = 0; round < 3; ++round) {
            user.state().open(demoDocument());
            user.settle();
            const std::weak_ptr<const Trace> trace = user.state().document()->trace;
            keepBusy(user, round);
            user.state().open(std::make_shared<const ui::Document>(small_, std::nullopt));
            user.settle();
            user.window.workspace().tabs().setCurrentIndex(0);
            user.settle();
            QCOMPARE(user.flameTotal().weight, 3U);
            QTRY_VERIFY_WITH_TIMEOUT(trace.expired(), kTimeoutMs);
        }
    }

    void theWindowCanGoWhileJobsRun() {
        std::weak_ptr<const Trace> trace;
        {
            WindowDriver user;
            user.drop({demo_.path()});
            trace = user.state().document()->trace;
            keepBusy(user, 0);
            user.window.loader().open({.paths = {demo_.path()}});
        }
        QVERIFY(trace.expired());
    }

    void closingEndsALoadAndTheShortcutsOfATrace() {
        WindowDriver user;
        user.drop({demo_.path()});
        user.window.loader().open({.paths = {demo_.path()}});
        user.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!user.state().isOpen());
        const TimeRange visible = user.state().visible();
        QTest::keyClick(&user.window, Qt::Key_W);
        QCOMPARE(user.state().visible(), visible);
        QVERIFY(user.menuItem("Zoom In") == nullptr && user.menuItem("Open…") != nullptr);
    }

    void theTimelineShowsBeforeTheFindings() {
        WindowDriver user;
        user.state().open(demoDocument());
        QVERIFY(user.lanes().isVisible() && !user.state().verdict());
        QVERIFY(user.lanes().rows().all().size() > 10);
        user.settle();
        VERIFY_CONTAINS(user.textOf("card"), "App Nap slowed Renderer");
    }

    void findingsDoNotTakeAwayTheProcessThatTheUserChose() {
        WindowDriver user;
        user.state().open(demoDocument());
        user.state().selectProcess({});
        user.settle();
        QVERIFY(!user.state().selection().process && !user.state().diagnosis().findings.empty());
    }

    void stoppingALoadTakesEffectAtOnce() {
        WindowDriver user;
        user.beginDrop({demo_.path()});
        QTest::keyClick(&user.window, Qt::Key_Period, Qt::ControlModifier);
        QVERIFY(user.window.isSettled());
        QVERIFY(!user.find<QPushButton>("cancelLoad")->isVisible());
    }

    void aCancelledJobThatHangsHoldsUpNeitherTheWindowNorTheNext() {
        QSemaphore started;
        QSemaphore released;
        QStringList delivered;
        const auto deliver = [&delivered](const QString& name) {
            delivered << name;
        };
        ui::JobRunner jobs(nullptr);
        jobs.start(
            [&](Progress&) {
                started.release();
                released.acquire();
                return QString("stuck");
            },
            deliver);
        const QSemaphoreReleaser atTheEnd(released);
        started.acquire();
        jobs.cancel();
        QVERIFY(!jobs.busy());
        jobs.start([](Progress&) { return QString("next"); }, deliver);
        QTRY_COMPARE_WITH_TIMEOUT(delivered, QStringList{"next"}, kTimeoutMs);
    }

    void aTraceIsFreedOffTheWindowsThread() {
        const auto freedOn = std::make_shared<std::atomic<QThread*>>();
        WindowDriver user;
        user.state().open(std::make_shared<const ui::Document>(
            std::shared_ptr<const Trace>(
                small_.get(), [freedOn](const Trace*) { *freedOn = QThread::currentThread(); }),
            std::nullopt));
        user.settle();
        user.press(Qt::Key_W, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(freedOn->load() != nullptr, kTimeoutMs);
        QVERIFY(freedOn->load() != QThread::currentThread());
    }
};

CORELANE_TEST(LifetimeTest);
#include "lifetime_test.moc"
