#include "core/analysis/stacks/sample_set.h"

#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

namespace corelane {
namespace {

std::string_view nameOfWeight(SampleSet::Kind kind) {
    if (kind == SampleSet::RowCount) {
        return "count";
    }
    return kind == SampleSet::RowDuration ? "duration" : "size";
}

bool holdsStacks(const DataTable& table) {
    const ColumnId column = table.roles().stack;
    return column && table.kindsIn(column)[indexOf(ValueKind::Stack)];
}

bool canBeWeighed(const Roles& roles, SampleSet::Kind kind) {
    if (kind == SampleSet::RowDuration) {
        return roles.start && (roles.duration || roles.end);
    }
    return kind == SampleSet::RowCount || roles.size;
}

std::uint64_t weightOfRow(const RowRef& row, const Roles& roles, SampleSet::Kind kind,
                          TimeRange selected) {
    if (kind == SampleSet::RowDuration) {
        return static_cast<std::uint64_t>(selected.length().count());
    }
    if (kind == SampleSet::RowCount) {
        return 1;
    }
    // A negative size is memory that was given back.
    const double size = row[roles.size].number().value_or(0);
    return static_cast<std::uint64_t>(std::clamp<double>(size, 0, Sample::kMaxWeight));
}

} // namespace

std::vector<SampleSet> sampleSetsOfTables(const Trace& trace) {
    std::vector<SampleSet> sets;
    for (const auto& [name, table] : trace.data) {
        for (const auto kind : {SampleSet::RowSize, SampleSet::RowDuration, SampleSet::RowCount}) {
            // The tables that are read on demand are those that the samples come from.
            if (!isReadOnDemand(name) && holdsStacks(table) && canBeWeighed(table.roles(), kind)) {
                sets.emplace_back(kind, name);
            }
        }
    }
    return sets;
}

std::string titleOf(const Trace& trace, const SampleSet& set) {
    const DataTable* table = trace.findTable(set.table);
    return fmt::format("{} by {}", table != nullptr ? table->roles().title : set.table,
                       nameOfWeight(set.kind));
}

std::string whyMissing(const Trace& trace, const SampleSet& set) {
    const DataTable* table = trace.findTable(set.table);
    if (table == nullptr) {
        return "The input has no table " + quoteExcerpt(set.table) + ".";
    }
    if (!holdsStacks(*table)) {
        return fmt::format("The table {} has no stacks.", set.table);
    }
    return canBeWeighed(table->roles(), set.kind)
               ? ""
               : fmt::format("The rows of {} have no {}.", set.table, nameOfWeight(set.kind));
}

void forEachRowAsSample(const Trace& trace, const Selection& selection, const SampleSet& set,
                        const std::function<void(const Sample&, TimeRange)>& visit) {
    if (!whyMissing(trace, set).empty()) {
        return;
    }
    const DataTable& table = *trace.findTable(set.table);
    const Roles& roles = table.roles();
    const RowSelector selector(trace, selection, table);
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (!selector.has(index)) {
            continue;
        }
        const RowRef row(table, index);
        const TimeRange range = row.range().value_or(TimeRange());
        Sample sample{
            .time = range.start, .stack = row[roles.stack].stack(), .thread = row.thread()};
        // A duration that one sample cannot hold takes several.
        std::uint64_t left = weightOfRow(row, roles, set.kind, range.clippedTo(selection.range));
        while (left > 0) {
            sample.weight = std::min(left, Sample::kMaxWeight) & Sample::kMaxWeight;
            left -= sample.weight;
            visit(sample, range);
        }
    }
}

} // namespace corelane
