#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/load/load.h"
#include "core/model/clock.h"

namespace corelane::cli {
namespace {

std::optional<std::uint64_t> parseTid(std::string_view text) {
    return text.starts_with("0x") ? parseHex(text) : parseUnsigned(text);
}

template <class Check>
auto mustBe(std::string expected, Check check) {
    return [expected = std::move(expected), check](const std::string& text) {
        return check(text) ? std::string() : quoteExcerpt(text) + " is not " + expected;
    };
}

} // namespace

void InputFlags::addTo(CLI::App& command) {
    const auto time = mustBe("a time such as 1.5s or 200ms", parseTime);
    command.add_option("INPUT", paths_, "Files or folders of one recording; - is standard input")
        ->required();
    command.add_option("--run", run_, "The run to read (default: the last with data)")
        ->type_name("N");
    command.add_option("--pid", pid_, "Only this process")->type_name("N");
    command.add_option("--tid", tid_, "Only this thread, in decimal or as 0x…")
        ->type_name("N")
        ->check(mustBe("a thread id", parseTid));
    command.add_option("--from", from_, "Only from this time on: 1.5s, 200ms")
        ->type_name("TIME")
        ->check(time);
    command.add_option("--to", to_, "Only before this time")->type_name("TIME")->check(time);
    command.add_option("--core-kind", coreKind_, "Only what ran on this kind of core: P, E or S")
        ->type_name("KIND");
    command
        .add_option("--cores", coreKinds_, "The kind of each core, where the recording lacks it")
        ->type_name("EEEEPPPP")
        ->check(mustBe("one capital letter for each core, such as EEEEPPPP", isCoreKindList));
    command.add_option("--tick-rate", tickRate_, "Ticks a second, for a capture that does not say")
        ->type_name("HZ")
        ->check(mustBe("a number of ticks a second, such as 24000000", parseTickRate));
    command
        .add_option("--symbols", symbolPaths_, "A dSYM, a binary, or a folder of them; repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    command
        .add_option("--load-address", loadAddresses_,
                    "Where a binary lay, if the recording does not say; repeatable")
        ->type_name("PATH=0x…")
        ->allow_extra_args(false)
        ->check(
            mustBe("a binary and its address, such as App.dSYM=0x100dd8000", LoadAddress::parse));
    command
        .add_option("--offset", offset_, "Move other tools' files later, or earlier: 1.5s, -200ms")
        ->type_name("TIME")
        ->check(mustBe("a time such as 1.5s or -200ms", parseOffset));
    command.add_flag("--verbose", isVerbose_,
                     "Fold nothing: print every note, and every finding in full");
    command.parse_complete_callback([this] {
        if (!to_.empty() && parseTime(to_) <= parseTime(from_).value_or(0ns)) {
            throw CLI::ValidationError("--to must be later than --from");
        }
    });
}

LoadOptions InputFlags::options() const {
    return {.run = run_,
            .coreKinds = coreKinds_,
            .tickRate = parseTickRate(tickRate_),
            .symbols = symbolOptions(),
            .offset = parseOffset(offset_).value_or(0ns),
            .fetchesTables = true};
}

InputFlags::Loaded InputFlags::load(const TableDemand& tables) const {
    LoadOptions asked = options();
    asked.tables = tables;
    Progress progress;
    std::shared_ptr<const Trace> trace;
    showProgressDuring(progress, [&] { trace = loadTrace(paths(), asked, progress); });
    printNotes(*trace, isVerbose_);
    return {trace, selectionIn(*trace)};
}

std::shared_ptr<const Trace> InputFlags::loadAnother(const std::vector<std::string>& paths,
                                                     std::optional<int> run,
                                                     const TableDemand& tables) const {
    InputFlags other;
    other.paths_ = paths.empty() ? paths_ : paths;
    other.run_ = run;
    other.isVerbose_ = isVerbose_;
    other.coreKinds_ = coreKinds_;
    other.symbolPaths_ = symbolPaths_;
    if (paths.empty()) {
        other.tickRate_ = tickRate_;
        other.offset_ = offset_;
    }
    if (std::ranges::count(paths_, "-") > 0 && std::ranges::count(other.paths_, "-") > 0) {
        throw InputError("Standard input cannot be read twice. Save it to a file first.");
    }
    return other.load(tables).trace;
}

InputFlags::Loaded InputFlags::loadInstead(const std::vector<std::string>& paths,
                                           std::optional<int> run,
                                           const TableDemand& tables) const {
    InputFlags other = *this;
    other.paths_ = paths;
    other.run_ = run;
    return other.load(tables);
}

SymbolOptions InputFlags::symbolOptions() const {
    SymbolOptions options;
    options.paths.assign(symbolPaths_.begin(), symbolPaths_.end());
    for (const std::string& text : loadAddresses_) {
        LoadAddress& given = options.loadAddresses.emplace_back(LoadAddress::parse(text).value());
        if (pid_) {
            given.pid = static_cast<Pid>(*pid_);
        }
    }
    return options;
}

Selection InputFlags::selectionIn(const Trace& trace) const {
    Selection selection = pid_ ? selectPid(trace, static_cast<Pid>(*pid_)) : Selection();
    selection.range = {parseTime(from_).value_or(selection.range.start),
                       parseTime(to_).value_or(selection.range.end)};
    if (trace.duration && selection.range.start > *trace.duration) {
        printNote("--from lies after the end of the recording, at " + formatTime(*trace.duration) +
                  ".");
    }
    if (const std::optional<std::uint64_t> tid = parseTid(tid_)) {
        selection.threads = findThreads(trace, static_cast<Tid>(*tid), selection);
    }
    if (!coreKind_.empty()) {
        selection.coreKind = findCoreKind(trace, coreKind_);
    }
    return selection;
}

} // namespace corelane::cli
