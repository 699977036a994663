#pragma once

#include "ui/files/loader.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace corelane::ui {

/// Open, the run and process pickers, what was recorded, search, and the import notes.
class TopBar : public QToolBar {
    Q_OBJECT

public:
    TopBar(ViewState& state, Loader& loader, QWidget* parent = nullptr);

    void focusSearch();

Q_SIGNALS:
    void openRequested();
    void importMessagesRequested();
    void searchFinished();

private:
    void refresh();
    void showRuns();
    void showProcesses();
    void showSelectedProcess();
    void showImportButton();

    ViewState& state_;
    QComboBox* runs_;
    QComboBox* processes_;
    QLabel* badge_;
    QPushButton* coreKinds_;
    QLabel* description_;
    QLineEdit* search_;
    QPushButton* importButton_;
};

} // namespace corelane::ui
