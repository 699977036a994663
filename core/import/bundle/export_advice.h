#pragma once

#include <functional>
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
    /// Has xctrace export a table of a run, and says whether it did. May be empty.
    std::function<bool(int, const std::string&)> fetch{};
};

/// The tables that are most worth exporting.
std::vector<std::string> mainTables();

/// The way round a bundle that Corelane cannot decode. Fetches these tables of this run, and says
/// so. For those that it cannot, it gives commands, each on a line of its own and ready to paste.
std::string fetchOrAdvise(const BundlePlace& place, int run,
                          const std::vector<std::string>& tables);

} // namespace corelane::bundle
