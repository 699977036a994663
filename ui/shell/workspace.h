#pragma once

#include "ui/flame/flame_panel.h"
#include "ui/timeline/lane_view.h"

#include <QSplitter>

class QTabWidget;

namespace corelane::ui {

/// The panels of an open trace, side by side.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(ViewState& state, QWidget* parent = nullptr);

    LaneView& lanes() const { return *lanes_; }
    FlameView& flame() const { return flame_->view(); }

    /// Divides the room to suit the open trace.
    void arrange();

private:
    ViewState& state_;
    LaneView* lanes_;
    FlamePanel* flame_;
    QTabWidget* details_;
    QSplitter* main_;
    QSplitter* side_;
};

} // namespace corelane::ui
