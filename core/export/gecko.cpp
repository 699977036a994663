#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/export.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// The categories are in the order of CodeOrigin.
constexpr std::string_view kMeta =
    R"("version":24,"categories":[{"name":"Other","color":"grey","subcategories":["Other"]},)"
    R"({"name":"Program","color":"yellow","subcategories":["Other"]},)"
    R"({"name":"System","color":"blue","subcategories":["Other"]},)"
    R"({"name":"Kernel","color":"orange","subcategories":["Other"]}],)"
    R"("markerSchema":[],"stackwalk":1,"debug":0,"processType":0,"presymbolicated":true)";
constexpr std::string_view kMarkers =
    R"({"schema":{"name":0,"startTime":1,"endTime":2,"phase":3,"category":4,"data":5},"data":[]})";
constexpr std::string_view kSampleSchema = R"({"stack":0,"time":1,"eventDelay":2})";
constexpr std::string_view kStackSchema = R"({"prefix":0,"frame":1})";
constexpr std::string_view kFrameSchema =
    R"({"location":0,"relevantForJS":1,"innerWindowID":2,"implementation":3,"optimizations":4,)"
    R"("line":5,"column":6,"category":7,"subcategory":8})";

std::string milliseconds(Nanos time) {
    return fmt::format("{:.6f}", ratio(time, 1ms));
}

/// The tables of one thread, whose rows are already JSON. Frame N has string N.
class ThreadTables {
public:
    explicit ThreadTables(const Catalog& catalog) : catalog_(catalog) {}

    void add(const Sample& sample) {
        samples_.push_back(fmt::format("[{},{}]", rowOf(sample.stack), milliseconds(sample.time)));
    }

    void write(std::ostream& out) const {
        const auto writeTable = [&out](std::string_view name, std::string_view schema,
                                       const std::vector<std::string>& rows) {
            out << fmt::format(R"("{}":{{"schema":{},"data":[{}]}},)", name, schema,
                               join(rows, ","));
        };
        writeTable("samples", kSampleSchema, samples_);
        writeTable("frameTable", kFrameSchema, frames_);
        writeTable("stackTable", kStackSchema, stacks_);
        out << R"("stringTable":[)" << join(strings_, ",") << ']';
    }

private:
    /// The row of a stack, or "null". Its prefix gets an earlier row.
    std::string rowOf(StackId stack) {
        std::vector<StackId> missing;
        for (StackId id = stack; id && !rowOfStack_.contains(id); id = catalog_.stacks[id].parent) {
            missing.push_back(id);
        }
        const auto known = [this](StackId id) {
            return id ? std::to_string(rowOfStack_.at(id)) : "null";
        };
        for (auto id = missing.rbegin(); id != missing.rend(); ++id) {
            const auto [parent, frame] = catalog_.stacks[*id];
            rowOfStack_[*id] = stacks_.size();
            stacks_.push_back(fmt::format("[{},{}]", known(parent), rowOf(frame)));
        }
        return known(stack);
    }

    std::size_t rowOf(FrameId frame) {
        const StackTable& stacks = catalog_.stacks;
        const FunctionId function = stacks.functionOf(frame);
        const auto [entry, isNew] = rowOfFunction_.try_emplace(function, frames_.size());
        if (isNew) {
            strings_.push_back(jsonString(catalog_.nameOf(frame)));
            frames_.push_back(fmt::format("[{},false,null,null,null,null,null,{},0]", entry->second,
                                          indexOf(stacks.originOf(frame, catalog_.strings))));
        }
        return entry->second;
    }

    const Catalog& catalog_;
    std::map<StackId, std::size_t> rowOfStack_;
    std::map<FunctionId, std::size_t> rowOfFunction_;
    std::vector<std::string> samples_;
    std::vector<std::string> frames_;
    std::vector<std::string> stacks_;
    std::vector<std::string> strings_;
};

/// Gecko's samples have no weights: each stands for this long.
Nanos intervalOf(const Trace& trace, SampleTotals totals) {
    return trace.weightUnit == WeightUnit::Nanoseconds ? Nanos(totals.weight / totals.count)
                                                       : trace.sampling.period.value_or(1ms);
}

void writeThread(std::ostream& out, const Catalog& catalog, ThreadId thread,
                 const std::vector<Sample>& samples) {
    const ProcessId process = thread ? catalog[thread].process : ProcessId();
    out << fmt::format(R"({{"name":{},"processName":{},"registerTime":0,"unregisterTime":null,)"
                       R"("processType":"default","tid":{},"pid":{},"markers":{},)",
                       jsonString(catalog.labelOf(thread)), jsonString(catalog.nameOf(process)),
                       thread ? numberOf(catalog[thread].tid) : 0,
                       process ? numberOf(catalog[process].pid) : 0, kMarkers);
    ThreadTables tables(catalog);
    for (const Sample& sample : samples) {
        tables.add(sample);
    }
    tables.write(out);
    out << '}';
}

} // namespace

void writeGecko(std::ostream& out, const ExportRequest& request) {
    const Trace& trace = request.trace;
    const Catalog& catalog = trace.catalog;
    if (!trace.sampling.hasTimes) {
        throw InputError("A Gecko profile needs samples with times, and the input has only totals. "
                         "Export folded stacks, which the Firefox Profiler also opens.");
    }
    std::map<std::pair<Tid, ThreadId>, std::vector<Sample>> samplesOf;
    SampleTotals totals;
    // Only real samples: a wait that stands in for them needs a weight.
    SelectionFilter(trace, request.selection).forEachSample([&](const Sample& sample) {
        if (request.samples == SampleSet::WallClock ||
            sample.onCpu == (request.samples == SampleSet::OnCpu)) {
            samplesOf[{sample.thread ? catalog[sample.thread].tid : Tid(), sample.thread}]
                .push_back(sample);
            totals.add(sample);
        }
    });
    if (totals.count == 0) {
        throw InputError("A Gecko profile holds samples, and the selection has none of that kind.");
    }
    out << fmt::format(
        R"({{"meta":{{{},"product":{},"interval":{},"startTime":{},"shutdownTime":null}},)"
        R"("libs":[],"threads":[)",
        kMeta, jsonString(trace.simulated ? "Corelane (simulated)" : "Corelane"),
        milliseconds(intervalOf(trace, totals)), milliseconds(trace.info.start.value_or(0ns)));
    std::string_view separator = "\n";
    for (const auto& [key, samples] : samplesOf) {
        out << std::exchange(separator, ",\n");
        writeThread(out, catalog, key.second, samples);
    }
    out << "\n],\"pausedRanges\":[],\"processes\":[]}\n";
}

} // namespace corelane
