#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace corelane {

/// Gets the tables that Corelane cannot decode through `xctrace export`, where there is Xcode. The
/// files last as long as this does.
class TableFetcher {
public:
    explicit TableFetcher(const Progress& progress) : progress_(progress) {}
    ~TableFetcher();
    TableFetcher(const TableFetcher&) = delete;
    TableFetcher& operator=(const TableFetcher&) = delete;

    /// Whether the table is now among the files. Throws Cancelled.
    bool fetch(const std::filesystem::path& bundle, int run, const std::string& table);

    const std::vector<std::filesystem::path>& files() const { return files_; }

private:
    const Progress& progress_;
    std::optional<bool> hasXcode_;
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> files_;
};

} // namespace corelane
