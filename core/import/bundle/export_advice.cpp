#include "core/import/bundle/export_advice.h"

#include "core/base/text.h"
#include "core/record/commands.h"

#include <fmt/format.h>

namespace corelane::bundle {

std::vector<std::string> mainTables() {
    return {"thread-state",
            "cpu-state",
            "time-profile",
            "cpu-profile",
            "activity-monitor-process-live",
            "device-thermal-state-intervals"};
}

std::string fetchOrAdvise(const BundlePlace& place, int run,
                          const std::vector<std::string>& tables) {
    std::vector<std::string> fetched;
    std::string commands;
    for (const std::string& table : tables) {
        if (place.fetch && place.fetch(run, table)) {
            fetched.push_back(table);
        } else {
            commands += '\n' + record::exportTableCommand(place.path, run, table);
        }
    }
    std::vector<std::string> sentences;
    if (!fetched.empty()) {
        sentences.push_back("In its place, xctrace has exported " + join(fetched, ", ") + ".");
    }
    if (!commands.empty()) {
        sentences.push_back(
            fmt::format("On a Mac with Xcode, {}run this and open what it writes:{}",
                        place.inArchive ? "unpack the archive, " : "", commands));
    }
    return join(sentences, " ");
}

} // namespace corelane::bundle
