#include "ui/tables/table_model.h"

#include "ui/theme/text.h"

namespace corelane::ui {
namespace {

QVariant alignmentOf(const Cell& cell) {
    return (Qt::AlignVCenter | (isNumber(cell) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

void TableModel::setSource(RowSource source) {
    beginResetModel();
    source_ = std::move(source);
    cachedIndex_ = -1;
    endResetModel();
}

const Table::Row& TableModel::rowAt(int row) const {
    if (std::exchange(cachedIndex_, row) != row) {
        cached_ = source_.row(static_cast<std::size_t>(row));
    }
    return cached_;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(source_.rows, kMaxListedRows));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(source_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    constexpr std::size_t kLongText = 30;
    if (!index.isValid() ||
        (role != Qt::DisplayRole && role != Qt::TextAlignmentRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Cell& cell = rowAt(index.row()).cells[static_cast<std::size_t>(index.column())];
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(cell);
    }
    const std::string text = formatCell(cell);
    if (role == Qt::ToolTipRole) {
        const auto* lines = std::get_if<std::string>(&cell);
        return text.size() > kLongText ? toToolTip(toQt(lines != nullptr ? *lines : text))
                                       : QVariant();
    }
    return toQt(text);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const auto column = static_cast<std::size_t>(section);
    if (role == Qt::InitialSortOrderRole) {
        return Qt::DescendingOrder;
    }
    if (role == Qt::TextAlignmentRole) {
        constexpr int kRowsProbed = 20;
        int row = 0;
        while (row + 1 < std::min(rowCount(), kRowsProbed) &&
               formatCell(rowAt(row).cells[column]).empty()) {
            ++row;
        }
        return alignmentOf(rowCount() > 0 ? rowAt(row).cells[column] : Cell());
    }
    return role == Qt::DisplayRole ? toQt(source_.columns[column].title) : QVariant();
}

} // namespace corelane::ui
