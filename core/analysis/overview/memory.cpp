#include "core/analysis/overview/memory.h"

#include "core/analysis/reports/unfollowed.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

constexpr std::string_view kFootprintColumn = "memory-physical-footprint";

/// No machine has more, and sums of it fit.
std::uint64_t bytesIn(Value cell) {
    return static_cast<std::uint64_t>(std::clamp(cell.number().value_or(0), 0.0, 0x1p46));
}

std::vector<MemoryOwner> ownersIn(const Trace& trace, std::string_view name,
                                  std::string_view category, std::string_view function) {
    const DataTable* table = trace.findTable(name);
    std::map<std::array<std::string, 3>, MemoryOwner> owners;
    for (std::size_t index = 0; table != nullptr && index < table->size(); ++index) {
        const RowRef row(*table, index);
        const Schema& schema = table->schema();
        if (row[schema.find("live")].number() == 0) {
            continue;
        }
        const std::string caller = row.text(schema.find(function), trace.catalog);
        MemoryOwner& owner = owners[{row.text(schema.find(category), trace.catalog),
                                     caller.starts_with("<Call stack limit") ? "" : caller,
                                     row.text(schema.find("responsible-library"), trace.catalog)}];
        owner.count += std::max<std::uint64_t>(bytesIn(row[schema.find("count")]), 1);
        owner.bytes += bytesIn(row[schema.find("size")]);
    }
    std::vector<MemoryOwner> sorted;
    sorted.reserve(owners.size());
    for (const auto& [key, owner] : owners) {
        sorted.push_back({key[0], key[1], key[2], owner.count, owner.bytes});
    }
    std::ranges::stable_sort(sorted, std::greater<>(), &MemoryOwner::bytes);
    return sorted;
}

Table ownersTable(std::string key, std::string title, const std::vector<MemoryOwner>& owners,
                  const char* whyEmpty) {
    Table table{std::move(key),
                std::move(title),
                {{"bytes", "Size"},
                 {"count", "Blocks"},
                 {"category", "Kind"},
                 {"function", "Responsible"},
                 {"library", "Library"}}};
    for (const MemoryOwner& owner : owners) {
        table.rows.push_back({{Size{owner.bytes}, Count{owner.count}, owner.category,
                               textOrNothing(owner.function), textOrNothing(owner.library)}});
    }
    table.caption = owners.empty() ? whyEmpty : "Of the whole recording.";
    return table;
}

} // namespace

std::vector<Footprint> footprintsOf(const Trace& trace, ProcessId process, TimeRange range) {
    std::vector<Footprint> readings;
    const DataTable* table = trace.findTable(kActivityTable);
    if (table == nullptr || !process) {
        return readings;
    }
    const ColumnId column = table->schema().find(kFootprintColumn);
    for (const std::uint32_t index : table->rowsOf(process)) {
        const RowRef row(*table, index);
        if (const auto time = row.range();
            time && range.contains(time->start) && row[column].number()) {
            readings.push_back({time->start, bytesIn(row[column])});
        }
    }
    return readings;
}

std::optional<std::pair<Footprint, Footprint>> steadyGrowthOf(std::span<const Footprint> readings) {
    constexpr std::size_t kParts = 5;
    constexpr std::uint64_t kMinGrowth = std::uint64_t{20} * 1024 * 1024;
    if (readings.size() < 2 * kParts ||
        readings.back().time - readings.front().time < kShortestGrowth) {
        return std::nullopt;
    }
    std::array<Footprint, kParts> floors{};
    for (std::size_t part = 0; part < kParts; ++part) {
        const std::size_t first = readings.size() * part / kParts;
        const std::size_t end = readings.size() * (part + 1) / kParts;
        floors[part] =
            std::ranges::min(readings.subspan(first, end - first), {}, &Footprint::bytes);
    }
    const std::uint64_t growth =
        floors.back().bytes - std::min(floors.back().bytes, floors.front().bytes);
    const auto levelsOff = [growth](const Footprint& earlier, const Footprint& later) {
        return later.bytes < earlier.bytes + growth / 10;
    };
    if (growth < std::max(kMinGrowth, floors.front().bytes / kParts) ||
        std::ranges::adjacent_find(floors, levelsOff) != floors.end()) {
        return std::nullopt;
    }
    return std::pair(floors.front(), floors.back());
}

std::vector<MemoryOwner> leaksByOwner(const Trace& trace) {
    return ownersIn(trace, "leaks", "leaked-object", "responsible-frame");
}

std::vector<MemoryOwner> liveBytesByOwner(const Trace& trace) {
    return ownersIn(trace, "allocations", "category", "responsible-caller");
}

MemoryOwner sumOf(std::span<const MemoryOwner> owners) {
    MemoryOwner sum;
    for (const MemoryOwner& owner : owners) {
        sum.count += owner.count;
        sum.bytes += owner.bytes;
    }
    return sum;
}

std::string describeOwner(const MemoryOwner& owner) {
    return fmt::format("{}{}{}: {}, {}", owner.category,
                       owner.function.empty() ? "" : " from " + owner.function,
                       owner.library.empty() ? "" : " (" + owner.library + ")",
                       countOf(owner.count, "block"), formatSize(owner.bytes));
}

Report memoryReport(const Trace& trace, const Selection& selection) {
    Table footprints{"rows", "Footprints",
                     joined(processColumns(), {{"peak_bytes", "Peak"},
                                               {"first_bytes", "At first"},
                                               {"last_bytes", "At last"},
                                               {"steady_growth_bytes", "Grew steadily by"}})};
    const SelectionFilter filter(trace, selection);
    for (const ProcessId process : trace.processes) {
        const std::vector<Footprint> readings =
            footprintsOf(trace, filter.has(process) ? process : ProcessId(), selection.range);
        if (readings.empty()) {
            continue;
        }
        const auto growth = steadyGrowthOf(readings);
        footprints.rows.push_back(
            {joined(processCells(trace.catalog, process),
                    {Size{std::ranges::max(readings, {}, &Footprint::bytes).bytes},
                     Size{readings.front().bytes}, Size{readings.back().bytes},
                     growth ? Cell(Size{growth->second.bytes - growth->first.bytes}) : Cell()}),
             {process}});
    }
    footprints.sortBy("peak_bytes");
    footprints.caption = footprints.rows.empty()
                             ? "The selection has no footprints. Activity Monitor records them."
                             : "";
    sayUnfollowed(footprints, selection, {.threads = true, .cores = true});
    return {footprints,
            ownersTable("leaks", "Leaks", leaksByOwner(trace),
                        "The input has no leaks. Export the details of the Leaks track."),
            ownersTable(
                "live", "Live bytes", liveBytesByOwner(trace),
                "The input has no live allocations. Export the details of the Allocations track.")};
}

bool hasMemory(const Trace& trace) {
    return trace.hasRowsOf(kActivityTable) || trace.hasRowsOf("leaks") ||
           trace.hasRowsOf("allocations");
}

} // namespace corelane
