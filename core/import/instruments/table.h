#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/facts.h"

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace corelane::instruments {

/// A schema as a decoder sees it. It records what was looked up, so that a reader can skip the
/// columns that nothing wants.
class ColumnFinder {
public:
    explicit ColumnFinder(const Schema& schema) : schema_(schema) {}

    /// None when this version of the table lacks it.
    ColumnId find(std::string_view mnemonic);
    /// Throws MissingColumn.
    ColumnId require(std::string_view mnemonic);

    const std::set<ColumnId>& found() const { return found_; }

private:
    const Schema& schema_;
    std::set<ColumnId> found_;
};

/// A table lacks a column without which its rows mean nothing.
class MissingColumn : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The cells of one row, resolved to numbers and ids. A column that is none reads as absent.
class Row {
public:
    explicit Row(std::span<const Value> cells) : cells_(cells) {}

    Value operator[](ColumnId column) const { return column ? cells_[column.index()] : Value(); }

    std::optional<std::uint64_t> integer(ColumnId column) const {
        const Value cell = (*this)[column];
        return cell.isInteger() ? std::optional(cell.bits) : std::nullopt;
    }

    std::optional<bool> flag(ColumnId column) const {
        const std::optional<std::uint64_t> value = integer(column);
        return value ? std::optional(*value != 0) : std::nullopt;
    }

    /// None beyond kMaxTime, too.
    std::optional<Nanos> time(ColumnId column) const {
        const std::optional<std::uint64_t> value = integer(column);
        const bool valid = value && *value <= static_cast<std::uint64_t>(kMaxTime.count());
        return valid ? std::optional(Nanos(*value)) : std::nullopt;
    }

    std::optional<TimeRange> range(ColumnId start, ColumnId duration) const {
        const std::optional<Nanos> from = time(start);
        const std::optional<Nanos> length = time(duration);
        return from && length ? std::optional(TimeRange{*from, *from + *length}) : std::nullopt;
    }

    Priority priority(ColumnId column) const {
        const auto unknown = static_cast<std::uint64_t>(Priority::Unknown);
        return static_cast<Priority>(std::min(integer(column).value_or(unknown), unknown));
    }

private:
    std::span<const Value> cells_;
};

/// Turns the rows of one schema into facts. It knows nothing of how they were encoded.
class TableDecoder {
public:
    virtual ~TableDecoder() = default;

    /// False when the row lacks a value that it cannot do without.
    virtual bool decode(Row row) = 0;

    /// Called once, after the last row.
    virtual void finish() {}
};

/// What a decoder is made from. The schema is valid only while it is being made.
struct DecoderContext {
    ColumnFinder& schema;
    Catalog& catalog;
    Facts& facts;
};

} // namespace corelane::instruments
