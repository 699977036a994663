#pragma once

#include "ui/panels/side_panel.h"
#include "ui/state/view_state.h"

class QLabel;

namespace corelane::ui {

/// Says in plain words what was clicked, or sums up the selection.
class InspectorPanel : public SidePanel {
    Q_OBJECT

public:
    explicit InspectorPanel(ViewState& state, QWidget* parent = nullptr);

private:
    void refresh();
    void display(const Inspection& inspection, const std::vector<std::string>& meanwhile = {});

    ViewState& state_;
    QLabel* text_;
    JobRunner jobs_;
};

} // namespace corelane::ui
