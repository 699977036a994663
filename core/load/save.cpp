#include "core/load/save.h"

#include "core/base/output_file.h"
#include "core/load/input_files.h"
#include "core/store/saved_file.h"

#include <fmt/format.h>

namespace corelane {
namespace {

namespace fs = std::filesystem;

bool canBeReadAgain(const fs::path& input) {
    std::error_code error;
    return input != kStandardInput &&
           (fs::is_regular_file(input, error) || fs::is_directory(input, error));
}

bool holdsSavedFile(const fs::path& file) {
    constexpr std::size_t kEnough = 64;
    Progress uncounted;
    return store::isSavedFile(PeekableSource(openFile(file, uncounted)).peek(kEnough));
}

/// The files, bundles and symbols that the inputs stand for, without the pipes among them.
std::vector<fs::path> inputsOnDisk(const std::vector<fs::path>& inputs) {
    std::vector<fs::path> found;
    for (const fs::path& input : inputs) {
        if (isSymbolPath(input)) {
            found.push_back(input);
        } else if (canBeReadAgain(input)) {
            const std::vector<fs::path> files = listInputFiles({input});
            found.insert(found.end(), files.begin(), files.end());
        }
    }
    return found;
}

void refuseToOverwriteInput(const fs::path& file, const std::vector<fs::path>& inputs) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) {
        return;
    }
    const fs::path target = fs::canonical(file, error);
    for (const fs::path& input : inputsOnDisk(inputs)) {
        const fs::path source = fs::canonical(input, error);
        const bool isInside = std::ranges::mismatch(source, target).in1 == source.end();
        if (!error && isInside && !holdsSavedFile(file)) {
            throw OutputError(displayName(file),
                              "it is part of the recording. Save to another file.");
        }
    }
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
    writer.addRun(first, progress);

    std::erase(runs, first.run);
    for (const int run : runs) {
        LoadOptions options = request.options;
        options.run = run;
        try {
            writer.addRun(*loadTrace(request.inputs, options, progress), progress);
        } catch (const InputError& error) {
            writer.addUnusableRun(run, error.what());
            omissions.push_back(fmt::format("Run {} is not saved: {}", run, error.what()));
        }
    }
    return omissions;
}

std::vector<std::string> saveTrace(const fs::path& file, const SaveRequest& request,
                                   Progress& progress) {
    refuseToOverwriteInput(file, request.inputs);
    std::vector<std::string> omissions;
    replaceFile(file,
                [&](std::ostream& out) { omissions = writeSavedFile(out, request, progress); });
    return omissions;
}

} // namespace corelane
