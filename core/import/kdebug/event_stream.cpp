#include "core/import/kdebug/event_stream.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

TickRate guessTickRate(Facts& table, const Catalog& catalog) {
    const bool appleSilicon =
        std::ranges::any_of(catalog.cores(), [](const Core& core) { return core.kind.known(); });
    table.notes.warn(
        "guessed-tick-rate",
        fmt::format("{}: it does not give the speed of its clock, so that of {} is "
                    "assumed. If that is wrong, so is every time. Give --tick-rate, or "
                    "open the machine's sysctl output beside it.",
                    table.file, appleSilicon ? "Apple silicon (24 MHz)" : "an Intel Mac (1 GHz)"));
    return appleSilicon ? TickRate::appleSilicon() : TickRate::intel();
}

void convertTicks(Facts& table) {
    Column<RawEvent>& events = table.raw.events;
    const Nanos origin = events[0].time;
    const TickRate rate = *table.raw.tickRate;
    std::size_t kept = 0;
    for (RawEvent& event : events) {
        const auto time = rate.toNanos(static_cast<std::uint64_t>((event.time - origin).count()));
        if (!time) {
            break;
        }
        event.time = *time;
        ++kept;
    }
    table.notes.warn("event-out-of-range",
                     table.file + ": an event over 52 days after the first was skipped.",
                     events.size() - kept);
    events.truncate(kept);
}

/// Lets the builder tell a second copy of a capture from a second capture.
void fingerprint(Facts& table) {
    for (const RawEvent& event : table.raw.events) {
        table.digest +=
            hashOf(event.time.count() ^ (std::int64_t{event.debugId} << 20U), event.arg1);
    }
    table.cover({table.raw.events[0].time, table.raw.events[0].time});
    table.cover({table.raw.events.back().time, table.raw.events.back().time});
}

/// A table can name one thread both with its process and without.
void unifyThreads(Column<RawEvent>& events, Catalog& catalog) {
    IdVector<ThreadId, ThreadId> unified(catalog.threads().size());
    for (RawEvent& event : events) {
        if (event.thread) {
            ThreadId& thread = unified[event.thread];
            thread = thread ? thread : catalog.internThread(catalog[event.thread].tid);
            event.thread = thread;
        }
    }
}

bool isSame(const RawEvent& a, const RawEvent& b) {
    return std::tie(a.debugId, a.cpu, a.arg1, a.arg2, a.arg3, a.arg4) ==
           std::tie(b.debugId, b.cpu, b.arg1, b.arg2, b.arg3, b.arg4);
}

/// Equal events within one source are all real, so each of `first` cancels only one of `second`.
Column<RawEvent> merged(Column<RawEvent> first, Column<RawEvent> second, std::uint64_t& repeats) {
    constexpr std::size_t kMostAtOneMoment = 4096;
    if (first.empty()) {
        return second;
    }
    Column<RawEvent> all;
    std::vector<std::size_t> unmatched;
    std::size_t next = 0;
    for (const RawEvent& event : second) {
        for (; next < first.size() && first[next].time <= event.time; ++next) {
            if (first[next].time == event.time && unmatched.size() < kMostAtOneMoment) {
                unmatched.push_back(all.size());
            }
            all.append(first[next]);
        }
        std::erase_if(unmatched, [&](std::size_t i) { return all[i].time != event.time; });
        const auto twin =
            std::ranges::find_if(unmatched, [&](std::size_t i) { return isSame(all[i], event); });
        if (twin == unmatched.end()) {
            all.append(event);
            continue;
        }
        all[*twin].stack = all[*twin].stack ? all[*twin].stack : event.stack;
        unmatched.erase(twin);
        ++repeats;
    }
    for (; next < first.size(); ++next) {
        all.append(first[next]);
    }
    return all;
}

void prepare(Facts& table, Catalog& catalog, std::optional<TickRate> tickRate) {
    EventSource& raw = table.raw;
    raw.events.sort([](const RawEvent& a, const RawEvent& b) { return a.time < b.time; });
    raw.tickRate = raw.tickRate ? raw.tickRate : tickRate;
    if (raw.timesAreTicks) {
        raw.tickRate = raw.tickRate ? raw.tickRate : guessTickRate(table, catalog);
        convertTicks(table);
    }
    table.isFiltered ? unifyThreads(raw.events, catalog) : fingerprint(table);
}

} // namespace

Facts mergeEvents(const std::vector<Facts*>& tables, Catalog& catalog,
                  std::optional<TickRate> tickRate) {
    Facts all;
    all.table = "kdebug";
    all.used = true;
    all.isFiltered = true;
    all.digest = 1; // It has no rows of its own, but is no copy of an empty table.

    std::vector<Facts*> sources;
    for (Facts* table : tables) {
        table->isMerged = table->table.starts_with("kdebug");
        all.raw.strings.merge(table->raw.strings);
        if (!table->raw.events.empty()) {
            sources.push_back(table);
        }
    }
    // The smallest first, so that the largest is copied only once.
    std::ranges::stable_sort(sources, {}, [](const Facts* f) { return f->raw.events.size(); });
    std::uint64_t repeats = 0;
    for (Facts* table : sources) {
        prepare(*table, catalog, tickRate);
        EventSource& raw = table->raw;
        all.file = table->file;
        all.run = table->run;
        all.raw.events = merged(std::move(all.raw.events), std::move(raw.events), repeats);
        all.raw.names.merge(raw.names);
        raw.names.clear();
        all.raw.tickRate = raw.tickRate ? raw.tickRate : all.raw.tickRate;
        if (!raw.isCoprocessor.empty()) {
            all.raw.isCoprocessor = raw.isCoprocessor;
        }
        const auto isInstruments = [](const Facts* other) {
            return !other->isMerged && other->hasTimes();
        };
        if (!table->isFiltered && std::ranges::any_of(tables, isInstruments)) {
            all.notes.info("assumed-start", table->file + " is taken to start at the same moment "
                                                          "as the other files.");
        }
    }
    all.notes.info("repeated-event", "A raw event that two tables both hold counts once.", repeats);
    return all;
}

} // namespace corelane::kdebug
