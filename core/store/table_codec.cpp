#include "core/store/table_codec.h"

#include "core/store/archive.h"
#include "core/store/planes.h"

namespace corelane::store {

void transfer(auto& archive, Like<ColumnSpec> auto& column) {
    archive(column.mnemonic, column.type);
}

void transfer(auto& archive, Like<TableHeading> auto& heading) {
    archive(heading.schema.name, heading.schema.columns, heading.rows, heading.isDelta);
}

TableHeading TableHeading::of(const DataTable& table) {
    TableHeading heading{table.schema(), table.size(), {}};
    for (const ColumnId column : table.schema().ids()) {
        const bool rises = table.schema()[column].cellType().unit == Unit::Time ||
                           table.kindsIn(column).test(indexOf(ValueKind::Narrative));
        heading.isDelta.push_back(rises ? 1 : 0);
    }
    return heading;
}

TableHeading TableHeading::decode(std::string_view block) {
    const std::string bytes = decompress(block);
    Decoder decoder(bytes);
    TableHeading heading;
    decoder(heading);
    const std::size_t columns = heading.schema.columns.size();
    if (columns == 0 || columns > kMaxTableColumns || heading.isDelta.size() != columns) {
        throw DamagedData("a table has impossible columns");
    }
    return heading;
}

std::string TableHeading::encode() const {
    Encoder encoder;
    encoder(*this);
    return compress(encoder.bytes(), Effort::Thorough);
}

std::size_t TableHeading::rowsInBlock() const {
    constexpr std::size_t kCellsInBlock = std::size_t{1} << 19U;
    return kCellsInBlock / schema.columns.size();
}

std::uint64_t TableHeading::blockCount() const {
    return rows / rowsInBlock() + (rows % rowsInBlock() == 0 ? 0 : 1);
}

CellFilter::CellFilter(const DataTable& table, bool anonymises)
    : table_(&table), anonymises_(anonymises) {
    for (const ColumnId column : table.schema().ids()) {
        const bool isPrivate = table.schema()[column].cellType().privacy == Privacy::LeftOut ||
                               std::ranges::count(table.roles().privateColumns, column) > 0;
        isLeftOut_.add(anonymises && isPrivate ? 1 : 0);
    }
}

Value CellFilter::at(std::size_t row, ColumnId column) const {
    const Value cell = isLeftOut_[column] != 0 ? Value() : table_->at(row, column);
    return anonymises_ && isOfUnknownType(cell) ? Value() : cell;
}

std::string encodeTableBlock(const TableHeading& heading, const CellFilter& cells,
                             std::size_t block, Effort effort) {
    const std::size_t first = block * heading.rowsInBlock();
    const std::size_t count = std::min<std::size_t>(heading.rowsInBlock(), heading.rows - first);
    std::vector<std::vector<std::uint64_t>> fields;
    for (const ColumnId column : heading.schema.ids()) {
        std::vector<std::uint64_t> kinds(count);
        std::vector<std::uint64_t> numbers(count);
        const bool isDelta = heading.isDelta[column.index()] != 0;
        std::uint64_t before = 0;
        for (std::size_t row = 0; row < count; ++row) {
            const Value cell = cells.at(first + row, column);
            kinds[row] = indexOf(cell.kind);
            if (!cell.isAbsent()) {
                numbers[row] =
                    isDelta ? zigzag(cell.bits - std::exchange(before, cell.bits)) : cell.bits;
            }
        }
        fields.push_back(std::move(kinds));
        fields.push_back(std::move(numbers));
    }
    return compressFields(fields, effort);
}

void decodeTableBlock(const TableHeading& heading, std::string_view block, const IdCounts& counts,
                      DataTable& table) {
    constexpr std::size_t kStep = 256;
    const std::size_t width = heading.schema.columns.size();
    const std::size_t count =
        std::min<std::size_t>(heading.rowsInBlock(), heading.rows - table.size());
    const FieldReader reader(block, 2 * width, count);
    std::vector<std::uint64_t> kinds(kStep);
    std::vector<std::uint64_t> numbers(kStep);
    std::vector<std::uint64_t> before(width);
    std::vector<Value> cells(kStep * width);
    for (std::size_t first = 0; first < count; first += kStep) {
        const std::size_t rows = std::min(kStep, count - first);
        for (std::size_t column = 0; column < width; ++column) {
            reader.read(2 * column, first, std::span(kinds).first(rows));
            reader.read(2 * column + 1, first, std::span(numbers).first(rows));
            for (std::size_t row = 0; row < rows; ++row) {
                Value cell{numbers[row], static_cast<ValueKind>(kinds[row])};
                if (heading.isDelta[column] != 0 && !cell.isAbsent()) {
                    cell.bits = before[column] += unzigzag(cell.bits);
                }
                if (!counts.allowValue(cell)) {
                    throw DamagedData("a cell refers to nothing");
                }
                cells[row * width + column] = cell;
            }
        }
        for (std::size_t row = 0; row < rows; ++row) {
            table.append(std::span(cells).subspan(row * width, width));
        }
    }
}

} // namespace corelane::store
