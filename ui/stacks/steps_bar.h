#pragma once

#include "ui/stacks/stack_state.h"

#include <QWidget>

class QPushButton;

namespace corelane::ui {

/// A chip for the comparison and for each transform, which a click removes. Hidden without any.
class StepsBar : public QWidget {
    Q_OBJECT

public:
    explicit StepsBar(StackState& stacks);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Step {
        QString text;
        /// What removing it does, for the tooltip and for screen readers.
        QString purpose;
        std::function<void()> remove;
    };

    std::vector<Step> steps() const;
    void refresh();

    StackState& stacks_;
    std::vector<Step> steps_;
    /// Kept when a step goes, since its chip may be in the middle of its click.
    std::vector<QPushButton*> chips_;
};

} // namespace corelane::ui
