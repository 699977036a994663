#include "core/demo/demo.h"
#include "tests/ui/window_driver.h"

#include <QAbstractItemView>
#include <QAccessible>
#include <QComboBox>
#include <QDialog>
#include <QShortcut>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolBar>

using namespace corelane;
using namespace corelane::test;

namespace {

QString describe(const QObject& object) {
    const QString own = QString("%1 %2").arg(object.metaObject()->className(), object.objectName());
    return object.parent() != nullptr ? own + " < " + describe(*object.parent()) : own;
}

/// A part that Qt itself puts into a control is named through that control.
bool isPartOfAControl(const QObject& part) {
    for (const QObject* owner = part.parent(); owner != nullptr; owner = owner->parent()) {
        for (const char* type :
             {"QComboBox", "QLineEdit", "QAbstractSpinBox", "QTabBar", "QAbstractItemView"}) {
            if (owner->inherits(type)) {
                return true;
            }
        }
    }
    return false;
}

bool hasName(QWidget& control) {
    // Without a name of its own, a combo box gives its current choice, which does not say what it
    // is.
    if (control.inherits("QComboBox")) {
        return !control.accessibleName().isEmpty();
    }
    const QString name = QAccessible::queryAccessibleInterface(&control)->text(QAccessible::Name);
    return std::ranges::any_of(name, [](QChar c) { return c.isLetter(); });
}

QStringList unnamedControlsIn(const QWidget& window) {
    QStringList faults;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const bool takesInput =
            widget->focusPolicy() != Qt::NoFocus || widget->inherits("QAbstractButton");
        const bool isQtsOwn = widget->objectName().startsWith("qt_") || isPartOfAControl(*widget);
        const bool speaksForItself = widget->inherits("QLabel") || widget->focusProxy() != nullptr;
        if (takesInput && !isQtsOwn && !speaksForItself && !hasName(*widget)) {
            faults << describe(*widget);
        }
    }
    return faults;
}

QStringList actionsOutsideMenus(const QMainWindow& window) {
    QSet<const QAction*> inMenus;
    for (const QMenu* menu : window.menuBar()->findChildren<QMenu*>()) {
        for (const QAction* action : menu->actions()) {
            inMenus << action;
        }
    }
    for (const QToolBar* bar : window.findChildren<QToolBar*>()) {
        inMenus << bar->toggleViewAction();
    }
    QStringList faults;
    for (const QAction* action : window.findChildren<QAction*>()) {
        const bool isHeading = action->objectName() == "heading";
        if (!action->text().isEmpty() && !isHeading && action->menu() == nullptr &&
            !inMenus.contains(action)) {
            faults << action->text();
        }
    }
    for (const QShortcut* shortcut : window.findChildren<QShortcut*>()) {
        faults << shortcut->key().toString();
    }
    return faults;
}

QStringList keysBoundTwice(const QMainWindow& window) {
    QMap<QKeySequence, QString> owners;
    QStringList faults;
    for (const QAction* action : window.findChildren<QAction*>()) {
        QList<QKeySequence> keys = action->shortcuts();
        if (window.menuBar()->actions().contains(action)) {
            keys << QKeySequence::mnemonic(action->text());
        }
        keys.removeAll(QKeySequence());
        for (const QKeySequence& key : keys) {
            if (owners.contains(key)) {
                faults << key.toString() + ": " + owners[key] + " and " + action->text();
            }
            owners[key] = action->text();
        }
    }
    return faults;
}

} // namespace

/// Walks the whole window, so that it covers whatever is added to it.
class ReachabilityTest : public QObject {
    Q_OBJECT

    Folder demo_;
    std::unique_ptr<WindowDriver> user_;

private Q_SLOTS:
    void initTestCase() {
        user_ = std::make_unique<WindowDriver>();
        user_->drop(demo::writeDemo(demo_.path()));
        QTabWidget& tabs = user_->window.workspace().tabs();
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            user_->settle();
        }
    }

    void cleanupTestCase() { user_.reset(); }

    void everyControlHasAName() { QCOMPARE(unnamedControlsIn(user_->window).join('\n'), ""); }
    void everyActionIsInAMenu() { QCOMPARE(actionsOutsideMenus(user_->window).join('\n'), ""); }
    void noKeyIsBoundTwice() { QCOMPARE(keysBoundTwice(user_->window).join('\n'), ""); }

    void theControlsOfDialogsHaveNames() {
        for (const char* item : {"Symbol Folders…", "Keyboard and Mouse"}) {
            user_->chooseFromMenu(item);
            const std::unique_ptr<QDialog> dialog(user_->window.findChild<QDialog*>());
            QCOMPARE(unnamedControlsIn(*dialog).join('\n'), "");
        }
    }

    void theWalkFindsEachKindOfFault() {
        QMainWindow window;
        new QLineEdit(&window);
        new QPushButton("×", &window);
        window.menuBar()->addMenu("File")->addAction("Open")->setShortcut(Qt::Key_O);
        (new QAction("Loose", &window))->setShortcut(Qt::Key_O);
        QCOMPARE(unnamedControlsIn(window).size(), 2);
        QCOMPARE(actionsOutsideMenus(window), QStringList{"Loose"});
        QCOMPARE(keysBoundTwice(window).size(), 1);
    }
};

CORELANE_TEST(ReachabilityTest);
#include "reachability_test.moc"
