#include "core/import/bundle/export_advice.h"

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

std::string exportAdvice(const BundlePlace& place, int run,
                         const std::vector<std::string>& tables) {
    std::string advice = fmt::format("On a Mac with Xcode, {}run this and open what it writes:",
                                     place.inArchive ? "unpack the archive, " : "");
    for (const std::string& table : tables) {
        advice += '\n' + record::exportTableCommand(place.path, run, table);
    }
    return advice;
}

} // namespace corelane::bundle
