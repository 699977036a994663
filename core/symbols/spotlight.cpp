#include "core/symbols/spotlight.h"

#include "core/base/text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace corelane::symbols {
namespace {

constexpr unsigned kPatienceInSeconds = 10;

std::string queryFor(std::span<const Uuid> uuids) {
    std::vector<std::string> terms;
    for (const Uuid& uuid : uuids) {
        terms.push_back("com_apple_xcode_dsym_uuids == " + uuid.text());
    }
    return join(terms, " || ");
}

} // namespace

std::vector<std::filesystem::path> askSpotlight(const std::filesystem::path& mdfind,
                                                std::span<const Uuid> uuids) {
    const std::string program = mdfind;
    llvm::SmallString<128> output;
    if (uuids.empty() || !llvm::sys::fs::can_execute(program) ||
        llvm::sys::fs::createTemporaryFile("corelane-spotlight", "txt", output)) {
        return {};
    }
    const llvm::FileRemover remover(output);
    const std::string query = queryFor(uuids);
    const llvm::StringRef nowhere;
    llvm::sys::ExecuteAndWait(program, {program, query}, {}, {nowhere, output.str(), nowhere},
                              kPatienceInSeconds);

    std::vector<std::filesystem::path> paths;
    std::ifstream lines(output.c_str());
    for (std::string line; std::getline(lines, line);) {
        paths.emplace_back(line);
    }
    return paths;
}

} // namespace corelane::symbols
