#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/kdebug/formats.h"
#include "core/io/line_reader.h"
#include "core/model/chips.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

using Settings = std::map<std::string, std::string, std::less<>>;

/// "hw.model: Mac14,6"
std::optional<std::pair<std::string_view, std::string_view>> settingIn(std::string_view line) {
    const std::size_t colon = line.find(':');
    const std::string_view key = trim(line.substr(0, colon));
    const bool known =
        key.starts_with("hw.") || key.starts_with("kern.") || key.starts_with("machdep.");
    if (colon == std::string_view::npos || !known || contains(key, " ")) {
        return std::nullopt;
    }
    return std::pair(key, trim(line.substr(colon + 1)));
}

/// Level 0 is the fastest.
std::vector<CoreLevel> levelsIn(Settings& settings) {
    std::vector<CoreLevel> levels;
    for (;;) {
        const std::string prefix = fmt::format("hw.perflevel{}.", levels.size());
        const std::optional<std::uint64_t> count = parseUnsigned(settings[prefix + "logicalcpu"]);
        if (!count || *count > Catalog::kMaxCores) {
            return levels;
        }
        levels.push_back({CoreKind(settings[prefix + "name"]), *count});
    }
}

/// Two files may each give a part of the settings, but not two values for one.
void refuseSecondMachine(const Settings& settings, const StreamInput& input) {
    std::map<std::string, std::string> known = input.builder.machineSettings;
    for (const auto& [key, value] : settings) {
        const bool identifies = key == "hw.model" || key == "hw.tbfrequency" ||
                                key == "machdep.cpu.brand_string" ||
                                key.starts_with("hw.perflevel");
        if (identifies && known.try_emplace(key, value).first->second != value) {
            throw InputError(input.file, fmt::format("it describes another machine than a file "
                                                     "before it: {} is {} here, and {} there",
                                                     printable(key), value, known[key]));
        }
    }
    input.builder.machineSettings = std::move(known);
}

void describeCores(Settings& settings, const StreamInput& input) {
    const std::string& chip = settings["machdep.cpu.brand_string"];
    const std::vector<CoreLevel> levels = levelsIn(settings);
    RecordingInfo& info = input.builder.runs[1].info;
    std::size_t total = 0;
    std::vector<std::string> counts;
    for (const CoreLevel& level : levels) {
        total += level.count;
        counts.push_back(fmt::format("{} {}", level.count, level.kind.label()));
    }
    if (info.coreCount == 0 && total <= Catalog::kMaxCores) {
        info.coreCount = total;
    }
    if (contains(chip, "Intel")) {
        input.builder.catalog.coresAreAlike = true;
    } else if (levels.size() > 1) {
        info.likelyCoreKinds = usualNumbering(chip, levels);
        input.builder.notes.info(
            "core-counts",
            fmt::format("The machine has {} cores. {}", join(counts, " + "),
                        info.likelyCoreKinds.empty()
                            ? "How this chip numbers them is not known."
                            : "Where the capture does not say which is which, the chip's usual "
                              "numbering is assumed."));
    }
}

} // namespace

bool isMachineDescription(std::string_view head) {
    std::vector<std::string_view> lines = linesIn(head);
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    const auto settings = std::ranges::count_if(
        lines, [](std::string_view line) { return settingIn(line).has_value(); });
    return 2 * settings > std::ssize(lines) &&
           (contains(head, "hw.model:") || contains(head, "hw.perflevel0."));
}

void readMachineDescription(const StreamInput& input) {
    Settings settings;
    LineReader lines(input.source, input.file);
    while (const std::optional<std::string_view> line = lines.next()) {
        if (const auto setting = settingIn(*line)) {
            settings[std::string(setting->first)] = printable(setting->second);
        }
    }
    refuseSecondMachine(settings, input);
    RecordingInfo& info = input.builder.runs[1].info;
    std::vector<std::string> device{settings["hw.model"], settings["machdep.cpu.brand_string"]};
    std::erase(device, "");
    info.device = info.device.empty() ? join(device, ", ") : info.device;
    // "Darwin Kernel Version 24.5.0: Tue Apr 22 …"
    const std::string& kernel = settings["kern.version"];
    info.system = info.system.empty() ? kernel.substr(0, kernel.find(':')) : info.system;
    if (const std::optional<std::uint64_t> rate = parseUnsigned(settings["hw.tbfrequency"])) {
        input.builder.tickRate = TickRate::perSecond(*rate);
    }
    describeCores(settings, input);
}

} // namespace corelane::kdebug
