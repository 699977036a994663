#include "core/import/text/call_totals.h"
#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

constexpr std::string_view kCallColumn = "SYSCALL(args)";

bool isDtrussHeading(std::string_view line) {
    return contains(line, kCallColumn) && line.ends_with("= return");
}

/// The names of the columns before the call.
std::vector<std::string> columnsOf(std::string_view heading) {
    const std::vector<std::string_view> words =
        splitWords(heading.substr(0, heading.find(kCallColumn)));
    return {words.begin(), words.end()};
}

bool readColumn(TextInput& input, std::string_view column, std::string_view cell,
                CountedCalls& call) {
    const bool isThread = column.starts_with("PID/");
    const std::optional<std::int64_t> number =
        parseSigned(isThread ? cell.substr(0, cell.find('/')) : cell);
    if (!number || *number < 0 || *number > kMaxTime / 1us) {
        return false;
    }
    if (isThread) {
        call.process = input.internProcess(*number, {});
    } else if (column == "ELAPSD") {
        call.time = *number * 1us;
    } else if (column == "CPU") {
        call.cpu = *number * 1us;
    }
    return true;
}

std::optional<CountedCalls> parseCall(TextInput& input, const std::vector<std::string>& columns,
                                      std::string_view line) {
    CountedCalls call{.calls = 1};
    for (const std::string& column : columns) {
        if (!readColumn(input, column, takeWord(line), call)) {
            return std::nullopt;
        }
    }
    const std::string_view name = trim(line.substr(0, line.find('(')));
    const std::size_t equals = line.rfind("= ");
    if (!isIdentifier(name) || equals == kNowhere) {
        return std::nullopt;
    }
    call.name = input.catalog.strings.intern(name);
    call.errors = contains(line.substr(equals), "Err#") ? 1 : 0;
    return call;
}

} // namespace

bool isDtruss(const Head& head) {
    return head.opensWith(isDtrussHeading);
}

void readDtruss(TextInput& input) {
    CallTotals totals(input.facts);
    std::vector<std::string> columns;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isDtrussHeading(*line)) {
            columns = columnsOf(*line);
        } else if (const std::optional<CountedCalls> call = parseCall(input, columns, *line)) {
            totals.add(*call);
            ++input.facts.rows;
        } else {
            input.skipLine();
        }
    }
    totals.finish();
}

} // namespace corelane::text
