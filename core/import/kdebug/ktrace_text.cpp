#include "core/base/text.h"
#include "core/import/kdebug/capture.h"
#include "core/import/kdebug/formats.h"
#include "core/import/text/terminal_text.h"
#include "core/io/line_reader.h"

namespace corelane::kdebug {
namespace {

constexpr std::size_t kMostLinesBeforeHeading = 20;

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

bool addRow(std::string_view line, Capture& capture) {
    Columns columns(line);
    const std::optional<std::uint64_t> ticks = parseUnsigned(columns.word());
    columns.word();      // The time since the row before.
    columns.bracketed(); // The length of the interval that the row ends.
    std::array<std::uint64_t, 6> numbers{};
    for (std::uint64_t& number : numbers) {
        const std::optional<std::uint64_t> parsed = parseHex(columns.word());
        if (!parsed) {
            return false;
        }
        number = *parsed;
    }
    const auto [debugId, arg1, arg2, arg3, arg4, tid] = numbers;
    const std::optional<std::uint64_t> cpu = parseUnsigned(columns.word());
    if (!ticks || !cpu || *cpu >= Catalog::kMaxCores || *ticks >> 63U != 0 || debugId >> 32U != 0) {
        return false;
    }
    capture.add({Nanos(*ticks), arg1, arg2, arg3, arg4, static_cast<std::uint32_t>(debugId)}, tid,
                *cpu);
    if (const std::string_view name = columns.bracketed(); name.starts_with("AP")) {
        capture.describeCore(*cpu, name);
    }
    describeProcess(columns.rest(), capture);
    return true;
}

} // namespace

bool isKtraceText(std::string_view head) {
    std::vector<std::string_view> lines = linesIn(head);
    lines.resize(std::min(lines.size(), kMostLinesBeforeHeading));
    return std::ranges::any_of(lines, isHeading);
}

void readKtraceText(const StreamInput& input) {
    LineReader lines(input.source, input.file);
    Capture capture(input);
    capture.facts.raw.timesAreTicks = true;
    bool started = false;
    std::uint64_t misfits = 0;
    std::string scratch;
    while (const std::optional<std::string_view> pasted = lines.next()) {
        const std::string_view line = text::withoutTerminalMarks(*pasted, scratch).value_or("");
        if (isHeading(line)) {
            started = true;
        } else if (started && !line.empty() && !addRow(line, capture)) {
            capture.skipRow(lines.lineNumber());
            ++misfits;
        }
    }
    // Without -N only the events that have no name are numbers, and they alone would mislead.
    if (misfits > capture.facts.rows) {
        capture.refuse(
            "ktrace's text with event names or wall-clock times, which Corelane does not "
            "read. It reads that of `ktrace trace -t -N`. " +
            convertAdvice());
    }
    capture.finish();
}

} // namespace corelane::kdebug
