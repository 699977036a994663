#pragma once

#include "ui/menus/commands.h"

#include <QFrame>
#include <QPointer>

class QKeyEvent;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace corelane::ui {

/// Finds a command by a few typed letters. It floats over the window until it loses the focus.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    explicit CommandPalette(QWidget* window);

    void open(const QString& prompt, std::vector<Command> commands);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool pressKey(QKeyEvent& event);
    void listMatches();
    void fitToMatches();
    void runCurrent();

    QLineEdit* query_;
    QTreeWidget* list_;
    QLabel* remark_;
    std::vector<Command> commands_;
    /// One for each row of the list.
    std::vector<const Command*> listed_;
    QPointer<QWidget> focusBefore_;
};

} // namespace corelane::ui
