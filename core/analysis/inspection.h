#pragma once

#include "core/analysis/selection.h"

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

/// A point on one lane.
using Moment = std::variant<ThreadMoment, CoreMoment>;

/// What was happening there, in plain words.
struct Inspection {
    struct Field {
        std::string label;
        std::string value;
    };

    std::vector<Field> fields;
    std::string explanation;
    /// The interval, or the gap, that the moment lies in.
    TimeRange range;
    /// The thread that it is about, unless that is an idle thread.
    ThreadId thread;
};

Inspection inspect(const Trace& trace, const Moment& moment);

/// The figures of a selection as a whole.
Inspection inspect(const Trace& trace, const Selection& selection);

} // namespace corelane
