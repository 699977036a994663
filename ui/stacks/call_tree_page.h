#pragma once

#include "ui/stacks/call_tree_model.h"
#include "ui/stacks/figure_view.h"
#include "ui/stacks/stack_page.h"
#include "ui/stacks/stack_state.h"

#include <set>

namespace corelane::ui {

/// The call tree as an outline. It opens along the heaviest path, or down to what a search finds,
/// and stays as it is when the selection changes.
class CallTreePage : public FigureView, public StackPage {
    Q_OBJECT

public:
    explicit CallTreePage(StackState& stacks);

    void display(std::shared_ptr<const StackProfile> profile) override;

    Cell cellAt(const QModelIndex& index) const override { return model_->cellAt(index); }
    std::string keyOf(int column) const override { return model_->keyOf(column); }

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void openHeaviestPath();
    void openMatches();

    StackState& stacks_;
    CallTreeModel* model_;
    /// These are of the shape that the model has.
    std::set<NodeId> open_;
    NodeId current_;
};

} // namespace corelane::ui
