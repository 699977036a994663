#pragma once

#include "core/analysis/overview/overview.h"
#include "ui/state/view_state.h"

#include <QWidget>

class QLabel;

namespace corelane::ui {

/// The overview of the chosen process. Each statement leads to its place.
class OverviewSection : public QWidget {
    Q_OBJECT

public:
    explicit OverviewSection(ViewState& state);

Q_SIGNALS:
    /// So that the tab with its figures can come to the front.
    void followed(Topic topic);

private:
    void compute();
    void display();
    void follow(const Statement& statement);

    ViewState& state_;
    QLabel* text_;
    std::vector<Statement> statements_;
    /// Following a statement may choose another process, and must not take the others away.
    bool keepsStatements_ = false;
    JobRunner jobs_;
};

} // namespace corelane::ui
