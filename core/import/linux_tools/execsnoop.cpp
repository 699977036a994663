#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

bool isNameColumn(std::string_view column) {
    return column == "COMM" || column == "PCOMM";
}

bool isHeading(std::string_view line) {
    // Each known column, once.
    constexpr std::size_t kMaxColumns = 10;
    const std::vector<std::string_view> columns = splitWords(line);
    const auto isKnown = [](std::string_view column) {
        return isNameColumn(column) ||
               isAnyOf(column, {"TIME", "TIME(s)", "UID", "PID", "PPID", "CPU", "RET", "ARGS"});
    };
    return columns.size() <= kMaxColumns && line.ends_with(" ARGS") && contains(line, " PID ") &&
           std::ranges::any_of(columns, isNameColumn) && std::ranges::all_of(columns, isKnown);
}

bool startsWithNumber(std::string_view text) {
    return parseSigned(takeWord(text)).has_value();
}

using Cells = std::map<std::string_view, std::string_view>;

Cells cellsOf(const std::vector<std::string>& columns, std::string_view line) {
    Cells cells;
    for (const std::string& column : columns) {
        const std::string_view start = trim(line);
        std::string_view cell = column == "ARGS" ? start : takeWord(line);
        // A name may hold spaces, and runs up to the next number.
        while (isNameColumn(column) && !line.empty() && !startsWithNumber(line)) {
            const std::string_view more = takeWord(line);
            cell = {start.begin(), more.end()};
        }
        cells[column] = cell;
    }
    return cells;
}

std::optional<Nanos> timeOf(TextInput& input, Cells& cells) {
    const std::optional<Nanos> sinceLaunch = parseSeconds(cells["TIME(s)"]);
    const std::optional<Nanos> timeOfDay = parseTimeOfDay(cells["TIME"]);
    if (!sinceLaunch) {
        return timeOfDay ? input.sinceStart(ClockKind::TimeOfDay, *timeOfDay) : std::nullopt;
    }
    // The time of day has whole seconds, so it only says when the tool's own clock started.
    if (timeOfDay && !input.facts.hasTimes()) {
        input.facts.clock = {ClockKind::TimeOfDay, *timeOfDay + 500ms - *sinceLaunch};
    }
    return *sinceLaunch <= kMaxTime ? sinceLaunch : std::nullopt;
}

void addEvent(TextInput& input, Nanos time, std::string_view name, Value arguments, bool failed) {
    Catalog& catalog = input.catalog;
    const Span event{
        .start = time,
        .end = time,
        .name = catalog.strings.intern((failed ? "failed exec in " : "exec ") + std::string(name)),
        .note = arguments.text() ? catalog.narratives.add({&arguments, 1}) : NarrativeId()};
    input.facts.spans[{.kind = SpanKind::ProcessEvent}].append(event);
    input.facts.cover(event.range());
}

bool addLaunch(TextInput& input, Cells cells) {
    const std::optional<std::int64_t> pid = parseSigned(cells["PID"]);
    const std::optional<std::int64_t> result = parseSigned(cells["RET"]);
    if (!pid || (!result && !cells["RET"].empty())) {
        return false;
    }
    const std::string_view name = cells["COMM"].empty() ? cells["PCOMM"] : cells["COMM"];
    const auto textCell = [&input](std::string_view text) {
        return Value::of(ValueKind::Text, input.catalog.strings.intern(text));
    };
    const std::optional<Nanos> time = timeOf(input, cells);
    const Value arguments = textCell(cells["ARGS"]);
    if (time) {
        addEvent(input, *time, name, arguments, result.value_or(0) < 0);
    }
    addToolRow(input.facts.data, kExecs,
               {startCell(time), Value::of(ValueKind::Process, input.internProcess(*pid, name)),
                signedCell(parseSigned(cells["PPID"])), textCell(name), arguments,
                signedCell(result)});
    ++input.facts.rows;
    return true;
}

} // namespace

bool isExecsnoop(const Head& head) {
    return head.opensWith(isHeading);
}

void readExecsnoop(TextInput& input) {
    std::vector<std::string> columns;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isHeading(*line)) {
            const std::vector<std::string_view> words = splitWords(*line);
            columns.assign(words.begin(), words.end());
        } else if (!addLaunch(input, cellsOf(columns, *line))) {
            input.skipLine();
        }
    }
}

} // namespace corelane::text
