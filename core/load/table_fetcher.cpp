#include "core/load/table_fetcher.h"

#include "core/record/child_process.h"
#include "core/record/host.h"

#include <unistd.h>

#include <cstdlib>

namespace corelane {

TableFetcher::~TableFetcher() {
    std::error_code error;
    std::filesystem::remove_all(folder_, error);
}

bool TableFetcher::fetch(const std::filesystem::path& bundle, int run, const std::string& table) {
    // xctrace has been seen to crash at random, and to work the next time.
    constexpr int kTries = 2;
    hasXcode_ = hasXcode_ ? *hasXcode_ : record::hasXcode();
    // The name is the bundle's word, and becomes part of an XPath and of a path.
    if (!*hasXcode_ || table.find_first_of("\"/") != std::string::npos) {
        return false;
    }
    std::error_code error;
    if (folder_.empty()) {
        std::string name = std::filesystem::temp_directory_path(error) / "corelane-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) {
            return false;
        }
        folder_ = name;
    }
    const std::filesystem::path file = folder_ / (table + ".xml");
    const record::Arguments command{"xcrun",
                                    "xctrace",
                                    "export",
                                    "--input",
                                    std::filesystem::absolute(bundle),
                                    "--xpath",
                                    record::xpathOfTable(run, table),
                                    "--output",
                                    file};
    for (int tried = 0; tried < kTries; ++tried) {
        if (record::runToEnd(command, 10min, progress_).status == 0 &&
            std::filesystem::exists(file, error)) {
            files_.push_back(file);
            return true;
        }
        std::filesystem::remove(file, error);
    }
    return false;
}

} // namespace corelane
