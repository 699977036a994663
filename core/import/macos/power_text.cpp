#include "core/import/macos/task_table.h"
#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

constexpr std::string_view kSampleMark = "*** Sampled system activity (";
constexpr std::string_view kSummaryMark = "*** Summary system activity (";

bool startsSample(std::string_view line) {
    return line.starts_with(kSampleMark) || line.starts_with(kSummaryMark);
}

std::optional<double> leadingNumber(std::string_view text) {
    text = trim(text);
    return parseDecimal(text.substr(0, text.find_first_not_of("0123456789.")));
}

/// From a line "label: value" of the processor's or the GPU's section.
std::optional<PowerSample::Figure> parseFigure(std::string_view label, std::string_view value) {
    const auto figure = [](std::string_view part, std::string_view what, std::string_view unit,
                           std::optional<double> number) {
        const std::string name = printable(part) + " " + std::string(what);
        return number ? std::optional(PowerSample::Figure{name, unit, *number}) : std::nullopt;
    };
    const std::optional<double> number = leadingNumber(value);
    if (label.starts_with("Intel energy model derived package power") && number) {
        return figure("Package", "power", "mW", *number * 1000);
    }
    if (label == "System Average frequency as fraction of nominal") {
        return figure("CPU", "frequency", "MHz", leadingNumber(between(value, "(", ")")));
    }
    if (label == "Cores Active") {
        return figure("Cores", "active", "%", number);
    }
    if (value.ends_with(" mW") && contains(label, " Power")) {
        return figure(label.substr(0, label.find(" Power")), "power", "mW", number);
    }
    const std::string_view part = takeWord(label);
    skipPrefix(label, "HW ");
    if (part != "GPU" && !part.ends_with("-Cluster")) {
        return std::nullopt;
    }
    if (label == "active frequency") {
        return figure(part, "frequency", "MHz", number);
    }
    return label == "active residency" ? figure(part, "active", "%", number) : std::nullopt;
}

class TextReader {
public:
    explicit TextReader(TextInput& input) : input_(input), log_(input) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (startsSample(*line)) {
                startSample(*line);
            } else if (TaskTable::isHeading(*line)) {
                tasks_.emplace(*line);
                inTasks_ = true;
            } else if (line->starts_with("***")) {
                tasks_.reset();
                inTasks_ = contains(*line, "Running tasks");
            } else if (inTasks_ && !line->empty()) {
                takeTask(*line);
            } else if (const std::size_t colon = line->find(": "); colon != kNowhere) {
                takeField(line->substr(0, colon), trim(line->substr(colon + 1)));
            }
        }
        finishSample();
    }

private:
    void startSample(std::string_view line) {
        if (hasHeading_) {
            finishSample();
        }
        hasHeading_ = true;
        inTasks_ = false;
        isRepeat_ = line.starts_with(kSummaryMark) && input_.facts.rows > 0;
        sample_.stamp = parseWallTime(between(line, "(", ")"));
        sample_.elapsed = parseTime(between(line, ") (", " elapsed")).value_or(0ns);
    }

    void finishSample() {
        const PowerSample sample = std::exchange(sample_, {});
        if (isRepeat_) {
            input_.facts.notes.info(
                "repeated-summary",
                "powermetrics' summary repeats the samples before it, and is not added to them.");
        } else {
            log_.add(sample);
        }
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

    void takeField(std::string_view label, std::string_view value) {
        std::string_view rest = label;
        const std::string_view first = takeWord(rest);
        if (first.ends_with("-Cluster")) {
            cluster_ = first;
        }
        if (label == "Machine model") {
            log_.setMachine(value);
        } else if (label == "Current pressure level") {
            sample_.thermalPressure = value;
        } else if (std::optional<PowerSample::Figure> figure = parseFigure(label, value)) {
            sample_.figures.push_back(std::move(*figure));
        } else if (isAnyOf(first, {"CPU", "cpu"}) && !cluster_.empty()) {
            // Each cluster's lines are followed by those of its CPUs.
            const std::optional<std::uint64_t> number = parseUnsigned(takeWord(rest));
            if (number && rest == "frequency") {
                log_.assignCore(*number, cluster_);
            }
        }
    }

    TextInput& input_;
    PowerLog log_;
    PowerSample sample_;
    bool hasHeading_ = false;
    bool inTasks_ = false;
    bool isRepeat_ = false;
    std::optional<TaskTable> tasks_;
    std::string cluster_;
};

} // namespace

bool isPowermetricsText(const Head& head) {
    return std::ranges::any_of(head.lines(), startsSample) &&
           (head.opensWith(startsSample) || head.hasLineStarting("Machine model:"));
}

void readPowermetricsText(TextInput& input) {
    TextReader(input).read();
}

} // namespace corelane::text
