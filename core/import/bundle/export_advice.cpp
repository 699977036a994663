#include "core/import/bundle/export_advice.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

std::string shellQuoted(std::string_view word) {
    std::string quoted = "'";
    for (const char c : printable(word)) {
        quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
    }
    return quoted + "'";
}

} // namespace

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
        const std::string xpath =
            fmt::format(R"(/trace-toc/run[@number="{}"]/data/table[@schema="{}"])", run, table);
        advice += fmt::format("\nxcrun xctrace export --input {} --xpath {} --output {}.xml",
                              shellQuoted(place.path), shellQuoted(xpath), table);
    }
    return advice;
}

} // namespace corelane::bundle
