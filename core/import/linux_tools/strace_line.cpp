#include "core/import/linux_tools/strace_line.h"

namespace corelane::text {
namespace {

std::optional<Clock> parseStraceStamp(std::string_view word) {
    // Seconds from 1970 have had ten digits since 2001.
    constexpr Nanos kEarliestWallTime = 1'000'000'000s;
    if (const std::optional<Nanos> time = parseTimeOfDay(word)) {
        return Clock{ClockKind::TimeOfDay, *time};
    }
    const std::optional<Nanos> seconds = contains(word, ".") ? parseSeconds(word) : std::nullopt;
    if (!seconds) {
        return std::nullopt;
    }
    return Clock{*seconds >= kEarliestWallTime ? ClockKind::Wall : ClockKind::Own, *seconds};
}

void takePrefix(std::string_view& line, StraceLine& parsed) {
    std::string_view rest = line;
    const bool isBracketed = skipPrefix(rest, "[pid");
    const std::string_view id = takeWord(rest);
    // With -Y the name follows in angle brackets.
    parsed.tid = parseUnsigned(id.substr(0, id.find_first_of(isBracketed ? "]<" : "<")));
    line = parsed.tid ? rest : trim(line);

    rest = line;
    parsed.time = parseStraceStamp(takeWord(rest));
    line = parsed.time ? rest : line;

    // -n and -i add the call's number and the instruction pointer.
    while (line.starts_with('[') && contains(line, "] ")) {
        line.remove_prefix(line.find("] ") + 2);
    }
}

} // namespace

std::optional<StraceLine> parseStraceLine(std::string_view line) {
    StraceLine parsed;
    takePrefix(line, parsed);
    if (line.starts_with("--- ") && line.ends_with(" ---")) {
        parsed.kind = StraceLine::Kind::Signal;
        return parsed;
    }
    if (line.starts_with("+++ ") && line.ends_with(" +++")) {
        parsed.kind = StraceLine::Kind::Exit;
        return parsed;
    }
    const bool resumes = skipPrefix(line, "<... ");
    const std::size_t end = line.find(resumes ? " resumed>" : "(");
    parsed.kind = resumes ? StraceLine::Kind::Resumption : StraceLine::Kind::Call;
    parsed.name = line.substr(0, end);
    if (end == kNowhere || !isIdentifier(parsed.name)) {
        return std::nullopt;
    }
    parsed.rest = line.substr(end);
    return parsed;
}

std::optional<CallOutcome> parseOutcome(std::string_view rest) {
    const std::size_t equals = rest.rfind(" = ");
    if (equals == kNowhere || !trim(rest.substr(0, equals)).ends_with(')') ||
        rest.ends_with("...>")) {
        return std::nullopt;
    }
    rest.remove_prefix(equals + 3);
    CallOutcome outcome;
    if (rest.ends_with('>') && contains(rest, " <")) {
        const std::optional<Nanos> duration =
            parseSeconds(between(rest.substr(rest.rfind('<')), "<", ">"));
        outcome.duration = duration <= kMaxTime ? duration : std::nullopt;
    }
    // With -y a descriptor is followed by its path in angle brackets.
    const std::string_view word = takeWord(rest);
    const std::string_view result = word.substr(0, word.find('<'));
    const std::optional<std::int64_t> decimal = parseSigned(result);
    outcome.result = decimal ? static_cast<std::uint64_t>(*decimal) : parseAddress(result);
    if (!outcome.result && result != "?" && !parseUnsigned(result)) {
        return std::nullopt;
    }
    if (decimal == -1 && rest.starts_with('E')) {
        outcome.error = takeWord(rest);
    }
    return outcome;
}

} // namespace corelane::text
