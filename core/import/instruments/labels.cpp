#include "core/import/instruments/labels.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane::instruments {
namespace {

std::string_view withoutSuffix(std::string_view text, std::string_view suffix) {
    return trim(text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text);
}

} // namespace

std::string_view threadNameIn(std::string_view label, Tid tid) {
    // Names hold spaces and parentheses, so the tid is the only safe place to cut.
    const std::string hex = formatHex(numberOf(tid));
    std::size_t cut = std::min(label.find(hex + " ("), label.find(hex + ") ("));
    if (cut == std::string_view::npos && (label.ends_with(hex) || label.ends_with(hex + ")"))) {
        cut = label.rfind(hex);
    }
    return cut == std::string_view::npos ? trim(label) : withoutSuffix(label.substr(0, cut), "(");
}

std::string_view processNameIn(std::string_view label, Pid pid) {
    const std::string_view name = withoutSuffix(trim(label), fmt::format("({})", numberOf(pid)));
    return name == "Process" || name == "<Unknown>" ? std::string_view() : name;
}

CoreKind coreKindIn(std::string_view label) {
    const std::size_t open = label.find('(');
    if (open == std::string_view::npos) {
        return {};
    }
    return CoreKind(withoutSuffix(withoutSuffix(trim(label.substr(open + 1)), ")"), "Core"));
}

TracedScope scopeIn(std::string_view targetPid) {
    if (targetPid == "SINGLE") {
        return TracedScope::Target;
    }
    return targetPid == "ALL" ? TracedScope::AllProcesses : TracedScope::Unknown;
}

std::string_view callNameIn(std::string_view raw) {
    return raw.starts_with("BSC_") || raw.starts_with("MSC_") ? raw.substr(raw.find('_') + 1) : raw;
}

std::string_view leafNameIn(std::string_view label) {
    const std::string_view name = trim(label.substr(0, label.rfind(" ← (")));
    return name.starts_with("0x") && parseHex(name) ? std::string_view() : name;
}

} // namespace corelane::instruments
