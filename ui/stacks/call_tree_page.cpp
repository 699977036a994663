#include "ui/stacks/call_tree_page.h"

#include "ui/theme/text.h"

#include <QScrollBar>

namespace corelane::ui {

CallTreePage::CallTreePage(StackState& stacks)
    : FigureView(tr("Call tree")), stacks_(stacks), model_(new CallTreeModel(this)) {
    constexpr int kIndent = 12;
    setObjectName("callTree");
    setModel(model_);
    setIndentation(kIndent);
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { open_.insert(CallTreeModel::nodeOf(index)); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { open_.erase(CallTreeModel::nodeOf(index)); });
}

void CallTreePage::display(std::shared_ptr<const StackProfile> profile) {
    const StackProfile* last = model_->profile();
    const bool isSameTree = last != nullptr && profile && last->whyEmpty.empty() &&
                            &last->tree.shape() == &profile->tree.shape() &&
                            last->query.search == profile->query.search;
    const int scrolled = isSameTree ? verticalScrollBar()->value() : 0;
    model_->setProfile(profile);
    setWhyEmpty(profile ? toQt(profile->whyEmpty) : QString());
    if (!isSameTree) {
        open_.clear();
        current_ = {};
    }
    if (model_->rowCount() == 0) {
        return;
    }
    if (!isSameTree) {
        profile->found.share > 0 ? openMatches() : openHeaviestPath();
    }
    for (const NodeId node : std::set(open_)) {
        expand(model_->indexOf(node));
    }
    if (current_) {
        setCurrentIndex(model_->indexOf(current_));
    }
    fitColumns(0);
    verticalScrollBar()->setValue(scrolled);
}

void CallTreePage::openHeaviestPath() {
    for (QModelIndex index = model_->index(0, 0); index.isValid();
         index = model_->index(0, 0, index)) {
        open_.insert(CallTreeModel::nodeOf(index));
    }
}

/// The outermost ones, of those that a flame graph would be wide enough to name.
void CallTreePage::openMatches() {
    constexpr double kMinShareOfMatches = 0.01;
    const StackProfile& profile = *model_->profile();
    const TreeShape& shape = profile.tree.shape();
    const double least = kMinShareOfMatches * std::max(profile.found.share, kMinShareOfMatches);
    std::set<NodeId> underMatch;
    for (const FlameBox& box : layOutFlame(profile, CallTree::kRoot, least)) {
        const NodeId parent = shape[box.node].parent;
        if (underMatch.contains(parent)) {
            underMatch.insert(box.node);
        } else if (profile.found.has(shape[box.node].function)) {
            underMatch.insert(box.node);
            const std::vector<NodeId> callers = shape.lineageOf(parent);
            open_.insert(callers.begin(), callers.end());
        }
    }
}

void CallTreePage::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    FigureView::currentChanged(current, previous);
    if (current.isValid()) {
        current_ = CallTreeModel::nodeOf(current);
        stacks_.chooseFunction(model_->profile()->tree.functionOf(current_).key());
    }
}

} // namespace corelane::ui
