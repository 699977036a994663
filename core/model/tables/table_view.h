#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/tables/roles.h"

#include <bitset>

namespace corelane {

/// The rows from `first` up to, but not including, `end`.
struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// What a reader wants of a table's rows. A member left as it is restricts nothing.
struct RowBounds {
    /// All three are inclusive.
    Nanos minStart = Nanos::min();
    Nanos maxStart = Nanos::max();
    Nanos minEnd = Nanos::min();
    /// Of the column with the thread's role.
    std::optional<Tid> tid{};
};

using ValueKinds = std::bitset<kValueKindCount>;

/// Read-only rows of typed cells: a table of the recording, a part of the model, or the result of a
/// query. Threads may share one.
class TableView {
public:
    virtual ~TableView() = default;

    const Schema& schema() const { return schema_; }
    const std::string& name() const { return schema_.name; }
    const Roles& roles() const { return roles_; }

    virtual std::size_t size() const = 0;
    /// The column must not be none.
    virtual Value at(std::size_t row, ColumnId column) const = 0;
    /// Every kind that a cell of the column has, and perhaps more.
    virtual ValueKinds kindsIn(ColumnId column) const = 0;
    /// In order: all rows within the bounds, and as few others as is cheap to tell.
    virtual std::vector<RowRange> rowsNear(const RowBounds& bounds) const = 0;
    /// Whether `rowsNear` can find the rows of one thread.
    virtual bool isLaidOutByThread() const { return false; }

    /// What cells of the kind LocalText refer to.
    const StringPool& localStrings() const { return *localStrings_; }

protected:
    explicit TableView(Schema schema) { setSchema(std::move(schema)); }
    TableView(const TableView&) = default;
    TableView(TableView&&) = default;
    TableView& operator=(const TableView&) = default;
    TableView& operator=(TableView&&) = default;

    void setSchema(Schema schema);
    void setRoles(Roles roles) { roles_ = std::move(roles); }
    /// Empty for the empty text.
    Value localText(std::string_view text);

private:
    Schema schema_;
    Roles roles_;
    std::shared_ptr<StringPool> localStrings_ = std::make_shared<StringPool>();
};

/// The times of a row whose cells are given. None when it has no possible start. A row with no
/// possible length is an instant.
std::optional<TimeRange> rangeOfCells(Value start, Value duration, Value end);

/// One row of a table, read by its roles. A column that is none reads as absent.
class RowRef {
public:
    RowRef(const TableView& table, std::size_t index) : table_(&table), index_(index) {}

    std::size_t index() const { return index_; }
    Value operator[](ColumnId column) const {
        return column ? table_->at(index_, column) : Value();
    }

    std::optional<TimeRange> range() const;
    ThreadId thread() const { return (*this)[table_->roles().thread].thread(); }
    /// Its own, or else that of its thread.
    ProcessId process(const Catalog& catalog) const;
    /// The cell in words, on one line.
    std::string text(ColumnId column, const Catalog& catalog) const;
    /// Empty when no column names it.
    std::string label(const Catalog& catalog) const;

private:
    const TableView* table_;
    std::size_t index_;
};

} // namespace corelane
