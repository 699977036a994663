#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

/// Frames are indented by 14, keys by 2. Pasted text may have lost some or all of that.
constexpr std::size_t kUsualFrameIndent = 14;
constexpr std::size_t kMinFrameIndent = 4;
constexpr std::size_t kDefaultFrameLimit = 20;

bool isFrame(std::string_view line) {
    const std::string_view text = trim(line);
    if (indentOf(line) >= kMinFrameIndent) {
        return contains(text, "`") || parseAddress(text);
    }
    return indentOf(line) == 0 && contains(text, "`") && !contains(text, ";") &&
           parseAddress(text.substr(text.rfind('+') + 1));
}

/// What a ustack helper says of the frame above it: "[ file:line (name) ]".
bool isAnnotation(std::string_view line) {
    return trim(line).starts_with("[ ") && line.ends_with(" ]");
}

bool isDistributionHeading(std::string_view line) {
    return trim(line).starts_with("value") && contains(line, "- Distribution -");
}

/// The table of probes that fired, or a banner that goes on in the next line.
bool startsPreamble(std::string_view line) {
    return (trim(line).starts_with("CPU") && line.ends_with("FUNCTION:NAME")) ||
           (line.starts_with("dtrace: description") && !line.ends_with(" probe") &&
            !line.ends_with(" probes"));
}

bool isEntryPoint(std::string_view symbol) {
    return isAnyOf(symbol, {"start", "_start", "thread_start", "start_wqthread", "_lwp_start",
                            "call_continuation"});
}

class AggregationReader {
public:
    explicit AggregationReader(TextInput& input)
        : input_(input), profile_(input.facts, WeightUnit::Events) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (!continuesDistribution(*line)) {
                settleLoneNumber(isFrame(*line));
                take(*line);
            }
        }
        continuesDistribution({});
        settleLoneNumber(false);
        endStack();
        addNotes();
    }

private:
    void take(std::string_view line) {
        inPreamble_ = startsPreamble(line) || (inPreamble_ && !line.empty() && !isFrame(line));
        if (inPreamble_ || line.starts_with("dtrace: ")) {
            noteDrops(line);
        } else if (line.empty()) {
            endStack(); // It may only part the kernel's frames from the program's.
        } else if (isFrame(line) || isAnnotation(line)) {
            input_.noteMissingLines("a frame is not indented as the others are",
                                    isFrame(line) && !isInLine(indentOf(line)) ? 1 : 0);
            stack_.emplace_back(trim(line));
        } else if (isDistributionHeading(line)) {
            distribution_ = 0;
        } else if (indentOf(line) > 0 || (!stack_.empty() && parseUnsigned(line))) {
            takeKeyOrValue(trim(line));
        } else {
            input_.skipLine(); // Whatever the script printed.
        }
    }

    /// Frames stand in one column, and the second half of a wrapped one does not.
    bool isInLine(std::size_t indent) {
        frameIndent_ = frameIndent_.value_or(indent);
        return indent == frameIndent_;
    }

    void takeKeyOrValue(std::string_view text) {
        endStack();
        std::string_view key = text;
        const std::optional<std::uint64_t> value = parseUnsigned(takeLastWord(key));
        if (value && !frames_.empty()) {
            addKey(key);
            addCounted(*value);
        } else if (value && key.empty()) {
            loneNumber_ = value;
        } else {
            // A key that no stack followed is a row of some other aggregation.
            keysWithoutStack_ += keys_.empty() ? 0 : 1;
            keys_.clear();
            addKey(text);
        }
    }

    /// With no frames above it, a number is a key if frames follow at once, and else a value.
    void settleLoneNumber(bool framesFollow) {
        if (const std::optional<std::uint64_t> number = std::exchange(loneNumber_, std::nullopt)) {
            framesFollow ? addKey(std::to_string(*number)) : addCounted(*number);
        }
    }

    bool continuesDistribution(std::string_view line) {
        if (!distribution_) {
            return false;
        }
        const bool isRow = contains(line, " |");
        if (const std::optional<std::uint64_t> count = parseUnsigned(takeLastWord(line));
            count && isRow) {
            *distribution_ += *count;
            return true;
        }
        input_.facts.notes.info("distribution",
                                "A stack with a distribution counts by its number of events.");
        addRecord(*std::exchange(distribution_, std::nullopt));
        return false;
    }

    void addKey(std::string_view key) {
        if (!key.empty()) {
            std::string words;
            for (const std::string_view word : splitWords(key)) {
                words += (words.empty() ? "" : " ") + std::string(word);
            }
            keys_.insert(keys_.begin(), internFrame(input_.catalog, {.symbol = words}));
        }
    }

    void endStack() {
        const bool inKernel = std::ranges::any_of(stack_, [](const std::string& line) {
            return isKernelModule(parseFrame(line).module);
        });
        std::size_t depth = 0;
        bool reachedRoot = false;
        for (const std::string& line : stack_) {
            if (isAnnotation(line)) {
                const FrameId callee =
                    internFrame(input_.catalog, {.symbol = between(line, "[ ", " ]")});
                frames_.insert(frames_.end() - (frames_.empty() ? 0 : 1), callee);
                continue;
            }
            FrameText frame = parseFrame(line);
            frame.inKernel = inKernel;
            frames_.push_back(internFrame(input_.catalog, frame));
            reachedRoot = isEntryPoint(frame.symbol);
            ++depth;
        }
        stack_.clear();
        isAtLimit_ = isAtLimit_ || (depth == kDefaultFrameLimit && !reachedRoot);
        deepest_ = std::max(deepest_, depth);
    }

    void addCounted(std::uint64_t value) {
        // Each aggregation is printed in rising order.
        restarts_ += value < std::exchange(lastValue_, value) ? 1 : 0;
        addRecord(value);
    }

    void addRecord(std::uint64_t value) {
        endStack();
        StackTable& stacks = input_.catalog.stacks;
        profile_.add({.stack = stacks.intern(frames_, stacks.intern(keys_))}, value);
        ++input_.facts.rows;
        stacksAtLimit_ += std::exchange(isAtLimit_, false) ? 1 : 0;
        frames_.clear();
        keys_.clear();
    }

    void noteDrops(std::string_view line) {
        if (line.starts_with("dtrace: ") && (contains(line, " drop") || contains(line, "error"))) {
            input_.facts.notes.warn("dtrace-error",
                                    "dtrace reported drops or errors, so its totals are too low.");
        }
    }

    void addNotes() {
        Notes& notes = input_.facts.notes;
        noteUnstatedUnit(input_.facts);
        notes.warn("truncated-stack",
                   "A stack stops at 20 frames, which is dtrace's default limit, so its root is "
                   "false. Record with -x ustackframes=100 -x stackframes=100.",
                   deepest_ == kDefaultFrameLimit ? stacksAtLimit_ : 0);
        notes.warn("several-aggregations",
                   "The values do not rise throughout, so the file may hold several aggregations. "
                   "They were added together.",
                   restarts_ > 0 ? 1 : 0);
        notes.warn("row-without-stack", "A row of an aggregation without stacks was skipped.",
                   keysWithoutStack_ + (frames_.empty() && !keys_.empty() ? 1 : 0));
        if (!frames_.empty()) {
            noteCutOffStack(input_.facts);
        }
    }

    TextInput& input_;
    Profile profile_;
    /// The lines of the stack being read. A record may have the kernel's and the program's.
    std::vector<std::string> stack_;
    /// Of the record being read, leaf first.
    std::vector<FrameId> frames_;
    std::vector<FrameId> keys_;
    std::optional<std::uint64_t> loneNumber_;
    std::optional<std::uint64_t> distribution_;
    std::optional<std::size_t> frameIndent_;
    bool inPreamble_ = false;
    bool isAtLimit_ = false;
    std::size_t deepest_ = 0;
    std::uint64_t lastValue_ = 0;
    std::uint64_t stacksAtLimit_ = 0;
    std::uint64_t keysWithoutStack_ = 0;
    std::uint64_t restarts_ = 0;
};

} // namespace

bool isDtraceStacks(const Head& head) {
    // Without a banner every line is indented, and only the frames show how much of that is a
    // margin.
    const auto first = std::ranges::find_if(head.lines(), isFrame);
    if (first == head.lines().end() ||
        (!head.margin().empty() && indentOf(*first) != kUsualFrameIndent)) {
        return false;
    }
    bool afterFrame = false;
    std::size_t frames = 0;
    std::size_t records = 0;
    std::size_t unindented = 0;
    for (const std::string& line : head.lines()) {
        std::string_view key = line;
        const bool isValue = parseUnsigned(line) || (indentOf(line) > 0 && !isFrame(line) &&
                                                     parseUnsigned(takeLastWord(key)));
        records += afterFrame && (isValue || isDistributionHeading(line)) ? 1 : 0;
        afterFrame = isFrame(line) || (afterFrame && isAnnotation(line));
        // A debugger's backtrace also has backticks, but a frame's number and address before them.
        frames += afterFrame && !contains(line, "frame #") ? 1 : 0;
        const bool isKnown =
            afterFrame || isValue || line.starts_with("dtrace: ") || line.starts_with('#');
        unindented += indentOf(line) == 0 && !isKnown ? 1 : 0;
    }
    return records > 0 && frames >= std::max(records, unindented);
}

void readDtraceStacks(TextInput& input) {
    AggregationReader(input).read();
}

} // namespace corelane::text
