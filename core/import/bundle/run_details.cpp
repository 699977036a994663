#include "core/import/bundle/run_details.h"

#include "core/base/text.h"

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

    /// From a line such as "Target iOS: 11.3 (15E216)".
    std::string system() const {
        constexpr std::string_view kPrefix = "Target ";
        for (const auto& [key, value] : values_) {
            if (key.starts_with(kPrefix) && key.ends_with("OS")) {
                return key.substr(kPrefix.size()) + " " + value;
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
    info.system =
        firstOf(details["_targetPlatform"].text() + " " + details["_targetOperatingSystem"].text(),
                lines.system());
    info.templateName = firstOf(details["_templateName"].text(), lines["Template Name"]);
    info.instrumentsVersion = firstOf(details["_instrumentVersion"].text(), lines["Instruments"]);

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

} // namespace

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
    builder.catalog.coresAreAlike =
        info.system.starts_with("macOS 10."); // Apple silicon came with 11.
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
    // 150401 is 15.4.1.
    if (const std::optional<std::uint64_t> version = parameters["osx-version"].integer();
        version > 0U) {
        configuration.systemVersion =
            fmt::format("macOS {}.{}", *version / 10'000, *version / 100 % 100);
    }
    for (const auto& entry : root["readOnlySpecsByID"].intKeyedEntries()) {
        configuration.tables.push_back(printable(entry.second["schemaName"].text()));
    }
    return configuration;
}

} // namespace corelane::bundle
