#include "core/import/macos/call_graph.h"
#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

constexpr std::string_view kBanner = "Analysis of sampling ";

/// "symbol  (in module) + 12  [0x1000]  file:line", where all but the symbol may be missing.
void describeFrame(std::string_view text, GraphNode& node) {
    const std::string_view address = between(text, "  [0x", "]");
    node.address = parseHex(address.substr(0, address.find(','))).value_or(0);
    text = text.substr(0, text.find("  [0x"));

    constexpr std::string_view kModuleMark = "  (in ";
    if (const std::size_t mark = text.find(kModuleMark); mark != kNowhere) {
        const std::string_view rest = text.substr(mark + kModuleMark.size());
        const std::string_view module = rest.substr(0, rest.rfind(')'));
        node.module = module == "<unknown binary>" ? "" : module;
        node.offsetInModule =
            parseAddress(trim(between(between(rest, "load address ", "["), " + ", "[")));
        text = text.substr(0, mark);
    }
    node.symbol = text == "???" ? "" : trim(text);
}

class ReportReader {
public:
    /// An excerpt may start inside the call graph.
    explicit ReportReader(TextInput& input)
        : input_(input),
          part_(input.head.hasLineStarting("Call graph:") ? Part::Header : Part::CallGraph) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (line->starts_with(kBanner)) {
                takeBanner(*line);
            } else if (const std::optional<Part> part = partStartedBy(*line)) {
                part_ = *part;
            } else if (part_ == Part::CallGraph) {
                takeTreeLine(*line);
            } else if (!graph_.addImage(*line) && part_ == Part::Images &&
                       !line->starts_with("Sample analysis of process")) {
                input_.skipLine();
            }
        }
        if (!process_) {
            input_.noteMissingLines("its first line names no process");
        }
        // The note marks the stacks of the whole input, which are an earlier file's if it has any.
        const bool isShown = std::ranges::all_of(
            input_.builder.tables, [](const Facts& table) { return table.samples.empty(); });
        input_.facts.notes.info(
            kWaitingNotMarkedNote,
            "sample counts waiting threads with running ones, and does not mark "
            "them. Widths are wall-clock time, not CPU use.",
            isShown ? 1 : 0);
        Profile profile(input_.facts, WeightUnit::Samples);
        for (const GraphLeaf& leaf : graph_.takeLeaves(input_, true)) {
            profile.add(leaf.sample, leaf.count);
        }
        input_.facts.notes.warn("cut-off", input_.facts.file + " ends inside its call graph.",
                                part_ == Part::CallGraph ? 1 : 0);
    }

private:
    enum class Part { Header, CallGraph, Totals, Images };

    static std::optional<Part> partStartedBy(std::string_view line) {
        if (line == "Call graph:") {
            return Part::CallGraph;
        }
        if (line.starts_with("Total number in stack") || line.starts_with("Sort by top of stack")) {
            return Part::Totals;
        }
        return line == "Binary Images:" ? std::optional(Part::Images) : std::nullopt;
    }

    void takeBanner(std::string_view line) {
        if (process_) {
            input_.refuse("it holds several reports of sample. Save each in a file of its own.");
        }
        if (const std::optional<std::int64_t> pid = parseSigned(between(line, " (pid ", ")"))) {
            process_ = input_.internProcess(*pid, between(line, kBanner, " (pid "));
        }
    }

    void takeTreeLine(std::string_view line) {
        GraphNode node{.depth = std::min(line.find_first_not_of(" +!:|"), line.size()),
                       .thread = thread_};
        std::string_view text = line.substr(node.depth);
        // One space follows the count. In the tables of totals, several do.
        const bool isPadded = text.substr(std::min(text.find(' '), text.size())).starts_with("  ");
        const std::optional<std::uint64_t> count = parseUnsigned(takeWord(text));
        if (!count || text.empty() || isPadded || node.depth == 0) {
            input_.skipLine();
        } else if (node.depth == threadColumn_.value_or(node.depth) &&
                   skipPrefix(text, "Thread_")) {
            threadColumn_ = node.depth;
            graph_.startTree(node.depth + CallGraph::kIndentStep, count);
            takeThread(text);
        } else {
            node.count = *count;
            describeFrame(text, node);
            graph_.add(std::move(node));
        }
    }

    /// "123: name", or "123   DispatchQueue_1: label  (serial)".
    void takeThread(std::string_view text) {
        const std::optional<std::uint64_t> tid =
            parseUnsigned(text.substr(0, text.find_first_of(": ")));
        thread_ = tid ? input_.internThread(*tid, process_) : ThreadId();
        if (thread_) {
            const std::string_view name = between(text, ": ", "  ");
            input_.catalog.nameThread(
                thread_, name == "com.apple.main-thread" ? "Main Thread" : name, NameSource::Label);
        }
    }

    TextInput& input_;
    Part part_;
    CallGraph graph_;
    ProcessId process_;
    ThreadId thread_;
    std::optional<std::size_t> threadColumn_;
};

} // namespace

bool isSampleReport(const Head& head) {
    const auto startsTree = [](std::string_view line) {
        return indentOf(line) > 0 && parseUnsigned(takeWord(line)) && line.starts_with("Thread_");
    };
    return head.opensWith(startsTree) || (head.opensWith([](std::string_view line) {
               return line.starts_with(kBanner);
           }) && head.hasLineStarting("Call graph:"));
}

void readSampleReport(TextInput& input) {
    ReportReader(input).read();
}

} // namespace corelane::text
