#include "core/analysis/overview/thermal.h"
#include "tests/support/tool_text.h"
#include "tests/ui/window_driver.h"
#include "ui/shell/saved_layout.h"
#include "ui/shell/settings.h"

#include <QClipboard>
#include <QPushButton>

using namespace corelane;
using namespace corelane::test;

namespace {

std::string samplesOf(const char* leaf) {
    return exportOf(timeProfile({{1ms, stack({leaf})}, {2ms, stack({leaf})}}));
}

void paste(WindowDriver& user, const QString& text) {
    QApplication::clipboard()->setText(text);
    QTest::keyClick(&user.window, Qt::Key_V, Qt::ControlModifier);
    user.settle();
}

QStringList recentNames(const WindowDriver& user) {
    QStringList names;
    for (const QPushButton* button : user.window.findChildren<QPushButton*>("recent")) {
        names << (button->isVisible() ? button->text() : "hidden");
    }
    return names;
}

} // namespace

class DropHandlerTest : public QObject {
    Q_OBJECT

    Folder folder_;

private Q_SLOTS:
    void init() { ui::settings::clearRecentRecordings(); }

    void aDropOnAnOpenTraceAsksFirst() {
        WindowDriver user;
        user.drop({folder_.write("a.xml", samplesOf("first"))});
        const auto other = folder_.write("b.xml", samplesOf("second"));
        user.beginDrop({other});
        user.settle();
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "b.xml");
        user.press(Qt::Key_Escape);
        QVERIFY(user.offered("Replace") == nullptr && user.frameNamed("first"));

        user.beginDrop({other});
        user.press(Qt::Key_Return);
        QVERIFY(user.frameNamed("second") && !user.frameNamed("first"));
    }

    void aDropCanBeAdded() {
        WindowDriver user;
        user.drop({folder_.write("a.xml", samplesOf("first"))});
        user.beginDrop({folder_.write("heat.xml", exportOf(thermalState({0ms, 5ms}, "Fair")))});
        user.take("Add");
        QVERIFY(user.frameNamed("first"));
        QCOMPARE(thermalPeriods(user.state().trace()).size(), 1U);
    }

    void aFileThatContradictsIsNotAddedButCanReplace() {
        WindowDriver user;
        user.drop({folder_.write("a.xml", samplesOf("first"))});
        user.beginDrop({folder_.write("b.xml", samplesOf("second"))});
        user.take("Add");
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "not from the same recording");
        QVERIFY(user.frameNamed("first") && user.offered("Compare") != nullptr);
        user.take("Replace");
        QVERIFY(user.frameNamed("second"));
    }

    void pastedTextOpensAndCanBeAddedTo() {
        WindowDriver user;
        ui::keepLayoutInSettings(user.window);
        paste(user, qt(madeUpToolTexts().at("strace")));
        VERIFY_CONTAINS(user.window.windowTitle(), "Pasted text");
        paste(user, qt(madeUpToolTexts().at("otlp")));
        user.take("Add");
        QCOMPARE(user.state().trace().tables.size(), 2U);
        QVERIFY(ui::settings::recentRecordings().isEmpty());

        const std::filesystem::path pasted = user.window.loader().current().paths.front();
        QVERIFY(std::filesystem::exists(pasted));
        user.press(Qt::Key_W, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(!std::filesystem::exists(pasted), kTimeoutMs);
    }

    void droppedTextAndAPastedPathOpen() {
        WindowDriver user;
        QMimeData text;
        text.setText("main;dropped 3\n");
        user.beginDrop(text);
        user.settle();
        QVERIFY(user.frameNamed("dropped"));
        paste(user, qt(folder_.write("a.xml", samplesOf("first")).string()) + "\n");
        user.take("Replace");
        QVERIFY(user.frameNamed("first"));
    }

    void aUselessPasteSaysWhy() {
        WindowDriver user;
        paste(user, " ");
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "nothing to paste");
        paste(user, "Dear diary");
        VERIFY_CONTAINS(user.textOf("bannerMessage"), "Pasted text: ");
        QVERIFY(!user.state().isOpen());
    }

    void theStartScreenListsRecentRecordings() {
        {
            WindowDriver user;
            ui::keepLayoutInSettings(user.window);
            for (const std::string name : {"first", "second", "first"}) {
                user.drop({folder_.write(name + ".xml", samplesOf(name.c_str()))});
            }
            user.drop({folder_.write("bad.xml", "")});
            user.press(Qt::Key_W, Qt::ControlModifier);
            QCOMPARE(recentNames(user), (QStringList{"first.xml", "second.xml"}));
        }
        WindowDriver later;
        QTest::mouseClick(later.window.findChildren<QPushButton*>("recent").back(), Qt::LeftButton);
        later.settle();
        QVERIFY(later.frameNamed("second"));
        later.chooseFromMenu("first.xml");
        QVERIFY(later.frameNamed("first"));
        later.chooseFromMenu("Close");
        later.chooseFromMenu("Forget Recent Recordings");
        QCOMPARE(recentNames(later), QStringList());
    }

    void theStartScreenCopiesCommandsAndOpensTheDemo() {
        WindowDriver user;
        QTest::mouseClick(user.find<QPushButton>("copyCommand"), Qt::LeftButton);
        QVERIFY(QApplication::clipboard()->text().startsWith("xcrun xctrace record"));
        VERIFY_CONTAINS(user.textOf("command"), QApplication::clipboard()->text());

        QTest::mouseClick(user.find<QPushButton>("demo"), Qt::LeftButton);
        user.settle();
        QVERIFY(user.state().trace().simulated);
        user.beginDrop({folder_.write("a.xml", samplesOf("first"))});
        QVERIFY(user.offered("Replace") != nullptr && user.offered("Add") == nullptr);
    }

    void theStartScreenShowsEachCommandWhole() {
        const WindowDriver user;
        const QList<QLabel*> commands = user.window.findChildren<QLabel*>("command");
        const QList<QPushButton*> buttons = user.window.findChildren<QPushButton*>("copyCommand");
        QCOMPARE(commands.size(), 3);
        for (qsizetype i = 0; i < commands.size(); ++i) {
            const QLabel& command = *commands[i];
            for (const QString& word : command.text().simplified().split(' ')) {
                QVERIFY2(command.fontMetrics().horizontalAdvance(word) < command.width(),
                         qPrintable(word));
            }
            buttons.at(i)->click();
            QCOMPARE(command.text().remove("\\\n"), QApplication::clipboard()->text());
        }
    }
};

CORELANE_TEST(DropHandlerTest);
#include "drop_handler_test.moc"
