#pragma once

#include "tests/support/made_up_stacks.h"
#include "tests/ui/window_driver.h"
#include "ui/stacks/figure_view.h"

#include <QAbstractItemModelTester>
#include <QMenu>
#include <QPushButton>

namespace corelane::test {

/// The window, worked as a user of the stacks' panel would.
class StacksDriver : public WindowDriver {
public:
    StacksDriver() {
        for (const ui::FigureView* view : window.findChildren<ui::FigureView*>()) {
            new QAbstractItemModelTester(view->model(), view->model());
        }
    }

    void openStacks(const StackFixture& fixture) {
        drop({files.write("profile.xml", exportOf(fixture.table()))});
    }

    ui::StackState& stacks() { return window.workspace().stacks().stackState(); }

    /// Every stack with its own number of samples: "main;a 3, main;b 1".
    QString stacksShown() {
        const StackProfile& profile = *stacks().profile();
        QStringList lines;
        profile.tree.forEachNode([&](NodeId node) {
            QStringList path;
            for (const FunctionName& function : profile.pathOf(node)) {
                path << qt(function.name);
            }
            if (const std::uint64_t count = profile.tree.selfOf(node).count; count > 0) {
                lines << path.join(';') + QString(" %1").arg(count);
            }
        });
        return lines.join(", ");
    }

    QPoint centreOfFrame(std::string_view name) {
        return flame().rectOf(frameNamed(name)).center().toPoint();
    }

    /// At its left edge, where no text is.
    QColor colorOfFrame(std::string_view name, double heightFromTop = 0.5) {
        const QRectF frame = flame().rectOf(frameNamed(name));
        return flame().viewport()->grab().toImage().pixelColor(
            qRound(frame.left()) + 2, qFloor(frame.top() + frame.height() * heightFromTop));
    }

    void openMenuAt(QWidget* widget, QPoint point) {
        QTest::mouseClick(widget, Qt::RightButton, {}, point);
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget->mapToGlobal(point));
        QApplication::sendEvent(widget, &event);
    }

    void pickItem(const QString& text) {
        clickItem(text);
        returnFromMenu();
    }

    /// Without a window manager, nothing gives the focus back.
    void returnFromMenu() {
        if (QApplication::activeModalWidget() == nullptr) {
            activate();
        }
        settle();
    }

    /// Of the open menu, the one whose text starts so.
    void clickItem(const QString& text) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        for (QAction* action : menu->actions()) {
            if (action->text().remove('&').startsWith(text)) {
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                return;
            }
        }
        menu->close();
        QFAIL(qPrintable("There is no menu item " + text));
    }

    /// Qt 6.4 runs a button's menu in a loop of its own, from inside which the item is picked.
    /// Later versions return with the menu open.
    void pickFromButton(const char* button, const QString& text) {
        QMetaObject::invokeMethod(
            &window, [this, text] { clickItem(text); }, Qt::QueuedConnection);
        QTest::mouseClick(find<QPushButton>(button), Qt::LeftButton);
        QCoreApplication::sendPostedEvents(&window, QEvent::MetaCall);
        returnFromMenu();
    }

    QList<QPushButton*> stepChips() {
        QList<QPushButton*> chips = window.findChildren<QPushButton*>("stackStep");
        chips.removeIf([](const QPushButton* chip) { return !chip->isVisible(); });
        return chips;
    }

    QString stepsShown() {
        QStringList steps;
        for (const QPushButton* chip : stepChips()) {
            steps << chip->accessibleName().section(". ", 0, -2);
        }
        return steps.join(" | ");
    }

    /// The cells of these columns in each row that is not folded away: "a 3 ms, b 1 ms".
    QString rowsShown(const char* name, const std::vector<std::string>& keys) {
        const ui::FigureView& view = *find<ui::FigureView>(name);
        QStringList rows;
        for (QModelIndex row = view.model()->index(0, 0); row.isValid();
             row = view.indexBelow(row)) {
            QStringList cells;
            for (int column = 0; column < view.model()->columnCount(); ++column) {
                if (std::ranges::count(keys, view.keyOf(column)) > 0) {
                    cells << row.siblingAtColumn(column).data().toString();
                }
            }
            rows << cells.join(' ').simplified();
        }
        return view.isVisible() ? rows.join(", ") : "not visible";
    }

    Folder files;
};

} // namespace corelane::test
