#pragma once

#include "core/analysis/stacks/tree_shape.h"

#include <CLI/CLI.hpp>

namespace corelane::cli {

/// The flags that say which samples to take.
class SampleFlags {
public:
    /// The object must stay where it is until the flags are parsed.
    void addTo(CLI::App& command);

    /// Whether time off the cores was asked for.
    bool hasWaits() const { return offCpu_ || wallClock_; }
    SampleSet samplesOf(const Trace& trace) const;

private:
    bool offCpu_ = false;
    bool wallClock_ = false;
};

/// Those, and the flags that say how to transform their stacks.
class StackFlags : private SampleFlags {
public:
    using SampleFlags::hasWaits;
    using SampleFlags::samplesOf;

    void addTo(CLI::App& command);

    /// In the order of the command line.
    const Transforms& transforms() const { return transforms_; }

    /// Writes a note for each transform whose function is in none of the catalogs.
    void noteUnknownFunctions(const std::vector<const Catalog*>& catalogs) const;

private:
    Transforms transforms_;
};

} // namespace corelane::cli
