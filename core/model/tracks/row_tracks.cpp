#include "core/model/tracks/row_tracks.h"

#include <queue>

#include <set>

namespace corelane {
namespace {

/// Rows that nest more deeply start their search for a lane here.
constexpr std::uint64_t kMaxRowDepth = 16;

class RowPacker {
public:
    /// Spans must come by their starts.
    void add(const RowSpan& span, std::size_t firstLane) {
        for (; !busy_.empty() && busy_.top().first <= span.start; busy_.pop()) {
            free_.insert(busy_.top().second);
        }
        while (free_.lower_bound(firstLane) == free_.end()) {
            free_.insert(columns_.size());
            columns_.emplace_back();
        }
        const auto lane = free_.lower_bound(firstLane);
        columns_[*lane].append(span);
        if (!span.range().empty()) {
            busy_.emplace(span.end, *lane);
            free_.erase(lane);
        }
    }

    std::vector<RowLane> finish() {
        std::vector<RowLane> lanes;
        for (Column<RowSpan>& column : columns_) {
            if (!column.empty()) {
                lanes.emplace_back(std::move(column));
            }
        }
        return lanes;
    }

private:
    using Busy = std::pair<Nanos, std::size_t>;

    std::vector<Column<RowSpan>> columns_;
    std::set<std::size_t> free_;
    std::priority_queue<Busy, std::vector<Busy>, std::greater<>> busy_;
};

std::vector<RowLane> packRows(const TableView& table, std::vector<RowSpan> spans) {
    // The longer of two that start together encloses the other.
    std::ranges::stable_sort(spans, [](const RowSpan& a, const RowSpan& b) {
        return std::tie(a.start, b.end) < std::tie(b.start, a.end);
    });
    RowPacker packer;
    for (const RowSpan& span : spans) {
        const Value depth = RowRef(table, span.row)[table.roles().depth];
        packer.add(span, depth.isInteger() ? std::min(depth.bits, kMaxRowDepth) : 0);
    }
    return packer.finish();
}

} // namespace

std::vector<RowTrack> rowTracksOf(const TableView& table, const Catalog& catalog) {
    const Roles& roles = table.roles();
    std::map<std::tuple<ProcessId, ThreadId, std::uint64_t>, std::vector<RowSpan>> byOwner;
    for (std::size_t index = 0; roles.hasSpans() && index < table.size(); ++index) {
        const RowRef row(table, index);
        if (const std::optional<TimeRange> range = row.range()) {
            // A thread's lane is under its own process.
            const ThreadId thread = row.thread();
            const bool isPlaced = thread && catalog[thread].process;
            byOwner[{isPlaced ? catalog[thread].process : row.process(catalog),
                     isPlaced ? thread : ThreadId(), row[roles.series].bits}]
                .push_back({range->start, range->end, static_cast<std::uint32_t>(index)});
        }
    }
    std::vector<RowTrack> tracks;
    for (auto& [owner, spans] : byOwner) {
        const std::string series = RowRef(table, spans.front().row).text(roles.series, catalog);
        tracks.push_back({roles.title + (series.empty() ? "" : ": " + series), std::get<0>(owner),
                          std::get<1>(owner), packRows(table, std::move(spans))});
    }
    std::ranges::stable_sort(tracks, {}, &RowTrack::title);
    return tracks;
}

} // namespace corelane
