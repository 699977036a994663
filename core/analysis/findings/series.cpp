#include "core/analysis/findings/series.h"

namespace corelane {

Series Series::rateOf(std::span<const Nanos> times) {
    Series rate(times.empty() ? 0ns : startOfBin(times.front()));
    for (auto first = times.begin(); first != times.end();) {
        const Nanos start = startOfBin(*first);
        const auto next =
            std::find_if(first, times.end(), [start](Nanos time) { return time >= start + kBin; });
        rate.extendTo(start, 0);
        rate.extendTo(start + kBin, static_cast<double>(next - first) * ratio(1s, kBin));
        first = next;
    }
    return rate;
}

void Series::extendTo(Nanos end, double value) {
    const Nanos start = range().end;
    if (end <= start) {
        return;
    }
    const double before = steps_.empty() ? 0 : steps_.back().total;
    if (!steps_.empty() && steps_.back().value == value) {
        steps_.pop_back();
    }
    steps_.push_back({end, value, before + value * ratio(end - start, kBin)});
}

void Series::clear(std::vector<TimeRange> ranges) {
    if (ranges.empty()) {
        return;
    }
    std::ranges::sort(ranges, {}, &TimeRange::start);
    auto cleared = ranges.begin();
    for (const Step& step : std::exchange(steps_, {})) {
        for (; cleared != ranges.end() && cleared->start < step.end; ++cleared) {
            extendTo(cleared->start, step.value);
            extendTo(std::min(cleared->end, step.end), 0);
            if (cleared->end > step.end) {
                break;
            }
        }
        extendTo(step.end, step.value);
    }
}

double Series::totalUpTo(Nanos time) const {
    time = std::min(time, range().end);
    if (time <= start_) {
        return 0;
    }
    const Step& step = *std::ranges::lower_bound(steps_, time, {}, &Step::end);
    return step.total - step.value * ratio(step.end - time, kBin);
}

double Series::mean(TimeRange range) const {
    return range.empty()
               ? 0
               : (totalUpTo(range.end) - totalUpTo(range.start)) / ratio(range.length(), kBin);
}

Series::Run Series::bestRun(Run within, double threshold, std::optional<double> patience) const {
    Run best{within.end, within.end};
    double bestSum = 0;
    double sum = 0;
    std::size_t first = within.first;
    for (std::size_t i = within.first; i < within.end; ++i) {
        sum += (steps_[i].value - threshold) * ratio(steps_[i].end - startOf(i), kBin);
        if (sum > bestSum) {
            bestSum = sum;
            best = {first, i + 1};
        } else if (patience && bestSum > 0 && (sum <= 0 || bestSum - sum >= *patience)) {
            break;
        } else if (sum <= 0) {
            // Whatever came before cannot be part of a better run.
            sum = 0;
            first = i + 1;
        }
    }
    return best;
}

std::vector<TimeRange> Series::rises(const Rise& rise) const {
    const double patience = rise.threshold * ratio(rise.longestDip, kBin);
    std::vector<TimeRange> found;
    for (std::size_t from = 0; from < steps_.size();) {
        const Run rough = bestRun({from, steps_.size()}, rise.threshold, patience);
        from = rough.end;
        if (rangeOf(rough).length() < rise.shortest) {
            continue;
        }
        const double level = std::max(rise.threshold, mean(rangeOf(rough)) / 2);
        const TimeRange sharp = rangeOf(bestRun(rough, level, std::nullopt));
        if (sharp.length() >= rise.shortest) {
            found.push_back(sharp);
        }
    }
    return found;
}

} // namespace corelane
