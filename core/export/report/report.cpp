#include "core/export/report/report.h"

#include "core/analysis/checks/conditions.h"
#include "core/analysis/overview/overview.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/marks.h"
#include "core/analysis/stacks/function_tables.h"
#include "core/analysis/transitions/before_and_after.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/export/report/lane_picture.h"
#include "core/model/catalog/short_name.h"
#include "core/query/saved_selection.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <sstream>

namespace corelane::report {
namespace {

constexpr std::size_t kMaxFindingsInFull = 10;
constexpr std::size_t kMaxTableRows = 50;
constexpr std::size_t kMaxFunctions = 15;
constexpr std::size_t kMaxListItems = 25;
/// With the rest, it keeps a report under 2 MB.
constexpr std::size_t kFlameBytes = 1'200'000;

void addList(Document& document, std::vector<Advice> items, const std::string& heading = {},
             int level = 4) {
    if (items.size() > kMaxListItems) {
        const std::size_t more = items.size() - kMaxListItems;
        items.resize(kMaxListItems);
        items.push_back({"And " + formatCount(more) + " more."});
    }
    if (!items.empty() && !heading.empty()) {
        document.emplace_back(Heading{level, heading});
    }
    if (!items.empty()) {
        document.emplace_back(List{std::move(items)});
    }
}

template <class Items, class TextOf = std::identity>
std::vector<Advice> itemsFrom(const Items& items, TextOf textOf = {}) {
    std::vector<Advice> list;
    list.reserve(items.size());
    for (const auto& item : items) {
        list.push_back({std::invoke(textOf, item)});
    }
    return list;
}

void addTable(Document& document, Table table, std::size_t most) {
    const std::size_t all = table.rows.size();
    table.rows.resize(std::min(all, most));
    if (all > 0) {
        document.emplace_back(std::move(table));
    }
    if (all > most) {
        document.emplace_back(
            Paragraph{fmt::format("The first {} of {}.", most, countOf(all, "row")), true});
    }
}

void addFinding(Document& document, const Trace& trace, const Finding& finding,
                const std::optional<Picture>& lanes) {
    document.emplace_back(Heading{3, finding.title});
    document.emplace_back(
        Paragraph{joinWithDots({std::string(nameOf(finding.kind)), describeScope(trace, finding),
                                trace.simulated ? "simulated" : ""}),
                  true});
    if (!finding.effect.empty()) {
        document.emplace_back(Paragraph{finding.effect});
    }
    if (lanes) {
        document.emplace_back(*lanes);
    }
    addList(document, itemsFrom(finding.evidence, &Evidence::text), "Evidence");
    addList(document, finding.advice, "What to do");
    addList(document, itemsFrom(finding.ruledOut), "Ruled out");
    addList(document, itemsFrom(finding.alsoPossible), "Also possible");
}

class Composer {
public:
    Composer(const Request& request, const Progress& progress)
        : request_(request),
          subject_(request.stacks.subject),
          trace_(*subject_.trace),
          progress_(progress),
          diagnosis_(diagnose(trace_, subject_.selection, {.progress = &progress})),
          // The history is of the whole recording, so only a diagnosis of all of it can serve.
          history_(subject_.selection == Selection() ? stateHistoryOf(trace_, diagnosis_, progress)
                                                     : stateHistoryOf(trace_, progress)) {}

    Document compose() {
        ShapeCache cache;
        const StackProfile profile = profileStacks(stacksOfTarget(), cache);
        addTitle();
        if (const std::optional<Side>& baseline = request_.stacks.baseline) {
            addComparison(profile, *baseline);
        }
        addOverview();
        addFindings();
        addTransitions();
        addMarks();
        if (!request_.stacks.baseline && profile.whyEmpty.empty()) {
            add(Heading{2, "Where the time went"});
            addStacks(profile);
        }
        addNotChecked();
        addRecording();
        return std::move(document_);
    }

private:
    void add(Block block) {
        progress_.throwIfCancelled();
        document_.push_back(std::move(block));
    }

    TimeRange extent() const {
        return subject_.selection.range.clippedTo({0ns, trace_.duration.value_or(0ns)});
    }

    /// A spindump or a System Trace has the whole machine, but is about one program.
    StackQuery stacksOfTarget() const {
        StackQuery query = request_.stacks;
        query.subject.selection = aboutTheTarget(trace_, subject_.selection);
        if (query.baseline && query.subject.selection != subject_.selection) {
            const Trace& other = *query.baseline->trace;
            query.baseline->selection.process =
                &other == &trace_ ? trace_.info.target
                                  : selectionLike(trace_, query.subject.selection, other).process;
        }
        return query;
    }

    void addTitle() {
        const Selection& selection = subject_.selection;
        const ProcessId process = diagnosis_.verdict.process;
        const std::string name = process ? trace_.catalog.nameOf(process) : subject_.name;
        add(Heading{1, (request_.stacks.baseline ? "Comparison" : "Performance report") +
                           (name.empty() ? "" : ": " + name)});
        add(Paragraph{joinWithDots({trace_.simulated ? "Simulated recording" : "", subject_.name,
                                    describeRecording(trace_)}),
                      true});
        const std::string scope = joinWithDots(
            {describeProcess(trace_, selection), describeThreads(trace_, selection),
             describeCoreSet(selection), selection.coreKind ? selection.coreKind->title() : "",
             selection.hasRange() ? formatRange(extent()) : ""});
        if (!scope.empty()) {
            add(Paragraph{"Selected: " + scope, true});
        }
        if (const auto warnings =
                std::ranges::count(trace_.notes.all(), Severity::Warning, &Note::severity);
            warnings > 0) {
            add(Paragraph{"Some of the recording could not be read. See the warnings at the end."});
        }
    }

    void addComparison(const StackProfile& profile, const Side& baseline) {
        add(Heading{2, "What changed"});
        if (const std::optional<Comparison>& comparison = profile.comparison;
            comparison && profile.whyEmpty.empty()) {
            add(Paragraph{"In all: " + comparison->totals()});
            addList(document_, {{"Before: " + comparison->describeBefore()},
                                {"After: " + comparison->describeAfter()}});
        } else {
            add(Paragraph{profile.whyEmpty});
        }
        addList(document_, itemsFrom(describeConditions({&baseline, 1}, {&subject_, 1})),
                "Other than the code");
        addList(
            document_,
            itemsFrom(
                diagnose(*baseline.trace, baseline.selection, {.progress = &progress_}).findings,
                &Finding::title),
            "Findings before");
        if (profile.comparison && profile.whyEmpty.empty()) {
            add(Heading{4, "Functions"});
            addStacks(profile);
        }
    }

    void addStacks(const StackProfile& profile) {
        std::vector<std::string> remarks{
            profile.comparison
                ? profile.comparison->method() +
                      " Red grew and blue shrank. Widths are both sides together."
                : joinWithDots({describeProcess(trace_, profile.query.subject.selection),
                                nameOfSamples(profile), profile.caption()})};
        std::ranges::transform(profile.query.shape.transforms, std::back_inserter(remarks),
                               &Transform::describe);
        add(Paragraph{joinWithDots(remarks), true});
        add(drawFlameFrames(profile, {true, kFlameBytes}));
        Table table = topFunctions(profile).table;
        for (Table::Column& column : table.columns) {
            column.title = profile.comparison && column.key.starts_with("total") &&
                                   column.key != "total_change"
                               ? ""
                               : column.title;
        }
        for (Table::Row& row :
             std::span(table.rows).first(std::min(table.rows.size(), kMaxFunctions))) {
            constexpr std::size_t kLongestWholeName = 100;
            auto& name = std::get<std::string>(row.cells.back());
            name = name.size() > kLongestWholeName ? shortName(name) : name;
        }
        addTable(document_, std::move(table), kMaxFunctions);
    }

    std::string nameOfSamples(const StackProfile& profile) const {
        constexpr std::array kSets{"On CPU", "Off CPU", "Wall clock", "Critical path"};
        const SampleSet& set = profile.query.shape.samples;
        return set.isOfTable() ? titleOf(trace_, set) : kSets[indexOf(set.kind)];
    }

    void addOverview() {
        const std::vector<Statement> statements = overviewOf(trace_, subject_.selection);
        addList(document_, itemsFrom(statements, &Statement::text),
                request_.stacks.baseline ? "Overview of the side after" : "Overview", 2);
        Selection shown = subject_.selection;
        shown.process =
            shown.process || trace_.isFromOtherTools ? shown.process : diagnosis_.verdict.process;
        shown.process = shown.process ? shown.process : trace_.info.target;
        if (std::optional<Picture> lanes =
                drawLanes({trace_, history_, shown, extent(), request_.marks})) {
            add(std::move(*lanes));
        }
    }

    void addFindings() {
        const std::span<const Finding> findings = diagnosis_.findings;
        add(Heading{2, "Findings"});
        if (findings.empty()) {
            add(Paragraph{describeNoFindings(trace_, diagnosis_, diagnosis_.verdict)});
        }
        const std::size_t inFull = std::min(findings.size(), kMaxFindingsInFull);
        for (const Finding& finding : findings.first(inFull)) {
            const Nanos margin = finding.range.length() / 3;
            const TimeRange around =
                TimeRange{finding.range.start - margin, finding.range.end + margin}.clippedTo(
                    {0ns, trace_.duration.value_or(0ns)});
            addFinding(document_, trace_, finding,
                       drawLanes({trace_,
                                  history_,
                                  {.process = finding.process},
                                  around,
                                  {{finding.range, ""}},
                                  finding.thread}));
        }
        addList(document_, itemsFrom(findings.subspan(inFull), &Finding::title), "More findings",
                3);
        if (!diagnosis_.minor.empty()) {
            add(Paragraph{"Left out: " + countOf(diagnosis_.minor.size(), "minor finding") +
                              " in other processes.",
                          true});
        }
        if (const std::string line = describeInOneLine(diagnosis_.verdict); !line.empty()) {
            add(Paragraph{line, true});
        }
    }

    void addNotChecked() {
        std::vector<Advice> gaps;
        for (const auto& [subjects, reasons, advice] :
             groupedByAdvice(diagnosis_.verdict.notChecked)) {
            gaps.push_back(
                {fmt::format("For {}: {} {}", subjects, reasons, advice.text), advice.code});
        }
        addList(document_, gaps, "What was not checked", 2);
    }

    void addTransitions() {
        const std::vector<Transition> all =
            selectedTransitions(trace_, history_, subject_.selection);
        if (all.empty()) {
            return;
        }
        add(Heading{2, "Transitions"});
        addTable(document_, transitionTable(trace_, all), kMaxTableRows);
        if (const auto first = std::ranges::find(all, false, &Transition::isRoutine);
            first != all.end()) {
            const Table figures = beforeAndAfter(subject_.trace, *first).front();
            add(Heading{4, fmt::format("No. {}, before and after", first - all.begin() + 1)});
            addTable(document_, figures, kMaxTableRows);
        }
    }

    void addMarks() {
        std::vector<Mark> marks = request_.marks;
        std::erase_if(marks, [range = extent()](const Mark& mark) {
            return mark.range.end < range.start || mark.range.start > range.end;
        });
        if (!marks.empty()) {
            add(Heading{2, "Marks"});
            addTable(document_, markTable(marks), kMaxTableRows);
        }
    }

    void addRecording() {
        const RecordingInfo& info = trace_.info;
        std::vector<std::string> tables;
        tables.reserve(trace_.tables.size());
        for (const TableInfo& table : trace_.tables) {
            tables.push_back(table.used && table.rows > 0 ? table.name : "");
        }
        std::erase(tables, "");
        const std::vector<std::pair<std::string, std::string>> facts{
            {"Machine", describeRecording(trace_)},
            {"Template", info.templateName},
            {"Instruments", info.instrumentsVersion},
            {"Started", info.start
                            ? fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(*info.start / 1s))
                            : ""},
            {"Run",
             trace_.runs.size() > 1 ? fmt::format("{} of {}", trace_.run, trace_.runs.size()) : ""},
            {"Target", info.target ? trace_.catalog.labelOf(info.target) : ""},
            {"Tables", join(tables, ", ")},
            {"This report", request_.writer}};
        std::vector<Advice> items;
        for (const auto& [label, value] : facts) {
            if (!value.empty()) {
                items.push_back({fmt::format("{}: {}", label, value)});
            }
        }
        addList(document_, items, "How it was recorded", 2);
        for (const Severity severity : {Severity::Warning, Severity::Info}) {
            std::vector<Note> notes = trace_.notes.all();
            std::erase_if(notes,
                          [severity](const Note& note) { return note.severity != severity; });
            addList(document_, itemsFrom(notes, &Note::text),
                    severity == Severity::Warning ? "Warnings of the import"
                                                  : "Messages of the import");
        }
    }

    const Request& request_;
    const Side& subject_;
    const Trace& trace_;
    const Progress& progress_;
    Diagnosis diagnosis_;
    StateHistory history_;
    Document document_;
};

Request anonymised(const Request& original) {
    Request request = original;
    std::map<const Trace*, std::shared_ptr<const Trace>> copies;
    const auto replace = [&](Side& side) {
        std::shared_ptr<const Trace>& copy = copies[side.trace.get()];
        copy = copy ? copy : request.anonymise(*side.trace, {request.marks});
        side = {copy, restoredSelection(*copy, savedFormOf(*side.trace, side.selection)),
                nameOfSide(*copy, {}), side.parts};
    };
    replace(request.stacks.subject);
    if (request.stacks.baseline) {
        replace(*request.stacks.baseline);
    }
    request.marks = request.stacks.subject.trace->annotations.marks;
    return request;
}

} // namespace

std::optional<Format> formatFor(const std::filesystem::path& file) {
    if (hasExtension(file, ".html") || hasExtension(file, ".htm")) {
        return Format::Html;
    }
    return hasExtension(file, ".md") || hasExtension(file, ".markdown")
               ? std::optional(Format::Markdown)
               : std::nullopt;
}

void write(std::ostream& out, const Request& request, Format format, const Progress& progress) {
    Request shown = request.anonymise ? anonymised(request) : request;
    shown.stacks.shape.direction = Direction::TopDown;
    shown.stacks.search.clear();
    shown.stacks.splitsByTier = false;
    const Document document = Composer(shown, progress).compose();
    format == Format::Html ? writeHtml(out, document) : writeMarkdown(out, document);
}

std::string markdownOf(const Trace& trace, const Finding& finding) {
    Document document;
    addFinding(document, trace, finding, std::nullopt);
    std::ostringstream text;
    writeMarkdown(text, document);
    return text.str();
}

} // namespace corelane::report
