#pragma once

#include "ui/files/loader.h"

#include <QDialog>

namespace corelane::ui {

/// Asks how far to move the files of other tools, and loads the input again. It deletes itself.
class OffsetDialog : public QDialog {
    Q_OBJECT

public:
    OffsetDialog(Loader& loader, QWidget* parent);
};

} // namespace corelane::ui
