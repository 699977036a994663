#include "core/base/paths.h"

#include "core/base/text.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <limits>
#include <sstream>

namespace corelane {

std::optional<int> descriptorNamedBy(const std::filesystem::path& path) {
    if (path == kStandardInput || path == "/dev/stdin") {
        return STDIN_FILENO;
    }
    if (path == "/dev/stdout") {
        return STDOUT_FILENO;
    }
    const std::optional<std::uint64_t> number = parseUnsigned(path.filename().string());
    if (path.parent_path() != "/dev/fd" || !number || *number > std::numeric_limits<int>::max()) {
        return std::nullopt;
    }
    return static_cast<int>(*number);
}

bool canBeReadAgain(const std::filesystem::path& input) {
#ifdef __APPLE__
    // Opening /dev/stdin or /dev/fd/N there duplicates the descriptor, with its position: fd(4).
    if (descriptorNamedBy(input)) {
        return false;
    }
#endif
    std::error_code error;
    return input != kStandardInput && (std::filesystem::is_regular_file(input, error) ||
                                       std::filesystem::is_directory(input, error));
}

bool isOpenOn(int descriptor, const std::filesystem::path& file) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && stat(file.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::vector<std::filesystem::path> foldersOnPath() {
    const char* variable = std::getenv("PATH");
    std::istringstream entries(variable != nullptr ? variable : "");
    std::vector<std::filesystem::path> folders;
    for (std::string entry; std::getline(entries, entry, ':');) {
        folders.emplace_back(entry.empty() ? "." : entry);
    }
    return folders;
}

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
    const std::string own = (path.has_filename() ? path : path.parent_path()).extension().string();
    return own.size() == extension.size() && containsIgnoringCase(own, extension);
}

} // namespace corelane
