#include "core/analysis/overview/platform.h"

#include "core/base/text.h"

namespace corelane {
namespace {

constexpr std::array<std::string_view, 6> kOnlyOnLinux{"perf-script", "strace",   "strace-summary",
                                                       "syscount",    "bpftrace", "bcc"};
constexpr std::array<std::string_view, 3> kOnAnySystem{"folded", "otlp", "execsnoop"};
constexpr std::array<std::string_view, 7> kDeviceSystems{"iOS",  "iPhone OS", "iPadOS", "watchOS",
                                                         "tvOS", "visionOS",  "xrOS"};

} // namespace

Platform platformOf(const Trace& trace) {
    const auto isLinuxTool = [](const TableInfo& table) {
        return std::ranges::count(kOnlyOnLinux, table.name) > 0;
    };
    const auto fitsLinux = [&](const TableInfo& table) {
        return isLinuxTool(table) || std::ranges::count(kOnAnySystem, table.name) > 0;
    };
    if (std::ranges::any_of(trace.tables, isLinuxTool) &&
        std::ranges::all_of(trace.tables, fitsLinux)) {
        return Platform::Linux;
    }
    const std::string& system = trace.info.system;
    const bool isDevice = std::ranges::any_of(
        kDeviceSystems, [&system](std::string_view name) { return system.starts_with(name); });
    return isDevice && !contains(system, "Simulator") ? Platform::AppleDevice : Platform::Mac;
}

std::optional<std::uint64_t> majorVersionOf(const RecordingInfo& info) {
    constexpr std::uint64_t kFirstDarwinByYear = 25;
    const auto first = std::ranges::find_if(info.system, isDigit);
    const std::optional<std::uint64_t> number =
        parseUnsigned({first, std::find_if_not(first, info.system.end(), isDigit)});
    if (!contains(info.system, "Darwin")) {
        return number;
    }
    return number >= kFirstDarwinByYear ? std::optional(*number + 1) : std::nullopt;
}

} // namespace corelane
