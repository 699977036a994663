#include "core/import/macos/spindump_lines.h"

namespace corelane::text {
namespace {

/// "symbol + 8 (File.swift:176,23 in module + 3124)", or "??? (module + 3124)".
void describePlace(std::string_view text, GraphNode& node) {
    std::string_view symbol = text;
    const std::string_view place = takeLastBrackets(symbol).value_or("");
    if (const std::size_t plus = place.rfind(" + "); plus != kNowhere) {
        const std::string_view module = place.substr(0, plus);
        const std::size_t source = module.find(" in ");
        node.module = source == kNowhere ? module : module.substr(source + 4);
        node.offsetInModule = parseUnsigned(place.substr(plus + 3));
        text = symbol;
    }
    node.symbol = text == "???" ? "" : withoutOffset(text);
}

QosClamp clampNamed(std::string_view name) {
    if (name == "Utility") {
        return QosClamp::Utility;
    }
    if (name == "Background") {
        return QosClamp::Background;
    }
    return name == "Maintenance" ? QosClamp::Maintenance : QosClamp::None;
}

} // namespace

std::optional<Steps> parseSteps(std::string_view text) {
    const std::size_t dash = text.find('-');
    const std::optional<std::uint64_t> first = parseUnsigned(text.substr(0, dash));
    const std::optional<std::uint64_t> last =
        dash == kNowhere ? first : parseUnsigned(text.substr(dash + 1));
    return first > 0 && last >= first ? std::optional(Steps{*first, *last}) : std::nullopt;
}

std::optional<GraphNode> parseSpindumpFrame(std::string_view line) {
    // The star of a kernel frame takes the place of a space.
    GraphNode node{.depth = std::min(line.find_first_not_of(" *"), line.size())};
    std::string_view text = line.substr(node.depth);
    const std::optional<std::uint64_t> count = parseUnsigned(takeWord(text));
    const bool isHalfAHeading = text.starts_with("samples (") || text.starts_with("sample (");
    if (!count || text.empty() || node.depth == 0 || isHalfAHeading) {
        return std::nullopt;
    }
    node.count = *count;

    std::string_view rest = text;
    if (const std::optional<Steps> steps = parseSteps(takeLastWord(rest));
        steps && !rest.empty() && contains("])>", rest.substr(rest.size() - 1))) {
        node.steps = steps;
        text = rest;
    }
    rest = text;
    if (const std::optional<std::string_view> state = takeLastBrackets(rest);
        state && (rest.ends_with(']') || rest.ends_with('>'))) {
        node.onCpu = std::ranges::any_of(
            split(*state, ','), [](std::string_view part) { return trim(part) == "running"; });
        node.blockedBy = between(*state, "blocked by ", "\n");
        text = rest;
    }
    rest = text;
    if (std::string_view address = takeLastWord(rest);
        skipPrefix(address, "[") && skipSuffix(address, "]") && parseHex(address)) {
        node.address = *parseHex(address);
        text = rest;
    }
    describePlace(text, node);
    return node;
}

void applyStateLine(std::string_view line, Policy& policy) {
    for (std::string_view item : split(between(line, "<", ">"), ',')) {
        item = trim(item);
        if (!skipPrefix(item, "process ")) {
            continue;
        }
        const bool holds = !skipPrefix(item, "not ") && !skipPrefix(item, "un");
        if (item == "suppressed") {
            policy.napping = holds;
        } else if (item == "darwinbg") {
            policy.background = holds;
        } else if (item.starts_with("clamped")) {
            policy.clamp = holds ? clampNamed(between(item, " to ", " QoS")) : QosClamp::None;
        }
    }
}

} // namespace corelane::text
