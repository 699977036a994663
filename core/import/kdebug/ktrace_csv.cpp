#include "core/base/text.h"
#include "core/import/kdebug/capture.h"
#include "core/import/kdebug/formats.h"
#include "core/io/line_reader.h"

#include <fmt/format.h>

#include <set>

namespace corelane::kdebug {
namespace {

enum class Field { Time, DebugId, Arg1, Arg2, Arg3, Arg4, Cpu, Tid, Pid, EventName, ProcessName };

/// In the order of Field. The numbers that every event needs come first.
constexpr std::array<std::string_view, 11> kHeadings{
    "timestampns", "debugid",  "arg1", "arg2",      "arg3",    "arg4",
    "cpuid",       "threadid", "pid",  "eventname", "execname"};
constexpr std::size_t kNeededFields = indexOf(Field::Pid);

/// ktrace writes commas. A spreadsheet may have saved it again with one of the others.
constexpr std::string_view kSeparators = ",;\t";
constexpr std::size_t kMaxLinesBeforeCsv = 20;

std::size_t endOfQuoted(std::string_view line) {
    std::size_t quote = line.find('"', 1);
    while (quote != std::string_view::npos && line.substr(quote).starts_with("\"\"")) {
        quote = line.find('"', quote + 2);
    }
    return quote;
}

/// The last of `most` fields takes the rest of the line, since a name may hold a bare comma.
void split(std::string_view line, char separator, std::size_t most,
           std::vector<std::string_view>& fields) {
    fields.clear();
    for (bool more = true; more;) {
        while (line.starts_with(' ')) {
            line.remove_prefix(1);
        }
        const std::size_t quote =
            line.starts_with('"') ? endOfQuoted(line) : std::string_view::npos;
        const bool quoted = quote != std::string_view::npos;
        const bool last = fields.size() + 1 == most;
        const std::size_t end =
            last ? std::string_view::npos : line.find(separator, quoted ? quote : 0);
        fields.push_back(quoted ? line.substr(1, quote - 1) : trim(line.substr(0, end)));
        more = end != std::string_view::npos;
        line.remove_prefix(more ? end + 1 : 0);
    }
}

struct Layout {
    char separator = ',';
    std::size_t width = 0;
    std::array<std::optional<std::size_t>, kHeadings.size()> places{};
};

std::optional<Layout> layoutOf(std::string_view line) {
    std::vector<std::string_view> headings;
    for (const char separator : containsIgnoringCase(line, kHeadings[0]) ? kSeparators : "") {
        split(line, separator, 0, headings);
        Layout layout{separator, headings.size()};
        for (std::size_t place = 0; place < headings.size(); ++place) {
            const auto* const known = std::ranges::find_if(kHeadings, [&](std::string_view name) {
                return name.size() == headings[place].size() &&
                       containsIgnoringCase(headings[place], name);
            });
            if (known != kHeadings.end()) {
                layout.places[static_cast<std::size_t>(known - kHeadings.begin())] = place;
            }
        }
        if (std::ranges::all_of(std::span(layout.places).first(kNeededFields),
                                [](const auto& place) { return place.has_value(); })) {
            return layout;
        }
    }
    return std::nullopt;
}

/// As a spreadsheet writes a number that it has rounded or grouped: 1.84467E+19, 10,739,166.
bool isReformattedNumber(std::string_view text) {
    return !text.empty() && isDigit(text.front()) && isDigit(text.back()) &&
           text.find_first_not_of("0123456789.,Ee+ '") == std::string_view::npos &&
           text.find_first_not_of("0123456789") != std::string_view::npos;
}

/// A spreadsheet keeps 15 digits of a number, and may write zeros for the rest.
class RoundingWatch {
public:
    void see(std::string_view digits) {
        if (digits.size() <= kDigitsKept || sawExact_) {
            return;
        }
        sawExact_ = digits.find_first_not_of('0', kDigitsKept) != std::string_view::npos;
        if (zeros_ < kConvincingZeros && seen_.emplace(digits).second) {
            zeros_ += digits.size() - kDigitsKept;
        }
    }

    bool areAllRounded() const { return !sawExact_ && zeros_ >= kConvincingZeros; }

private:
    static constexpr std::size_t kDigitsKept = 15;
    /// In distinct numbers. Chance gives so many in one file of a hundred million.
    static constexpr std::size_t kConvincingZeros = 8;

    std::set<std::string> seen_;
    std::size_t zeros_ = 0;
    bool sawExact_ = false;
};

class CsvReader {
public:
    explicit CsvReader(const StreamInput& input)
        : lines_(input.source, input.file), capture_(input) {}

    void read() {
        layout_ = readHeading();
        while (const std::optional<std::string_view> line = lines_.next()) {
            const bool blank = line->find_first_not_of(",;\t \"") == std::string_view::npos;
            if (!blank && !addRow(*line) && !layoutOf(*line)) {
                lines_.lineIsUnterminated() && capture_.facts.rows > 0
                    ? capture_.markCutOff("it ends in the middle of a line")
                    : capture_.skipRow(lines_.lineNumber());
            }
        }
        if (rounding_.areAllRounded()) {
            capture_.refuse("every long number in it ends in zeros: a spreadsheet has rounded "
                            "them, and digits are lost. Use the file as ktrace wrote it.");
        }
        capture_.finish();
    }

private:
    /// isKtraceCsv may have taken a line for the heading of which it saw only the start.
    Layout readHeading() {
        while (const std::optional<std::string_view> line = lines_.next()) {
            if (const std::optional<Layout> layout = layoutOf(*line)) {
                return *layout;
            }
        }
        capture_.refuse("it looks like ktrace's CSV, but its heading is damaged");
    }

    std::string_view text(Field field) const {
        const std::optional<std::size_t> place = layout_.places[indexOf(field)];
        return place ? fields_[*place] : std::string_view();
    }

    bool addRow(std::string_view line) {
        split(line, layout_.separator, layout_.width, fields_);
        if (fields_.size() < layout_.width) {
            return false;
        }
        std::array<std::uint64_t, kNeededFields> numbers{};
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            rounding_.see(text(static_cast<Field>(i)));
            const std::optional<std::uint64_t> number = parseUnsigned(text(static_cast<Field>(i)));
            if (!number) {
                refuseIfReformatted(static_cast<Field>(i));
                return false;
            }
            numbers[i] = *number;
        }
        const auto [time, debugId, arg1, arg2, arg3, arg4, cpu, tid] = numbers;
        if (time > static_cast<std::uint64_t>(kMaxTime.count()) || debugId >> 32U != 0 ||
            cpu >= Catalog::kMaxCores) {
            return false;
        }
        const RawEvent event{Nanos(time), arg1, arg2,
                             arg3,        arg4, static_cast<std::uint32_t>(debugId)};
        capture_.add(event, tid, cpu);
        if (const std::optional<std::uint64_t> pid = parseUnsigned(text(Field::Pid))) {
            capture_.describeLastThread(*pid, lines_.lineIsUnterminated() && hasNamedProcess()
                                                  ? std::string_view()
                                                  : text(Field::ProcessName));
        }
        if (const auto [name, isNew] = capture_.facts.raw.names.try_emplace(event.id()); isNew) {
            name->second = capture_.catalog.strings.intern(text(Field::EventName));
        }
        return true;
    }

    /// A name that may be cut short must not replace a whole one.
    bool hasNamedProcess() const {
        const ThreadId thread = capture_.facts.raw.events.back().thread;
        return thread && capture_.catalog[thread].process;
    }

    void refuseIfReformatted(Field field) const {
        if (isReformattedNumber(text(field))) {
            capture_.refuse(fmt::format(
                "line {} has {} for {}: a spreadsheet has rewritten the numbers, and may have lost "
                "digits. Use the file as ktrace wrote it.",
                lines_.lineNumber(), quoteExcerpt(text(field)), kHeadings[indexOf(field)]));
        }
    }

    LineReader lines_;
    Capture capture_;
    RoundingWatch rounding_;
    Layout layout_;
    std::vector<std::string_view> fields_;
};

} // namespace

bool isKtraceCsv(std::string_view head) {
    std::vector<std::string_view> lines = linesIn(head);
    lines.resize(std::min(lines.size(), kMaxLinesBeforeCsv));
    return std::ranges::any_of(lines,
                               [](std::string_view line) { return layoutOf(line).has_value(); });
}

void readKtraceCsv(const StreamInput& input) {
    CsvReader(input).read();
}

} // namespace corelane::kdebug
