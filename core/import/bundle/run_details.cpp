#include "core/import/bundle/run_details.h"

#include "core/base/text.h"
#include "core/import/instruments/labels.h"
#include "core/model/system_name.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

/// Up to Xcode 11, the details are lines of "Key: value".
class SummaryLines {
public:
    explicit SummaryLines(const Archived& lines) {
        for (const Archived& line : lines.items()) {
            const std::string text = line.text();
            if (const std::size_t colon = text.find(": "); colon != std::string::npos) {
                values_.emplace(text.substr(0, colon), text.substr(colon + 2));
            }
        }
    }

    std::string operator[](const std::string& key) const {
        const auto found = values_.find(key);
        return found == values_.end() ? std::string() : found->second;
    }

    /// From a line such as "Target iOS: 11.3 (15E216)", where the role is "Target ".
    std::string system(std::string_view role) const {
        for (const auto& [key, value] : values_) {
            if (key.starts_with(role) && (key.ends_with("OS") || key.ends_with("Simulator"))) {
                return key.substr(role.size()) + " " + value;
            }
        }
        return {};
    }

private:
    std::map<std::string, std::string> values_;
};

std::string firstOf(const std::string& preferred, const std::string& fallback) {
    return printable(trim(trim(preferred).empty() ? fallback : preferred));
}

/// With several devices, nothing says whose clock the rows are on.
std::optional<Nanos> readStart(const Archived& runData) {
    constexpr std::size_t kUnixSeconds = 4;
    constexpr double kLatest = 4e9;
    const auto devices = runData["mach_time_info"].entries();
    const std::vector<Archived> items =
        devices.size() == 1 ? devices.front().second.items() : std::vector<Archived>();
    const double seconds = items.size() > kUnixSeconds ? items[kUnixSeconds].real().value_or(0) : 0;
    return seconds > 0 && seconds < kLatest ? std::optional(scaled(1s, seconds)) : std::nullopt;
}

RecordingInfo readInfo(const Archived& runData, Catalog& catalog) {
    const Archived details = runData["runInfo"];
    const SummaryLines lines(runData["recordingInfoSummary"]);
    RecordingInfo info;
    info.device = firstOf(details["_targetModel"].text(), lines["Target Model"]);
    // Not osVersion: for a recording of a phone, that is the Mac's.
    const auto system = [&](const std::string& field, std::string_view role) {
        return firstOf(details[field + "Platform"].text() + " " +
                           details[field + "OperatingSystem"].text(),
                       lines.system(role));
    };
    info.system = systemOf(system("_target", "Target "), system("_host", "Host "));
    info.templateName = firstOf(details["_templateName"].text(), lines["Template Name"]);
    info.instrumentsVersion = instrumentsVersionIn(runData);

    info.start = readStart(runData);
    const std::uint64_t length = runData["runningTime"].integer().value_or(0);
    if (length > 0 && length <= static_cast<std::uint64_t>(kMaxTime.count())) {
        info.duration = Nanos(length);
    }
    const std::uint64_t pid = runData["target"]["_pid"].integer().value_or(0);
    if (pid > 0 && pid <= std::numeric_limits<std::int32_t>::max()) {
        info.target = catalog.internProcess(static_cast<Pid>(pid));
        catalog.nameProcess(info.target, details["_targetProcessName"].text(), NameSource::Label);
    }
    return info;
}

void readCores(const Archived& runData, Catalog& catalog) {
    enum ClusterFlags : std::uint64_t { Intel = 0, Efficiency = 1, Performance = 2 };
    for (const Archived& object : runData["allObjects"].items()) {
        const std::optional<std::uint64_t> number = object["$0"].integer();
        const CoreId core =
            number && object.className() == "XRCore" ? catalog.internCore(*number) : CoreId();
        const std::optional<std::uint64_t> flags = object["topology"]["_clusterFlags"].integer();
        if (!core || !flags) {
            continue;
        }
        if (*flags == Intel) {
            catalog.coresAreAlike = true;
        } else if (*flags <= Performance) {
            catalog.setCoreKind(core, CoreKind(*flags == Efficiency ? "E" : "P"),
                                Certainty::Recorded);
        }
    }
}

void readProcessNames(const Archived& runData, Catalog& catalog) {
    for (const Archived& process : runData["processDatas"].items()) {
        if (const std::optional<std::uint64_t> pid = process["_pid"].integer()) {
            const std::string name = firstOf(process["displayName"].text(),
                                             std::string(baseName(process["_execname"].text())));
            catalog.nameProcess(catalog.internProcess(static_cast<Pid>(*pid)), name,
                                NameSource::Label);
        }
    }
}

/// From a parameter such as "ios-version", in which 150401 is 15.4.1.
std::string systemInParameters(const Archived& parameters) {
    constexpr std::string_view kEnding = "os-version";
    std::string system;
    for (const auto& [name, value] : parameters.entries()) {
        const std::string key = name.text();
        const std::uint64_t version = value.integer().value_or(0);
        // A bare "os-version" repeats the number without the platform.
        const bool ofDevice = key.ends_with(kEnding) && key != kEnding;
        if (version > 0 && (ofDevice || (key == "osx-version" && system.empty()))) {
            system = fmt::format(
                "{}OS{} {}.{}", ofDevice ? key.substr(0, key.size() - kEnding.size()) : "mac",
                ofDevice && parameters["on-simulator"].integer() > 0U ? " Simulator" : "",
                version / 10'000, version / 100 % 100);
        }
    }
    return systemOf(system, "");
}

/// Only Intel's processors have two threads to a core, or count time in nanoseconds with small
/// pages.
bool describesIntel(const Archived& parameters) {
    constexpr std::uint64_t kSmallPage = 4096;
    const auto number = [&parameters](std::string_view key) {
        return parameters[key].integer().value_or(0);
    };
    const std::uint64_t physical = number("physical-cpu-count");
    return (physical > 0 && physical < number("logical-cpu-count")) ||
           (number("timebase-numerator") == 1 && number("timebase-denominator") == 1 &&
            std::max(number("user-page-size"), number("hw-page-size")) == kSmallPage);
}

} // namespace

std::string instrumentsVersionIn(const Archived& runData) {
    return firstOf(runData["runInfo"]["_instrumentVersion"].text(),
                   SummaryLines(runData["recordingInfoSummary"])["Instruments"]);
}

Archived runDataIn(const Archived& form, int run) {
    return form["com.apple.xray.run.data"]["$1"][static_cast<std::uint64_t>(run)];
}

std::vector<int> runsIn(const Archived& form) {
    std::vector<int> runs;
    // Other keys are 0, -1 and a string.
    for (const auto& [key, runData] : form["com.apple.xray.run.data"]["$1"].entries()) {
        const std::uint64_t number = key.integer().value_or(0);
        if (number > 0 && number <= std::numeric_limits<int>::max() && runData["runningTime"]) {
            runs.push_back(static_cast<int>(number));
        }
    }
    return runs;
}

ThreadLabels readRunDetails(const Archived& runData, int run, TraceBuilder& builder) {
    RecordingInfo& info = builder.runs[run].info;
    info = readInfo(runData, builder.catalog);
    info.coreCount =
        std::min<std::uint64_t>(runData["numberOfCpus"].integer().value_or(0), Catalog::kMaxCores);
    builder.catalog.coresAreAlike = predatesAppleSilicon(info.system);
    readCores(runData, builder.catalog);
    readProcessNames(runData, builder.catalog);

    ThreadLabels labels;
    for (const auto& [tid, thread] : runData["threadsByTID"].intKeyedEntries()) {
        labels[tid] = firstOf(thread["preferredName"].text(), thread["$4"]["overrideName"].text());
    }
    return labels;
}

RunConfiguration readRunConfiguration(std::string_view bytes) {
    const Archived root = Archived::topOf(bytes)["root"];
    const Archived parameters = root["bindingParameters"];
    RunConfiguration configuration;
    configuration.coreCount = std::min<std::uint64_t>(
        parameters["logical-cpu-count"].integer().value_or(0), Catalog::kMaxCores);
    configuration.system = systemInParameters(parameters);
    configuration.isIntel = describesIntel(parameters);
    for (const auto& entry : root["readOnlySpecsByID"].intKeyedEntries()) {
        const Archived& spec = entry.second;
        configuration.tables.push_back(printable(spec["schemaName"].text()));
        if (configuration.tables.back() == "thread-state") {
            configuration.scope = instruments::scopeIn(spec["attributes"]["target-pid"].text());
        }
    }
    return configuration;
}

} // namespace corelane::bundle
