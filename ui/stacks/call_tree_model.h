#pragma once

#include "core/analysis/stacks/stack_profile.h"

#include <QAbstractItemModel>

#include <map>

namespace corelane::ui {

/// The nodes of a profile that have samples, heaviest first. A node's children are listed only when
/// a view asks for them.
class CallTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    void setProfile(std::shared_ptr<const StackProfile> profile);
    const StackProfile* profile() const { return profile_.get(); }

    /// The root for an invalid index.
    static NodeId nodeOf(const QModelIndex& index);
    /// Invalid for the root, and for a node without samples.
    QModelIndex indexOf(NodeId node) const;
    Cell cellAt(const QModelIndex& index) const;
    const std::string& keyOf(int column) const {
        return columns_[static_cast<std::size_t>(column)].key;
    }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const std::vector<NodeId>& childrenOf(NodeId node) const;

    std::shared_ptr<const StackProfile> profile_;
    std::vector<Table::Column> columns_;
    mutable std::map<NodeId, std::vector<NodeId>> children_;
    /// Of each node in `children_`, among its siblings.
    mutable std::map<NodeId, int> rows_;
};

} // namespace corelane::ui
