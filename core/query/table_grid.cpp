#include "core/query/table_grid.h"

#include "core/base/text.h"
#include "core/query/folded_stack.h"

#include <fmt/format.h>

namespace corelane {
namespace {

bool isNumberKind(ValueKind kind) {
    return Value{0, kind}.number() || kind == ValueKind::Raw || kind == ValueKind::Core;
}

Cell numberCell(Value key, Unit unit) {
    switch (key.kind) {
    case ValueKind::Signed:
        return key.signedInteger();
    case ValueKind::Percent:
        return Measure{key.decimal(), "%"};
    case ValueKind::Decimal:
        return Measure{key.decimal(), unit >= Unit::PerSecond ? symbolOf(unit) : ""};
    case ValueKind::Address:
    case ValueKind::Raw:
        return Code{key.bits, true};
    case ValueKind::Bytes:
        return Size{key.bits};
    default:
        break;
    }
    const bool isTime = key.signedInteger() >= 0;
    if (key.kind == ValueKind::Duration && isTime) {
        return Nanos(key.bits);
    }
    if (unit == Unit::Time && isTime) {
        return Instant{Nanos(key.bits)};
    }
    if (unit == Unit::BytesPerSecond) {
        return Size{key.bits, true};
    }
    return unit == Unit::Count ? Cell(Count{key.bits}) : Cell(Code{key.bits, unit == Unit::Hex});
}

ColumnId firstColumnOf(const Schema& schema, Encoding encoding) {
    for (const ColumnId column : schema.ids()) {
        if (schema[column].cellType().encoding == encoding) {
            return column;
        }
    }
    return {};
}

} // namespace

TableGrid::TableGrid(std::shared_ptr<const TableView> table, const Catalog& catalog, Naming naming)
    : table_(std::move(table)), catalog_(&catalog) {
    for (const ColumnId column : table_->schema().ids()) {
        addFields(column, naming);
    }
}

void TableGrid::addFields(ColumnId column, Naming naming) {
    using Part = Field::Part;
    const ColumnSpec& spec = table_->schema()[column];
    const CellType& type = spec.cellType();
    const ValueKinds kinds = table_->kindsIn(column);
    const bool isRaw = kinds[indexOf(ValueKind::Raw)] && !type.isKnown();
    const std::string key = naming == Naming::ForSql ? sqlNameOf(spec.mnemonic) : spec.mnemonic;

    Field whole{column, Part::Whole, type.unit, spec.type, true, true};
    if (!type.isKnown()) {
        whole.type = (isRaw ? "raw:" : "unknown:") + spec.type;
    }
    for (std::size_t kind = 1; kind < kValueKindCount; ++kind) {
        if (kinds[kind]) {
            (isNumberKind(static_cast<ValueKind>(kind)) ? whole.isText : whole.isNumber) = false;
        }
    }
    add(key, key + (isRaw ? " (raw)" : ""), whole);
    const auto addBeside = [&](const char* ending, Part part, const char* typeName) {
        add(key + ending, key + ending, {column, part, Unit::None, typeName, false, true});
    };
    if (type.encoding == Encoding::Process) {
        addBeside("_pid", Part::Pid, "pid");
    } else if (type.encoding == Encoding::Thread) {
        addBeside("_tid", Part::Tid, "tid");
    } else if (kinds[indexOf(ValueKind::Labelled)]) {
        addBeside("_raw", Part::RawNumber, "uint64");
    }
}

/// SQL and JSON both need each name once, and SQL ignores case.
void TableGrid::add(const std::string& key, std::string title, Field field) {
    std::string unique = key;
    const auto isTaken = [&unique](const GridColumn& other) {
        return other.key.size() == unique.size() && containsIgnoringCase(other.key, unique);
    };
    for (int number = 2; std::ranges::any_of(columns_, isTaken); ++number) {
        title = unique = fmt::format("{}_{}", key, number);
    }
    columns_.push_back({unique, title.empty() ? " " : std::move(title)});
    fields_.push_back(std::move(field));
}

Value TableGrid::keyAt(std::size_t row, std::size_t column) const {
    const Field& field = fields_[column];
    const Value cell = table_->at(row, field.column);
    switch (field.part) {
    case Field::Part::Pid:
        return cell.process() ? Value::ofSigned(numberOf((*catalog_)[cell.process()].pid))
                              : Value();
    case Field::Part::Tid:
        return cell.thread() ? Value{numberOf((*catalog_)[cell.thread()].tid), ValueKind::Number}
                             : Value();
    case Field::Part::RawNumber: {
        const std::vector<Value> parts = cell.kind == ValueKind::Labelled
                                             ? catalog_->narratives.partsOf(cell.parts())
                                             : std::vector{cell};
        return !parts.empty() && parts.back().number() ? parts.back() : Value();
    }
    default:
        if (cell.kind == ValueKind::Core) {
            return {cell.bits, ValueKind::Number};
        }
        // No other kind says anything of its bits, or may be far from a small id.
        if (cell.kind == ValueKind::Empty ||
            (cell.kind >= ValueKind::Frame && cell.kind <= ValueKind::AddressList)) {
            return {0, ValueKind::Empty};
        }
        return cell;
    }
}

std::string_view TableGrid::textOf(Value key, std::string& scratch) const {
    switch (key.kind) {
    case ValueKind::Text:
        return catalog_->strings.linesOf(key.text());
    case ValueKind::LocalText:
        return table_->localStrings().linesOf(StringId(key.bits));
    case ValueKind::Process:
        return scratch = catalog_->nameOf(key.process());
    case ValueKind::Thread:
        return scratch = catalog_->nameOf(key.thread());
    case ValueKind::Stack:
        return scratch = foldStack(*catalog_, key.stack());
    default:
        return scratch = catalog_->describeInLines(key);
    }
}

Cell TableGrid::cellAt(std::size_t row, std::size_t column) const {
    const Value key = keyAt(row, column);
    if (key.isAbsent()) {
        return {};
    }
    if (isNumberKind(key.kind)) {
        return numberCell(key, fields_[column].unit);
    }
    std::string scratch;
    std::string text(textOf(key, scratch));
    return key.stack() ? Cell(CallStack{std::move(text)}) : Cell(std::move(text));
}

RowSelector::RowSelector(const Trace& trace, const Selection& selection, const TableView& table)
    : table_(&table),
      catalog_(&trace.catalog),
      filter_(trace, selection),
      thread_(table.roles().thread ? table.roles().thread
                                   : firstColumnOf(table.schema(), Encoding::Thread)) {
    narrowsOwners_ =
        (selection.process || !selection.threads.empty()) && (thread_ || table.roles().process);
    if (selection.hasRange() && table.roles().start) {
        range_ = selection.range;
    }
    if (selection.narrowsCores()) {
        core_ = firstColumnOf(table.schema(), Encoding::Core);
    }
}

bool RowSelector::has(std::size_t index) const {
    const RowRef row(*table_, index);
    if (const std::optional<TimeRange> time = range_ ? row.range() : std::nullopt;
        time && !range_->contains(time->start) && !time->overlaps(*range_)) {
        return false;
    }
    if (core_ && !filter_.has(row[core_].core())) {
        return false;
    }
    if (!narrowsOwners_) {
        return true;
    }
    const ThreadId thread = row[thread_].thread();
    const ProcessId process = row.process(*catalog_);
    // A thread that is not recorded with its process is selected with the row's.
    return thread ? filter_.has(thread) || (!(*catalog_)[thread].process && filter_.has(process))
                  : filter_.has(process);
}

const DataTable* findRecordedTable(const Trace& trace, std::string_view name) {
    const auto found = std::ranges::find(trace.data, sqlNameOf(name),
                                         [](const auto& entry) { return sqlNameOf(entry.first); });
    return found == trace.data.end() ? nullptr : &found->second;
}

RowList selectedRows(const Trace& trace, const Selection& selection, const TableView& table,
                     const Progress& progress) {
    const RowSelector selector(trace, selection, table);
    const RowList all(0, table.size());
    return selector.keepsAll()
               ? all
               : all.where([&selector](std::size_t row) { return selector.has(row); }, progress);
}

} // namespace corelane
