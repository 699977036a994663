#include "tests/support/bundle_writer.h"
#include "tests/ui/window_driver.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

using namespace corelane;
using namespace corelane::test;

namespace {

/// Types a path into the Open dialog, and presses Return.
void pick(WindowDriver& user, const std::filesystem::path& path) {
    user.window.chooseFiles();
    auto* dialog = user.window.findChild<QFileDialog*>();
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    if (name == nullptr) {
        QSKIP("This system uses its own Open dialog.");
    }
    name->setText(qt(path.string()));
    QTest::keyClick(name, Qt::Key_Return);
    user.settle();
}

Files bundleOfCalls() {
    constexpr std::uint64_t kMs = 1'000'000;
    RunWriter run(BundleEra::Xcode16);
    const std::uint64_t backtrace = run.backtrace({kWorkAddress + 1});
    run.addStore(
        "syscall",
        "start:StartTime duration:Duration thread:Thread call:SystemCallName backtrace:Backtrace",
        {{kMs, kMs, run.threadOf(1), run.string("BSC_read"), backtrace},
         {3 * kMs, 0, run.threadOf(1), run.string("BSC_getpid"), backtrace}});
    Files files;
    run.writeTo(files, 1);
    writeForm(files, BundleEra::Xcode16, {1});
    return files;
}

} // namespace

class BundleWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBundleCanBeDropped() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeFolder(folder, "a.trace", usualBundle())});
        QVERIFY(user.frameNamed("work(int)"));
        QVERIFY(!user.find<QPushButton>("setCoreKinds")->isVisible());
    }

    void theOpenDialogPicksABundleOrAFileInside() {
        const Folder folder;
        const auto bundle = writeFolder(folder, "a.trace", usualBundle());
        for (const std::filesystem::path& path : {bundle, bundle / "form.template"}) {
            WindowDriver user;
            pick(user, path);
            QVERIFY(user.state().document() != nullptr);
            QCOMPARE(user.state().trace().samples.size(), 3U);
        }
    }

    void theUserCanSetCoreKinds() {
        const Folder folder;
        WindowDriver user;
        user.drop({folder.write("a.xml",
                                exportOf(cpuStates({{appThread(1, "k", 0, "kernel.release.t8103"),
                                                     {0ms, 1ms},
                                                     "Running",
                                                     demo::coreCell(5, "")}})))});
        QTest::mouseClick(user.find<QPushButton>("setCoreKinds"), Qt::LeftButton);
        auto* dialog = user.window.findChild<QDialog*>();
        QCOMPARE(dialog->findChild<QComboBox*>()->currentText(), "M1 (8 cores)");
        QTest::keyClick(dialog->findChild<QLineEdit*>(), Qt::Key_Return);
        user.settle();
        VERIFY_CONTAINS(user.textOf("inspection"), "P 100 % · E 0 %");
        QVERIFY(user.find<QPushButton>("setCoreKinds")->isVisible());
    }

    void callsHaveALaneThatShowsEvenTheBriefest() {
        const Folder folder;
        WindowDriver user;
        user.drop({writeFolder(folder, "a.trace", bundleOfCalls())});
        const QPoint instant = user.pointOf(SpanMoment{TrackId(0), 0, 1, 3ms});
        const QImage lanes = user.lanes().viewport()->grab().toImage();
        QVERIFY(std::min(lanes.pixelColor(instant).lightness(),
                         lanes.pixelColor(instant - QPoint(1, 0)).lightness()) < 220);
        QCOMPARE(lanes.pixelColor(instant + QPoint(9, 0)), QColor(Qt::white));

        user.click(instant);
        VERIFY_CONTAINS(user.textOf("inspection"), "getpid");
        user.press(Qt::Key_Comma);
        VERIFY_CONTAINS(user.textOf("inspection"), "read");
        VERIFY_CONTAINS(user.textOf("inspection"), "work(int)");
    }
};

CORELANE_TEST(BundleWindowTest);
#include "bundle_window_test.moc"
