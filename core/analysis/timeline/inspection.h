#pragma once

#include "core/query/selection.h"

#include <variant>

namespace corelane {

struct ThreadMoment {
    ThreadId thread;
    Nanos time{};

    bool operator==(const ThreadMoment&) const = default;
};

struct CoreMoment {
    CoreId core;
    Nanos time{};

    bool operator==(const CoreMoment&) const = default;
};

struct SpanMoment {
    TrackId track;
    std::size_t lane = 0;
    /// Spans of no length can share a time, so the index says which one is meant.
    std::size_t index = 0;
    Nanos time{};

    bool operator==(const SpanMoment&) const = default;
};

struct RowMoment {
    /// One of the trace's own tables is not owned, and lasts as long as the trace.
    std::shared_ptr<const TableView> table;
    std::size_t row = 0;
    Nanos time{};

    bool operator==(const RowMoment&) const = default;
};

/// A point on one lane.
using Moment = std::variant<ThreadMoment, CoreMoment, SpanMoment, RowMoment>;

inline Nanos timeOf(const Moment& moment) {
    return std::visit([](const auto& place) { return place.time; }, moment);
}

/// Whose the moment is. None on an idle core, and for a span or a row of no thread.
ThreadId threadAt(const Trace& trace, const Moment& moment);

/// The interval or gap just before (-1) or after (+1) on the same lane. None at either end.
std::optional<Moment> neighbourOf(const Trace& trace, Moment moment, int direction);

/// What was happening there, in plain words.
struct Inspection {
    struct Field {
        std::string label;
        std::string value;
    };

    std::vector<Field> fields;
    std::string explanation;
    /// Instruments' own narratives about it.
    std::vector<std::string> narrative;
    /// Function names, leaf first.
    std::vector<std::string> stack;
    /// The interval, or the gap, that the moment lies in.
    TimeRange range;

    /// An empty value adds nothing.
    void add(std::string label, std::string value) {
        if (!value.empty()) {
            fields.push_back({std::move(label), std::move(value)});
        }
    }
};

Inspection inspect(const Trace& trace, const Moment& moment);

Inspection inspectMark(const Mark& mark);

/// The figures of a selection as a whole.
Inspection inspect(const Trace& trace, const Selection& selection);

} // namespace corelane
