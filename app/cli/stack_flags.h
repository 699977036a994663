#pragma once

#include "core/analysis/stacks/tree_shape.h"

#include <CLI/CLI.hpp>

namespace corelane::cli {

/// The flags that say which samples to take.
class SampleFlags {
public:
    /// The object must stay where it is until the flags are parsed.
    void addTo(CLI::App& command);

    /// Whether what was asked for has weights, and no meaningful number of samples.
    bool needsWeights() const { return offCpu_ || wallClock_ || criticalPath_ || !table_.empty(); }
    TableDemand tables() const { return TableDemand::namedIn(table_); }
    /// Throws InputError for a table that has no such stacks.
    SampleSet samplesOf(const Trace& trace) const;

private:
    bool offCpu_ = false;
    bool wallClock_ = false;
    bool criticalPath_ = false;
    std::string table_;
    std::string rowWeight_ = "count";
};

/// Those, and the flags that say how to transform their stacks.
class StackFlags : private SampleFlags {
public:
    using SampleFlags::needsWeights;
    using SampleFlags::samplesOf;
    using SampleFlags::tables;

    void addTo(CLI::App& command);

    /// In the order of the command line.
    const Transforms& transforms() const { return transforms_; }

    /// Writes a note for each transform whose function is in none of the catalogs.
    void noteUnknownFunctions(const std::vector<const Catalog*>& catalogs) const;

private:
    Transforms transforms_;
};

} // namespace corelane::cli
