#include "ui/state/counterpart.h"

#include "core/query/saved_selection.h"

namespace corelane::ui {
namespace {

auto identityOfTrack(const Trace& trace, TrackId id) {
    const TrackKey& key = trace.tracks[id].key;
    const StringPool& strings = trace.catalog.strings;
    return std::tuple(identityOf(trace, key.process), identityOf(trace, key.thread), key.core,
                      key.kind, strings[key.name], strings[key.subsystem], strings[key.category]);
}

TrackId counterpartOf(TrackId track, const Trace& from, const Trace& to) {
    for (const TrackId candidate : to.tracks.ids()) {
        if (identityOfTrack(to, candidate) == identityOfTrack(from, track)) {
            return candidate;
        }
    }
    return {};
}

} // namespace

std::optional<Moment> counterpartOf(const Moment& moment, const Trace& from, const Trace& to) {
    if (const auto* onThread = std::get_if<ThreadMoment>(&moment)) {
        const ThreadId thread = threadWithIdentity(to, identityOf(from, onThread->thread));
        return thread ? std::optional<Moment>(ThreadMoment{thread, onThread->time}) : std::nullopt;
    }
    if (const auto* onSpan = std::get_if<SpanMoment>(&moment)) {
        SpanMoment span = *onSpan;
        span.track = counterpartOf(span.track, from, to);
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
