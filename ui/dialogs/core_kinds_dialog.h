#pragma once

#include "ui/files/loader.h"

#include <QDialog>

namespace corelane::ui {

/// Lets the user say which cores are P and which are E, and reloads the trace with that.
class CoreKindsDialog : public QDialog {
    Q_OBJECT

public:
    CoreKindsDialog(const Trace& trace, Loader& loader, QWidget* parent);
};

} // namespace corelane::ui
