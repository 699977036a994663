#include "core/load/input_guard.h"

#include "core/base/paths.h"
#include "core/load/input_files.h"
#include "core/load/load.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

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

} // namespace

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
    const auto holdsTarget = [&](const fs::path& input) {
        const fs::path source = fs::canonical(input, error);
        return !error && std::ranges::mismatch(source, target).in1 == source.end();
    };
    const auto isRedirectedFromTarget = [&target](const fs::path& input) {
        const std::optional<int> descriptor = descriptorNamedBy(input);
        return descriptor && isOpenOn(*descriptor, target);
    };
    if (std::ranges::any_of(guarded, holdsTarget) ||
        std::ranges::any_of(inputs, isRedirectedFromTarget)) {
        throw OutputError(displayName(file), "it is part of the recording. Write to another file.");
    }
}

} // namespace corelane
