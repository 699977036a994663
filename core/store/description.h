#pragma once

#include "core/model/trace.h"
#include "core/store/archive.h"

/// The sections "catalog", "recording" and "lengths": all of a run but its strings and its rows.
/// The order of the values here, and the numbers of the enumerators, are the format of each.
namespace corelane::store {

struct TrackLengths {
    TrackKey key;
    std::vector<std::uint64_t> lanes;
};

/// The small tables of the catalog, and the length of each column whose rows follow.
struct Inventory {
    IdCounts counts;
    IdVector<ProcessId, Process> processes;
    IdVector<ThreadId, Thread> threads;
    IdVector<CoreId, Core> cores;
    bool coresAreAlike = false;
    /// Its frames, their functions and its stacks come as rows.
    StackTable::Contents stacks;
    std::vector<Note> notes;

    std::uint64_t narrativeParts = 0;
    std::uint64_t samples = 0;
    std::uint64_t events = 0;
    IdVector<CoreId, std::uint64_t> coreLanes;
    IdVector<ThreadId, std::uint64_t> threadLanes;
    std::vector<TrackLengths> tracks;
};

void transfer(auto& archive, Like<IdCounts> auto& n) {
    archive(n.strings, n.processes, n.threads, n.cores, n.images, n.functions, n.frames, n.stacks,
            n.causes, n.narratives);
}

/// Without the counts, which come first.
void transferCatalog(auto& archive, Like<Inventory> auto& inventory) {
    archive(inventory.processes, inventory.threads, inventory.cores, inventory.coresAreAlike);
    archive(inventory.stacks.images, inventory.stacks.functions, inventory.stacks.symbols);
}

void transferLengths(auto& archive, Like<Inventory> auto& inventory) {
    archive(inventory.narrativeParts, inventory.samples, inventory.events);
    archive(inventory.coreLanes, inventory.threadLanes, inventory.tracks);
}

/// The first part of "recording".
void transferScope(auto& archive, Like<Trace> auto& trace) {
    archive(trace.info, trace.simulated, trace.duration, trace.cores, trace.processes,
            trace.threadsOf);
    archive(upTo(trace.coreLaneSource, LaneSource::PerfEvents),
            upTo(trace.threadLaneSource, LaneSource::PerfEvents), trace.scheduled, trace.lost,
            trace.lanesAreCutOff, trace.timeWithoutThread);
    archive(upTo(trace.weightUnit, WeightUnit::Thousandths), trace.sampling, trace.recordsSamples);
}

void transferRecording(auto& archive, Like<Trace> auto& trace, Like<Inventory> auto& inventory) {
    transferScope(archive, trace);
    archive(trace.policies, trace.coreMasks, trace.images, trace.eventNames);
    archive(trace.isFromOtherTools, trace.tables, inventory.notes);
}

void transfer(auto& archive, Like<Process> auto& process) {
    archive(process.pid, process.name, upTo(process.nameSource, NameSource::Declared));
}

void transfer(auto& archive, Like<Lifetime> auto& lifetime) {
    archive(lifetime.start, lifetime.end);
}

void transfer(auto& archive, Like<Thread> auto& thread) {
    archive(thread.tid, thread.process, thread.name, upTo(thread.nameSource, NameSource::Declared),
            thread.isMain, thread.isOldest, thread.isIdle);
}

void transfer(auto& archive, Like<Core> auto& core) {
    std::string label = core.kind.label();
    archive(label, upTo(core.kindCertainty, Certainty::Recorded));
    if constexpr (requires { core.kind = CoreKind(); }) {
        core.kind = CoreKind(label);
    }
}

void transfer(auto& archive, Like<Image> auto& image) {
    archive(image.name, image.path, image.uuid, image.loadAddress, image.isAnnounced, image.isGiven,
            image.codeAddress);
}

void transfer(auto& archive, Like<Function> auto& function) {
    archive(function.name, function.imageName);
}

void transfer(auto& archive, Like<ImageSymbols> auto& symbols) {
    archive(upTo(symbols.kind, SymbolFileKind::KernelCollection), symbols.file,
            symbols.codeBaseEvidence, symbols.problems);
}

void transfer(auto& archive, Like<Note> auto& note) {
    archive(note.code, upTo(note.severity, Severity::Warning), multiLine(note.message), note.count);
}

void transfer(auto& archive, Like<TrackLengths> auto& track) {
    auto& key = track.key;
    archive(key.process, key.thread, key.core, upTo(key.kind, SpanKind::Request), key.name,
            key.subsystem, key.category, track.lanes);
}

void transfer(auto& archive, Like<RecordingInfo> auto& info) {
    archive(info.device, info.system, info.templateName, info.instrumentsVersion, info.duration,
            info.start, info.coreCount, info.likelyCoreKinds, info.target);
}

void transfer(auto& archive, Like<Sampling> auto& sampling) {
    archive(sampling.hasTimes, sampling.period, sampling.weightOfOne);
}

void transfer(auto& archive, Like<PolicySpan> auto& span) {
    auto& policy = span.policy;
    archive(span.range, span.process, policy.napping, policy.background, policy.adaptive,
            upTo(policy.clamp, QosClamp::Utility), span.requestedOnly, span.fromSpindump);
}

void transfer(auto& archive, Like<CoreMaskSpan> auto& span) {
    archive(span.range, span.allowed);
}

void transfer(auto& archive, Like<ImageLoad> auto& load) {
    archive(load.process, load.name, load.path, load.uuid, load.address, load.announced, load.valid,
            load.isSharedCache);
}

void transfer(auto& archive, Like<Mark> auto& mark) {
    archive(mark.range, mark.name, multiLine(mark.note));
}

void transfer(auto& archive, Like<ProcessIdentity> auto& process) {
    archive(process.pid, process.generation);
}

void transfer(auto& archive, Like<ThreadIdentity> auto& thread) {
    archive(thread.tid, thread.process);
}

void transfer(auto& archive, Like<SavedView> auto& view) {
    auto& selection = view.selection;
    archive(view.visible, selection.range, selection.process, selection.threads, selection.cores,
            selection.coreKind);
}

/// The section "annotations".
void transfer(auto& archive, Like<Annotations> auto& annotations) {
    archive(annotations.marks, annotations.view);
}

void transfer(auto& archive, Like<TableInfo> auto& table) {
    archive(table.name, table.rows, table.used);
}

} // namespace corelane::store
