#include "core/import/macos/power_log.h"
#include "core/import/text/formats.h"

#include <pugixml.hpp>

namespace corelane::text {
namespace {

using Node = pugi::xml_node;

/// The value of a key in a dict. Empty when there is none, as any key may be missing.
Node valueFor(Node dict, std::string_view key) {
    for (const Node name : dict.children("key")) {
        if (name.child_value() == key) {
            return name.next_sibling();
        }
    }
    return {};
}

std::optional<double> numberFor(Node dict, std::string_view key) {
    return parseReal(trim(valueFor(dict, key).child_value()));
}

std::optional<std::int64_t> integerFor(Node dict, std::string_view key) {
    return parseSigned(valueFor(dict, key).child_value());
}

void addTask(Node dict, PowerSample& sample) {
    const std::optional<std::int64_t> pid = integerFor(dict, "pid");
    const std::optional<double> milliseconds = numberFor(dict, "cputime_ms_per_s");
    if (!pid || !milliseconds) {
        return;
    }
    PowerSample::Task task{.pid = *pid,
                           .name = valueFor(dict, "name").child_value(),
                           .cores = *milliseconds / 1000,
                           .interruptWakeups = numberFor(dict, "intr_wakeups_per_s"),
                           .idleWakeups = numberFor(dict, "idle_wakeups_per_s"),
                           .energyImpact = numberFor(dict, "energy_impact_per_s"),
                           .performanceShare = numberFor(dict, "ptime_ratio")};
    if (const auto tier = integerFor(valueFor(dict, "qos"), "latency_tier"); tier >= 0) {
        task.latencyTier = *tier;
    }
    sample.tasks.push_back(std::move(task));
}

void addTasks(Node owner, PowerSample& sample) {
    for (const Node task : valueFor(owner, "tasks").children("dict")) {
        addTask(task, sample);
    }
}

/// For a cluster or the GPU.
void addActivity(Node dict, const std::string& name, double unitsInMegahertz, PowerSample& sample) {
    if (const std::optional<double> frequency = numberFor(dict, "freq_hz")) {
        sample.figures.push_back({name + " frequency", "MHz", *frequency / unitsInMegahertz});
    }
    if (const std::optional<double> idle = numberFor(dict, "idle_ratio")) {
        // From the M4 on, a cluster can also be powered down.
        const double active = 1 - *idle - numberFor(dict, "down_ratio").value_or(0);
        sample.figures.push_back({name + " active", "%", 100 * std::max(active, 0.0)});
    }
}

void addProcessor(Node processor, PowerSample& sample, PowerLog& log) {
    constexpr double kHertzInMegahertz = 1e6;
    constexpr std::array kPowers{
        std::pair("cpu_power", "CPU power"), std::pair("gpu_power", "GPU power"),
        std::pair("ane_power", "ANE power"), std::pair("combined_power", "Combined power")};
    for (const Node cluster : valueFor(processor, "clusters").children("dict")) {
        const std::string name = printable(valueFor(cluster, "name").child_value());
        addActivity(cluster, name, kHertzInMegahertz, sample);
        for (const Node cpu : valueFor(cluster, "cpus").children("dict")) {
            if (const auto number = parseUnsigned(valueFor(cpu, "cpu").child_value())) {
                log.assignCore(*number, name);
            }
        }
    }
    for (const auto& [key, name] : kPowers) {
        if (const std::optional<double> power = numberFor(processor, key)) {
            sample.figures.push_back({name, "mW", *power});
        }
    }
}

bool addDocument(std::string_view xml, PowerLog& log) {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8)) {
        return false;
    }
    const Node top = document.child("plist").child("dict");
    PowerSample sample;
    sample.stamp = parseWallTime(valueFor(top, "timestamp").child_value());
    sample.elapsed = Nanos(integerFor(top, "elapsed_ns").value_or(0));
    sample.thermalPressure = valueFor(top, "thermal_pressure").child_value();
    log.setMachine(valueFor(top, "hw_model").child_value());
    addProcessor(valueFor(top, "processor"), sample, log);
    addActivity(valueFor(top, "gpu"), "GPU", 1, sample); // Its freq_hz is in MHz.
    addTasks(top, sample);
    for (const Node coalition : valueFor(top, "coalitions").children("dict")) {
        addTasks(coalition, sample);
    }
    addTask(valueFor(top, "all_tasks"), sample);
    log.add(sample);
    return true;
}

} // namespace

bool isPowermetricsPlist(const Head& head) {
    const auto has = [&head](std::string_view part) {
        return head.opensWith([part](std::string_view line) { return contains(line, part); });
    };
    return has("<plist") && has("<key>elapsed_ns</key>");
}

void readPowermetricsPlist(TextInput& input) {
    constexpr std::string_view kEnd = "</plist>";
    PowerLog log(input);
    std::string document;
    std::uint64_t damaged = 0;
    std::uint64_t brokenLines = 0;
    bool lastWasBroken = false;
    while (std::optional<std::string_view> line = input.next()) {
        // Every line ends with a tag. If the very last does not, the file was cut off.
        if (!line->empty()) {
            brokenLines += std::exchange(lastWasBroken, !line->ends_with('>')) ? 1 : 0;
        }
        for (std::size_t end = line->find(kEnd); end != kNowhere; end = line->find(kEnd)) {
            document += line->substr(0, end + kEnd.size());
            line->remove_prefix(end + kEnd.size());
            const std::size_t start = std::min(document.find("<plist"), document.size());
            damaged += addDocument(std::string_view(document).substr(start), log) ? 0 : 1;
            document.clear();
        }
        document += *line;
    }
    log.finish();
    input.facts.notes.warn("broken-line",
                           input.facts.file + ": a line of the property list is wrapped, or is no "
                                              "part of it. A value beside it may be lost.",
                           brokenLines);
    damaged += contains(document, "<") ? 1 : 0;
    if (input.facts.rows == 0) {
        input.refuse("a property list of powermetrics with no whole sample in it.");
    }
    input.facts.notes.warn("cut-off",
                           input.facts.file + ": a sample that is damaged or cut off was skipped.",
                           damaged);
}

} // namespace corelane::text
