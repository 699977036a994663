#pragma once

#include "core/analysis/stacks/sample_set.h"

#include <functional>

namespace corelane {

/// Calls `visit` with each selected sample of the set. A wait or a run that stands in for samples
/// is one sample, weighing its length.
void forEachSampleIn(const Trace& trace, const Selection& selection, const SampleSet& set,
                     const std::function<void(const Sample&)>& visit);

/// The same, with the time that each sample stands for. Those of a thread may overlap a little.
void forEachStretchIn(const Trace& trace, const Selection& selection, const SampleSet& set,
                      const std::function<void(const Sample&, TimeRange)>& visit);

/// Samples added up by their stacks.
struct StackAmounts {
    IdVector<StackId, SampleTotals> byStack;
    SampleTotals withoutStack;
    WeightUnit unit = WeightUnit::Samples;

    explicit StackAmounts(const StackTable& stacks) : byStack(stacks.stackCount()) {}

    void add(const Sample& sample) {
        (sample.stack ? byStack[sample.stack] : withoutStack).add(sample);
    }
};

StackAmounts stackAmounts(const Trace& trace, const Selection& selection, const SampleSet& set);

/// Whether the samples are of running and waiting threads, unmarked, as those of `sample` are. They
/// are then in the wall-clock set alone.
bool samplesLackStates(const Trace& trace);

/// Whether the recording has anything of the set.
bool hasSamplesIn(const Trace& trace, const SampleSet& set);
/// In any set.
bool hasStacksToShow(const Trace& trace);

WeightUnit unitOf(const Trace& trace, const SampleSet& set);

/// Why a selection has nothing of the set, and what would give it some.
std::string explainNoSamples(const Trace& trace, const SampleSet& set);

} // namespace corelane
