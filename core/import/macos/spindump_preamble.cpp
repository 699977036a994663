#include "core/import/macos/spindump_preamble.h"

#include "core/import/macos/spindump_lines.h"
#include "core/import/macos/system_report.h"
#include "core/import/text/profile.h"

namespace corelane::text {

void SpindumpPreamble::take(std::string_view line) {
    if (indentOf(line) == 0) {
        isInHeaviest_ = line.starts_with("Heaviest stack") && heading_.empty();
        heading_ = isInHeaviest_ ? line : heading_;
        if (line.starts_with("Processes reached dispatch thread")) {
            limitLines_.emplace_back(line);
        }
    } else if (std::optional<GraphNode> node =
                   isInHeaviest_ ? parseSpindumpFrame(line) : std::nullopt) {
        heaviest_.push_back(std::move(*node));
    }
}

/// "Processes reached dispatch thread soft limit (64): App [1], Other [2]"
void SpindumpPreamble::addThreadLimits(std::optional<TimeRange> range) const {
    for (const std::string& line : limitLines_) {
        for (const std::string_view label : split(between(line, "): ", "\n"), ',')) {
            if (const auto [name, pid] = parseProcessLabel(trim(label)); pid) {
                const ProcessId process = internReportedProcess(input_, *pid, name);
                input_.builder.runs[input_.facts.run].processes.push_back(process);
                addReportedEvent(
                    input_.facts, input_.catalog,
                    {"thread-explosion", process, range,
                     "reached the limit of " + std::string(between(line, "(", ")")) +
                         " dispatch threads",
                     "The report lists it under \"" + line.substr(0, line.find("): ")) + ")\""});
            }
        }
    }
}

ThreadId SpindumpPreamble::addHeaviestStack(ProcessId target) {
    if (heaviest_.empty()) {
        return {};
    }
    const ThreadId thread = input_.internThread(0, target);
    input_.catalog.nameThread(thread,
                              contains(heading_, "main thread") ? "Main Thread" : "all threads",
                              NameSource::Label);
    CallGraph graph;
    graph.startTree(0, std::nullopt);
    std::size_t depth = 0;
    for (GraphNode& node : heaviest_) {
        node.depth = std::exchange(depth, depth + CallGraph::kIndentStep);
        node.thread = thread;
        node.onCpu.reset();
        node.steps.reset();
        graph.add(std::move(node));
    }
    Profile profile(input_.facts, WeightUnit::Samples);
    for (const GraphLeaf& leaf : graph.takeLeaves(input_, true)) {
        profile.add(leaf.sample, leaf.count);
    }
    input_.facts.notes.warn(kWaitingNotMarkedNote,
                            input_.facts.file +
                                " has only its heaviest stack, which does not mark waiting. The "
                                "whole report also has the other threads, and who holds a lock.");
    return thread;
}

} // namespace corelane::text
