#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/export.h"

#include <nlohmann/json.hpp>

namespace corelane {
namespace {

using Json = nlohmann::ordered_json;

/// In the order of CodeOrigin.
Json geckoCategories() {
    Json categories;
    for (const auto& [name, color] : {std::pair("Other", "grey"), std::pair("Program", "yellow"),
                                      std::pair("System", "blue"), std::pair("Kernel", "orange")}) {
        categories.push_back(
            {{"name", name}, {"color", color}, {"subcategories", Json::array({"Other"})}});
    }
    return categories;
}

/// A table's schema gives the place of each field in a row.
Json geckoTable(std::initializer_list<const char*> fields, Json rows) {
    Json schema;
    for (const char* field : fields) {
        schema.emplace(field, schema.size());
    }
    return {{"schema", std::move(schema)}, {"data", std::move(rows)}};
}

/// The tables of one thread. Frame N has string N.
class ThreadTables {
public:
    explicit ThreadTables(const Catalog& catalog) : catalog_(catalog) {}

    void add(const Sample& sample) {
        samples_.push_back(Json::array({rowOf(sample.stack), ratio(sample.time, 1ms)}));
    }

    void moveInto(Json& thread) {
        thread["markers"] = geckoTable(
            {"name", "startTime", "endTime", "phase", "category", "data"}, Json::array());
        thread["samples"] = geckoTable({"stack", "time", "eventDelay"}, std::move(samples_));
        thread["frameTable"] =
            geckoTable({"location", "relevantForJS", "innerWindowID", "implementation",
                        "optimizations", "line", "column", "category", "subcategory"},
                       std::move(frames_));
        thread["stackTable"] = geckoTable({"prefix", "frame"}, std::move(stacks_));
        thread["stringTable"] = std::move(strings_);
    }

private:
    /// The row of a stack, or null. Its prefix gets an earlier row.
    Json rowOf(StackId stack) {
        std::vector<StackId> missing;
        for (StackId id = stack; id && !rowOfStack_.contains(id); id = catalog_.stacks[id].parent) {
            missing.push_back(id);
        }
        const auto known = [this](StackId id) {
            return id ? Json(rowOfStack_.at(id)) : Json();
        };
        for (auto id = missing.rbegin(); id != missing.rend(); ++id) {
            const auto [parent, frame] = catalog_.stacks[*id];
            rowOfStack_[*id] = stacks_.size();
            stacks_.push_back(Json::array({known(parent), rowOf(frame)}));
        }
        return known(stack);
    }

    std::size_t rowOf(FrameId frame) {
        const StackTable& stacks = catalog_.stacks;
        const FunctionId function = stacks.functionOf(frame);
        const auto [entry, isNew] = rowOfFunction_.try_emplace(function, frames_.size());
        if (isNew) {
            strings_.push_back(catalog_.nameOf(frame));
            frames_.push_back(
                Json::array({entry->second, false, nullptr, nullptr, nullptr, nullptr, nullptr,
                             indexOf(stacks.originOf(frame, catalog_.strings)), 0}));
        }
        return entry->second;
    }

    const Catalog& catalog_;
    std::map<StackId, std::size_t> rowOfStack_;
    std::map<FunctionId, std::size_t> rowOfFunction_;
    Json samples_ = Json::array();
    Json frames_ = Json::array();
    Json stacks_ = Json::array();
    Json strings_ = Json::array();
};

/// Gecko's samples have no weights: each stands for this long.
Nanos intervalOf(const Trace& trace, SampleTotals totals) {
    return trace.weightUnit == WeightUnit::Nanoseconds ? Nanos(totals.weight / totals.count)
                                                       : trace.sampling.period.value_or(1ms);
}

Json geckoThread(const Catalog& catalog, ThreadId thread, const std::vector<Sample>& samples) {
    const ProcessId process = thread ? catalog[thread].process : ProcessId();
    Json json{{"name", catalog.labelOf(thread)},
              {"processName", catalog.nameOf(process)},
              {"registerTime", 0},
              {"unregisterTime", nullptr},
              {"processType", "default"},
              {"tid", thread ? numberOf(catalog[thread].tid) : 0},
              {"pid", process ? numberOf(catalog[process].pid) : 0}};
    ThreadTables tables(catalog);
    for (const Sample& sample : samples) {
        tables.add(sample);
    }
    tables.moveInto(json);
    return json;
}

Json geckoMeta(const Trace& trace, Nanos interval) {
    constexpr int kFormatVersion = 24;
    return {{"version", kFormatVersion},
            {"categories", geckoCategories()},
            {"markerSchema", Json::array()},
            {"stackwalk", 1},
            {"debug", 0},
            {"processType", 0},
            {"presymbolicated", true},
            {"product", trace.simulated ? "Corelane (simulated)" : "Corelane"},
            {"interval", ratio(interval, 1ms)},
            {"startTime", ratio(trace.info.start.value_or(0ns), 1ms)},
            {"shutdownTime", nullptr}};
}

} // namespace

void writeGecko(std::ostream& out, const ExportRequest& request) {
    const Trace& trace = request.trace;
    const Catalog& catalog = trace.catalog;
    if (request.samples.kind > SampleSet::WallClock) {
        throw InputError(
            "A Gecko profile holds samples, and not a table's rows or a path. Export folded "
            "stacks, which the Firefox Profiler also opens.");
    }
    if (!trace.sampling.hasTimes) {
        throw InputError("A Gecko profile needs samples with times, and the input has only totals. "
                         "Export folded stacks, which the Firefox Profiler also opens.");
    }
    std::map<std::pair<Tid, ThreadId>, std::vector<Sample>> samplesOf;
    SampleTotals totals;
    // Only real samples: a wait that stands in for them needs a weight.
    SelectionFilter(trace, request.selection).forEachSample([&](const Sample& sample) {
        if (request.samples.kind == SampleSet::WallClock ||
            sample.onCpu == (request.samples.kind == SampleSet::OnCpu)) {
            samplesOf[{sample.thread ? catalog[sample.thread].tid : Tid(), sample.thread}]
                .push_back(sample);
            totals.add(sample);
        }
    });
    if (totals.count == 0) {
        throw InputError("A Gecko profile holds samples, and the selection has none of that kind.");
    }
    Json threads;
    for (const auto& [key, samples] : samplesOf) {
        threads.push_back(geckoThread(catalog, key.second, samples));
    }
    const Json profile{{"meta", geckoMeta(trace, intervalOf(trace, totals))},
                       {"libs", Json::array()},
                       {"threads", std::move(threads)},
                       {"pausedRanges", Json::array()},
                       {"processes", Json::array()}};
    out << profile.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace corelane
