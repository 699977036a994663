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
    FlamePanel& stacks() const { return *flame_; }
    FlameView& flame() const { return flame_->view(); }

    SampleSet flameSamples() const;

    /// Divides the room to suit the open trace.
    void arrange();

private:
    /// Shows the tabs of what other tools recorded, and leaves a tab that has nothing.
    void chooseTabs();

    ViewState& state_;
    LaneView* lanes_;
    FlamePanel* flame_;
    QTabWidget* details_;
    int firstToolTab_ = 0;
    QSplitter* main_;
    QSplitter* side_;
};

} // namespace corelane::ui
