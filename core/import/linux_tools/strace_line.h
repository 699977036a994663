#pragma once

#include "core/import/text/scan.h"
#include "core/model/clock.h"

namespace corelane::text {

/// "[tid] [time] body"
struct StraceLine {
    enum class Kind {
        /// It may end in "<unfinished ...>".
        Call,
        Resumption,
        Signal,
        Exit
    };

    Kind kind = Kind::Call;
    std::optional<std::uint64_t> tid{};
    /// The reading of the clock. With -r, that is the time since the line before.
    std::optional<Clock> time{};
    std::string_view name{};
    /// What follows the name.
    std::string_view rest{};
};

std::optional<StraceLine> parseStraceLine(std::string_view line);

/// ") = -1 ENOENT (No such file or directory) <0.000017>"
struct CallOutcome {
    /// None for "?", when the call never returned.
    std::optional<std::uint64_t> result{};
    /// Such as "ENOENT". Empty when the call succeeded, or will be restarted.
    std::string_view error{};
    std::optional<Nanos> duration{};
};

/// Arguments nest and quote, so this reads from the right. None for an unfinished call.
std::optional<CallOutcome> parseOutcome(std::string_view rest);

} // namespace corelane::text
