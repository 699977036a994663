#include "core/load/record_and_load.h"

#include "core/base/text.h"
#include "core/load/save.h"
#include "core/record/child_process.h"
#include "core/record/host.h"
#include "core/record/troubles.h"

#include <fmt/format.h>

#include <fstream>

namespace corelane {
namespace {

bool holdsAnything(const std::filesystem::path& path) {
    std::error_code error;
    return !std::filesystem::is_empty(path, error) && !error;
}

void removeRecorded(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::remove_all(path, error);
}

/// The lines of perf's header start with #.
bool isOnlyHeader(const std::filesystem::path& script) {
    std::ifstream text(script);
    for (std::string line; std::getline(text, line);) {
        if (!line.empty() && !line.starts_with('#')) {
            return false;
        }
    }
    return true;
}

/// Returns what the converter said if it failed.
std::string convertRecorded(const record::Plan& plan, const Progress& progress) {
    if (plan.convert.empty() || !holdsAnything(plan.raw)) {
        return {};
    }
    record::requireFreshName(plan.readable);
    const record::Finished converted = record::runToEnd(plan.convert, 24h, progress, plan.readable);
    return converted.status == 0 ? "" : converted.output + "\n";
}

[[noreturn]] void failToRecord(const record::Plan& plan, const record::Outcome& outcome,
                               const std::string& cause) {
    std::vector<std::string> lines{record::describeTrouble(plan, outcome, false)};
    for (const std::filesystem::path& file : {plan.raw, plan.readable}) {
        if (!holdsAnything(file)) {
            std::error_code error;
            std::filesystem::remove(file, error); // It would stand in the way of the next try.
        }
    }
    if (holdsAnything(plan.raw)) {
        lines.push_back(cause);
        lines.push_back("What was recorded is kept, as " + printable(plan.raw.string()) + ".");
    }
    std::erase(lines, "");
    throw InputError(fmt::format("{} left no recording that can be used.{}{}",
                                 nameOf(plan.recorder), lines.empty() ? "" : " ",
                                 join(lines, "\n")));
}

void judgeRecorded(const record::Plan& plan, const record::Outcome& outcome, Recorded& recorded) {
    const Trace& trace = *recorded.trace;
    const auto warn = [&recorded](std::string_view code, const std::string& text) {
        recorded.notes.warn(code, text, text.empty() ? 0 : 1);
    };
    warn("recorder-trouble", record::describeTrouble(plan, outcome, true));
    if (trace.duration) {
        warn("short-recording", record::describeShortfall(
                                    plan, outcome,
                                    trace.hasScheduling() && plan.recorder != record::Recorder::Perf
                                        ? trace.scheduledTimeIn(trace.range())
                                        : *trace.duration));
    }
    for (const std::filesystem::path& file : outcome.leftovers) {
        recorded.notes.info("scratch-file",
                            "xctrace left " + printable(file.string()) +
                                ", which can be large. Delete it once no recording is under way.");
    }
    if (outcome.pid && !trace.catalog.processesWith(static_cast<Pid>(*outcome.pid)).empty()) {
        recorded.pid = static_cast<Pid>(*outcome.pid);
    }
}

void saveRecorded(const record::Plan& plan, Recorded& recorded, Progress& progress) {
    try {
        record::requireFreshName(plan.saved);
        saveTrace(plan.saved, {*recorded.trace}, progress);
    } catch (const OutputError& error) {
        recorded.notes.warn("not-saved",
                            fmt::format("{} The recorder's own file is kept.", error.what()));
        return;
    }
    recorded.file = plan.saved;
    const auto hasWarnings = [](const Notes& notes) {
        return std::ranges::count(notes.all(), Severity::Warning, &Note::severity) > 0;
    };
    if (hasWarnings(recorded.trace->notes) || recorded.notes.has("unconverted")) {
        recorded.notes.info("kept-original", "Not all of " + printable(plan.raw.string()) +
                                                 " could be read, so it is kept too.");
    } else {
        removeRecorded(plan.raw);
        removeRecorded(plan.readable);
    }
}

} // namespace

record::Plan planHere(record::Request request, const record::Host& host) {
    if (!request.command.empty()) {
        std::string& program = request.command.front();
        program = record::findProgram(program).value_or(program);
    }
    return record::planFor(request, host);
}

Recorded recordAndLoad(const record::Plan& plan, const record::Supervision& supervision) {
    record::Outcome outcome = record::runRecorder(plan, supervision);
    supervision.control.stage = record::Stage::Reading;
    const std::string complaint = convertRecorded(plan, supervision.progress);
    outcome.output += complaint;

    Recorded recorded{nullptr, plan.readable};
    if (plan.recorder == record::Recorder::Perf && complaint.empty() && holdsAnything(plan.raw)) {
        outcome.output.clear(); // perf itself did its work, so these are the program's words.
        if (isOnlyHeader(plan.readable)) {
            failToRecord(plan, outcome,
                         "The process did not run in that time, and perf sees a wait only when it "
                         "begins. Record while it works, or from before it hangs.");
        }
    }
    try {
        recorded.trace = loadTrace({plan.readable}, {.fetchesTables = true}, supervision.progress);
    } catch (const InputError& error) {
        failToRecord(plan, outcome, error.what());
    }
    const Trace& trace = *recorded.trace;
    if (trace.samples.empty() && !trace.hasScheduling() &&
        std::ranges::all_of(trace.tables, [](const TableInfo& table) { return table.rows == 0; })) {
        failToRecord(plan, outcome, "It has no events. The program may not have run at all.");
    }
    if (!complaint.empty()) {
        recorded.notes.warn("unconverted", "perf script failed, so some may be missing: " +
                                               quoteExcerpt(trim(complaint)));
    }
    judgeRecorded(plan, outcome, recorded);
    if (!plan.saved.empty()) {
        saveRecorded(plan, recorded, supervision.progress);
    }
    return recorded;
}

} // namespace corelane
