#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

constexpr std::size_t kFrameIndent = 4;
constexpr std::size_t kValueIndent = 8;
constexpr std::uint64_t kMicrosecond = 1000;

enum class Measure { Samples, BlockedTime, Unstated };

bool isValue(std::string_view line) {
    return indentOf(line) == kValueIndent && parseUnsigned(trim(line));
}

/// "-   comm (pid)", "target:   comm" or "waker:   comm".
bool namesTask(std::string_view line) {
    return indentOf(line) == kFrameIndent && isAnyOf(takeWord(line), {"-", "target:", "waker:"});
}

/// "-   comm (pid)" is the last line before the value. A lone "-" divides a stack.
bool endsStack(std::string_view text) {
    return text.starts_with("- ") && text.ends_with(')');
}

std::optional<Measure> measureInBanner(std::string_view line) {
    if (line.starts_with("Sampling at ") || line.starts_with("Sampling every ")) {
        return Measure::Samples;
    }
    if (line.starts_with("Tracing off-CPU time (us)") ||
        line.starts_with("Tracing blocked time (us)")) {
        return Measure::BlockedTime;
    }
    return std::nullopt;
}

/// The libbpf build of offcputime has no banner, but its own probe is at the top of each stack.
bool isOwnSwitchProbe(std::string_view line) {
    return trim(line).starts_with("bpf_prog_") && line.ends_with("sched_switch");
}

Measure measureOf(const Head& head) {
    for (const std::string& line : head.lines()) {
        if (const std::optional<Measure> measure = measureInBanner(line)) {
            return *measure;
        }
        if (isOwnSwitchProbe(line) || (indentOf(line) > 0 && contains(line, "waker:"))) {
            return Measure::BlockedTime;
        }
    }
    return Measure::Unstated;
}

class StackReader {
public:
    explicit StackReader(TextInput& input)
        : input_(input),
          measure_(measureOf(input.head)),
          profile_(input.facts,
                   measure_ == Measure::BlockedTime ? WeightUnit::Nanoseconds : WeightUnit::Samples,
                   kMicrosecond) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (isValue(*line) && !lines_.empty()) {
                addRecord(*parseUnsigned(trim(*line)));
            } else if (indentOf(*line) == kFrameIndent) {
                if (!lines_.empty() && endsStack(lines_.back())) {
                    input_.noteMissingLines("a stack has no value, and was skipped");
                    lines_.clear();
                }
                lines_.emplace_back(trim(*line));
            } else if (!measureInBanner(*line) && *line != "Detaching...") {
                input_.skipLine();
            }
        }
        if (!lines_.empty()) {
            noteCutOffStack(input_.facts);
        }
        if (measure_ == Measure::Unstated) {
            noteUnstatedUnit(input_.facts);
        }
    }

private:
    /// Lines run from leaf to root, and a waker's stack sits on top of the one that it woke.
    void addRecord(std::uint64_t value) {
        Sample sample{.onCpu = measure_ != Measure::BlockedTime};
        std::vector<FrameId> frames;
        const auto divider = std::ranges::find(lines_, "--");
        const bool hasWaker = lines_.front().starts_with("waker:");
        for (auto line = lines_.begin(); line != lines_.end(); ++line) {
            std::string_view rest = *line;
            const std::string_view first = takeWord(rest);
            if (first == "-" && std::next(line) == lines_.end() && takeTask(rest, sample)) {
                continue;
            }
            if (isAnyOf(first, {"-", "--"})) {
                if (hasWaker) {
                    frames.push_back(internFrame(input_.catalog, {.symbol = "--"}));
                }
            } else if (first == "target:" || first == "waker:") {
                frames.push_back(internFrame(input_.catalog, {.symbol = rest}));
            } else if (!frames.empty() ||
                       !(isOwnSwitchProbe(*line) || first.starts_with("bpf_trace_run"))) {
                frames.push_back(
                    internCall(*line, !hasWaker && divider != lines_.end() && line < divider));
            }
        }
        sample.stack = input_.catalog.stacks.intern(frames);
        const bool isTime = measure_ == Measure::BlockedTime;
        profile_.add(sample, isTime
                                 ? std::min(value, ~std::uint64_t{0} / kMicrosecond) * kMicrosecond
                                 : value);
        ++input_.facts.rows;
        lines_.clear();
    }

    /// "comm (pid)". The libbpf tools print the tid there, and nothing tells which it is.
    bool takeTask(std::string_view text, Sample& sample) {
        const std::optional<std::int64_t> id = parseSigned(takeLastBrackets(text).value_or(""));
        if (id) {
            sample.thread = input_.internThread(static_cast<std::uint64_t>(*id),
                                                input_.internProcess(*id, text));
        }
        return id.has_value();
    }

    FrameId internCall(std::string_view text, bool inKernel) {
        constexpr std::size_t kShortestAddress = 6;
        std::string_view name = text;
        const std::string_view first = takeWord(name);
        const std::optional<std::uint64_t> address =
            first.size() >= kShortestAddress && !name.empty() ? parseHex(first) : std::nullopt;
        FrameText frame = parseFrame(address ? name : text);
        frame.address = address.value_or(frame.address);
        frame.inKernel = inKernel;
        return internFrame(input_.catalog, frame);
    }

    TextInput& input_;
    Measure measure_;
    Profile profile_;
    std::vector<std::string> lines_;
};

} // namespace

bool isBccStacks(const Head& head) {
    const std::vector<std::string>& lines = head.lines();
    const auto endsRecord = [](const std::string& task, const std::string& value) {
        return namesTask(task) && isValue(value);
    };
    return head.opensWith([](std::string_view line) {
        return measureInBanner(line) && contains(line, " stack");
    }) || std::ranges::adjacent_find(lines, endsRecord) != lines.end();
}

void readBccStacks(TextInput& input) {
    StackReader(input).read();
}

} // namespace corelane::text
