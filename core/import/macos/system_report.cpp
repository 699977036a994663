#include "core/import/macos/system_report.h"

namespace corelane::text {

void beginReport(Facts& facts, TraceBuilder& builder) {
    if (std::ranges::all_of(builder.tables, &Facts::isFromAnotherTool)) {
        facts.run = static_cast<int>(std::ranges::count_if(builder.tables, &Facts::isReport)) + 1;
    }
    facts.isReport = true;
}

ProcessId internReportedProcess(TextInput& input, std::int64_t pid, std::string_view name) {
    Catalog& catalog = input.catalog;
    if (input.facts.run == 1 || name.empty()) {
        return input.internProcess(pid, name);
    }
    for (const ProcessId earlier : catalog.processesWith(static_cast<Pid>(pid))) {
        if (catalog.strings[catalog[earlier].name] == name) {
            return earlier;
        }
    }
    catalog.addProcess(static_cast<Pid>(pid));
    return input.internProcess(pid, name);
}

ProcessLabel parseProcessLabel(std::string_view label) {
    label = label.substr(0, label.find(" [unique "));
    const std::size_t open = std::min(label.rfind(" ["), label.size());
    return {label.substr(0, open), parseSigned(between(label.substr(open), "[", "]"))};
}

void addReportedEvent(Facts& facts, Catalog& catalog, const ReportedEvent& event) {
    const auto textCell = [&catalog](std::string_view text) {
        return Value::of(ValueKind::Text, catalog.strings.intern(text));
    };
    const std::optional<TimeRange> range = event.range;
    addToolRow(
        facts.data, kReportedEvents,
        {range ? startCell(range->start) : Value(), range ? lengthCell(range->length()) : Value(),
         Value::of(ValueKind::Process, event.process), textCell(event.kind), textCell(event.what),
         textCell(event.detail), Value::of(ValueKind::Thread, event.thread)});
    if (range) {
        facts.cover(*range);
    }
}

void addProcessState(TextInput& input, const ProcessSnapshot& state) {
    addToolRow(
        input.facts.data, kProcessStates,
        {Value::of(ValueKind::Process, state.process), flagCell(state.napping),
         flagCell(state.background), countCell(state.threads), countCell(state.priority),
         state.cpuPercent ? Value::ofDecimal(*state.cpuPercent, ValueKind::Percent) : Value()});
}

} // namespace corelane::text
