#include "core/analysis/tables/table_rows.h"

#include "core/base/percentile.h"

#include <numeric>

namespace corelane {
namespace {

class ReportGrid final : public Grid {
public:
    explicit ReportGrid(const Table& table) : table_(table) {}

    const std::vector<GridColumn>& columns() const override { return table_.columns; }
    std::size_t size() const override { return table_.rows.size(); }
    Cell cellAt(std::size_t row, std::size_t column) const override {
        return table_.rows[row].cells[column];
    }
    Value keyAt(std::size_t row, std::size_t) const override { return {row, ValueKind::LocalText}; }

private:
    const Table& table_;
};

Place placeOfRow(const Trace& trace, const std::shared_ptr<const TableView>& table,
                 std::size_t index) {
    const RowRef row(*table, index);
    Place place{row.process(trace.catalog), row.thread()};
    if (const std::optional<TimeRange> range = row.range()) {
        place.range = *range;
        // A row with no lane of its own is shown on its thread's.
        const bool isOnThread = table->roles().display == Display::None && place.thread &&
                                !trace.threadLanes[place.thread].empty();
        place.moment = isOnThread ? Moment(ThreadMoment{place.thread, range->start})
                                  : Moment(RowMoment{table, index, range->start});
    }
    return place;
}

/// A figure in the unit of the cells that it was made from.
Cell cellLike(const Cell& model, double number) {
    constexpr double kMaxWhole = 9e18;
    const bool isWhole = number >= 0 && number < kMaxWhole;
    const auto whole = static_cast<std::uint64_t>(isWhole ? number : 0);
    if (const auto* size = std::get_if<Size>(&model); size != nullptr && isWhole) {
        return Size{whole, size->isPerSecond};
    }
    if (std::holds_alternative<Nanos>(model) && isWhole) {
        return Nanos(whole);
    }
    if (const auto* measure = std::get_if<Measure>(&model)) {
        return Measure{number, measure->unit};
    }
    return isWhole && number == std::floor(number) ? Cell(Count{whole}) : Cell(Measure{number});
}

/// The sum, the median and the 95th percentile. Also finds the row with the highest number.
std::vector<Cell> figuresOf(const TableGrid& grid, std::span<const std::size_t> rows,
                            std::size_t column, std::size_t& highestRow) {
    std::vector<double> numbers;
    std::optional<double> highest;
    for (const std::size_t row : rows) {
        const std::optional<double> number = grid.keyAt(row, column).number();
        if (number && !std::isnan(*number)) {
            numbers.push_back(*number);
            highestRow = number > highest ? row : highestRow;
            highest = std::max(highest, number);
        }
    }
    if (numbers.empty()) {
        return std::vector<Cell>(3);
    }
    const Cell model = grid.cellAt(highestRow, column);
    return {cellLike(model, std::accumulate(numbers.begin(), numbers.end(), 0.0)),
            cellLike(model, percentileOf(numbers, 50)), cellLike(model, percentileOf(numbers, 95))};
}

} // namespace

RowSource rowSourceOf(const Trace& trace, std::shared_ptr<const TableGrid> grid,
                      std::shared_ptr<const RowList> rows) {
    RowSource source{grid->columns(), rows->size(), {}};
    source.row = [&trace, grid = std::move(grid), rows = std::move(rows)](std::size_t i) {
        return Table::Row{grid->cellsOf((*rows)[i]), placeOfRow(trace, grid->table(), (*rows)[i])};
    };
    return source;
}

RowSource arrangedRows(std::shared_ptr<const Table> table, std::string_view filter,
                       std::optional<RowOrder> order, const Progress& progress) {
    const ReportGrid grid(*table);
    const auto rows = std::make_shared<const RowList>(
        sortedRows(grid, filteredRows(grid, {0, grid.size()}, filter, progress), order, progress));
    RowSource source{table->columns, rows->size(), {}};
    source.row = [table = std::move(table), rows](std::size_t i) {
        return table->rows[(*rows)[i]];
    };
    return source;
}

Table groupedRows(const Trace& trace, const TableGrid& grid, const RowList& rows, std::size_t by,
                  std::optional<std::size_t> of, const Progress& progress) {
    Table table{"rows", "Groups", {grid.columns()[by], {"count", "Count"}}};
    if (of) {
        table.columns =
            joined(table.columns, {{"sum", "Sum"}, {"median", "Median"}, {"p95", "p95"}});
    }
    const RowList sorted = sortedRows(grid, rows, RowOrder{by, true}, progress);
    std::vector<std::size_t> group;
    for (std::size_t next = 0; next < sorted.size();) {
        progress.throwIfCancelled();
        const Cell name = grid.cellAt(sorted[next], by);
        Value key = grid.keyAt(sorted[next], by);
        for (group.clear(); next < sorted.size(); group.push_back(sorted[next++])) {
            const Value before = std::exchange(key, grid.keyAt(sorted[next], by));
            if (key != before && isLess(name, grid.cellAt(sorted[next], by))) {
                break;
            }
        }
        std::size_t shown = group.front();
        std::vector<Cell> cells{name, Count{group.size()}};
        if (of) {
            cells = joined(std::move(cells), figuresOf(grid, group, *of, shown));
        }
        table.rows.push_back({std::move(cells), placeOfRow(trace, grid.table(), shown)});
    }
    std::ranges::stable_sort(table.rows, std::greater<>(), [](const Table::Row& row) {
        return std::get<Count>(row.cells[1]).value;
    });
    return table;
}

bool canBeAdded(const TableGrid::Field& field) {
    const bool isPlain =
        field.type.ends_with("int64") || field.type.ends_with("int32") || field.type == "any";
    return field.isNumber && !field.isText && (field.unit >= Unit::Nanoseconds || isPlain);
}

std::vector<std::string> tablesWithoutRows(const Trace& trace) {
    std::vector<std::string> names;
    for (const TableInfo& table : trace.tables) {
        const bool isOfInstruments = !table.used || isReadOnDemand(table.name);
        if (table.rows > 0 && isOfInstruments && trace.findTable(table.name) == nullptr &&
            !table.name.starts_with("kdebug")) {
            names.push_back(table.name);
        }
    }
    return names;
}

} // namespace corelane
