#pragma once

#include "core/export/table_csv.h"

#include <QAbstractTableModel>

namespace corelane::ui {

/// Qt's header keeps some bytes for each row, and counts its pixels in 32 bits.
inline constexpr std::size_t kMaxListedRows = 10'000'000;

/// Shows rows of cells, which it fetches only as they come into view.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const RowSource& source() const { return source_; }
    void setSource(RowSource source);
    const Table::Row& rowAt(int row) const;
    const std::string& keyOf(int column) const {
        return source_.columns[static_cast<std::size_t>(column)].key;
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    RowSource source_;
    /// A view asks for each cell of a row many times in turn.
    mutable int cachedIndex_ = -1;
    mutable Table::Row cached_;
};

} // namespace corelane::ui
