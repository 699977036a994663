#include "core/import/macos/task_table.h"
#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

/// "*** Sampled system activity (DATE) (5021.96ms elapsed) ***", or "Summary" or "Lifetime".
bool startsBlock(std::string_view line) {
    return line.starts_with("*** ") && contains(line, " system activity (");
}

/// A whole one stands between asterisks.
bool isHalfATitle(std::string_view line) {
    return line.starts_with('*') &&
           !(line.starts_with("***") && (line.ends_with(" ***") || line.ends_with(" ****")));
}

/// A line "label: value" of the processor's or the GPU's section that becomes a counter.
struct FigureField {
    std::string name;
    std::string_view unit;
    /// What follows the number in the file, and how many of `unit` that is.
    std::string_view writtenUnit = unit;
    double scale = 1;
    bool isInBrackets = false;

    std::optional<PowerSample::Figure> parse(std::string_view value) const {
        value = isInBrackets ? between(value, "(", ")") : value;
        const std::string_view digits = value.substr(0, value.find_first_not_of("0123456789.,"));
        const std::optional<double> number = parseDecimal(withDecimalPoint(digits));
        // Without its unit, the number may be the first half of one that was wrapped.
        const std::string_view after = trim(value.substr(digits.size()));
        if (!number || !containsIgnoringCase(after.substr(0, writtenUnit.size()), writtenUnit)) {
            return std::nullopt;
        }
        return PowerSample::Figure{name, unit, *number * scale};
    }
};

std::optional<FigureField> figureFieldOf(std::string_view label) {
    if (label.starts_with("Intel energy model derived package power")) {
        return FigureField{"Package power", "mW", "W", 1000};
    }
    if (label == "System Average frequency as fraction of nominal") {
        return FigureField{.name = "CPU frequency", .unit = "MHz", .isInBrackets = true};
    }
    if (label == "Cores Active") {
        return FigureField{"Cores active", "%"};
    }
    if (label.ends_with(" Power") || contains(label, " Power (")) {
        return FigureField{printable(label.substr(0, label.find(" Power"))) + " power", "mW"};
    }
    const std::string_view part = takeWord(label);
    skipPrefix(label, "HW ");
    if (part != "GPU" && !part.ends_with("-Cluster")) {
        return std::nullopt;
    }
    if (label == "active frequency") {
        return FigureField{printable(part) + " frequency", "MHz"};
    }
    if (label == "active residency") {
        return FigureField{printable(part) + " active", "%"};
    }
    return std::nullopt;
}

/// Of a label "CPU 4 frequency".
std::optional<std::uint64_t> cpuNumberOf(std::string_view label) {
    const bool isCpu = isAnyOf(takeWord(label), {"CPU", "cpu"});
    const std::optional<std::uint64_t> number = parseUnsigned(takeWord(label));
    return isCpu && label == "frequency" ? number : std::nullopt;
}

constexpr std::string_view kPressureLabel = "Current pressure level";

bool isFieldThatIsRead(std::string_view line) {
    const std::string_view label = line.substr(0, line.find(": "));
    return label != line && (label == kPressureLabel || figureFieldOf(label) || cpuNumberOf(label));
}

class TextReader {
public:
    explicit TextReader(TextInput& input) : input_(input), log_(input) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (isHalfATitle(*line)) {
                input_.skipLine();
            }
            if (startsBlock(*line)) {
                startBlock(*line);
            } else if (TaskTable::isHeading(*line)) {
                tasks_.emplace(*line);
                inTasks_ = true;
            } else if (line->starts_with("***")) {
                startSection(*line);
            } else if (inTasks_ && !line->empty()) {
                takeTask(*line);
            } else if (!line->empty()) {
                takeOtherLine(*line);
            }
        }
        finishBlock();
        log_.finish();
        if (input_.facts.rows == 0) {
            input_.refuse(
                "output of powermetrics with no whole \"Sampled system activity\" in it.");
        }
    }

private:
    enum class Block {
        /// What stands before the first heading goes with it.
        Start,
        Sample,
        Repeat,
        /// A sysdiagnose's first block, whose rates are over each task's life.
        Lifetime,
        WithoutHeading
    };

    void startBlock(std::string_view line) {
        startedEarly_ = block_ == Block::Start && !sections_.empty();
        if (block_ != Block::Start) {
            finishBlock();
        }
        inTasks_ = false;
        if (line.starts_with("*** Summary ")) {
            block_ = input_.facts.rows > 0 ? Block::Repeat : Block::Sample;
        } else {
            block_ = line.starts_with("*** Lifetime ") ? Block::Lifetime : Block::Sample;
        }
        sample_.stamp = parseWallTime(between(line, "(", ")"));
        sample_.elapsed =
            parseTime(withDecimalPoint(between(line, ") (", " elapsed"))).value_or(0ns);
    }

    void finishBlock() {
        const PowerSample sample = std::exchange(sample_, {});
        sections_.clear();
        if (block_ == Block::Repeat) {
            input_.facts.notes.info(
                "repeated-summary",
                "powermetrics' summary repeats the samples before it, and is not added to them.");
        } else if (block_ == Block::Lifetime) {
            input_.facts.notes.info("lifetime-block",
                                    "powermetrics' Lifetime block is no sample, and is not used.");
        } else if (block_ == Block::Sample) {
            log_.add(sample);
        }
    }

    void startSection(std::string_view title) {
        tasks_.reset();
        inTasks_ = contains(title, "Running tasks");
        const bool isRead = inTasks_ || contains(title, "Processor usage") ||
                            contains(title, "GPU usage") || contains(title, "Thermal pressure");
        if (!isRead || sections_.emplace(title).second) {
            return;
        }
        input_.noteMissingLines("a sample has no heading, and was skipped");
        if (std::exchange(startedEarly_, false)) {
            sample_ = {sample_.stamp, sample_.elapsed, {}, {}, {}};
        } else if (block_ != Block::Start) {
            finishBlock();
            block_ = Block::WithoutHeading;
        }
        sections_ = {std::string(title)};
    }

    void takeTask(std::string_view line) {
        if (tasks_ && tasks_->isGroup(line)) {
            return;
        }
        if (std::optional<PowerSample::Task> task = tasks_ ? tasks_->parse(line) : std::nullopt) {
            sample_.tasks.push_back(std::move(*task));
        } else {
            input_.skipLine();
        }
    }

    /// Samplers print much that is not read, so a strange line counts only as half of a known one.
    void takeOtherLine(std::string_view line) {
        if (!lineWithoutValue_.empty() &&
            (isFieldThatIsRead(lineWithoutValue_ + std::string(line)) ||
             isFieldThatIsRead(lineWithoutValue_ + ' ' + std::string(line))) &&
            !isFieldThatIsRead(line)) {
            input_.skipLine();
        }
        const std::size_t colon = line.find(": ");
        lineWithoutValue_ = colon == kNowhere ? line : "";
        if (colon != kNowhere) {
            takeField(line.substr(0, colon), trim(line.substr(colon + 1)));
        }
    }

    void takeField(std::string_view label, std::string_view value) {
        if (const std::string_view first = label.substr(0, label.find(' '));
            first.ends_with("-Cluster")) {
            cluster_ = first;
        }
        if (label == "Machine model") {
            log_.setMachine(value);
        } else if (label == kPressureLabel) {
            takePressure(value);
        } else if (const std::optional<FigureField> field = figureFieldOf(label)) {
            if (std::optional<PowerSample::Figure> figure = field->parse(value)) {
                sample_.figures.push_back(std::move(*figure));
            } else {
                input_.skipLine();
            }
        } else if (const std::optional<std::uint64_t> number = cpuNumberOf(label)) {
            // Each cluster's lines are followed by those of its CPUs.
            log_.assignCore(*number, cluster_);
        }
    }

    void takePressure(std::string_view level) {
        constexpr std::array<std::string_view, 5> kLevels{"Nominal", "Moderate", "Heavy",
                                                          "Trapping", "Sleeping"};
        const bool isCutShort = std::ranges::any_of(kLevels, [level](std::string_view whole) {
            return whole != level && whole.starts_with(level);
        });
        if (isCutShort) {
            input_.skipLine();
        } else {
            sample_.thermalPressure = level;
        }
    }

    TextInput& input_;
    PowerLog log_;
    PowerSample sample_;
    Block block_ = Block::Start;
    /// The titles in this block. One that comes again shows that another block has begun.
    std::set<std::string> sections_;
    /// Some of them stood before the block's heading.
    bool startedEarly_ = false;
    bool inTasks_ = false;
    std::optional<TaskTable> tasks_;
    std::string cluster_;
    std::string lineWithoutValue_;
};

} // namespace

bool isPowermetricsText(const Head& head) {
    return std::ranges::any_of(head.lines(), startsBlock) &&
           (head.opensWith(startsBlock) || head.hasLineStarting("Machine model:"));
}

void readPowermetricsText(TextInput& input) {
    TextReader(input).read();
}

} // namespace corelane::text
