#pragma once

#include "ui/flame/flame_view.h"
#include "ui/state/view_state.h"

class QComboBox;
class QLabel;

namespace corelane::ui {

/// The flame graph of whatever is selected, with its controls.
class FlamePanel : public QWidget {
    Q_OBJECT

public:
    explicit FlamePanel(ViewState& state, QWidget* parent = nullptr);

    FlameView& view() const { return *view_; }
    SampleSet samples() const;

Q_SIGNALS:
    /// The user asked for something that this panel shows, so it should come to the front.
    void wanted();

private:
    void reset();
    void refresh();
    void showCaption();

    ViewState& state_;
    FlameView* view_;
    QComboBox* sampleSet_;
    QLabel* caption_;
    JobRunner jobs_;
};

} // namespace corelane::ui
