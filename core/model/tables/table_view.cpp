#include "core/model/tables/table_view.h"

namespace corelane {
namespace {

std::optional<Nanos> timeInCell(Value cell) {
    const std::optional<double> number = cell.number();
    if (!(number >= 0 && number <= static_cast<double>(kMaxTime.count()))) {
        return std::nullopt;
    }
    return Nanos(static_cast<Nanos::rep>(*number));
}

} // namespace

void TableView::setSchema(Schema schema) {
    schema_ = std::move(schema);
    roles_ = rolesOf(schema_);
}

Value TableView::localText(std::string_view text) {
    return text.empty() ? Value{0, ValueKind::Empty}
                        : Value::of(ValueKind::LocalText, localStrings_->internLines(text));
}

std::optional<TimeRange> rangeOfCells(Value start, Value duration, Value end) {
    const std::optional<Nanos> from = timeInCell(start);
    if (!from) {
        return std::nullopt;
    }
    if (const std::optional<Nanos> length = timeInCell(duration)) {
        return TimeRange{*from, *from + *length};
    }
    return TimeRange{*from, std::max(*from, timeInCell(end).value_or(0ns))};
}

std::optional<TimeRange> RowRef::range() const {
    const Roles& roles = table_->roles();
    const Value duration = (*this)[roles.duration];
    return rangeOfCells((*this)[roles.start], duration,
                        duration.isAbsent() ? (*this)[roles.end] : Value());
}

ProcessId RowRef::process(const Catalog& catalog) const {
    if (const ProcessId own = (*this)[table_->roles().process].process()) {
        return own;
    }
    const ThreadId owner = thread();
    return owner ? catalog[owner].process : ProcessId();
}

std::string RowRef::text(ColumnId column, const Catalog& catalog) const {
    const Value cell = (*this)[column];
    return cell.kind == ValueKind::LocalText
               ? std::string(table_->localStrings()[StringId(cell.bits)])
               : catalog.describe(cell);
}

std::string RowRef::label(const Catalog& catalog) const {
    for (const ColumnId column : table_->roles().labels) {
        if (std::string words = text(column, catalog); !words.empty()) {
            return words;
        }
    }
    return {};
}

} // namespace corelane
