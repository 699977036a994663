#include "tests/support/made_up_recordings.h"
#include "tests/support/sql.h"
#include "tests/ui/timeline_driver.h"
#include "ui/dialogs/core_kinds_dialog.h"
#include "ui/dialogs/mark_dialog.h"
#include "ui/shell/saved_layout.h"
#include "ui/tables/table_panel.h"

#include <QPlainTextEdit>
#include <QTableView>

using namespace corelane;
using namespace corelane::test;

class MarksTest : public QObject {
    Q_OBJECT

    Folder folder_;

    /// Fills in the dialog that has just been opened.
    static void answer(WindowDriver& user, const QString& name, const QString& note = {}) {
        const QList<ui::MarkDialog*> dialogs = user.window.findChildren<ui::MarkDialog*>();
        QVERIFY(!dialogs.isEmpty());
        QTest::keyClicks(dialogs.back()->findChild<QPlainTextEdit*>(), note);
        QTest::keyClicks(dialogs.back()->findChild<QLineEdit*>(), name);
        QTest::keyClick(dialogs.back()->findChild<QLineEdit*>(), Qt::Key_Return);
        user.activate();
        user.settle();
    }

    static void addTwoMarks(TimelineDriver& user) {
        user.drag(60ms, 80ms);
        user.press(Qt::Key_I);
        answer(user, "<b>stall</b>", "see /Users/someone/notes.txt");
        user.press(Qt::Key_Escape);
        user.hover(user.pointOn("Main Thread", 10ms));
        user.press(Qt::Key_I);
        answer(user, "start");
    }

private Q_SLOTS:
    void marksAreAddedListedSteppedToEditedAndDeleted() {
        TimelineDriver user;
        addTwoMarks(user);
        const std::vector<Mark>& marks = user.state().marks().all();
        QCOMPARE(marks.size(), 2);
        QVERIFY(marks[0].range.empty() && user.isNear(marks[0].range.start, 10ms));
        QVERIFY(user.isNear(marks[1].range.end, 80ms));

        user.press(Qt::Key_J);
        VERIFY_CONTAINS(user.textOf("inspection"), "start");
        user.press(Qt::Key_J);
        QCOMPARE(user.state().selection().range, marks[1].range);
        VERIFY_CONTAINS(user.textOf("inspection"), "<b>stall</b>");
        VERIFY_CONTAINS(user.textOf("inspection"), "notes.txt");
        user.press(Qt::Key_J, Qt::ShiftModifier);
        QVERIFY(!user.state().selection().hasRange() &&
                user.state().visible().contains(marks[0].range.start));

        user.press(Qt::Key_0);
        user.click({qRound(user.lanes().axis().xOf(70ms)),
                    user.lanes().rectOf(user.lanes().rows().all().at(1)).center().y()});
        QCOMPARE(user.state().selection().range, marks[1].range);

        auto* list = user.find<ui::TablePanel>("Marks");
        QVERIFY(user.window.workspace().tabs().isTabVisible(
            user.window.workspace().tabs().indexOf(list)));
        user.window.workspace().showTab(*list);
        QTest::mouseClick(user.find<QPushButton>("editMark"), Qt::LeftButton);
        answer(user, "first");
        QCOMPARE(qt(marks.at(0).name), "first");
        QTest::mouseClick(user.find<QPushButton>("deleteMark"), Qt::LeftButton);
        QCOMPARE(list->view().model()->rowCount(), 1);
        QCOMPARE(qt(marks.at(0).name), "<b>stall</b>");
    }

    void aSavedFileHasTheMarksTheViewAndTheSelection() {
        TimelineDriver user;
        addTwoMarks(user);
        user.clickLabel("worker-2");
        user.drag(20ms, 40ms);
        user.press(Qt::Key_F);
        const Annotations made = user.state().annotations();
        const std::filesystem::path file = folder_.path() / "marked.corelane";
        user.chooseFromMenu("Save…");
        user.saveAs(file);

        WindowDriver colleague;
        colleague.drop({file});
        QVERIFY(colleague.state().annotations() == made);
        QCOMPARE(colleague.state().visible(), user.state().visible());
        QCOMPARE(qt(describeThreads(colleague.state().trace(), colleague.state().selection())),
                 qt(describeThreads(user.state().trace(), user.state().selection())));

        const auto trace = load({file});
        QCOMPARE(queried(*trace, "SELECT count(*) FROM marks WHERE note LIKE '%someone%'"), "1");
        const auto anonymous = loadFiles({savedBytes(*trace, true)});
        QCOMPARE(
            queried(
                *anonymous,
                "SELECT count(*) || ',' || sum(coalesce(note, '') LIKE '%someone%') FROM marks"),
            "2,0");
    }

    void theSameRecordingGetsItAllBackUnderAnotherName() {
        std::vector<StateRow> rows = madeUpSchedule();
        for (StateRow& row : rows) {
            row.core = row.state == "Running"
                           ? demo::coreCell(static_cast<int>(&row - rows.data()) % 4, "")
                           : row.core;
        }
        const std::string text = exportOf(threadStates(rows));
        Annotations made;
        {
            TimelineDriver user;
            ui::keepLayoutInSettings(user.window);
            user.drop({folder_.write("first.xml", text)});
            addTwoMarks(user);
            user.drag(20ms, 40ms);
            user.chooseFromMenu("Set Core Kinds…");
            auto* kinds = user.window.findChild<ui::CoreKindsDialog*>()->findChild<QLineEdit*>();
            kinds->setText("EEPP");
            QTest::keyClick(kinds, Qt::Key_Return);
            user.settle();
            made = user.state().annotations();
            QVERIFY(made.marks.size() == 2 && made.view.value().selection.range);
            user.window.close();
        }
        WindowDriver user;
        ui::keepLayoutInSettings(user.window);
        user.drop({folder_.write("renamed.xml", text)});
        QVERIFY(user.state().annotations() == made);
        QCOMPARE(qt(user.state().trace().catalog[CoreId(3)].kind.label()), "P");

        rows.front().range.end = 5s;
        user.drop({folder_.write("renamed.xml", exportOf(threadStates(rows)))});
        QVERIFY(user.state().annotations() == Annotations());
    }
};

CORELANE_TEST(MarksTest);
#include "marks_test.moc"
