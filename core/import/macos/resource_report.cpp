// The reports of too many wakeups, too much CPU time or too many writes, and microstackshots.

#include "core/import/macos/spindump_header.h"
#include "core/import/macos/spindump_lines.h"
#include "core/import/macos/system_report.h"
#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

#include <fmt/format.h>

namespace corelane::text {
namespace {

constexpr std::string_view kBlockLabel = "Powerstats for:";

/// The line of the header that says what the process used, over how long, and the limit.
struct LimitLine {
    std::string_view label;
    std::string_view kind;
    /// Its arguments are the amount, the rate and the time.
    std::string_view what;
    /// What follows the amount, and the rate.
    std::string_view afterAmount;
    std::string_view afterRate;
};

constexpr std::array kLimitLines{
    LimitLine{"Wakeups:", "wakeups", "woke {1} times a second for {2}", " wakeups", " wakeups"},
    LimitLine{"CPU:", "cpu-limit", "used {0} s of CPU time in {2}", " seconds", "%"},
    LimitLine{"Writes:", "disk-writes", "wrote {0} to files in {2}", " of file", " per"}};

class ResourceReader {
public:
    explicit ResourceReader(TextInput& input)
        : input_(input), profile_(input.facts, WeightUnit::Samples) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (const std::optional<std::string_view> label = valueOf(*line, kBlockLabel)) {
                startBlock(parseProcessLabel(*label));
            } else if (line->starts_with("Steps:") && header_.stepCount > 0) {
                input_.refuse("it holds several reports. Save each in a file of its own, and open "
                              "their folder.");
            } else if (!isInBlock_) {
                takeHeaderLine(*line);
            } else if (!takeBlockLine(*line)) {
                input_.skipLine();
            }
        }
        finishBlock();
        finishReport();
    }

private:
    void takeHeaderLine(std::string_view line) {
        for (const LimitLine& limit : kLimitLines) {
            if (const std::optional<std::string_view> text = valueOf(line, limit.label)) {
                limit_ = &limit;
                limitText_ = *text;
            }
        }
        action_ = valueOf(line, "Action taken:").value_or(action_);
        event_ = valueOf(line, "Event:").value_or(event_);
        // The .ips form starts with a line of JSON.
        if (!line.starts_with('{') && !header_.take(line)) {
            input_.skipLine();
        }
    }

    void startBlock(ProcessLabel label) {
        finishBlock();
        isInBlock_ = true;
        const bool isTarget =
            label.pid ? label.pid == header_.targetPid : label.name == header_.targetName;
        const std::optional<std::int64_t> pid = isTarget ? header_.targetPid : label.pid;
        thread_ = {};
        if (pid) {
            const ProcessId process = internReportedProcess(input_, *pid, label.name);
            thread_ = input_.internThread(0, process);
            input_.catalog.nameThread(thread_, "all threads", NameSource::Label);
        }
        input_.facts.notes.info(
            "process-not-recorded",
            "A block of the report gives no pid, so its stacks are in no process.", pid ? 0 : 1);
        graph_.startTree(CallGraph::kIndentStep, std::nullopt);
    }

    bool takeBlockLine(std::string_view line) {
        if (std::optional<std::string_view> samples = valueOf(line, "Num samples:")) {
            graph_.startTree(CallGraph::kIndentStep, parseUnsigned(takeWord(*samples)));
            return true;
        }
        if (indentOf(line) == 0 || trim(line) == "Binary Images:" || graph_.addImage(line)) {
            return indentOf(line) > 0 || contains(line, ":");
        }
        std::optional<GraphNode> node = parseSpindumpFrame(line);
        // A line such as "2  <Kernel mode>" gives the state of its caller's samples.
        if (node && (node->address != 0 || !line.ends_with('>'))) {
            node->thread = thread_;
            node->onCpu.reset();
            graph_.add(std::move(*node));
        }
        return node.has_value();
    }

    void finishBlock() {
        for (const GraphLeaf& leaf : graph_.takeLeaves(input_, true)) {
            profile_.add(leaf.sample, leaf.count);
        }
    }

    void finishReport() {
        Facts& facts = input_.facts;
        input_.noteMissingLines("the report has no line \"Powerstats for:\", and so no call tree",
                                isInBlock_ ? 0 : 1);
        TraceBuilder::Run& run = input_.builder.runs[facts.run];
        const ProcessId target =
            header_.targetPid
                ? internReportedProcess(input_, *header_.targetPid, header_.targetName)
                : ProcessId();
        header_.describe(run.info);
        if (target) {
            run.processes.push_back(target);
            run.info.target = run.info.target ? run.info.target : target;
        }
        if (limit_ != nullptr) {
            addLimit(target);
        } else {
            input_.noteMissingLines("the report does not say what the process used",
                                    isAnyOf(event_, {"wakeups", "cpu usage", "disk writes"}) ? 1
                                                                                             : 0);
        }
        facts.notes.info("microstackshots",
                         "The stacks are microstackshots: a few samples without times or threads, "
                         "which show only roughly where the work was.");
    }

    /// "45001 wakeups over the last 147 seconds (306 wakeups per second average), exceeding…"
    void addLimit(ProcessId target) {
        const std::string_view text = limitText_;
        std::string_view period = text.substr(0, text.find(" seconds ("));
        const std::optional<Nanos> length =
            parseReportTime(std::string(takeLastWord(period)) + "s");
        if (!length || !contains(text, "exceeding limit")) {
            input_.noteMissingLines("its line \"" + std::string(limit_->label) + "\" is cut short");
            return;
        }
        const bool wasLeftAlone = action_.empty() || action_ == "none";
        input_.facts.clock = header_.clock();
        ++input_.facts.rows;
        addReportedEvent(
            input_.facts, input_.catalog,
            {limit_->kind, target, TimeRange{0ns, *length},
             fmt::format(fmt::runtime(limit_->what), text.substr(0, text.find(limit_->afterAmount)),
                         between(text, " (", limit_->afterRate), formatDuration(*length)),
             "The system reported " + limitText_ +
                 (wasLeftAlone ? "" : ". Action taken: " + action_)});
    }

    TextInput& input_;
    Profile profile_;
    SpindumpHeader header_;
    const LimitLine* limit_ = nullptr;
    std::string limitText_;
    std::string action_;
    std::string event_;

    bool isInBlock_ = false;
    ThreadId thread_;
    CallGraph graph_;
};

} // namespace

bool isResourceReport(const Head& head) {
    const auto opens = [](std::string_view line) {
        return line.starts_with("Date/Time:") || line.starts_with(kBlockLabel);
    };
    const auto namesSource = [](std::string_view line) {
        return valueOf(line, "Data Source:") == "Microstackshots";
    };
    return head.opensWith(opens) &&
           (head.hasLineStarting(kBlockLabel) || std::ranges::any_of(head.lines(), namesSource));
}

void readResourceReport(TextInput& input) {
    beginReport(input.facts, input.builder);
    ResourceReader(input).read();
    if (input.facts.rows == 0) {
        input.refuse(
            "a report of microstackshots with no call trees, and no limit that was exceeded.");
    }
}

} // namespace corelane::text
