#include "core/export/export.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/export/folded.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

void writeFoldedStacks(std::ostream& out, const ExportRequest& request) {
    const FoldOptions options{.samples = request.samples,
                              .weights = request.samples != SampleSet::OnCpu};
    if (writeFolded(out, request.trace, request.selection, options) == 0) {
        throw InputError(explainNoSamples(request.trace, request.samples));
    }
}

constexpr std::array kFormats{
    ExportFormat{"svg", "Flame graph (SVG)", "svg", writeFlameSvg},
    ExportFormat{"folded", "Folded stacks", "folded", writeFoldedStacks},
    ExportFormat{"gecko", "Gecko profile, for the Firefox Profiler", "json", writeGecko},
    ExportFormat{"chrome", "Chrome trace, for Perfetto", "json", writeChrome},
    ExportFormat{"csv", "CSV", "csv", writeCsv},
};

} // namespace

std::span<const ExportFormat> exportFormats() {
    return kFormats;
}

SampleSet usualSampleSet(const Trace& trace) {
    if (samplesLackStates(trace)) {
        return SampleSet::WallClock;
    }
    const bool onlyWaits = !trace.sampling.hasTimes && !hasSamplesIn(trace, SampleSet::OnCpu) &&
                           hasSamplesIn(trace, SampleSet::Waiting);
    return onlyWaits ? SampleSet::Waiting : SampleSet::OnCpu;
}

void exportToFile(const fs::path& path, const ExportFormat& format, const ExportRequest& request) {
    replaceFile(path, [&](std::ostream& out) { format.write(out, request); });
}

} // namespace corelane
