#include "core/export/export.h"

#include "core/base/error.h"
#include "core/export/folded.h"

#include <cerrno>
#include <fstream>
#include <random>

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

void writeTo(const fs::path& path, const std::string& name, const ExportFormat& format,
             const ExportRequest& request) {
    std::ofstream out(path, std::ios::binary);
    if (out) {
        format.write(out, request);
        out.close();
    }
    if (!out) {
        throw OutputError(name, "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    return kFormats;
}

SampleSet usualSampleSet(const Trace& trace) {
    const bool onlyWaits = !trace.sampling.hasTimes && !hasSamplesIn(trace, SampleSet::OnCpu) &&
                           hasSamplesIn(trace, SampleSet::Waiting);
    return onlyWaits ? SampleSet::Waiting : SampleSet::OnCpu;
}

void exportToFile(const fs::path& path, const ExportFormat& format, const ExportRequest& request) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        writeTo(path, path.string(), format,
                request); // A rename would replace the link or the device.
        return;
    }
    const fs::path draft = path.string() + ".part" + std::to_string(std::random_device()());
    try {
        writeTo(draft, path.string(), format, request);
        fs::rename(draft, path, error);
        if (error) {
            throw OutputError(path.string(), "cannot be written: " + error.message());
        }
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
}

} // namespace corelane
