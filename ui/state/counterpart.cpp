#include "ui/state/counterpart.h"

namespace corelane::ui {
namespace {

using ProcessIdentity = std::optional<std::pair<Pid, std::size_t>>;

ProcessIdentity identityOf(const Trace& trace, ProcessId id) {
    if (!id) {
        return std::nullopt;
    }
    return std::pair(trace.catalog[id].pid, trace.catalog.generationOf(id));
}

std::optional<std::pair<Tid, ProcessIdentity>> identityOf(const Trace& trace, ThreadId id) {
    if (!id) {
        return std::nullopt;
    }
    return std::pair(trace.catalog[id].tid, identityOf(trace, trace.catalog[id].process));
}

auto identityOf(const Trace& trace, TrackId id) {
    const TrackKey& key = trace.tracks[id].key;
    const StringPool& strings = trace.catalog.strings;
    return std::tuple(identityOf(trace, key.process), identityOf(trace, key.thread), key.core,
                      key.kind, strings[key.name], strings[key.subsystem], strings[key.category]);
}

template <class IdType>
IdType find(IdType id, const Trace& from, const Trace& to, IdRange<IdType> candidates) {
    for (const IdType candidate : candidates) {
        if (identityOf(to, candidate) == identityOf(from, id)) {
            return candidate;
        }
    }
    return {};
}

} // namespace

Selection counterpartOf(const Selection& selection, const Trace& from, const Trace& to) {
    Selection result = selection;
    result.process = find(selection.process, from, to, to.catalog.processes().ids());
    result.threads.clear();
    for (const ThreadId thread : selection.threads) {
        if (const ThreadId found = find(thread, from, to, to.catalog.threads().ids())) {
            result.threads.insert(found);
        }
    }
    std::erase_if(result.cores, [&to](CoreId core) { return !to.catalog.cores().contains(core); });
    return result;
}

std::optional<Moment> counterpartOf(const Moment& moment, const Trace& from, const Trace& to) {
    if (const auto* onThread = std::get_if<ThreadMoment>(&moment)) {
        const ThreadId thread = find(onThread->thread, from, to, to.catalog.threads().ids());
        return thread ? std::optional<Moment>(ThreadMoment{thread, onThread->time}) : std::nullopt;
    }
    if (const auto* onSpan = std::get_if<SpanMoment>(&moment)) {
        SpanMoment span = *onSpan;
        span.track = find(span.track, from, to, to.tracks.ids());
        const bool exists = span.track && span.lane < to.tracks[span.track].lanes.size() &&
                            span.index < to.tracks[span.track].lanes[span.lane].intervals().size();
        return exists ? std::optional<Moment>(span) : std::nullopt;
    }
    if (const auto* onRow = std::get_if<RowMoment>(&moment)) {
        const DataTable* table = to.findTable(onRow->table->name());
        using View = std::shared_ptr<const TableView>;
        const bool exists = table != nullptr && table->size() == onRow->table->size();
        return exists
                   ? std::optional<Moment>(RowMoment{View(View(), table), onRow->row, onRow->time})
                   : std::nullopt;
    }
    const bool exists = to.catalog.cores().contains(std::get<CoreMoment>(moment).core);
    return exists ? std::optional(moment) : std::nullopt;
}

} // namespace corelane::ui
