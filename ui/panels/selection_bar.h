#pragma once

#include "ui/state/view_state.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace corelane::ui {

/// What a panel's figures are narrowed to: the kind of core, and a chip for each other part.
class SelectionBar : public QWidget {
    Q_OBJECT

public:
    explicit SelectionBar(ViewState& state);

private:
    void listCoreKinds();
    void refresh();

    ViewState& state_;
    QComboBox* coreKind_;
    QPushButton* threadChip_;
    QPushButton* rangeChip_;
};

} // namespace corelane::ui
