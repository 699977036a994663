#pragma once

#include "core/analysis/stacks/stack_weights.h"

#include <filesystem>
#include <ostream>
#include <span>

namespace corelane {

struct ExportRequest {
    const Trace& trace;
    Selection selection{};
    /// For the formats that hold stacks.
    SampleSet samples = SampleSet::OnCpu;
};

struct ExportFormat {
    /// On the command line.
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    /// Throws InputError, before it writes anything, when the selection has nothing that the
    /// format can hold.
    void (*write)(std::ostream& out, const ExportRequest& request);
};

std::span<const ExportFormat> exportFormats();

/// On the cores, unless the input is a tool's totals of waits, or does not tell waits from runs.
SampleSet usualSampleSet(const Trace& trace);

/// Replaces the file only once the export is whole. Throws InputError and OutputError.
void exportToFile(const std::filesystem::path& path, const ExportFormat& format,
                  const ExportRequest& request);

/// A flame graph that needs no other file, with zoom and search when a browser opens it.
void writeFlameSvg(std::ostream& out, const ExportRequest& request);

/// Samples by thread, for the Firefox Profiler.
void writeGecko(std::ostream& out, const ExportRequest& request);

/// Core lanes, thread lanes, spans and counters as Chrome trace events, for Perfetto.
void writeChrome(std::ostream& out, const ExportRequest& request);

/// One row for each thread state, sample, span and reading.
void writeCsv(std::ostream& out, const ExportRequest& request);

} // namespace corelane
