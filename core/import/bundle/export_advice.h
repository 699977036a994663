#pragma once

#include <string>
#include <vector>

namespace corelane::bundle {

/// Where a bundle is, for messages.
struct BundlePlace {
    /// As messages name it.
    std::string name;
    /// The path to give xctrace. For an archive, that of the bundle once unpacked.
    std::string path;
    bool inArchive = false;
};

/// The tables that are most worth exporting.
std::vector<std::string> mainTables();

/// The way round a bundle that Corelane cannot decode: commands that export these tables of this
/// run, each on a line of its own and ready to paste.
std::string exportAdvice(const BundlePlace& place, int run, const std::vector<std::string>& tables);

} // namespace corelane::bundle
