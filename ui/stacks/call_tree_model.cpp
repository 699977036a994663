#include "ui/stacks/call_tree_model.h"

#include "core/analysis/stacks/function_tables.h"
#include "ui/flame/frame_text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <algorithm>

namespace corelane::ui {
namespace {

QVariant alignmentOf(const std::string& key) {
    const bool isText = key == "name" || key == "module";
    return (Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

void CallTreeModel::setProfile(std::shared_ptr<const StackProfile> profile) {
    beginResetModel();
    profile_ = std::move(profile);
    children_.clear();
    rows_.clear();
    columns_.clear();
    if (profile_ && profile_->whyEmpty.empty()) {
        columns_ = joined({{"name", tr("Function").toStdString()}}, nodeColumns(*profile_));
    }
    endResetModel();
}

const std::vector<NodeId>& CallTreeModel::childrenOf(NodeId node) const {
    const auto [entry, isNew] = children_.try_emplace(node);
    std::vector<NodeId>& children = entry->second;
    if (isNew) {
        for (const NodeId child : profile_->tree.shape().childrenOf(node)) {
            if (profile_->has(child)) {
                children.push_back(child);
            }
        }
        std::ranges::stable_sort(children, std::greater<>(),
                                 [this](NodeId child) { return profile_->widthOf(child); });
        for (std::size_t row = 0; row < children.size(); ++row) {
            rows_[children[row]] = static_cast<int>(row);
        }
    }
    return children;
}

NodeId CallTreeModel::nodeOf(const QModelIndex& index) {
    return index.isValid() ? NodeId(index.internalId()) : CallTree::kRoot;
}

QModelIndex CallTreeModel::indexOf(NodeId node) const {
    if (columns_.empty() || node == CallTree::kRoot || !profile_->has(node)) {
        return {};
    }
    childrenOf(profile_->tree.shape()[node].parent);
    return createIndex(rows_.at(node), 0, node.index());
}

QModelIndex CallTreeModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column,
                       childrenOf(nodeOf(parent))[static_cast<std::size_t>(row)].index());
}

QModelIndex CallTreeModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(profile_->tree.shape()[nodeOf(child)].parent) : QModelIndex();
}

int CallTreeModel::rowCount(const QModelIndex& parent) const {
    const bool hasRows = !columns_.empty() && parent.column() <= 0;
    return hasRows ? static_cast<int>(childrenOf(nodeOf(parent)).size()) : 0;
}

int CallTreeModel::columnCount(const QModelIndex&) const {
    return static_cast<int>(columns_.size());
}

Cell CallTreeModel::cellAt(const QModelIndex& index) const {
    if (index.column() == 0) {
        return std::string(profile_->tree.nameOf(nodeOf(index)));
    }
    return nodeCells(*profile_, nodeOf(index))[static_cast<std::size_t>(index.column() - 1)];
}

QVariant CallTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const NodeId node = nodeOf(index);
    const bool isMatch =
        index.column() == 0 && profile_->found.has(profile_->tree.shape()[node].function);
    switch (role) {
    case Qt::DisplayRole:
        return toQt(formatCell(cellAt(index)));
    case Qt::TextAlignmentRole:
        return alignmentOf(keyOf(index.column()));
    case Qt::ToolTipRole:
        return frameToolTip(profile_->tree.functionOf(node), figuresOf(*profile_, node));
    case Qt::ForegroundRole:
        return isMatch ? theme().nap : QVariant();
    case Qt::FontRole:
        return isMatch ? scaledFont(QFont(), 1, QFont::DemiBold) : QVariant();
    default:
        return {};
    }
}

QVariant CallTreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(keyOf(section));
    }
    return role == Qt::DisplayRole ? toQt(columns_[static_cast<std::size_t>(section)].title)
                                   : QVariant();
}

} // namespace corelane::ui
