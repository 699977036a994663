#include "core/import/kdebug/event_stream.h"

#include "core/base/workers.h"

#include <fmt/format.h>

#include <atomic>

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

/// Of all that every form of a capture has. Two rounds of mixing keep it cheap.
std::uint64_t digestOf(const RawEvent& event) {
    const std::uint64_t where = std::uint64_t{event.thread.index()} << 16U | event.cpu;
    return hashOf(event.time.count() ^ (std::int64_t{event.debugId} << 20U),
                  event.arg1 + 3 * event.arg2 + 5 * event.arg3 + 7 * event.arg4 + 11 * where);
}

/// Converts any ticks. Also lets the builder tell a second copy of a capture from a second capture.
void convertTimes(Facts& table, unsigned workers) {
    Column<RawEvent>& events = table.raw.events;
    const bool areTicks = table.raw.timesAreTicks;
    const TickRate rate = areTicks ? *table.raw.tickRate : TickRate::intel();
    const auto ticksOf = [origin = areTicks ? events[0].time : 0ns](const RawEvent& event) {
        return static_cast<std::uint64_t>((event.time - origin).count());
    };
    const std::size_t kept = events.partitionPoint(
        [&](const RawEvent& event) { return !areTicks || rate.toNanos(ticksOf(event)); });
    table.notes.warn("event-out-of-range",
                     table.file + ": an event over 52 days after the first was skipped.",
                     events.size() - kept);
    events.truncate(kept);

    std::atomic<std::uint64_t> digest = 0;
    const auto convert = [&digest, rate, ticksOf](std::span<RawEvent> run) {
        std::uint64_t sum = 0;
        for (RawEvent& event : run) {
            event.time = rate.unchecked(ticksOf(event));
            sum += digestOf(event);
        }
        digest += sum;
    };
    constexpr std::size_t kEventsInTask = 65536;
    parallelFor((kept + kEventsInTask - 1) / kEventsInTask, workers, [&](std::size_t task) {
        const std::size_t start = task * kEventsInTask;
        events.forEachRun(start, std::min(start + kEventsInTask, kept), convert);
    });
    if (!table.isFiltered) {
        table.digest += digest;
        table.cover({events[0].time, events[0].time});
        table.cover({events.back().time, events.back().time});
    }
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
    constexpr std::size_t kMaxAtOneMoment = 4096;
    if (first.empty()) {
        return second;
    }
    Column<RawEvent> all;
    std::vector<std::size_t> unmatched;
    std::size_t next = 0;
    for (const RawEvent& event : second) {
        for (; next < first.size() && first[next].time <= event.time; ++next) {
            if (first[next].time == event.time && unmatched.size() < kMaxAtOneMoment) {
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

void prepare(Facts& table, Catalog& catalog, std::optional<TickRate> tickRate, unsigned workers) {
    EventSource& raw = table.raw;
    if (!raw.isKnownToBeSorted) {
        raw.events.sort([](const RawEvent& a, const RawEvent& b) { return a.time < b.time; });
    }
    raw.tickRate = raw.tickRate ? raw.tickRate : tickRate;
    if (raw.timesAreTicks && !raw.tickRate) {
        raw.tickRate = guessTickRate(table, catalog);
    }
    if (raw.timesAreTicks || !table.isFiltered) {
        convertTimes(table, workers);
    }
    if (table.isFiltered) {
        unifyThreads(raw.events, catalog);
    }
}

} // namespace

Facts mergeEvents(const std::vector<Facts*>& tables, Catalog& catalog,
                  std::optional<TickRate> tickRate, unsigned workers) {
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
        prepare(*table, catalog, tickRate, workers);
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
