#include "tests/support/made_up_binary.h"
#include "tests/support/program.h"
#include "tests/ui/window_driver.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBrowser>

using namespace corelane;
using namespace corelane::test;

namespace {

std::string samples(int run = 1, const char* leaf = "work") {
    MadeUpTable table = timeProfile({{1ms, stack({leaf})},
                                     {2ms, stack({leaf})},
                                     {3ms, stack({"other"}), appThread(9, "x", 600, "Other")}});
    table.run = run;
    return exportOf(table);
}

void choose(QComboBox* picker, Qt::Key direction) {
    QVERIFY(picker->isVisible());
    QTest::keyClick(picker, direction);
}

} // namespace

class OpeningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void droppedFilesMergeAndOpenOnTheBusiestProcess() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("a.xml", samples()),
                   folder.write("b.xml", exportOf(thermalState({0ms, 5ms}, "Fair")))});
        QCOMPARE(user.state().trace().tables.size(), 2U);
        VERIFY_CONTAINS(user.find<QComboBox>("processPicker")->currentText(), "App (500)");
        QCOMPARE(user.flameTotal().count, 2U);
        QVERIFY(!user.find<QLabel>("simulatedBadge")->isVisible());

        choose(user.find<QComboBox>("processPicker"), Qt::Key_Down);
        user.settle();
        QVERIFY(user.frameNamed("other") && !user.frameNamed("work"));
    }

    void filesOpenedTogetherInTheFinderMerge() {
        const Folder folder;
        WindowDriver user;
        for (const std::filesystem::path& file :
             {folder.write("a.xml", samples()),
              folder.write("b.xml", exportOf(thermalState({0ms, 5ms}, "Fair")))}) {
            QFileOpenEvent event(qt(file.string()));
            QApplication::sendEvent(QApplication::instance(), &event);
        }
        QVERIFY(QTest::qWaitFor([&user] { return user.state().isOpen(); }, kTimeoutMs));
        QCOMPARE(user.state().trace().tables.size(), 2U);
    }

    void theManPageHasEveryFlag() {
        QString page = qt(contentsOf(CORELANE_FIXTURES "/../../packaging/corelane.1"));
        page.remove('\\');
        auto flags =
            QRegularExpression("--[a-z-]+").globalMatch(runProgram("corelane", {"--help"}).out);
        QVERIFY(flags.hasNext());
        while (flags.hasNext()) {
            VERIFY_CONTAINS(page, flags.next().captured());
        }
    }

    void aFailedLoadSaysWhyAndLeavesTheTraceOpen() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("good.xml", samples())});
        user.drop({folder.write("empty.xml", "")});
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "empty.xml: the file is empty");
        QCOMPARE(user.state().trace().samples.size(), 3U);
        VERIFY_CONTAINS(user.window.windowTitle(), "good.xml");
    }

    void aSavedRecordingOpensWithAllItsRuns() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("1.xml", samples(1, "first")), folder.write("2.xml", samples(2))});
        QTest::keyClick(&user.window, Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!user.saveAs(folder.path() / "kept.corelane").isEmpty());
        user.chooseFromMenu("Save Anonymised…");
        QVERIFY(!user.saveAs(folder.path() / "sent.corelane").isEmpty());

        user.drop({folder.path() / "kept.corelane"});
        VERIFY_CONTAINS(user.window.windowTitle(), "kept.corelane");
        QVERIFY(user.frameNamed("work") && user.state().trace().runs.size() == 2);
        QCOMPARE(noteCount(user.state().trace(), "anonymised"), 0U);
        user.drop({folder.path() / "sent.corelane"});
        QCOMPARE(noteCount(user.state().trace(), "anonymised"), 1U);
    }

    void aCutOffFileOpensWithAWarning() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("cut.xml", samples().substr(0, samples().rfind("</row>")))});
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "cut off. Kept: 2 complete rows");
        QTest::mouseClick(user.find<QPushButton>("notes"), Qt::LeftButton);
        const auto* notes = user.find<QTextBrowser>("importNotes");
        QVERIFY(notes->isVisible());
        VERIFY_CONTAINS(notes->toPlainText(), "estimated from samples");
    }

    void aCancelledLoadOpensNothing() {
        const Folder folder;
        WindowDriver user;
        user.beginDrop({folder.write("a.xml", samples())});
        auto* cancel = user.find<QPushButton>("cancelLoad");
        QVERIFY(cancel->isVisible());
        cancel->click();
        QTest::qWait(200);
        QVERIFY(user.state().document() == nullptr);
        QVERIFY(!cancel->isVisible());
    }

    void theLatestLoadWins() {
        const Folder folder;
        WindowDriver user;
        user.beginDrop({folder.write("a.xml", samples(1, "first"))});
        user.drop({folder.write("b.xml", samples(1, "second"))});
        QVERIFY(user.frameNamed("second"));
    }

    void theRunPickerReloads() {
        const Folder folder;
        folder.write("1.xml", samples(1, "first"));
        folder.write("2.xml", samples(2, "second"));
        WindowDriver user;
        user.drop({folder.path()});
        QVERIFY(user.frameNamed("second"));
        choose(user.find<QComboBox>("runPicker"), Qt::Key_Up);
        user.settle();
        QVERIFY(user.frameNamed("first"));
    }

    void aFileWithNothingToDrawSaysSo() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("a.xml", exportOf(timeProfile({})))});
        user.drag(100ms, 500ms);
        user.press(Qt::Key_W);
        VERIFY_CONTAINS(qt(user.flame().flameData()->whyEmpty), "no CPU samples");
    }

    void theProgramSavesAScreenshot() {
        const Folder folder;
        const QString file = qt((folder.path() / "shot.png").string());
        QCOMPARE(runProgram("corelane", {"--demo", "--screenshot", file, "--size", "1200x800",
                                         "--theme", "dark"})
                     .status,
                 0);
        const QImage shot(file);
        QCOMPARE(shot.size(), QSize(1200, 800));
        QVERIFY(shot.pixelColor(5, 400).lightness() < 80);

        const ProgramResult missing =
            runProgram("corelane", {"/no/such.xml", "--screenshot", file});
        QCOMPARE(missing.status, 1);
        VERIFY_CONTAINS(missing.err, "/no/such.xml");
        QCOMPARE(runProgram("corelane", {"--size", "big"}).status, 2);
    }

    void aJobThatRunsOutOfMemoryIsReported() {
        WindowDriver user;
        user.state().findChild<ui::JobRunner*>()->start(
            [](Progress&) -> int { throw std::bad_alloc(); }, [](int) {});
        user.settle();
        QVERIFY(user.window.banner().isVisible());
        VERIFY_CONTAINS(user.window.banner().findChild<QLabel*>()->text(), "not enough memory");
    }

    void underAnyLimitOnMemoryTheProgramShowsTheTraceOrSaysWhyNot() {
#if defined(CORELANE_ADDRESS_SANITIZER) || !defined(Q_OS_LINUX)
        QSKIP("The limit is Linux's, and AddressSanitizer needs terabytes of address space.");
#endif
        const Folder folder;
        const QString file = qt((folder.path() / "shot.png").string());
        const QString input = qt(folder.write("made-up.folded", "main;work 3\n").string());
        const auto runWithin = [&file](int megabytes, const QStringList& inputs) {
            return runProcess("prlimit",
                              QStringList{"--as=" + QString::number(megabytes * 1'000'000),
                                          CORELANE_PROGRAMS "/corelane", "--screenshot", file} +
                                  inputs);
        };
        constexpr int kStep = 24;
        constexpr int kAmple = 2000;
        int limit = kStep;
        while (limit < kAmple && runWithin(limit, {}).status != 0) {
            limit += kStep;
        }
        ProgramResult result;
        for (limit += kStep; limit < kAmple && result.status != 0; limit += kStep) {
            result = runWithin(limit, {input});
            QVERIFY2(result.status == 0 || (result.status == 1 && result.err.contains("memory")),
                     qPrintable(QString("%1 MB: %2").arg(limit).arg(result.err)));
        }
        QCOMPARE(result.status, 0);
    }

    void theProgramSavesAScreenshotWithNothingOpen() {
        const Folder folder;
        const QString file = qt((folder.path() / "shot.png").string());
        QCOMPARE(runProgram("corelane", {"--screenshot", file, "--size", "1200x800"}).status, 0);
        QCOMPARE(QImage(file).size(), QSize(1200, 800));
    }
};

CORELANE_TEST(OpeningTest);
#include "opening_test.moc"
