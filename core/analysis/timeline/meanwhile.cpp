#include "core/analysis/timeline/meanwhile.h"

#include "core/analysis/reports/durations.h"
#include "core/analysis/reports/intervals.h"
#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace corelane {
namespace {

Nanos medianLengthOf(std::span<const Place> places) {
    Durations lengths;
    for (const Place& place : places) {
        lengths.add(place.range.length(), place);
    }
    return std::get<Nanos>(lengths.median());
}

/// The signposts of one name that lie wholly inside the interval.
struct InnerSignposts {
    std::string name;
    Nanos usual{};
    Nanos total{};
    Nanos longest{};
    std::uint64_t count = 0;
};

Nanos totalLengthOf(std::span<const Place> places) {
    return std::transform_reduce(places.begin(), places.end(), 0ns, std::plus<>(),
                                 [](const Place& place) { return place.range.length(); });
}

/// Two libraries often mark the same work, and the one explains nothing of the other.
bool markTheSameWork(std::span<const Place> a, std::span<const Place> b) {
    constexpr double kTolerance = 0.02;
    return a.size() == b.size() &&
           std::abs(ratio(totalLengthOf(a), totalLengthOf(b)) - 1) < kTolerance;
}

void addInnerSignposts(const NamedIntervals& intervals, const std::string& own, TimeRange range,
                       std::vector<std::string>& sentences) {
    constexpr std::size_t kMaxNames = 3;
    std::vector<InnerSignposts> inner;
    std::vector<Place> inside;
    for (const auto& [name, places] : intervals) {
        if (markTheSameWork(places, intervals.at(own))) {
            continue;
        }
        InnerSignposts group{name, medianLengthOf(places)};
        for (const Place& place : places) {
            if (place.range.clippedTo(range) == place.range && place.range != range) {
                group.total += place.range.length();
                group.longest = std::max(group.longest, place.range.length());
                ++group.count;
                inside.push_back(place);
            }
        }
        if (group.count > 0) {
            inner.push_back(std::move(group));
        }
    }
    Nanos covered = 0ns;
    for (const TimeRange part : unionOf(inside)) {
        covered += part.length();
    }
    sentences.push_back(inner.empty()
                            ? "No other signpost lies inside it."
                            : "Other signposts account for " +
                                  formatPercent(ratio(covered, range.length())) + " of it.");
    std::ranges::stable_sort(inner, std::greater<>(), &InnerSignposts::total);
    inner.resize(std::min(inner.size(), kMaxNames));
    for (const InnerSignposts& group : inner) {
        sentences.push_back(
            fmt::format("{} took {} of it, in {}. The longest was {}; the usual one is {}.",
                        group.name, formatDuration(group.total), countOf(group.count, "interval"),
                        formatDuration(group.longest), formatDuration(group.usual)));
    }
}

void addLogMessages(const Trace& trace, const Selection& selection,
                    std::vector<std::string>& sentences) {
    const DataTable* log = trace.findTable(kLogTable);
    if (log == nullptr) {
        return;
    }
    const RowList rows = selectedRows(trace, selection, *log, Progress());
    const ColumnId type = log->schema().find("message-type");
    const RowList errors = rows.where(
        [&](std::size_t row) {
            const std::string text = RowRef(*log, row).text(type, trace.catalog);
            return text == "Error" || text == "Fault";
        },
        Progress());
    sentences.push_back(fmt::format(
        "The process logged {}, with {}.", countOf(rows.size(), "message"),
        errors.size() == 0
            ? "no error or fault"
            : countOf(errors.size(), "error or fault", "errors or faults") + ", the first " +
                  quoteExcerpt(RowRef(*log, errors[0]).label(trace.catalog))));
}

} // namespace

std::vector<std::string> describeMeanwhile(const Trace& trace, const Moment& moment) {
    const auto* place = std::get_if<SpanMoment>(&moment);
    if (place == nullptr || trace.tracks[place->track].key.kind != SpanKind::Signpost) {
        return {};
    }
    const SpanTrack& track = trace.tracks[place->track];
    const Span& span = track.lanes[place->lane].intervals()[place->index];
    const std::string name(trace.catalog.strings[span.name]);
    const NamedIntervals intervals = signpostIntervals(trace, {.process = track.key.process});
    const auto alike = intervals.find(name);
    if (span.range().empty() || alike == intervals.end()) {
        return {};
    }
    std::vector<std::string> sentences;
    if (alike->second.size() > 1) {
        const Nanos median = medianLengthOf(alike->second);
        const double times = ratio(span.range().length(), median);
        sentences.push_back(fmt::format(
            "It took {:.{}f} times the median of {}, which is {}.", times, times < 100 ? 1 : 0,
            countOf(alike->second.size(), "such interval"), formatDuration(median)));
    }
    addInnerSignposts(intervals, name, span.range(), sentences);
    addLogMessages(trace, {.range = span.range(), .process = track.key.process}, sentences);
    if (trace.threadLaneSource == LaneSource::None) {
        sentences.emplace_back("The recording has no samples or thread states, so it cannot show "
                               "what the code did or waited for.");
    }
    return sentences;
}

} // namespace corelane
