#include "core/model/tracks/counter_tracks.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <set>

namespace corelane {
namespace {

using Readings = std::vector<CounterTrack::Reading>;

/// A guess that gives more series than this has taken names or ids for them.
constexpr std::size_t kMaxGuessedSeries = 64;
/// Of an array. Processors have about ten counters.
constexpr std::size_t kMaxArrayCounters = 16;

void sortByStart(Readings& readings) {
    std::ranges::stable_sort(readings, {}, [](const auto& reading) { return reading.range.start; });
}

void layEndToEnd(Readings& readings) {
    std::vector<Nanos> gaps;
    for (std::size_t i = 1; i < readings.size(); ++i) {
        gaps.push_back(readings[i].range.start - readings[i - 1].range.start);
    }
    std::erase(gaps, 0ns);
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::nth_element(gaps.begin(), middle, gaps.end());
    const Nanos usualGap = gaps.empty() ? 0ns : *middle;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        TimeRange& range = readings[i].range;
        const Nanos next = i + 1 < readings.size() ? readings[i + 1].range.start : Nanos::max();
        if (range.empty()) {
            range.end = next - range.start <= 2 * usualGap ? next : range.start + usualGap;
        }
        range.end = std::min(range.end, next);
    }
}

/// A total that falls has started again, and gives no rate.
Readings ratesOf(Readings totals) {
    sortByStart(totals);
    Readings rates;
    for (std::size_t i = 1; i < totals.size(); ++i) {
        const double growth = totals[i].value - totals[i - 1].value;
        const Nanos length = totals[i].range.empty()
                                 ? totals[i].range.start - totals[i - 1].range.start
                                 : totals[i].range.length();
        if (growth >= 0 && length > 0ns) {
            rates.push_back({totals[i].range, growth / ratio(length, 1s), totals[i].row});
        }
    }
    return rates;
}

ColumnId usableSeries(const TableView& table) {
    const ColumnId series = table.roles().series;
    std::set<std::uint64_t> values;
    for (std::size_t row = 0; series && table.roles().isGuessed && row < table.size(); ++row) {
        values.insert(table.at(row, series).bits);
        if (values.size() > kMaxGuessedSeries) {
            return {};
        }
    }
    return series;
}

class CounterGatherer {
public:
    CounterGatherer(const TableView& table, const Catalog& catalog)
        : table_(table), catalog_(catalog), series_(usableSeries(table)) {}

    void addRow(const RowRef& row, TimeRange range) {
        const Roles& roles = table_.roles();
        for (const std::vector<ColumnId>* columns : {&roles.values, &roles.totals}) {
            for (const ColumnId column : *columns) {
                const Value cell = row[column];
                if (cell.kind != ValueKind::List) {
                    add(row, range, column, 0, cell);
                    continue;
                }
                const auto items = catalog_.narratives.partsOf(cell.parts(), kMaxArrayCounters);
                for (std::size_t i = 0; i < items.size(); ++i) {
                    add(row, range, column, items.size() > 1 ? i + 1 : 0, items[i]);
                }
            }
        }
    }

    std::vector<CounterTrack> finish() {
        std::vector<CounterTrack> tracks;
        for (Draft& draft : drafts_) {
            Readings readings =
                draft.isTotal ? ratesOf(std::move(draft.readings)) : std::move(draft.readings);
            if (!readings.empty()) {
                tracks.emplace_back(std::move(draft.name), std::move(draft.unit), draft.process,
                                    std::move(readings));
            }
        }
        return tracks;
    }

private:
    struct Draft {
        std::string name;
        std::string unit;
        ProcessId process;
        bool isTotal = false;
        Readings readings{};
    };

    /// `item` counts from 1 in an array of several.
    void add(const RowRef& row, TimeRange range, ColumnId column, std::size_t item, Value cell) {
        const std::optional<double> number = cell.number();
        if (!number || !std::isfinite(*number)) {
            return;
        }
        const ProcessId process = row.process(catalog_);
        const auto [entry, isNew] =
            places_.try_emplace({process, row[series_].bits, column, item}, drafts_.size());
        if (isNew) {
            drafts_.push_back(draftFor(row, process, column, item));
        }
        drafts_[entry->second].readings.push_back(
            {range, *number, static_cast<std::uint32_t>(row.index())});
    }

    Draft draftFor(const RowRef& row, ProcessId process, ColumnId column, std::size_t item) const {
        const Roles& roles = table_.roles();
        const ColumnSpec& spec = table_.schema()[column];
        const bool isTotal = std::ranges::count(roles.totals, column) > 0;
        std::string name = row.text(series_, catalog_);
        if (name.empty() || roles.values.size() + roles.totals.size() > 1) {
            name += (name.empty() ? "" : " ") + spec.mnemonic;
        }
        const std::string unit = roles.unit ? row.text(roles.unit, catalog_)
                                            : std::string(symbolOf(spec.cellType().unit));
        return {item > 0 ? fmt::format("{} {}", name, item) : name, isTotal ? unit + "/s" : unit,
                process, isTotal};
    }

    const TableView& table_;
    const Catalog& catalog_;
    ColumnId series_;
    std::map<std::tuple<ProcessId, std::uint64_t, ColumnId, std::size_t>, std::size_t> places_;
    std::vector<Draft> drafts_;
};

} // namespace

CounterTrack::CounterTrack(std::string name, std::string unit, ProcessId process, Readings readings)
    : name_(std::move(name)),
      unit_(std::move(unit)),
      process_(process),
      readings_(std::move(readings)),
      peaks_(2 * readings_.size()) {
    sortByStart(readings_);
    layEndToEnd(readings_);
    const std::size_t count = readings_.size();
    std::iota(peaks_.begin() + static_cast<std::ptrdiff_t>(count), peaks_.end(), 0U);
    for (std::size_t node = count; node-- > 1;) {
        peaks_[node] = higherOf(peaks_[2 * node], peaks_[2 * node + 1]);
    }
    lowest_ = count == 0 ? 0 : std::ranges::min(readings_, {}, &Reading::value).value;
}

const CounterTrack::Reading* CounterTrack::highestIn(TimeRange range) const {
    const auto placeOf = [this](auto isBefore) {
        return static_cast<std::size_t>(std::ranges::partition_point(readings_, isBefore) -
                                        readings_.begin());
    };
    std::size_t first = placeOf([range](const Reading& reading) {
        return reading.range.end <= range.start && reading.range.start < range.start;
    });
    std::size_t end = placeOf([limit = std::max(range.end, range.start + 1ns)](const Reading& r) {
        return r.range.start < limit;
    });
    if (first >= end) {
        return nullptr;
    }
    auto highest = static_cast<std::uint32_t>(first);
    for (first += readings_.size(), end += readings_.size(); first < end; first /= 2, end /= 2) {
        highest = first % 2 == 1 ? higherOf(highest, peaks_[first++]) : highest;
        highest = end % 2 == 1 ? higherOf(highest, peaks_[--end]) : highest;
    }
    return &readings_[highest];
}

std::vector<CounterTrack> counterTracksOf(const TableView& table, const Catalog& catalog) {
    if (!table.roles().hasCounters()) {
        return {};
    }
    CounterGatherer gatherer(table, catalog);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const RowRef row(table, index);
        if (const std::optional<TimeRange> range = row.range()) {
            gatherer.addRow(row, *range);
        }
    }
    return gatherer.finish();
}

} // namespace corelane
