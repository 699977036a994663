#include "core/load/reopen.h"

#include "core/load/frame_naming.h"

namespace corelane {
namespace {

/// Swaps all that refers to stacks between the run and the builder, where frames are named. Each
/// table after the first holds one lane of every track, so a second call undoes the first.
void swapStacks(UnindexedTrace& saved, TraceBuilder& builder) {
    Trace& trace = saved.trace;
    std::swap(trace.catalog, builder.catalog);
    std::swap(trace.notes, builder.notes);
    builder.tables.resize(std::max<std::size_t>(builder.tables.size(), 1));
    std::swap(trace.samples, builder.tables[0].samples);
    std::swap(trace.events, builder.tables[0].raw.events);
    std::swap(trace.data, builder.tables[0].data);
    std::swap(trace.images, builder.tables[0].images);
    for (UnindexedTrace::Track& track : saved.tracks) {
        builder.tables.resize(std::max(builder.tables.size(), track.lanes.size() + 1));
        for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
            std::swap(track.lanes[lane], builder.tables[lane + 1].spans[track.key]);
        }
    }
}

void addSymbols(UnindexedTrace& saved, const LoadOptions& options, const Progress& progress) {
    const SymbolOptions& symbols = options.symbols;
    if (symbols.paths.empty() && symbols.standingFolders.empty() && symbols.loadAddresses.empty()) {
        return;
    }
    TraceBuilder builder;
    swapStacks(saved, builder);
    nameFrames(builder, symbols, options.workers, progress);
    swapStacks(saved, builder);
}

} // namespace

std::shared_ptr<const Trace> reopen(UnindexedTrace saved, const LoadOptions& options,
                                    const Progress& progress) {
    addSymbols(saved, options, progress);
    noteOtherRuns(saved.trace, options.run.has_value());
    saved.trace.notes.warn("fixed-times",
                           "The times in a saved file are fixed. A tick rate or an offset applies "
                           "only to the files that it was saved from.",
                           options.tickRate || options.offset != 0ns ? 1 : 0);
    return indexTrace(std::move(saved), options.coreKinds, options.workers, progress);
}

} // namespace corelane
