#include "core/model/tables/data_table.h"

#include <cstring>

namespace corelane {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

/// A mnemonic may repeat in one schema. The nth column of that name then goes with the nth.
ColumnId counterpartIn(const Schema& schema, const Schema& other, ColumnId column) {
    const std::string& name = other[column].mnemonic;
    auto earlier = std::ranges::count(std::span(other.columns).first(column.index()), name,
                                      &ColumnSpec::mnemonic);
    for (const ColumnId id : schema.ids()) {
        if (schema[id].mnemonic == name && earlier-- == 0) {
            return id;
        }
    }
    return {};
}

Schema unionOf(Schema schema, const Schema& other) {
    for (const ColumnId column : other.ids()) {
        const ColumnId same = counterpartIn(schema, other, column);
        if (!same && schema.columns.size() < kMaxTableColumns) {
            schema.columns.push_back(other[column]);
        } else if (same && other[column].cellType().privacy == Privacy::LeftOut) {
            // Anonymising goes by the column's type, so the more guarded one stands.
            schema.columns[same.index()].type = other[column].type;
        }
    }
    return schema;
}

void copyRows(const DataTable& from, DataTable& to) {
    std::vector<ColumnId> sources;
    for (const ColumnId column : to.schema().ids()) {
        sources.push_back(counterpartIn(from.schema(), to.schema(), column));
    }
    std::vector<Value> cells(sources.size());
    for (std::size_t index = 0; index < from.size(); ++index) {
        const RowRef row(from, index);
        std::ranges::transform(sources, cells.begin(), [&row](ColumnId id) { return row[id]; });
        to.append(cells);
    }
}

} // namespace

DataTable::DataTable(Schema schema) : TableView(std::move(schema)), kinds_(columnCount()) {}

void DataTable::append(std::span<const Value> row) {
    tail_.insert(tail_.end(), row.begin(), row.end());
    if (++size_ % kBlockRows == 0) {
        packBlock();
    }
}

void DataTable::packBlock() {
    for (std::size_t column = 0; column < columnCount(); ++column) {
        segments_.push_back(packColumn(column));
    }
    tail_.clear();
}

DataTable::Segment DataTable::packColumn(std::size_t column) {
    std::array<std::uint64_t, kBlockRows> bits; // NOLINT(*-member-init): filled below.
    std::array<ValueKind, kBlockRows> kinds;    // NOLINT(*-member-init)
    std::uint64_t lowest = ~std::uint64_t{0};
    std::uint64_t highest = 0;
    std::uint32_t seen = 0;
    const Value* cell = &tail_[column];
    for (std::size_t row = 0, stride = columnCount(); row < kBlockRows; ++row) {
        const Value value = cell[row * stride];
        bits[row] = value.bits;
        kinds[row] = value.kind;
        seen |= 1U << indexOf(value.kind);
        lowest = std::min(lowest, value.isAbsent() ? lowest : value.bits);
        highest = std::max(highest, value.isAbsent() ? highest : value.bits);
    }
    kinds_[column] |= ValueKinds(seen);
    lowest = std::min(lowest, highest);
    const std::size_t width = (static_cast<std::size_t>(std::bit_width(highest - lowest)) + 7) / 8;
    Segment segment{
        lowest, highest, 0, static_cast<std::uint8_t>(width), kinds[0], !std::has_single_bit(seen)};
    if (width == 0 && !segment.isMixed) {
        return segment;
    }

    // A cell is stored and loaded as a whole word, which may reach past the last one.
    const std::size_t length = (width + (segment.isMixed ? 1 : 0)) * kBlockRows + kWordBytes;
    constexpr std::size_t kChunk = Column<std::uint8_t>::kChunkSize;
    if (const std::size_t room = kChunk - bytes_.size() % kChunk; room < length) {
        bytes_.extend(room);
    }
    segment.offset = bytes_.size();
    bytes_.extend(length);
    std::uint8_t* const out = &bytes_[segment.offset];
    for (std::size_t row = 0; row < kBlockRows; ++row) {
        const std::uint64_t difference = bits[row] - lowest;
        std::memcpy(out + row * width, &difference, kWordBytes);
    }
    if (segment.isMixed) {
        std::memcpy(out + kBlockRows * width, kinds.data(), kBlockRows);
    }
    return segment;
}

Value DataTable::at(std::size_t row, ColumnId column) const {
    const std::size_t block = row / kBlockRows;
    const std::size_t place = row % kBlockRows;
    if (block == size_ / kBlockRows) {
        const Value cell = tail_[place * columnCount() + column.index()];
        return cell.isAbsent() ? Value() : cell;
    }
    const Segment& segment = segmentAt(block, column);
    const std::size_t width = segment.width;
    const ValueKind kind =
        segment.isMixed
            ? static_cast<ValueKind>(bytes_[segment.offset + kBlockRows * width + place])
            : segment.kind;
    if (kind == ValueKind::Absent) {
        return {};
    }
    if (width == 0) {
        return {segment.lowest, kind};
    }
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[segment.offset + place * width], kWordBytes);
    return {segment.lowest + (word & ~std::uint64_t{0} >> (8 * (kWordBytes - width))), kind};
}

ValueKinds DataTable::kindsIn(ColumnId column) const {
    ValueKinds kinds = kinds_[column.index()];
    for (std::size_t i = column.index(); i < tail_.size(); i += columnCount()) {
        kinds.set(indexOf(tail_[i].kind));
    }
    return kinds;
}

bool DataTable::holds(ValueKind kind) const {
    return std::ranges::any_of(kinds_,
                               [kind](ValueKinds kinds) { return kinds.test(indexOf(kind)); }) ||
           std::ranges::count(tail_, kind, &Value::kind) > 0;
}

/// Only the block's starts are looked at, and only where all are plain times.
bool DataTable::mayHaveRowsWithin(std::size_t block, const RowBounds& bounds) const {
    const Segment& starts = segmentAt(block, roles().start);
    const bool areTimes = !starts.isMixed && Value{0, starts.kind}.isInteger() &&
                          std::cmp_less_equal(starts.highest, kMaxTime.count());
    return !areTimes ||
           (Nanos(starts.highest) >= bounds.minStart && Nanos(starts.lowest) <= bounds.maxStart);
}

std::vector<RowRange> DataTable::rowsNear(const RowBounds& bounds) const {
    if (!roles().start) {
        return {{0, size_}};
    }
    std::vector<RowRange> ranges;
    for (std::size_t first = 0; first < size_; first += kBlockRows) {
        const std::size_t end = std::min(first + kBlockRows, size_);
        if (end - first == kBlockRows && !mayHaveRowsWithin(first / kBlockRows, bounds)) {
            continue;
        }
        if (ranges.empty() || ranges.back().end != first) {
            ranges.push_back({first, first});
        }
        ranges.back().end = end;
    }
    return ranges;
}

void DataTable::absorb(const DataTable& other) {
    if (Schema both = unionOf(schema(), other.schema()); both != schema()) {
        DataTable wider(std::move(both));
        copyRows(*this, wider);
        *this = std::move(wider);
    }
    copyRows(other, *this);
}

void DataTable::rewrite(const std::function<bool(std::span<Value>)>& edit) {
    DataTable result(schema());
    std::vector<Value> cells(columnCount());
    for (std::size_t row = 0; row < size_; ++row) {
        for (const ColumnId column : schema().ids()) {
            cells[column.index()] = at(row, column);
        }
        if (edit(cells)) {
            result.append(cells);
        }
    }
    *this = std::move(result);
}

void DataTable::indexByProcess(const Catalog& catalog) {
    IdVector<ProcessId, std::vector<std::pair<Nanos, std::uint32_t>>> timed;
    std::optional<TimeRange> extent;
    for (std::size_t index = 0; index < size_; ++index) {
        const RowRef row(*this, index);
        const std::optional<TimeRange> range = row.range();
        if (const ProcessId process = row.process(catalog); process && range) {
            timed.ensure(process).emplace_back(range->start, index);
            extent = {std::min(range->start, extent.value_or(*range).start),
                      std::max(range->end, extent.value_or(*range).end)};
        }
    }
    extent_ = extent.value_or(TimeRange());
    rowsOfProcess_ = {};
    for (auto& rows : timed) {
        std::ranges::sort(rows);
        std::vector<std::uint32_t> indexes(rows.size());
        std::ranges::transform(rows, indexes.begin(), [](const auto& row) { return row.second; });
        rowsOfProcess_.add(std::move(indexes));
    }
}

std::span<const std::uint32_t> DataTable::rowsOf(ProcessId process) const {
    return rowsOfProcess_.contains(process) ? std::span(rowsOfProcess_[process])
                                            : std::span<const std::uint32_t>();
}

void addTable(DataTables& tables, DataTable table) {
    if (const auto known = tables.find(table.name()); known != tables.end()) {
        known->second.absorb(table);
    } else {
        std::string name = table.name();
        tables.emplace(std::move(name), std::move(table));
    }
}

} // namespace corelane
