#include "core/load/input_guard.h"

#include "core/load/input_files.h"
#include "core/load/load.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

/// The files, bundles and symbols that the inputs stand for, without the pipes among them.
std::vector<fs::path> inputsOnDisk(const std::vector<fs::path>& inputs) {
    std::vector<fs::path> found;
    for (const fs::path& input : inputs) {
        if (input == kStandardInput) {
            found.emplace_back("/dev/stdin"); // The shell may have opened the very file there.
        } else if (isSymbolPath(input)) {
            found.push_back(input);
        } else if (canBeReadAgain(input)) {
            const std::vector<fs::path> files = listInputFiles({input});
            found.insert(found.end(), files.begin(), files.end());
        }
    }
    return found;
}

} // namespace

bool canBeReadAgain(const fs::path& input) {
    std::error_code error;
    return input != kStandardInput &&
           (fs::is_regular_file(input, error) || fs::is_directory(input, error));
}

void refuseToOverwriteInput(const fs::path& file, const std::vector<fs::path>& inputs,
                            const std::vector<fs::path>& symbols) {
    std::error_code error;
    if (!fs::is_regular_file(file, error)) {
        return;
    }
    const fs::path target = fs::canonical(file, error);
    std::vector<fs::path> guarded = inputsOnDisk(inputs);
    // A folder that is only searched for symbols may hold anything else too.
    std::ranges::copy_if(symbols, std::back_inserter(guarded), [&error](const fs::path& path) {
        return isSymbolPath(path) || fs::is_regular_file(path, error);
    });
    for (const fs::path& input : guarded) {
        const fs::path source = fs::canonical(input, error);
        const bool isInside = std::ranges::mismatch(source, target).in1 == source.end();
        if (!error && isInside) {
            throw OutputError(displayName(file),
                              "it is part of the recording. Write to another file.");
        }
    }
}

} // namespace corelane
