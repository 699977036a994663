#include "core/import/macos/hang_report.h"
#include "core/import/macos/spindump_lines.h"
#include "core/import/macos/spindump_preamble.h"
#include "core/import/macos/system_report.h"
#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

constexpr std::size_t kRootDepth = 2;
/// One line of a timeline can stand for a sample in every step. This many take 2.4 GB.
constexpr std::uint64_t kMaxTimedSamples = 100'000'000;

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
          isExcerpt_(!input.head.hasLineStarting("Steps:")),
          isTimeline_(!isExcerpt_ && input.head.hasLineStarting("Timeline format")) {
        if (!isTimeline_) {
            totals_.emplace(facts_, WeightUnit::Samples);
        }
    }

    void read() {
        bool isWhole = false;
        while (const std::optional<std::string_view> line = input_.next()) {
            if (line->starts_with("Steps:") && header_.stepCount > 0) {
                input_.refuse("it holds several spindumps. Save each in a file of its own.");
            }
            // Other reports follow these, with lines that look like this one's.
            isWhole = isWhole || *line == "Kextstat:" || *line == "Spindump binary format";
            if (!isWhole && !line->empty()) {
                take(*line);
            }
            afterBlankLine_ = line->empty();
        }
        finishProcess();
        finishReport();
    }

private:
    /// The report's header comes first, and then the other parts for each process.
    enum class Part { Header, Fields, Trees, Images };

    void take(std::string_view line) {
        const bool startsTree = line.starts_with("  Thread ");
        if (const std::optional<std::string_view> label = valueOf(line, "Process:")) {
            startProcess(*label);
        } else if (startsTree &&
                   ((part_ == Part::Header && !isExcerpt_) || part_ == Part::Images)) {
            input_.noteMissingLines("a call tree is in no process, and was skipped");
        } else if (startsTree) {
            startTree(trim(line));
        } else if (part_ == Part::Header) {
            preamble_.take(line);
            if (!header_.take(line)) {
                input_.skipLine();
            }
        } else if (trim(line) == "Binary Images:") {
            part_ = Part::Images;
        } else if (part_ == Part::Fields) {
            takeProcessField(line);
        } else if (!takeListLine(line)) {
            // After the last process come sections about the machine, each under a label.
            const bool isLabel = afterBlankLine_ && indentOf(line) == 0 && contains(line, ":");
            inOtherSection_ = inOtherSection_ || isLabel;
            if (!inOtherSection_) {
                input_.skipLine();
            }
        }
    }

    /// False for a line that belongs to no tree and no list of images.
    bool takeListLine(std::string_view line) {
        if (graph_.addImage(line)) {
            return true;
        }
        if (part_ != Part::Trees || indentOf(line) == 0) {
            return false;
        }
        if (trim(line).starts_with('<')) {
            applyStateLine(line, policy_);
            policyIsNew_ = true;
            return line.ends_with('>');
        }
        // A row of another section may also start with a number, but has no address.
        const bool isLikely = !inOtherSection_ || contains(line, " [0x");
        std::optional<GraphNode> node = isLikely ? parseSpindumpFrame(line) : std::nullopt;
        if (node) {
            resumeTrees();
            addFrame(std::move(*node));
        }
        return node.has_value();
    }

    void resumeTrees() {
        if (std::exchange(inOtherSection_, false)) {
            input_.noteMissingLines("other text stands among the call trees");
        }
    }

    void takeProcessField(std::string_view line) {
        if (std::optional<std::string_view> field = valueOf(line, "CPU Time:")) {
            std::string_view time = takeWord(*field);
            const bool isTiny = skipPrefix(time, "<");
            const std::optional<Nanos> cpu = parseReportTime(time);
            if (!cpu) {
                input_.skipLine();
            } else if (!isTiny) {
                addToolRow(facts_.data, kProcessCpu,
                           {Value::of(ValueKind::Process, process_), lengthCell(cpu)});
            }
        } else if (const auto samples = valueOf(line, "Num samples:")) {
            processSteps_ = parseSteps(between(*samples, "(", ")"));
        } else if (contains(line, " Suspended for ")) {
            addSuspension(parseUnsigned(between(line, " Suspended for ", " sample")));
        } else if (const std::optional<Nanos> time = timeUnresponsive(line)) {
            hangs_.addUnresponsive(process_, *time);
        } else if (indentOf(line) == 0 ? !contains(line, ":") : contains(line, " [0x")) {
            input_.skipLine();
        }
    }

    /// The note has only a count, which says when only if it is of all the process's steps.
    void addSuspension(std::optional<std::uint64_t> count) {
        if (!isTimeline_) {
            return;
        }
        if (!processSteps_ || count != processSteps_->last - processSteps_->first + 1) {
            facts_.notes.info(
                "partly-suspended",
                "A process was suspended for part of the spindump, which does not say when.");
            return;
        }
        facts_.spans[{.process = process_, .kind = SpanKind::LifeCycle}].append(
            Span{.start = header_.endOf(processSteps_->first - 1),
                 .end = header_.endOf(processSteps_->last),
                 .name = input_.catalog.strings.intern(kSuspendedPeriod)});
    }

    void startProcess(std::string_view label) {
        finishProcess();
        const auto [name, pid] = parseProcessLabel(label);
        if (!pid) {
            input_.refuse("a spindump with a process that has no pid: " + quoteExcerpt(label) +
                          ".");
        }
        process_ = internReportedProcess(input_, *pid, name);
        TraceBuilder::Run& run = input_.builder.runs[facts_.run];
        run.processes.push_back(process_);
        const bool isTarget =
            header_.targetPid ? pid == header_.targetPid : name == header_.targetName;
        if (isTarget && !target_) {
            target_ = process_;
            run.info.target = run.info.target ? run.info.target : target_;
        }
        part_ = Part::Fields;
        processSteps_.reset();
        inOtherSection_ = false;
    }

    void startTree(std::string_view line) {
        part_ = Part::Trees;
        resumeTrees();
        policy_ = {};
        policyIsNew_ = false;
        std::string_view lead = line.substr(0, line.rfind(" sample"));
        const std::string_view range = between(line.substr(lead.size()), "(", ")");
        const std::optional<std::uint64_t> samples =
            lead == line ? std::nullopt : parseUnsigned(takeLastWord(lead));
        graph_.startTree(kRootDepth, samples);
        treeSteps_ =
            parseSteps(range.substr(0, range.find(' '))).value_or(Steps{1, header_.stepCount});
        lastStep_ = std::max(lastStep_, treeSteps_.last);

        // The tree of a queue may span several threads, and then goes by the first.
        const std::string_view ids = between(line, "Thread ", " ");
        const std::optional<std::uint64_t> tid = parseAddress(ids.substr(0, ids.find(',')));
        const bool isShared = !tid || contains(ids, ",");
        sharedTrees_ += isShared ? 1 : 0;
        thread_ = tid ? input_.internThread(*tid, process_) : threadForQueues();
        // "priority 4-31 (base 4)"
        const std::string_view levels =
            between(line.substr(std::min(line.rfind(" sample"), line.size())), " priority ", " ");
        hangs_.startTree(isShared ? ThreadId() : thread_, samples.value_or(0),
                         parseUnsigned(levels.substr(levels.find('-') + 1)));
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
        // A main thread that is busy with another queue does not have its own queue's name.
        if (node.depth == kRootDepth && node.symbol == "start") {
            input_.catalog.markMainThread(thread_);
        }
        hasStepsWithoutBanner_ = hasStepsWithoutBanner_ || (node.steps && !isTimeline_);
        hangs_.addFrame(node);
        node.thread = thread_;
        node.steps = isTimeline_ ? node.steps.value_or(treeSteps_) : std::optional<Steps>();
        graph_.add(std::move(node));
    }

    void addTimedSamples(const GraphLeaf& leaf) {
        Sample sample = leaf.sample;
        sample.weight = 1;
        std::uint64_t left = leaf.count;
        auto child = leaf.stepsOfChildren.begin();
        const std::uint64_t last = std::min(leaf.steps->last, header_.stepCount);
        for (std::uint64_t step = leaf.steps->first; step <= last && left > 0; ++step) {
            if (child != leaf.stepsOfChildren.end() && step >= child->first) {
                step = std::max(step - 1, std::min(last, (child++)->last));
                continue;
            }
            sample.time = header_.endOf(step);
            facts_.samples.append(sample);
            --left;
        }
        facts_.notes.warn("sample-without-step",
                          "A sample that fits no step of its tree was skipped.", left);
    }

    void refuseOversizedTimeline(const std::vector<GraphLeaf>& leaves) const {
        std::uint64_t samples = facts_.samples.size();
        for (const GraphLeaf& leaf : leaves) {
            samples += std::min(leaf.count, header_.stepCount);
        }
        if (samples > kMaxTimedSamples) {
            input_.refuse("a spindump timeline of more than " +
                          countOf(kMaxTimedSamples, "sample") +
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
        // Without the header, nothing says when a step was.
        if (isExcerpt_ && process_ && !policyFrom_.empty()) {
            const Policy last = policyFrom_.rbegin()->second;
            addProcessState(input_, {process_, last.napping, last.background});
        }
        if (isExcerpt_) {
            policyFrom_.clear();
        }
        for (auto change = policyFrom_.begin(); change != policyFrom_.end(); ++change) {
            const auto next = std::next(change);
            const TimeRange range{
                header_.endOf(change->first - 1),
                header_.endOf(next == policyFrom_.end() ? lastStep_ : next->first - 1)};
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
    }

    void takeHeaviestStack() {
        if (header_.targetPid) {
            target_ = internReportedProcess(input_, *header_.targetPid, header_.targetName);
            RecordingInfo& info = input_.builder.runs[facts_.run].info;
            info.target = info.target ? info.target : target_;
        }
        hangs_.startTree(preamble_.addHeaviestStack(target_), 0, std::nullopt);
    }

    void finishReport() {
        if (isExcerpt_) {
            facts_.notes.warn(
                "missing-line",
                facts_.file +
                    " is part of a spindump, without its header, so its samples have no times.");
        } else {
            header_.check(input_);
            input_.noteMissingLines("its frames have steps, but no banner says \"Timeline format\"",
                                    hasStepsWithoutBanner_ ? 1 : 0);
        }
        if (part_ == Part::Header) {
            takeHeaviestStack();
        } else if (isTimeline_) {
            facts_.sampleSource = SampleSource::TimedTool;
            facts_.sampling.period = header_.stepLength();
        }
        hangs_.finish(target_);
        preamble_.addThreadLimits(header_.sampledRange());
        if (!isExcerpt_ && (isTimeline_ || !facts_.policies.empty() || !facts_.spans.empty() ||
                            facts_.hasTimes())) {
            facts_.cover({0ns, header_.length()});
            facts_.clock = header_.clock();
        }
        header_.describe(input_.builder.runs[facts_.run].info);
        facts_.notes.info("shared-call-tree",
                          "A call tree of a queue spans several threads, and is listed under one.",
                          sharedTrees_);
    }

    TextInput& input_;
    Facts& facts_;
    const bool isExcerpt_;
    const bool isTimeline_;
    /// None for a timeline.
    std::optional<Profile> totals_;
    SpindumpHeader header_;
    HangReport hangs_{input_, header_};
    SpindumpPreamble preamble_{input_};
    ProcessId target_;
    std::uint64_t sharedTrees_ = 0;
    bool hasStepsWithoutBanner_ = false;

    Part part_ = Part::Header;
    bool inOtherSection_ = false;
    bool afterBlankLine_ = false;

    ProcessId process_;
    std::optional<Steps> processSteps_;
    CallGraph graph_;
    std::map<std::uint64_t, Policy> policyFrom_;
    std::uint64_t lastStep_ = 0;

    ThreadId thread_;
    Steps treeSteps_;
    Policy policy_;
    bool policyIsNew_ = false;
};

} // namespace

bool isSpindump(const Head& head) {
    const auto startsTree = [](std::string_view line) {
        return line.starts_with("  Thread ") && contains(line, " sample") &&
               contains(line, " priority ");
    };
    const auto startsPart = [&](std::string_view line) {
        return line.starts_with("Process:") || startsTree(line);
    };
    if (head.hasLineStarting("Steps:")) {
        return head.opensWith([](std::string_view line) { return line.starts_with("Date/Time:"); });
    }
    return head.opensWith(startsPart) && std::ranges::any_of(head.lines(), startsTree);
}

void readSpindump(TextInput& input) {
    if (input.head.hasLineStarting("Event:") || input.head.hasLineStarting("Reason:")) {
        beginReport(input.facts, input.builder);
    }
    SpindumpReader(input).read();
    if (input.facts.rows == 0) {
        input.refuse("a spindump with no call trees as text. `spindump -i FILE` prints them.");
    }
}

} // namespace corelane::text
