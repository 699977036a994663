#include "core/merge/track_builder.h"

#include "core/base/text.h"
#include "core/base/workers.h"

#include <queue>

#include <atomic>

namespace corelane {
namespace {

struct Gathered {
    TrackKey key;
    Column<Span> spans;
    int sources = 0;
};

template <class T>
using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

std::uint64_t dropRepeats(Column<Span>& spans) {
    const auto identity = [](const Span& s) {
        return std::tie(s.start, s.end, s.name, s.thread);
    };
    spans.sort([&](const Span& a, const Span& b) { return identity(a) < identity(b); });
    const auto end = std::unique(spans.begin(), spans.end(), [&](const Span& a, const Span& b) {
        return identity(a) == identity(b);
    });
    const std::uint64_t repeats = spans.size() - end.index();
    spans.truncate(end.index());
    return repeats;
}

std::vector<SpanLane> packIntoLanes(Column<Span> spans) {
    std::vector<SpanLane> lanes;
    const auto overlaps = [](const Span& a, const Span& b) {
        return a.end > b.start;
    };
    if (std::adjacent_find(spans.begin(), spans.end(), overlaps) == spans.end()) {
        lanes.emplace_back(std::move(spans));
        return lanes;
    }
    spans.sort([](const Span& a, const Span& b) { return a.start < b.start; });

    // Spans stay where they are for the first lane, which takes most of them.
    std::vector<Column<Span>> columns(1);
    std::size_t kept = 0;
    MinHeap<std::size_t> free;
    MinHeap<std::pair<Nanos, std::size_t>> busyUntil;
    for (const Span& span : spans) {
        if (kept == 0 || spans[kept - 1].end <= span.start) {
            spans[kept++] = span;
            continue;
        }
        for (; !busyUntil.empty() && busyUntil.top().first <= span.start; busyUntil.pop()) {
            free.push(busyUntil.top().second);
        }
        if (free.empty()) {
            free.push(columns.size());
            columns.emplace_back();
        }
        columns[free.top()].append(span);
        busyUntil.emplace(span.end, free.top());
        free.pop();
    }
    spans.truncate(kept);
    columns.front() = std::move(spans);

    lanes.reserve(columns.size());
    for (Column<Span>& column : columns) {
        lanes.emplace_back(std::move(column));
    }
    return lanes;
}

void addPolicyTracks(Facts& table, StringPool& strings) {
    for (const PolicySpan& span : table.policies) {
        if (const StringId name = strings.intern(describePolicy(span))) {
            table.spans[{.process = span.process, .kind = SpanKind::Policy}].append(
                Span{.start = span.range.start, .end = span.range.end, .name = name});
        }
    }
}

} // namespace

void buildTracks(Trace& trace, const std::vector<Facts*>& tables, unsigned workers) {
    std::map<TrackKey, Gathered> byKey;
    for (Facts* table : tables) {
        addPolicyTracks(*table, trace.catalog.strings);
        for (auto& [key, spans] : table->spans) {
            Gathered& gathered = byKey[key];
            gathered.key = key;
            gathered.spans.absorb(std::move(spans));
            ++gathered.sources;
        }
    }
    std::vector<Gathered*> tracks;
    tracks.reserve(byKey.size());
    for (auto& entry : byKey) {
        tracks.push_back(&entry.second);
    }

    trace.tracks.resize(tracks.size());
    std::atomic<std::uint64_t> repeats = 0;
    parallelFor(tracks.size(), workers, [&](std::size_t i) {
        Gathered& track = *tracks[i];
        repeats += track.sources > 1 ? dropRepeats(track.spans) : 0;
        trace.tracks[TrackId(i)] = {track.key, packIntoLanes(std::move(track.spans))};
    });
    trace.notes.info("repeated-span", "An event or interval that two tables both hold counts once.",
                     repeats);
}

} // namespace corelane
