#include "core/import/macos/spindump_lines.h"
#include "core/import/text/formats.h"
#include "core/import/text/profile.h"
#include "core/record/commands.h"

namespace corelane::text {
namespace {

/// Far more than the longest report, and few enough to hold a sample for each.
constexpr std::uint64_t kMostSteps = 1'000'000;
/// One line of a timeline can stand for a sample in every step. This many take 2.4 GB.
constexpr std::uint64_t kMostTimedSamples = 100'000'000;

/// Threads may see a change of policy in different steps, so a restriction that any saw holds.
Policy stricterOf(const Policy& a, const Policy& b) {
    return {.napping = a.napping || b.napping,
            .background = a.background || b.background,
            .clamp = a.clamp == QosClamp::None ? b.clamp : a.clamp};
}

class SpindumpReader {
public:
    explicit SpindumpReader(TextInput& input)
        : input_(input),
          facts_(input.facts),
          isTimeline_(input.head.hasLineStarting("Timeline format")) {
        if (!isTimeline_) {
            totals_.emplace(facts_, WeightUnit::Samples);
        }
    }

    void read() {
        bool isWhole = false;
        while (const std::optional<std::string_view> line = input_.next()) {
            // Other reports follow these, with lines that look like this one's.
            isWhole = isWhole || *line == "Kextstat:" || *line == "Spindump binary format";
            if (!isWhole) {
                take(*line);
            }
        }
        finishProcess();
        finishReport();
    }

private:
    void take(std::string_view line) {
        if (const std::optional<std::string_view> label = valueOf(line, "Process:")) {
            startProcess(*label);
        } else if (!process_) {
            takeHeaderField(line);
        } else if (indentOf(line) == 0) {
            inTree_ = inTree_ && line.empty();
            takeProcessField(line);
        } else if (line.starts_with("  Thread ")) {
            startTree(trim(line));
        } else if (trim(line) == "Binary Images:") {
            inTree_ = false;
        } else if (!inTree_) {
            graph_.addImage(line);
        } else if (trim(line).starts_with('<')) {
            applyStateLine(line, policy_);
            policyIsNew_ = true;
        } else if (std::optional<GraphNode> node = parseSpindumpFrame(line)) {
            addFrame(std::move(*node));
        } else {
            input_.skipLine();
        }
    }

    void takeHeaderField(std::string_view line) {
        if (const auto date = valueOf(line, "Date/Time:")) {
            start_ = parseWallTime(*date);
        } else if (auto duration = valueOf(line, "Duration:")) {
            duration_ = parseTime(takeWord(*duration));
        } else if (const auto sampled = valueOf(line, "Duration Sampled:")) {
            duration_ = parseTime(sampled->substr(0, sampled->find(' ')));
            start_.reset(); // The date is then that of the event, which began earlier.
        } else if (auto steps = valueOf(line, "Steps:")) {
            stepCount_ = std::min(parseUnsigned(takeWord(*steps)).value_or(0), kMostSteps);
            interval_ = parseTime(between(*steps, "(", " sampling"));
        } else if (const auto pid = valueOf(line, "PID:")) {
            targetPid_ = parseSigned(*pid);
        } else if (const auto model = valueOf(line, "Hardware model:")) {
            device_ = printable(*model);
        } else if (const auto system = valueOf(line, "OS Version:")) {
            system_ = printable(trim(system->substr(0, system->find('('))));
        }
    }

    void takeProcessField(std::string_view line) {
        if (std::optional<std::string_view> field = valueOf(line, "CPU Time:")) {
            std::string_view time = takeWord(*field);
            const bool isTiny = skipPrefix(time, "<");
            const std::optional<Nanos> cpu = parseTime(time);
            if (!cpu) {
                input_.skipLine();
            } else if (!isTiny) {
                facts_.tools.processCpu.push_back({process_, *cpu});
            }
        }
    }

    /// "name [pid]", perhaps followed by "[unique pid N]" and "(suspended)".
    void startProcess(std::string_view label) {
        finishProcess();
        label = label.substr(0, label.find(" [unique pid"));
        const std::size_t open = std::min(label.rfind(" ["), label.size());
        const std::optional<std::int64_t> pid = parseSigned(between(label.substr(open), "[", "]"));
        if (!pid) {
            input_.refuse("a spindump with a process that has no pid: " + quoteExcerpt(label) +
                          ".");
        }
        process_ = input_.internProcess(*pid, label.substr(0, open));
        TraceBuilder::Run& run = input_.builder.runs[facts_.run];
        run.processes.push_back(process_);
        if (pid == targetPid_ && !run.info.target) {
            run.info.target = process_;
        }
    }

    void startTree(std::string_view line) {
        inTree_ = true;
        policy_ = {};
        policyIsNew_ = false;
        const std::string_view count = line.substr(std::min(line.rfind(" sample"), line.size()));
        const std::string_view range = between(count, "(", ")");
        treeSteps_ = parseSteps(range.substr(0, range.find(' '))).value_or(Steps{1, stepCount_});
        lastStep_ = std::max(lastStep_, treeSteps_.last);

        // The tree of a queue may span several threads, and then goes by the first.
        const std::string_view ids = between(line, "Thread ", " ");
        const std::optional<std::uint64_t> tid = parseAddress(ids.substr(0, ids.find(',')));
        const bool isShared = !tid || contains(ids, ",");
        sharedTrees_ += isShared ? 1 : 0;
        thread_ = tid ? input_.internThread(*tid, process_) : threadForQueues();
        const std::string_view queue = between(line, "DispatchQueue \"", "\"");
        input_.catalog.nameThread(thread_, between(line, "Thread name \"", "\""),
                                  NameSource::Label);
        if (queue == "com.apple.main-thread" || contains(line, "DispatchQueue 1 ")) {
            input_.catalog.markMainThread(thread_);
        }
    }

    /// Stands for the threads of a process that the report calls "<multiple>".
    ThreadId threadForQueues() {
        const ThreadId thread = input_.internThread(0, process_);
        input_.catalog.nameThread(thread, "several threads", NameSource::Label);
        return thread;
    }

    void addFrame(GraphNode node) {
        if (std::exchange(policyIsNew_, false)) {
            Policy& known = policyFrom_[node.steps.value_or(treeSteps_).first];
            known = stricterOf(known, policy_);
        }
        node.thread = thread_;
        node.steps = isTimeline_ ? node.steps.value_or(treeSteps_) : std::optional<Steps>();
        graph_.add(std::move(node));
    }

    /// The nominal interval is too short when the system was too busy to keep it.
    Nanos stepLength() const {
        const auto steps = static_cast<std::int64_t>(std::max<std::uint64_t>(stepCount_, 1));
        return std::min(duration_ ? *duration_ / steps : interval_.value_or(0ns), kMaxTime / steps);
    }

    Nanos endOf(std::uint64_t step) const {
        return static_cast<std::int64_t>(std::min(step, stepCount_)) * stepLength();
    }

    void addTimedSamples(const GraphLeaf& leaf) {
        Sample sample = leaf.sample;
        sample.weight = 1;
        std::uint64_t left = leaf.count;
        auto child = leaf.stepsOfChildren.begin();
        const std::uint64_t last = std::min(leaf.steps->last, stepCount_);
        for (std::uint64_t step = leaf.steps->first; step <= last && left > 0; ++step) {
            if (child != leaf.stepsOfChildren.end() && step >= child->first) {
                step = std::max(step - 1, std::min(last, (child++)->last));
                continue;
            }
            sample.time = endOf(step);
            facts_.samples.append(sample);
            --left;
        }
        facts_.notes.warn("sample-without-step",
                          "A sample that fits no step of its tree was skipped.", left);
    }

    void refuseOversizedTimeline(const std::vector<GraphLeaf>& leaves) const {
        std::uint64_t samples = facts_.samples.size();
        for (const GraphLeaf& leaf : leaves) {
            samples += std::min(leaf.count, stepCount_);
        }
        if (samples > kMostTimedSamples) {
            input_.refuse("a spindump timeline of more than " +
                          countOf(kMostTimedSamples, "sample") +
                          ". Record for a shorter time, or with a longer interval.");
        }
    }

    void addSamples(const std::vector<GraphLeaf>& leaves) {
        if (totals_) {
            for (const GraphLeaf& leaf : leaves) {
                totals_->add(leaf.sample, leaf.count);
            }
            return;
        }
        refuseOversizedTimeline(leaves);
        for (const GraphLeaf& leaf : leaves) {
            addTimedSamples(leaf);
        }
    }

    void finishProcess() {
        addSamples(graph_.takeLeaves(input_, false));
        for (auto change = policyFrom_.begin(); change != policyFrom_.end(); ++change) {
            const auto next = std::next(change);
            const TimeRange range{endOf(change->first - 1),
                                  endOf(next == policyFrom_.end() ? lastStep_ : next->first - 1)};
            if (change != policyFrom_.begin() && facts_.policies.back().policy == change->second) {
                facts_.policies.back().range.end = range.end;
            } else {
                facts_.policies.push_back({.range = range,
                                           .process = process_,
                                           .policy = change->second,
                                           .fromSpindump = true});
            }
        }
        policyFrom_.clear();
        lastStep_ = 0;
        inTree_ = false;
    }

    void finishReport() {
        if (isTimeline_) {
            facts_.sampleSource = SampleSource::TimedTool;
            facts_.sampling.period = stepLength();
        }
        if (isTimeline_ || !facts_.policies.empty()) {
            facts_.cover({0ns, endOf(stepCount_)});
            facts_.clock = start_ ? Clock{ClockKind::Wall, *start_} : Clock{ClockKind::Own};
        }
        RecordingInfo& info = input_.builder.runs[facts_.run].info;
        if (info.device.empty() && info.system.empty()) {
            info.device = device_;
            info.system = system_;
        }
        facts_.notes.info("shared-call-tree",
                          "A call tree of a queue spans several threads, and is listed under one.",
                          sharedTrees_);
    }

    TextInput& input_;
    Facts& facts_;
    const bool isTimeline_;
    /// None for a timeline.
    std::optional<Profile> totals_;
    std::optional<Nanos> start_;
    std::optional<Nanos> duration_;
    std::optional<Nanos> interval_;
    std::uint64_t stepCount_ = 0;
    std::optional<std::int64_t> targetPid_;
    std::string device_;
    std::string system_;
    std::uint64_t sharedTrees_ = 0;

    ProcessId process_;
    CallGraph graph_;
    std::map<std::uint64_t, Policy> policyFrom_;
    std::uint64_t lastStep_ = 0;

    bool inTree_ = false;
    ThreadId thread_;
    Steps treeSteps_;
    Policy policy_;
    bool policyIsNew_ = false;
};

} // namespace

bool isSpindump(const Head& head) {
    return head.opensWith([](std::string_view line) { return line.starts_with("Date/Time:"); }) &&
           head.hasLineStarting("Steps:");
}

void readSpindump(TextInput& input) {
    if (input.head.hasLineStarting("Powerstats for:")) {
        input.refuse("a resource report made of microstackshots, which Corelane does not read. "
                     "Run `" +
                     record::spindumpCommand() + "` while the process is busy.");
    }
    SpindumpReader(input).read();
    if (input.facts.rows == 0) {
        input.refuse("a spindump with no call trees as text. `spindump -i FILE` prints them.");
    }
}

} // namespace corelane::text
