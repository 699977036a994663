#pragma once

#include "core/import/text/text_input.h"

namespace corelane::text {

/// Reads a time of a spindump: "0.18s", or in some locales "0,18s".
std::optional<Nanos> parseReportTime(std::string_view text);

/// The N of "…nresponsive for N seconds before sampling".
std::optional<Nanos> timeUnresponsive(std::string_view text);

/// The fields before a spindump's first process, and the timeline that they describe. That starts
/// with the report's event, which may be long before the first step.
class SpindumpHeader {
public:
    std::optional<std::int64_t> targetPid;
    std::string targetName;
    std::uint64_t stepCount = 0;

    /// False for a line that is damaged.
    bool take(std::string_view line);
    /// Warns of fields that are missing.
    void check(TextInput& input) const;

    /// Whether the report is of a time in which its target did not respond.
    bool isOfHang() const { return isOfHang_; }
    Clock clock() const;
    /// Fills in the device and the system, unless another file has.
    void describe(RecordingInfo& info) const;

    /// The nominal interval is too short when the system was too busy to keep it.
    Nanos stepLength() const;
    /// Steps count from 1, so that of step 0 is where sampling starts.
    Nanos endOf(std::uint64_t step) const;
    /// Of the whole timeline.
    Nanos length() const;
    /// None for an excerpt.
    std::optional<TimeRange> sampledRange() const {
        return stepCount > 0 ? std::optional(TimeRange{endOf(0), length()}) : std::nullopt;
    }

private:
    bool takeField(std::string_view label, std::string_view value);
    std::optional<Nanos> timeSampled() const { return sampled_ ? sampled_ : duration_; }

    std::string device_;
    std::string system_;
    std::optional<Nanos> start_;
    std::optional<Nanos> duration_;
    std::optional<Nanos> sampled_;
    /// Older reports have no "Duration Sampled", and give this beside the duration that was
    /// sampled.
    std::optional<Nanos> beforeDuration_;
    std::optional<Nanos> interval_;
    bool isOfHang_ = false;
    /// From "Date/Time" to "Steps" there are only fields. Prose and banners stand around them.
    bool inFields_ = false;
};

} // namespace corelane::text
