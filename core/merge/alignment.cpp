#include "core/merge/alignment.h"

#include "core/base/error.h"

#include <fmt/format.h>

namespace corelane {
namespace {

/// Moves every fact of a table, and keeps what then touches a window.
class Mover {
public:
    Mover(Nanos shift, TimeRange window) : shift_(shift), window_(window) {}

    /// Returns how many facts were left out.
    std::uint64_t apply(Facts& table) {
        for (Column<CoreInterval>& lane : table.coreIntervals) {
            moveIntervals(lane);
        }
        for (Column<ThreadInterval>& lane : table.threadIntervals) {
            moveIntervals(lane);
        }
        for (auto& entry : table.spans) {
            moveIntervals(entry.second);
        }
        std::erase_if(table.spans, [](const auto& entry) { return entry.second.empty(); });
        if (table.sampling.hasTimes) {
            keepIf(table.samples, [this](Sample& sample) { return move(sample.time); });
        }
        moveRanges(table.policies);
        for (auto& entry : table.lifetimes) {
            for (std::optional<Nanos>* edge : {&entry.second.start, &entry.second.end}) {
                *edge = *edge && move(**edge) ? *edge : std::nullopt;
            }
        }
        for (auto& entry : table.data) {
            moveRows(entry.second);
        }
        std::erase_if(table.data, [](const auto& entry) { return entry.second.size() == 0; });
        for (Nanos* edge : {&table.firstStart, &table.lastStart, &table.lastEnd}) {
            *edge = std::clamp(*edge + shift_, window_.start, window_.end);
        }
        return leftOut_;
    }

private:
    bool move(Nanos& time) const {
        time += shift_;
        return window_.start <= time && time <= window_.end;
    }

    bool move(Nanos& start, Nanos& end) const {
        const bool isInstant = start == end;
        const TimeRange kept = TimeRange{start + shift_, end + shift_}.clippedTo(window_);
        start = kept.start;
        end = kept.end;
        return isInstant ? start == end : start < end;
    }

    template <class T, class Keep>
    void keepIf(Column<T>& items, Keep keep) {
        std::size_t kept = 0;
        for (T& item : items) {
            if (keep(item)) {
                items[kept++] = item;
            }
        }
        leftOut_ += items.size() - kept;
        items.truncate(kept);
    }

    template <class Interval>
    void moveIntervals(Column<Interval>& intervals) {
        keepIf(intervals, [this](Interval& interval) {
            if constexpr (std::is_same_v<Interval, Span>) {
                interval.lacksStart =
                    interval.lacksStart || interval.start + shift_ < window_.start;
                interval.lacksEnd = interval.lacksEnd || interval.end + shift_ > window_.end;
            }
            return move(interval.start, interval.end);
        });
    }

    template <class Reading>
    void moveRanges(std::vector<Reading>& readings) {
        std::vector<Reading> kept;
        for (Reading& reading : readings) {
            if (move(reading.range.start, reading.range.end)) {
                kept.push_back(reading);
            }
        }
        leftOut_ += readings.size() - kept.size();
        readings = std::move(kept);
    }

    /// An event outside the window stays, without its time.
    void moveRows(DataTable& table) {
        const ColumnId start = table.roles().start;
        const ColumnId duration = table.roles().duration;
        if (!start) {
            return;
        }
        const std::size_t rows = table.size();
        table.rewrite([&](std::span<Value> cells) {
            Value& time = cells[start.index()];
            std::optional<TimeRange> range =
                rangeOfCells(time, duration ? cells[duration.index()] : Value(), {});
            if (!range) {
                return true;
            }
            if (!duration) {
                time = move(range->start) ? startCell(range->start) : Value();
                return true;
            }
            const bool stays = move(range->start, range->end);
            time = startCell(range->start);
            cells[duration.index()] = lengthCell(range->length());
            return stays;
        });
        leftOut_ += rows - table.size();
    }

    Nanos shift_;
    TimeRange window_;
    std::uint64_t leftOut_ = 0;
};

std::string formatSigned(Nanos time) {
    return (time < 0ns ? "-" : "") + formatTime(std::chrono::abs(time));
}

/// Where the table's time 0 lies on the reference's timeline, before the user's offset.
Nanos place(const Facts& table, Clock reference, Notes& notes) {
    // Time zones lie whole quarters of an hour apart.
    constexpr Nanos kZoneStep = 15min;
    const auto tellsTheTime = [](Clock clock) {
        return clock.kind == ClockKind::Wall || clock.kind == ClockKind::TimeOfDay;
    };
    const Nanos difference = table.clock.origin - reference.origin;
    if (table.clock.kind == reference.kind && reference.kind != ClockKind::Own) {
        notes.info("aligned", fmt::format("By its clock, {} starts at {}. Correct that with "
                                          "--offset, or in the window.",
                                          table.file, formatSigned(difference)));
        return difference;
    }
    if (tellsTheTime(table.clock) && tellsTheTime(reference)) {
        const Nanos ahead = (difference % kZoneStep + kZoneStep) % kZoneStep;
        const Nanos nearest = ahead > kZoneStep / 2 ? ahead - kZoneStep : ahead;
        notes.info(
            "aligned-without-date",
            fmt::format("A file gives no date or zone, so {} is taken to start at {}, the "
                        "nearest time that fits. Correct that with --offset, or in the window.",
                        table.file, formatSigned(nearest)));
        return nearest;
    }
    notes.warn("not-aligned",
               fmt::format("{} shares no clock with the rest of the input, so both start together. "
                           "Move it with --offset, or in the window.",
                           table.file));
    return 0ns;
}

void fitIntoRecording(Trace& trace, const std::vector<Facts*>& guests, Nanos length, Nanos offset) {
    const Clock reference =
        trace.info.start ? Clock{ClockKind::Wall, *trace.info.start} : Clock{ClockKind::Own};
    for (Facts* table : guests) {
        Mover mover(place(*table, reference, trace.notes) + offset, {0ns, length});
        trace.notes.warn(
            "outside-recording",
            fmt::format("What {} says of times outside the recording is left out.", table->file),
            mover.apply(*table));
    }
}

void lineUp(Trace& trace, const std::vector<Facts*>& guests, Nanos offset) {
    constexpr Nanos kLongestPause = 1h;
    const Facts& first = *guests.front();
    std::vector<Nanos> shifts;
    for (const Facts* table : guests) {
        const bool stays = table->file == first.file;
        const Nanos shift = stays ? 0ns : place(*table, first.clock, trace.notes) + offset;
        const Nanos pause = std::max(shift - first.lastEnd, -shift - table->lastEnd);
        if (pause > kLongestPause) {
            throw InputError(fmt::format(
                "By their clocks, {} starts {} after {}. Open them one at a time, or move "
                "one with --offset.",
                shift > 0ns ? table->file : first.file, formatTime(std::chrono::abs(shift)),
                shift > 0ns ? first.file : table->file));
        }
        shifts.push_back(shift);
    }
    const Nanos earliest = std::ranges::min(shifts);
    for (std::size_t i = 0; i < guests.size(); ++i) {
        if (shifts[i] != earliest) {
            Mover(shifts[i] - earliest, TimeRange::everything()).apply(*guests[i]);
        }
    }
}

} // namespace

void alignClocks(Trace& trace, const std::vector<Facts*>& tables, Nanos offset) {
    std::vector<Facts*> guests;
    std::optional<Nanos> length = trace.info.duration;
    for (Facts* table : tables) {
        if (table->hasTimes() && table->clock.kind == ClockKind::Recording) {
            length = std::max(length.value_or(0ns), table->lastEnd);
        } else if (table->hasTimes()) {
            guests.push_back(table);
        }
    }
    trace.hasMovableFiles =
        !guests.empty() && (length || guests.front()->file != guests.back()->file);
    if (!trace.hasMovableFiles) {
        trace.notes.warn("unused-offset",
                         "The offset changes nothing: no other tool's file with times is open "
                         "beside another.",
                         offset == 0ns ? 0 : 1);
    } else if (length) {
        fitIntoRecording(trace, guests, *length, offset);
    } else {
        std::ranges::stable_sort(guests, {}, [](const Facts* table) {
            return std::pair(table->laneSource == LaneSource::None, table->threadsNamed.empty());
        });
        lineUp(trace, guests, offset);
    }
}

} // namespace corelane
