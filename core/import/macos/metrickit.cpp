// MetricKit's diagnostic payloads, and the call stack trees in them.

#include "core/import/macos/system_report.h"
#include "core/import/text/formats.h"
#include "core/import/text/json_documents.h"
#include "core/import/text/profile.h"

#include <fmt/format.h>
#include <simdjson.h>

namespace corelane::text {
namespace {

using Element = simdjson::dom::element;

/// A frame takes two levels, and simdjson reads 1,024.
constexpr std::size_t kDeepestTree = 1000;

struct DiagnosticKind {
    std::string_view array;
    /// Empty for a crash, which is no slowdown.
    std::string_view finding;
    /// Members of its metadata. The amount may be the time too.
    std::string_view amount;
    std::string_view time;
    /// Its arguments are the amount and the time.
    std::string_view what;
};

constexpr std::array kDiagnosticKinds{
    DiagnosticKind{"crashDiagnostics", "", "", "", ""},
    DiagnosticKind{"appLaunchDiagnostics", "slow-launch", "launchDuration", "launchDuration",
                   "took {0} to launch"},
    DiagnosticKind{"diskWriteExceptionDiagnostics", "disk-writes", "writesCaused", "",
                   "wrote {0} to files"},
    DiagnosticKind{"cpuExceptionDiagnostics", "cpu-limit", "totalCPUTime", "totalSampledTime",
                   "used {0} of CPU time in {1}"},
    DiagnosticKind{"hangDiagnostics", "hang", "hangDuration", "hangDuration",
                   "did not respond for {0}"}};

/// A member that is missing, or of another type, reads as empty.
template <class T>
T memberOf(Element object, std::string_view key) {
    T value{};
    return object[key].get(value) == simdjson::SUCCESS ? value : T{};
}

std::vector<Element> itemsOf(Element object, std::string_view key) {
    std::vector<Element> items;
    if (simdjson::dom::array array; object[key].get(array) == simdjson::SUCCESS) {
        for (const Element item : array) {
            items.push_back(item);
        }
    }
    return items;
}

/// "20 sec" or "20000 ms". Other spellings, of other languages, stay text.
std::optional<Nanos> parseMeasuredTime(std::string_view text) {
    const std::string_view number = takeWord(text);
    const bool isPlain = !contains(number, ",") && isAnyOf(text, {"sec", "s", "ms"});
    return isPlain ? parseTime(std::string(number) + (text == "ms" ? "ms" : "s")) : std::nullopt;
}

/// The samples that end at one frame, with the frames from the tree's root down to it.
struct Branch {
    std::vector<FrameId> frames;
    std::uint64_t samples = 0;
};

class TreeReader {
public:
    TreeReader(Catalog& catalog, Facts& facts) : catalog_(catalog), facts_(facts) {}

    /// The tree of a crash has the innermost frame at its root, and the others the outermost.
    void read(Element tree, ProcessId process, bool isCrash) {
        Profile profile(facts_, WeightUnit::Samples);
        const std::vector<Element> stacks = itemsOf(tree, "callStacks");
        const bool isPerThread = memberOf<bool>(tree, "callStackPerThread");
        const bool rootIsInnermost = isCrash || endsWhereThreadsStart(stacks);
        facts_.notes.info("stack-direction",
                          "The tree's stacks end where threads start, so its roots are taken for "
                          "the innermost frames.",
                          rootIsInnermost && !isCrash ? 1 : 0);
        for (std::size_t i = 0; i < stacks.size(); ++i) {
            const bool isBlamed = memberOf<bool>(stacks[i], "threadAttributed");
            const ThreadId thread = threadFor(isPerThread ? i + 1 : 0, process, isBlamed);
            forEachBranch(stacks[i], [&](const Branch& branch) {
                const std::vector<FrameId> reversed(branch.frames.rbegin(), branch.frames.rend());
                const StackId stack =
                    catalog_.stacks.intern(rootIsInnermost ? branch.frames : reversed);
                profile.add({.stack = stack, .thread = thread}, branch.samples);
                ++facts_.rows;
            });
        }
    }

private:
    /// MetricKit gives no tids, so threads are numbered by their place.
    ThreadId threadFor(std::size_t number, ProcessId process, bool isBlamed) {
        const ThreadId thread = catalog_.addThread(static_cast<Tid>(number));
        if (process) {
            catalog_.moveThread(thread, process);
        }
        const std::string name = isBlamed ? "attributed thread" : fmt::format("stack {}", number);
        catalog_.nameThread(thread, number == 0 ? "all threads" : name, NameSource::Label);
        facts_.threadsNamed.push_back(thread);
        return thread;
    }

    static bool endsWhereThreadsStart(const std::vector<Element>& stacks) {
        const auto startsThreads = [](Element frame) {
            return isAnyOf(memberOf<std::string_view>(frame, "binaryName"),
                           {"dyld", "libdyld.dylib", "libsystem_pthread.dylib"});
        };
        int votes = 0;
        for (const Element stack : stacks) {
            std::vector<Element> level = itemsOf(stack, "callStackRootFrames");
            votes -= level.size() == 1 && startsThreads(level.front()) ? 1 : 0;
            while (level.size() == 1) {
                const Element frame = level.front();
                level = itemsOf(frame, "subFrames");
                votes += level.empty() && startsThreads(frame) ? 1 : 0;
            }
        }
        return votes > 0;
    }

    template <class Visit>
    void forEachBranch(Element stack, Visit visit) {
        std::vector<std::pair<Element, std::size_t>> pending;
        for (const Element root : itemsOf(stack, "callStackRootFrames")) {
            pending.emplace_back(root, 0);
        }
        Branch branch;
        while (!pending.empty()) {
            const auto [frame, depth] = pending.back();
            pending.pop_back();
            branch.frames.resize(depth);
            noteOddNumbers(frame);
            branch.frames.push_back(internTreeFrame(frame));
            branch.samples = samplesIn(frame);
            for (const Element callee : itemsOf(frame, "subFrames")) {
                facts_.notes.warn("excess-samples",
                                  facts_.file + ": a frame has fewer samples than those under it.",
                                  samplesIn(callee) > branch.samples ? 1 : 0);
                branch.samples -= std::min(branch.samples, samplesIn(callee));
                pending.emplace_back(callee, depth + 1);
            }
            if (branch.samples > 0) {
                visit(branch);
            }
        }
    }

    void noteOddNumbers(Element frame) {
        for (const char* const key : {"address", "offsetIntoBinaryTextSegment", "sampleCount"}) {
            if (Element value; frame[key].get(value) == simdjson::SUCCESS && !value.is_uint64()) {
                facts_.notes.warn(
                    "malformed-row",
                    fmt::format("{}: a frame's {} is no whole number, and was left out.",
                                facts_.file, key));
            }
        }
    }

    /// The frames of a crash may have no count.
    static std::uint64_t samplesIn(Element frame) {
        return std::max<std::uint64_t>(memberOf<std::uint64_t>(frame, "sampleCount"), 1);
    }

    FrameId internTreeFrame(Element json) {
        // Some systems give the image's own address as the offset. No program lies below this.
        constexpr std::uint64_t kLowestImage = std::uint64_t{1} << 32U;
        StringPool& strings = catalog_.strings;
        Frame frame{.address = memberOf<std::uint64_t>(json, "address")};
        std::uint64_t offset = 0;
        const bool hasOffset = json["offsetIntoBinaryTextSegment"].get(offset) == simdjson::SUCCESS;
        const StringId name = strings.intern(memberOf<std::string_view>(json, "binaryName"));
        if (name && hasOffset && offset <= frame.address) {
            frame.image = catalog_.stacks.intern(
                Image{name,
                      {},
                      strings.intern(memberOf<std::string_view>(json, "binaryUUID")),
                      offset >= kLowestImage ? offset : frame.address - offset,
                      true});
        }
        return catalog_.stacks.intern(frame);
    }

    Catalog& catalog_;
    Facts& facts_;
};

class PayloadReader {
public:
    explicit PayloadReader(TextInput& input) : input_(input) {}

    bool foundAny() const { return !isFirst_; }

    void read(Element document) {
        for (const DiagnosticKind& kind : kDiagnosticKinds) {
            for (const Element diagnostic : itemsOf(document, kind.array)) {
                readDiagnostic(kind, diagnostic);
            }
        }
        Element tree = document;
        if (Element inner; document["callStackTree"].get(inner) == simdjson::SUCCESS) {
            tree = inner;
        }
        if (!itemsOf(tree, "callStacks").empty()) {
            Facts& facts = nextTable();
            TreeReader(input_.catalog, facts).read(tree, {}, false);
            noteUnmarkedWaits(facts);
        }
    }

private:
    /// Each diagnostic is of another time, and so a run of its own.
    Facts& nextTable() {
        if (++diagnostics_ > kMaxDiagnostics) {
            input_.refuse("it holds more than " + countOf(kMaxDiagnostics, "diagnostic") +
                          ". Split it into several.");
        }
        Facts& facts =
            std::exchange(isFirst_, false) ? input_.facts : input_.builder.tables.emplace_back();
        facts.table = input_.facts.table;
        facts.file = input_.facts.file;
        facts.used = true;
        facts.clock = {ClockKind::Own};
        beginReport(facts, input_.builder);
        return facts;
    }

    static void noteUnmarkedWaits(Facts& facts) {
        facts.notes.info(kWaitingNotMarkedNote,
                         "MetricKit does not mark which samples ran and which waited. Widths are "
                         "wall-clock time, not CPU use.");
    }

    void readDiagnostic(const DiagnosticKind& kind, Element diagnostic) {
        Facts& facts = nextTable();
        Element about = diagnostic;
        if (Element inner; diagnostic["diagnosticMetaData"].get(inner) == simdjson::SUCCESS) {
            about = inner;
        }
        TraceBuilder::Run& run = input_.builder.runs[facts.run];
        run.info.system = printable(memberOf<std::string_view>(about, "osVersion"));
        run.info.device = printable(memberOf<std::string_view>(about, "deviceType"));
        if (const auto pid = memberOf<std::int64_t>(about, "pid"); pid > 0) {
            run.info.target =
                input_.internProcess(pid, memberOf<std::string_view>(about, "bundleIdentifier"));
            run.processes.push_back(run.info.target);
        }
        if (Element tree; diagnostic["callStackTree"].get(tree) == simdjson::SUCCESS) {
            TreeReader(input_.catalog, facts).read(tree, run.info.target, kind.finding.empty());
        }
        if (!isAnyOf(kind.finding, {"cpu-limit", "disk-writes"})) {
            noteUnmarkedWaits(facts);
        }
        facts.notes.info("crash-diagnostic",
                         "This is a crash, which is no slowdown. Its stacks are shown.",
                         kind.finding.empty() ? 1 : 0);
        if (!kind.finding.empty()) {
            addEvent(facts, kind, about, run.info.target);
        }
    }

    void addEvent(Facts& facts, const DiagnosticKind& kind, Element about, ProcessId process) {
        const auto shown = [about](std::string_view key) {
            const auto text = memberOf<std::string_view>(about, key);
            const std::optional<Nanos> time = parseMeasuredTime(text);
            return time ? formatDuration(*time)
                        : std::string(text.empty() ? "an unstated amount" : text);
        };
        const std::optional<Nanos> length =
            parseMeasuredTime(memberOf<std::string_view>(about, kind.time));
        const auto app = memberOf<std::string_view>(about, "bundleIdentifier");
        ++facts.rows;
        addReportedEvent(
            facts, input_.catalog,
            {kind.finding, process, length ? std::optional(TimeRange{0ns, *length}) : std::nullopt,
             fmt::format(fmt::runtime(kind.what), shown(kind.amount), shown(kind.time)),
             fmt::format("MetricKit reported it among the {}{}{}", kind.array,
                         app.empty() ? "" : " of ", app)});
    }

    static constexpr std::size_t kMaxDiagnostics = 1000;

    TextInput& input_;
    bool isFirst_ = true;
    std::size_t diagnostics_ = 0;
};

} // namespace

bool isMetricKit(const Head& head) {
    const auto hasTree = [](std::string_view line) {
        return contains(line, "\"callStackRootFrames\"");
    };
    return !head.lines().empty() && trim(head.lines().front()).starts_with('{') &&
           std::ranges::any_of(head.lines(), hasTree);
}

void readMetricKit(TextInput& input) {
    PayloadReader reader(input);
    simdjson::dom::parser parser;
    forEachJsonDocument(input, kDeepestTree, [&](std::string_view text, bool) {
        Element document;
        if (parser.parse(text.data(), text.size()).get(document) == simdjson::SUCCESS) {
            reader.read(document);
            return true;
        }
        input.facts.notes.warn(
            "cut-off", input.facts.file +
                           ": a payload is damaged or cut off. What came before that was read.");
        return false;
    });
    if (!reader.foundAny()) {
        input.refuse(
            "MetricKit's JSON, which is damaged, cut off, or has no diagnostic with call stacks.");
    }
}

} // namespace corelane::text
