#pragma once

#include "ui/state/mark_list.h"

#include <QDialog>

namespace corelane::ui {

/// Asks for a mark's name and note. The mark takes its own place in the list, or else is added.
class MarkDialog : public QDialog {
    Q_OBJECT

public:
    MarkDialog(const Mark& mark, MarkList& marks, QWidget* parent);
};

} // namespace corelane::ui
