#include "ui/tables/row_copy.h"

#include "core/export/escape.h"
#include "ui/theme/text.h"

#include <QHeaderView>
#include <QTableView>
#include <QTreeView>

namespace corelane::ui {
namespace {

constexpr qsizetype kMaxRowsCopied = 100'000;

std::vector<int> shownColumnsOf(const QAbstractItemView& view) {
    const auto* table = qobject_cast<const QTableView*>(&view);
    const auto* tree = qobject_cast<const QTreeView*>(&view);
    if (table == nullptr && tree == nullptr) {
        return {0};
    }
    const QHeaderView& header = table != nullptr ? *table->horizontalHeader() : *tree->header();
    std::vector<int> columns;
    for (int place = 0; place < header.count(); ++place) {
        if (!header.isSectionHidden(header.logicalIndex(place))) {
            columns.push_back(header.logicalIndex(place));
        }
    }
    return columns;
}

template <class ValueOf>
QString lineOf(const std::vector<int>& columns, ValueOf valueOf) {
    QStringList cells;
    for (const int column : columns) {
        cells << toQt(tabbedField(valueOf(column).toString().toStdString()));
    }
    return cells.join('\t') + '\n';
}

/// The row's number, after those of its ancestors.
std::vector<int> pathOf(const QItemSelectionRange& range) {
    std::vector<int> path;
    for (QModelIndex index = range.topLeft(); index.isValid(); index = index.parent()) {
        path.insert(path.begin(), index.row());
    }
    return path;
}

} // namespace

CopiedRows selectedRowsOf(const QAbstractItemView& view) {
    const QAbstractItemModel& model = *view.model();
    const std::vector<int> columns = shownColumnsOf(view);
    const QItemSelection selection = view.selectionModel()->selection();
    // A hidden column splits a row into two ranges, and ranges come in the order of the clicks.
    std::map<std::vector<int>, QItemSelectionRange> ranges;
    for (const QItemSelectionRange& range : selection) {
        ranges.try_emplace(pathOf(range), range);
    }
    CopiedRows rows{
        lineOf(columns, [&model](int column) { return model.headerData(column, Qt::Horizontal); })};
    for (const auto& entry : ranges) {
        const QItemSelectionRange& range = entry.second;
        rows.selected += range.height();
        for (int row = range.top(); row <= range.bottom() && rows.copied < kMaxRowsCopied; ++row) {
            rows.text += lineOf(columns, [&](int column) {
                return model.index(row, column, range.parent()).data();
            });
            ++rows.copied;
        }
    }
    return rows;
}

} // namespace corelane::ui
