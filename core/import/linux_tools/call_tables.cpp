#include "core/import/text/call_totals.h"
#include "core/import/text/formats.h"

/// The tables of system calls that syscount and `strace -c` print.
namespace corelane::text {
namespace {

struct SyscountLayout {
    bool byProcess = false;
    /// Of the last column, when there is one for time.
    std::optional<Nanos> timeUnit;
};

std::optional<SyscountLayout> parseSyscountHeading(std::string_view line) {
    SyscountLayout layout;
    if (skipSuffix(line, "TIME (us)")) {
        layout.timeUnit = 1us;
    } else if (skipSuffix(line, "TIME (ms)")) {
        layout.timeUnit = 1ms;
    }
    using Words = std::vector<std::string_view>;
    const Words words = splitWords(line);
    layout.byProcess = words == Words{"PID", "COMM", "COUNT"};
    return layout.byProcess || words == Words{"SYSCALL", "COUNT"} ? std::optional(layout)
                                                                  : std::nullopt;
}

bool isSyscountBanner(std::string_view line) {
    return line.starts_with("Tracing ") && contains(line, "syscall");
}

std::optional<CountedCalls> parseSyscountRow(TextInput& input, SyscountLayout layout,
                                             std::string_view line) {
    CountedCalls total;
    if (layout.timeUnit) {
        const std::optional<double> time = parseDecimal(takeLastWord(line));
        if (!time || *time > ratio(kMaxTime, *layout.timeUnit)) {
            return std::nullopt;
        }
        total.time = scaled(*layout.timeUnit, *time);
    }
    const std::optional<std::uint64_t> calls = parseUnsigned(takeLastWord(line));
    const std::optional<std::int64_t> pid =
        layout.byProcess ? parseSigned(takeWord(line)) : std::nullopt;
    const bool isName = isIdentifier(line) || line.starts_with("[unknown");
    if (!calls || (layout.byProcess ? !pid : !isName)) {
        return std::nullopt;
    }
    total.calls = *calls;
    total.process = pid ? input.internProcess(*pid, line) : ProcessId();
    total.name = pid ? StringId() : input.catalog.strings.intern(line);
    return total;
}

bool isStraceHeading(std::string_view line) {
    return splitWords(line) == splitWords("% time seconds usecs/call calls errors syscall");
}

/// The cell for errors is blank when there were none.
std::optional<CountedCalls> parseStraceRow(TextInput& input, std::string_view line) {
    const std::vector<std::string_view> cells = splitWords(line);
    if (cells.size() != 5 && cells.size() != 6) {
        return std::nullopt;
    }
    const std::optional<Nanos> time = parseSeconds(withDecimalPoint(cells[1]));
    const std::optional<std::uint64_t> calls = parseUnsigned(cells[3]);
    const std::optional<std::uint64_t> errors = cells.size() == 6 ? parseUnsigned(cells[4]) : 0;
    if (!time || *time > kMaxTime || !calls || !errors || !isIdentifier(cells.back())) {
        return std::nullopt;
    }
    return CountedCalls{.name = input.catalog.strings.intern(cells.back()),
                        .calls = *calls,
                        .errors = errors,
                        .time = time};
}

/// Older versions leave the total's usecs/call blank, so the calls are in one of two cells.
bool isTotalOf(std::uint64_t calls, std::string_view line) {
    takeWord(line);
    takeWord(line);
    return parseUnsigned(takeWord(line)) == calls || parseUnsigned(takeWord(line)) == calls;
}

} // namespace

bool isSyscount(const Head& head) {
    const bool hasBanner = head.opensWith(isSyscountBanner);
    // Other tools also count by process.
    return head.opensWith([hasBanner](std::string_view line) {
        const std::optional<SyscountLayout> layout = parseSyscountHeading(line);
        return layout && (hasBanner || !layout->byProcess);
    });
}

void readSyscount(TextInput& input) {
    CallTotals totals(input.facts);
    std::optional<SyscountLayout> layout;
    bool onlyFailures = false;
    while (const std::optional<std::string_view> line = input.next()) {
        if (const std::optional<SyscountLayout> heading = parseSyscountHeading(*line)) {
            layout = heading;
        } else if (isSyscountBanner(*line)) {
            onlyFailures = contains(*line, "failed");
        } else if (auto total = layout ? parseSyscountRow(input, *layout, *line) : std::nullopt) {
            total->errors = onlyFailures ? std::optional(total->calls) : std::nullopt;
            totals.add(*total);
            ++input.facts.rows;
        } else if (!parseTimeOfDay(between(*line, "[", "]")) && *line != "Detaching...") {
            input.skipLine();
        }
    }
    input.facts.notes.info("top-rows-only",
                           "syscount prints only its top rows, so their sum is not the total.");
    totals.finish();
}

bool isStraceSummary(const Head& head) {
    // The program's own output comes first, and may be long.
    return std::ranges::any_of(head.lines(), isStraceHeading);
}

void readStraceSummary(TextInput& input) {
    CallTotals totals(input.facts);
    bool inTable = false;
    std::uint64_t calls = 0;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isStraceHeading(*line) || line->ends_with(" total")) {
            inTable = isStraceHeading(*line);
            input.noteMissingLines("the calls do not add up to their total",
                                   inTable || isTotalOf(calls, *line) ? 0 : 1);
            calls = 0;
        } else if (const auto total = inTable ? parseStraceRow(input, *line) : std::nullopt) {
            totals.add(*total);
            calls += total->calls;
            ++input.facts.rows;
        } else if (!line->starts_with("------") && !line->starts_with("strace: ")) {
            input.skipLine();
        }
    }
    input.facts.notes.warn("cut-off", input.facts.file + " ends before the table's total.",
                           inTable ? 1 : 0);
    input.facts.notes.info("time-not-stated",
                           "The times of `strace -c` are system CPU time, or with -w wall-clock "
                           "time. The file does not say which.");
    totals.finish();
}

} // namespace corelane::text
