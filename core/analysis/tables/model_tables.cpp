#include "core/analysis/tables/model_tables.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace corelane {
namespace {

ModelTable processesTable(const Trace& trace, const Progress&) {
    const auto table = std::make_shared<ComputedTable>("processes", trace.processes.size());
    const auto process = [&trace](std::size_t row) -> const Process& {
        return trace.catalog[trace.processes[row]];
    };
    table->add("pid", "pid",
               [=](std::size_t row) { return signedCell(numberOf(process(row).pid)); });
    table->add("name", "string",
               [=](std::size_t row) { return Value::of(ValueKind::Text, process(row).name); });
    table->add("threads", "event-count", [&trace](std::size_t row) {
        return countCell(trace.threadsOf[trace.processes[row]].size());
    });
    table->add("started", "event-time", [&trace](std::size_t row) {
        return startCell(lifetimeOf(trace.lifetimes, trace.processes[row]).start);
    });
    table->add("exited", "event-time", [&trace](std::size_t row) {
        return startCell(lifetimeOf(trace.lifetimes, trace.processes[row]).end);
    });
    table->add("process", "process", [&trace](std::size_t row) {
        return Value::of(ValueKind::Process, trace.processes[row]);
    });
    return table;
}

ModelTable threadsTable(const Trace& trace, const Progress&) {
    const auto ids = std::make_shared<std::vector<ThreadId>>();
    for (const ProcessId process : trace.processes) {
        std::ranges::copy(trace.threadsOf[process], std::back_inserter(*ids));
    }
    const auto table = std::make_shared<ComputedTable>("threads", ids->size());
    const auto thread = [&trace, ids](std::size_t row) -> const Thread& {
        return trace.catalog[(*ids)[row]];
    };
    table->add("tid", "tid", [=](std::size_t row) { return countCell(numberOf(thread(row).tid)); });
    table->add("name", "string",
               [=](std::size_t row) { return Value::of(ValueKind::Text, thread(row).name); });
    table->add("is-main", "boolean", [=](std::size_t row) { return flagCell(thread(row).isMain); });
    table->add("is-idle", "boolean", [=](std::size_t row) { return flagCell(thread(row).isIdle); });
    table->addThread(trace.catalog, [ids](std::size_t row) { return (*ids)[row]; });
    return table;
}

ModelTable coresTable(const Trace& trace, const Progress&) {
    const auto table = std::make_shared<ComputedTable>("cores", trace.cores.size());
    table->addCore(trace.catalog, [&trace](std::size_t row) { return trace.cores[row]; });
    std::vector<Value> certainties;
    certainties.reserve(trace.cores.size());
    for (const CoreId core : trace.cores) {
        certainties.push_back(table->word(nameOf(trace.catalog[core].kindCertainty)));
    }
    table->add("certainty", "string", [certainties](std::size_t row) { return certainties[row]; });
    return table;
}

/// The frames in the stacks of samples, each with the weight of those that it is the leaf of.
std::vector<std::pair<FrameId, std::uint64_t>> sampledFrames(const Trace& trace) {
    const Catalog& catalog = trace.catalog;
    const StackTable& stacks = catalog.stacks;
    IdVector<FrameId, std::optional<std::uint64_t>> selfWeights(stacks.frameCount());
    IdVector<StackId, char> seen(stacks.stackCount());
    for (const Sample& sample : trace.samples) {
        for (StackId stack = sample.stack; stack && std::exchange(seen[stack], 1) == 0;
             stack = stacks[stack].parent) {
            selfWeights[stacks[stack].frame] = selfWeights[stacks[stack].frame].value_or(0);
        }
        if (sample.stack) {
            std::optional<std::uint64_t>& weight = selfWeights[stacks[sample.stack].frame];
            weight = weight.value_or(0) + sample.weight;
        }
    }
    std::vector<std::pair<FrameId, std::uint64_t>> frames;
    for (const FrameId id : selfWeights.ids()) {
        if (selfWeights[id]) {
            frames.emplace_back(id, *selfWeights[id]);
        }
    }
    std::ranges::sort(frames, {}, [&](const auto& entry) {
        return std::tuple(stacks[entry.first].address, catalog.nameOf(entry.first), entry.second);
    });
    return frames;
}

ModelTable framesTable(const Trace& trace, const Progress&) {
    const auto frames = std::make_shared<const std::vector<std::pair<FrameId, std::uint64_t>>>(
        sampledFrames(trace));
    const auto table = std::make_shared<ComputedTable>("frames", frames->size());
    const StackTable& stacks = trace.catalog.stacks;
    const auto frame = [&stacks, frames](std::size_t row) -> const Frame& {
        return stacks[(*frames)[row].first];
    };
    const auto function = [&stacks, frames](std::size_t row) -> const Function& {
        return stacks[stacks.functionOf((*frames)[row].first)];
    };
    table->add("function", "string",
               [=](std::size_t row) { return Value::of(ValueKind::Text, function(row).name); });
    table->add("image", "string", [=](std::size_t row) {
        return Value::of(ValueKind::Text, function(row).imageName);
    });
    table->add("address", "address", [=](std::size_t row) {
        return frame(row).address != 0 ? Value{frame(row).address, ValueKind::Address} : Value();
    });
    table->add("file", "file-path",
               [=](std::size_t row) { return Value::of(ValueKind::Text, frame(row).file); });
    table->add("line", "uint32", [=](std::size_t row) {
        return frame(row).line != 0 ? countCell(frame(row).line) : Value();
    });
    table->add("is-inlined", "boolean",
               [=](std::size_t row) { return flagCell(frame(row).role == FrameRole::Inlined); });
    table->add("self-weight", "event-count",
               [frames](std::size_t row) { return countCell((*frames)[row].second); });
    return table;
}

struct ModelTableKind {
    std::string_view name;
    ModelTable (*make)(const Trace&, const Progress&);
};

constexpr auto kModelTables = std::to_array<ModelTableKind>({
    {"processes", processesTable},
    {"threads", threadsTable},
    {"cores", coresTable},
    {"samples", samplesTable},
    {"frames", framesTable},
    {"thread_states", threadStatesTable},
    {"core_intervals", coreIntervalsTable},
    {"preemptions", preemptionsTable},
    {"wakeups", wakeupsTable},
    {"spans", spansTable},
    {"transitions", transitionsTable},
    {"events", eventsTable},
    {"findings", findingsTable},
    {"marks", marksTable},
});

} // namespace

TableSet tablesOf(const Trace& trace) {
    std::set<std::string> taken;
    for (const ModelTableKind& kind : kModelTables) {
        taken.emplace(kind.name);
    }
    TableSet tables;
    for (const auto& entry : trace.data) {
        // SQLite keeps names that start so for itself.
        const std::string plain = sqlNameOf(entry.first);
        const std::string usual = (lowerCase(plain).starts_with("sqlite_") ? "_" : "") + plain;
        std::string name = usual;
        for (int number = 2; !taken.insert(lowerCase(name)).second; ++number) {
            name = fmt::format("{}_{}", usual, number);
        }
        tables.push_back({entry.first, name, false, [table = &entry.second](const Progress&) {
                              return ModelTable(ModelTable(), table);
                          }});
    }
    for (const ModelTableKind& kind : kModelTables) {
        tables.push_back({std::string(kind.name), std::string(kind.name), true,
                          [&trace, make = kind.make](const Progress& progress) {
                              return make(trace, progress);
                          }});
    }
    return tables;
}

} // namespace corelane
