#include "core/record/child_process.h"
#include "core/record/host.h"
#include "tests/support/stand_ins.h"
#include "tests/support/tool_text.h"
#include "tests/ui/window_driver.h"
#include "ui/dialogs/record_dialog.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSpinBox>

using namespace corelane;
using namespace corelane::test;

class RecordWindowTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPlanted = CORELANE_PROGRAMS "/corelane-planted";

    struct Recordist : WindowDriver {
        Folder folder;

        void fillIn(const QString& command) {
            settle();
            find<QLineEdit>("recordOutput")->setText(qt((folder.path() / "a.corelane").string()));
            if (!command.isEmpty()) {
                QTest::keyClick(find<QComboBox>("recordTarget"), Qt::Key_Down);
                QTest::keyClicks(find<QLineEdit>("recordCommand"), command);
            }
        }

        void pressRecord() {
            QTest::mouseClick(find<QPushButton>("startRecording"), Qt::LeftButton);
        }
        QString commands() { return find<QPlainTextEdit>("recordCommands")->toPlainText(); }
    };

private Q_SLOTS:
    void aPlantedLockIsNamedFromTheStartScreen() {
        if (!record::thisHost().mayTraceCalls) {
            QSKIP("perf is missing, or may not record here.");
        }
        Recordist user;
        QTest::mouseClick(user.find<QPushButton>("record"), Qt::LeftButton);
        user.fillIn(QString("\"%1\" lock").arg(kPlanted));
        VERIFY_CONTAINS(user.commands(), " lock\nperf script");
        user.pressRecord();
        user.settle();
        QCOMPARE(user.window.loader().current().name(), "a.corelane");
        QVERIFY(std::ranges::count(user.state().diagnosis().findings, FindingKind::LockWait,
                                   &Finding::kind) > 0);
    }

    void escapeStopsARecordingOfAListedProcessAndOpensIt() {
        if (!record::thisHost().mayTraceCalls) {
            QSKIP("perf is missing, or may not record here.");
        }
        const record::ChildProcess target({kPlanted, "stubborn"});
        Recordist user;
        user.chooseFromMenu("Record…");
        user.fillIn({});
        QVERIFY(!user.find<QPushButton>("startRecording")->isEnabled());
        auto* process = user.find<QComboBox>("recordProcess");
        process->setCurrentIndex(process->findData(target.pid()));
        user.find<QSpinBox>("recordSeconds")->setValue(600);
        user.pressRecord();
        QTRY_VERIFY_WITH_TIMEOUT(
            user.textOf("recordStatus").contains(QRegularExpression("[1-9] s of 600 s")),
            kTimeoutMs);
        QTest::keyClick(user.window.findChild<ui::RecordDialog*>(), Qt::Key_Escape);
        user.settle();
        QVERIFY(user.state().isOpen() && !target.status());
        QCOMPARE(numberOf(user.state().trace().catalog[user.state().processView().process].pid),
                 target.pid());
    }

    void aFailureStaysInTheDialogWithItsRemedy() {
        const StandIns tools;
        tools.add("perf", "echo 'No space left on device'; exit 1");
        tools.addXcode("echo 'No space left on device'; exit 1");
        Recordist user;
        user.chooseFromMenu("Record…");
        user.fillIn("true");
        user.pressRecord();
        user.settle();
        VERIFY_CONTAINS(user.commands(), "The disk is full. Make room");
        QVERIFY(user.find<QPushButton>("startRecording")->isEnabled() && !user.state().isOpen());
    }

    void whatWasNotCheckedCanBeRecordedOnTheSameSystem() {
        const bool isMac = record::thisSystem() == record::System::Mac;
        for (const bool isOfMac : {false, true}) {
            Recordist user;
            user.drop({user.folder.write("a.txt", madeUpText(isOfMac ? "sample" : "strace"))});
            Q_EMIT user.find<QLabel>("checks")->linkActivated("checks");
            user.settle();
            const QList<QLabel*> cards = user.window.findChildren<QLabel*>("card");
            const auto offer = std::ranges::find_if(
                cards, [](const QLabel* card) { return card->text().contains("href='record'"); });
            QCOMPARE(offer != cards.end(), isOfMac == isMac);
            if (offer != cards.end()) {
                Q_EMIT(*offer)->linkActivated("record");
                QVERIFY(user.window.findChild<ui::RecordDialog*>()->isVisible());
            }
        }
    }
};

CORELANE_TEST(RecordWindowTest);
#include "record_window_test.moc"
