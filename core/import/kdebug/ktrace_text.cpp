#include "core/base/text.h"
#include "core/import/kdebug/capture.h"
#include "core/import/kdebug/formats.h"
#include "core/import/text/terminal_text.h"
#include "core/io/line_reader.h"

#include <cmath>

namespace corelane::kdebug {
namespace {

constexpr std::size_t kMaxLinesBeforeHeading = 20;

bool isHeading(std::string_view line) {
    return contains(line, "delta(us)") && contains(line, "debug-id") && contains(line, "thread-id");
}

/// Takes the padded columns of a row from left to right.
class Columns {
public:
    explicit Columns(std::string_view line) : rest_(trim(line)) {}

    /// Up to white space or a bracket.
    std::string_view word() {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t("));
        rest_ = trim(rest_.substr(word.size()));
        return word;
    }

    /// What the brackets that come next hold. Empty when there are none.
    std::string_view bracketed() {
        const std::size_t close = rest_.starts_with('(') ? rest_.find(')') : std::string_view::npos;
        if (close == std::string_view::npos) {
            return {};
        }
        const std::string_view inside = trim(rest_.substr(1, close - 1));
        rest_ = trim(rest_.substr(close + 1));
        return inside;
    }

    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

/// "My App (beta)(500)": the pid is in the last pair of brackets.
void describeProcess(std::string_view label, Capture& capture) {
    const std::size_t open = label.rfind('(');
    if (open == std::string_view::npos || !label.ends_with(')')) {
        return;
    }
    if (const auto pid = parseUnsigned(label.substr(open + 1, label.size() - open - 2))) {
        capture.describeLastThread(*pid, trim(label.substr(0, open)));
    }
}

struct TextRow {
    RawEvent event;
    std::uint64_t tid = 0;
    std::uint64_t cpu = 0;
    /// Since the row before.
    std::optional<double> microseconds;
    std::string_view coreName;
    std::string_view process;
};

std::optional<TextRow> parseTextRow(std::string_view line) {
    Columns columns(line);
    const std::optional<std::uint64_t> ticks = parseUnsigned(columns.word());
    const std::optional<double> microseconds = parseDecimal(columns.word());
    columns.bracketed(); // The length of the interval that the row ends.
    std::array<std::uint64_t, 6> numbers{};
    for (std::uint64_t& number : numbers) {
        const std::optional<std::uint64_t> parsed = parseHex(columns.word());
        if (!parsed) {
            return std::nullopt;
        }
        number = *parsed;
    }
    const auto [debugId, arg1, arg2, arg3, arg4, tid] = numbers;
    const std::optional<std::uint64_t> cpu = parseUnsigned(columns.word());
    if (!ticks || !cpu || *cpu >= Catalog::kMaxCores || *ticks >> 63U != 0 || debugId >> 32U != 0) {
        return std::nullopt;
    }
    const RawEvent event{Nanos(*ticks), arg1, arg2,
                         arg3,          arg4, static_cast<std::uint32_t>(debugId)};
    const std::string_view coreName = columns.bracketed();
    return TextRow{event, tid, *cpu, microseconds, coreName, columns.rest()};
}

void addTextRow(const TextRow& row, Capture& capture) {
    capture.add(row.event, row.tid, row.cpu);
    if (row.coreName.starts_with("AP")) {
        capture.describeCore(row.cpu, row.coreName);
    }
    describeProcess(row.process, capture);
}

/// Each row gives its time in ticks, and in microseconds since the row before. Together they tell
/// which of the Macs' two clocks it was, and where rows have been taken out.
class DeltaCheck {
public:
    void see(const TextRow& row) {
        // Deltas have one decimal, and may be rounded either way.
        constexpr double kPrecision = 0.11;
        const std::optional<Nanos> last = std::exchange(lastTicks_, row.event.time);
        if (!last || !row.microseconds || row.event.time < *last) {
            return;
        }
        const auto ticks = static_cast<double>((row.event.time - *last).count());
        for (Candidate& clock : clocks_) {
            const double error = ticks / clock.ticksPerMicrosecond - *row.microseconds;
            ++(std::abs(error) <= kPrecision ? clock.fits : clock.misfits);
        }
    }

    void finish(Facts& facts) const {
        const auto [worse, better] = std::ranges::minmax(clocks_, {}, &Candidate::fits);
        if (better.fits > worse.fits && better.fits >= better.misfits) {
            facts.raw.tickRate = better.rate;
            facts.notes.warn("missing-line",
                             facts.file + ": an event's delta is not the time since the line "
                                          "before it, so lines are missing there.",
                             better.misfits);
        }
    }

private:
    struct Candidate {
        TickRate rate;
        double ticksPerMicrosecond = 0;
        std::uint64_t fits = 0;
        std::uint64_t misfits = 0;
    };

    std::array<Candidate, 2> clocks_{{{TickRate::appleSilicon(), 24}, {TickRate::intel(), 1000}}};
    std::optional<Nanos> lastTicks_;
};

} // namespace

bool isKtraceText(std::string_view head) {
    std::vector<std::string_view> lines = linesIn(head);
    lines.resize(std::min(lines.size(), kMaxLinesBeforeHeading));
    return std::ranges::any_of(lines, isHeading);
}

bool hasKtraceRows(std::string_view head) {
    const std::vector<std::string_view> lines = linesIn(head);
    const auto rows = std::ranges::count_if(lines, [](std::string_view line) {
        const std::optional<TextRow> row = parseTextRow(line);
        return row && row->microseconds && !row->coreName.empty();
    });
    return 2 * rows > std::ssize(lines);
}

void readKtraceText(const StreamInput& input) {
    LineReader lines(input.source, input.file);
    Capture capture(input);
    capture.facts.raw.timesAreTicks = true;
    bool started = false;
    std::uint64_t misfits = 0;
    std::string scratch;
    DeltaCheck deltas;
    while (const std::optional<std::string_view> pasted = lines.next()) {
        const std::string_view line = text::withoutTerminalMarks(*pasted, scratch).value_or("");
        if (isHeading(line)) {
            started = true;
        } else if (const std::optional<TextRow> row = started ? parseTextRow(line) : std::nullopt) {
            addTextRow(*row, capture);
            deltas.see(*row);
        } else if (started && !line.empty()) {
            capture.skipRow(lines.lineNumber());
            ++misfits;
        }
    }
    // Without -N only the events that have no name are numbers, and they alone would mislead.
    if (misfits > capture.facts.rows) {
        capture.refuse("ktrace's text with event names, wall-clock times or wrapped lines, which "
                       "Corelane does not read. It reads that of `ktrace trace -t -N`. " +
                       convertAdvice());
    }
    deltas.finish(capture.facts);
    capture.finish();
}

} // namespace corelane::kdebug
