#include "core/load/save.h"

#include "core/base/output_file.h"
#include "core/base/paths.h"
#include "core/load/input_files.h"
#include "core/load/input_guard.h"
#include "core/store/saved_file.h"

#include <fmt/format.h>

#include <sstream>

namespace corelane {
namespace {

namespace fs = std::filesystem;

bool holdsSavedFile(const fs::path& file) {
    constexpr std::size_t kEnough = 64;
    Progress uncounted;
    return store::isSavedFile(PeekableSource(openFile(file, uncounted)).peek(kEnough));
}

} // namespace

std::vector<std::string> writeSavedFile(std::ostream& out, const SaveRequest& request,
                                        Progress& progress) {
    const Trace& first = request.trace;
    std::vector<std::string> omissions;
    std::vector<int> runs = first.runs;
    if (request.onlyThisRun || request.inputs.empty() ||
        !std::ranges::all_of(request.inputs, canBeReadAgain)) {
        if (runs.size() > 1) {
            omissions.push_back(fmt::format("Only run {} is saved.", first.run));
        }
        runs = {first.run};
    }
    store::FileWriter writer(out, runs, {request.anonymise, request.options.workers});
    writer.addRun(first, request.annotations.value_or(first.annotations), progress);

    std::erase(runs, first.run);
    for (const int run : runs) {
        LoadOptions options = request.options;
        options.run = run;
        try {
            const auto other = loadTrace(request.inputs, options, progress);
            writer.addRun(*other, other->annotations, progress);
        } catch (const InputError& error) {
            writer.addUnusableRun(run, error.what());
            omissions.push_back(fmt::format("Run {} is not saved: {}", run, error.what()));
        }
    }
    return omissions;
}

std::shared_ptr<const Trace> anonymisedCopy(const Trace& trace, const Annotations& annotations) {
    const unsigned workers = defaultWorkerCount();
    Progress uncounted;
    std::ostringstream out;
    store::FileWriter(out, {trace.run}, {true, workers}).addRun(trace, annotations, uncounted);
    const std::string bytes = std::move(out).str();
    return indexTrace(store::readSavedFile(*openMemory(bytes), "the anonymised copy",
                                           {std::nullopt, workers}, uncounted),
                      {}, workers, uncounted);
}

std::string bytesOfAnnotations(const Annotations& annotations) {
    return store::encodeAnnotations(annotations);
}

Annotations annotationsFrom(std::string_view bytes) {
    return store::decodeAnnotations(bytes);
}

std::vector<std::string> saveTrace(const fs::path& file, const SaveRequest& request,
                                   Progress& progress) {
    // A saved file may be brought up to date in its place, where that loses nothing.
    std::error_code error;
    const bool losesNothing = !request.anonymise && !request.onlyThisRun &&
                              fs::is_regular_file(file, error) && holdsSavedFile(file);
    if (!losesNothing) {
        refuseToOverwriteInput(file, request.inputs, request.options.symbols.paths);
    }
    std::vector<std::string> omissions;
    replaceFile(file,
                [&](std::ostream& out) { omissions = writeSavedFile(out, request, progress); });
    return omissions;
}

} // namespace corelane
