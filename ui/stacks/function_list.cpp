#include "ui/stacks/function_list.h"

#include "ui/theme/text.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QScopedValueRollback>

#include <algorithm>
#include <numeric>

namespace corelane::ui {

struct FunctionList::Rows {
    /// The table's ids are of its names.
    std::shared_ptr<const StackProfile> profile;
    FunctionTable all;
    /// Positions in the table, in the order in which they are shown.
    std::vector<std::size_t> rows{};
    std::vector<std::size_t> columns{};

    void pickColumns(const std::vector<std::string>& keys) {
        const std::vector<Table::Column>& available = all.table.columns;
        columns = {available.size() - 1}; // The name.
        for (std::size_t column = 0; column + 1 < available.size(); ++column) {
            const bool isRecorded = std::ranges::any_of(all.table.rows, [column](const auto& row) {
                return !std::holds_alternative<std::monostate>(row.cells[column]);
            });
            if (isRecorded &&
                (keys.empty() || std::ranges::count(keys, available[column].key) > 0)) {
                columns.push_back(column);
            }
        }
    }

    void sort(const std::string& key, bool rising) {
        const Table& table = all.table;
        rows.resize(table.rows.size());
        std::iota(rows.begin(), rows.end(), 0);
        const auto column = static_cast<std::size_t>(
            std::ranges::find(table.columns, key, &Table::Column::key) - table.columns.begin());
        if (column < table.columns.size()) {
            std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
                return isLess(table.rows[rising ? a : b].cells[column],
                              table.rows[rising ? b : a].cells[column]);
            });
        }
    }

    Table::Row row(std::size_t shown) const {
        Table::Row result;
        for (const std::size_t column : columns) {
            result.cells.push_back(all.table.rows[rows[shown]].cells[column]);
        }
        return result;
    }
};

FunctionList::FunctionList(const QString& title, std::vector<std::string> keys)
    : FigureView(title),
      title_(title.toStdString()),
      keys_(std::move(keys)),
      model_(new TableModel(this)),
      jobs_(this) {
    setModel(model_);
    setRootIsDecorated(false);
    header()->setSectionsClickable(true);
    header()->setSortIndicator(-1, Qt::DescendingOrder);
    header()->setSortIndicatorShown(true);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this](int column) {
        sortKey_ = column >= 0 && column < model_->columnCount() ? keyOf(column) : "";
        compute();
    });
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT opened(functionAt(index.row())); });
    connect(&jobs_, &JobRunner::failed, this, [this](const QString& message) {
        setRows(nullptr);
        setWhyEmpty(message);
    });
}

void FunctionList::display(const std::shared_ptr<const StackProfile>& profile, Make make) {
    profile_ = profile;
    make_ = std::move(make);
    compute();
}

void FunctionList::compute() {
    if (!profile_) {
        jobs_.cancel();
        setRows(nullptr);
        return;
    }
    jobs_.start(
        [profile = profile_, make = make_, keys = keys_, key = sortKey_,
         rising = header()->sortIndicatorOrder() == Qt::AscendingOrder](Progress&) {
            auto rows = std::make_shared<Rows>(Rows{profile, make(*profile)});
            rows->pickColumns(keys);
            rows->sort(key, rising);
            return rows;
        },
        [this](const std::shared_ptr<const Rows>& rows) {
            setRows(rows);
            Q_EMIT filled();
        });
}

void FunctionList::setRows(std::shared_ptr<const Rows> rows) {
    const QScopedValueRollback marking(isMarking_, true);
    rows_ = std::move(rows);
    if (!rows_) {
        model_->setSource({});
        setWhyEmpty({});
        return;
    }
    std::vector<Table::Column> columns;
    int sorted = -1;
    for (const std::size_t column : rows_->columns) {
        columns.push_back(rows_->all.table.columns[column]);
        sorted = columns.back().key == sortKey_ ? static_cast<int>(columns.size()) - 1 : sorted;
    }
    columns.front().title = title_;
    model_->setSource({columns, rows_->rows.size(), [shown = rows_](std::size_t row) {
                           return shown->row(row);
                       }});
    {
        const QSignalBlocker quiet(header());
        header()->setSortIndicator(sorted, header()->sortIndicatorOrder());
    }
    setWhyEmpty(rows_->rows.empty() ? toQt(rows_->all.table.caption) : QString());
    fitColumns(0);
    setAutoScroll(false); // New rows are to be seen from the top.
    mark(marked_);
    setAutoScroll(true);
}

FunctionName FunctionList::functionAt(int row) const {
    const NameId id = rows_->all.functions[rows_->rows[static_cast<std::size_t>(row)]];
    return rows_->profile->tree.shape().names()[id].key();
}

std::optional<FunctionName> FunctionList::first() const {
    return model_->rowCount() > 0 ? std::optional(functionAt(0)) : std::nullopt;
}

void FunctionList::mark(const std::optional<FunctionName>& function) {
    marked_ = function;
    if (!rows_ || !function) {
        return;
    }
    const NameId id = rows_->profile->tree.shape().names().find(*function);
    const auto found = std::ranges::find(
        rows_->rows, id, [this](std::size_t row) { return rows_->all.functions[row]; });
    if (const auto row = static_cast<int>(found - rows_->rows.begin());
        row != currentIndex().row()) {
        const QScopedValueRollback marking(isMarking_, true);
        setCurrentIndex(model_->index(row, 0));
    }
}

Cell FunctionList::cellAt(const QModelIndex& index) const {
    return model_->rowAt(index.row()).cells[static_cast<std::size_t>(index.column())];
}

void FunctionList::contextMenuEvent(QContextMenuEvent* event) {
    if (currentIndex().isValid()) {
        Q_EMIT pointedAt(functionAt(currentIndex().row()));
    }
    event->ignore(); // The panel has the menu.
}

void FunctionList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    FigureView::currentChanged(current, previous);
    if (current.isValid() && !isMarking_) {
        Q_EMIT chosen(functionAt(current.row()));
    }
}

} // namespace corelane::ui
