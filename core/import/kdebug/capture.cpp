#include "core/import/kdebug/capture.h"

#include <fmt/format.h>

namespace corelane::kdebug {

Capture::Capture(const StreamInput& input)
    : facts(input.builder.tables.emplace_back()),
      threads(input.builder.catalog),
      catalog(input.builder.catalog),
      info(input.builder.runs[1].info),
      source_(input.source) {
    facts.table = "kdebug";
    facts.file = input.file;
    facts.used = true;
}

void Capture::describeLastThread(std::uint64_t pid, std::string_view processName) {
    const ThreadId thread = facts.raw.events.back().thread;
    if (!thread) {
        return;
    }
    std::string& last = lastProcessNames_.ensure(thread);
    const bool isFirstRow = last.empty();
    const bool renamed = last != processName;
    if (renamed) {
        last = processName;
    }
    threads.describe(thread, pid, renamed ? processName : "");
    // A thread keeps the process that an earlier file gave it, so only the digest can show that
    // this file is no copy of that one.
    const ProcessId owner = isFirstRow ? threads.ownerOf(pid, processName) : ProcessId();
    if (owner && owner != catalog[thread].process) {
        facts.digest += hashOf(thread.index(), pid);
    }
}

void Capture::describeCore(std::uint64_t number, std::string_view name) {
    constexpr std::string_view kPrefix = "AP-";
    const CoreId core = catalog.internCore(number);
    if (core && name != "AP" && catalog[core].kindCertainty != Certainty::Recorded) {
        const CoreKind kind(name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name);
        catalog.setCoreKind(core, kind, Certainty::Recorded);
    }
}

void Capture::skipRow(std::uint64_t lineNumber) {
    firstSkipped_ = skipped_++ == 0 ? lineNumber : firstSkipped_;
}

void Capture::markCutOff(const std::string& cause) {
    // Events are in time order, so what is left is a whole recording of a shorter time.
    facts.notes.warn("cut-off", facts.file + ": " + cause + ". The events before that were read.");
}

void Capture::refuse(const std::string& cause) const {
    throw InputError(facts.file, cause);
}

void Capture::finish() {
    if (facts.rows == 0 && skipped_ > 0) {
        refuse(fmt::format("it has ktrace's heading, but no row that fits it, from line {} on",
                           firstSkipped_));
    }
    facts.rows += skipped_;
    facts.notes.warn("malformed-row",
                     fmt::format("{}: a line that is not an event was skipped, first line {}.",
                                 facts.file, firstSkipped_),
                     skipped_);
    if (const std::string damage = source_.damage(); !damage.empty()) {
        markCutOff(damage);
    }
}

} // namespace corelane::kdebug
