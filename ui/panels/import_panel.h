#pragma once

#include "ui/state/view_state.h"

#include <QTextBrowser>

namespace corelane::ui {

/// What the import skipped or repaired, and the tables that it read.
class ImportPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit ImportPanel(const ViewState& state);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const ViewState& state_;
};

} // namespace corelane::ui
