#pragma once

#include "core/query/grid.h"
#include "core/query/selection.h"

namespace corelane {

/// A table as SQL, the command line and the window show it. A process or a thread is its name, with
/// its pid or tid in a column beside it, and a number of an unknown type is the export's text, with
/// the number beside it.
class TableGrid final : public Grid {
public:
    enum class Naming { ForSql, AsItIs };

    /// One column of the grid.
    struct Field {
        enum class Part : std::uint8_t { Whole, Pid, Tid, RawNumber };

        ColumnId column;
        Part part = Part::Whole;
        Unit unit = Unit::None;
        /// The cell type; "unknown:NAME" or "raw:NAME" for one that Corelane does not know.
        std::string type{};
        /// Whether every cell that was recorded is text, or every one a number.
        bool isText = false;
        bool isNumber = false;
    };

    /// The catalog must outlive it.
    TableGrid(std::shared_ptr<const TableView> table, const Catalog& catalog,
              Naming naming = Naming::ForSql);

    const std::shared_ptr<const TableView>& table() const { return table_; }
    const std::vector<Field>& fields() const { return fields_; }

    const std::vector<GridColumn>& columns() const override { return columns_; }
    std::size_t size() const override { return table_->size(); }
    Cell cellAt(std::size_t row, std::size_t column) const override;
    Value keyAt(std::size_t row, std::size_t column) const override;

    /// For a key that is no number. Text that no pool holds is made in `scratch`.
    std::string_view textOf(Value key, std::string& scratch) const;

private:
    void addFields(ColumnId column, Naming naming);
    void add(const std::string& key, std::string title, Field field);

    std::shared_ptr<const TableView> table_;
    const Catalog* catalog_;
    std::vector<Field> fields_;
    std::vector<GridColumn> columns_;
};

/// Tells which of a table's rows a selection has. A part of the selection that the table has no
/// column for restricts nothing.
class RowSelector {
public:
    RowSelector(const Trace& trace, const Selection& selection, const TableView& table);

    bool keepsAll() const { return !range_ && !narrowsOwners_ && !core_; }
    bool has(std::size_t index) const;

private:
    const TableView* table_;
    const Catalog* catalog_;
    SelectionFilter filter_;
    std::optional<TimeRange> range_;
    bool narrowsOwners_;
    ColumnId thread_;
    ColumnId core_;
};

/// One of the recording's own, by its name or its name in SQL. Null when the trace lacks it.
const DataTable* findRecordedTable(const Trace& trace, std::string_view name);

RowList selectedRows(const Trace& trace, const Selection& selection, const TableView& table,
                     const Progress& progress);

} // namespace corelane
