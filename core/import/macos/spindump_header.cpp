#include "core/import/macos/spindump_header.h"

namespace corelane::text {
namespace {

/// Far more than the longest report, and few enough to hold a sample for each.
constexpr std::uint64_t kMaxSteps = 1'000'000;

} // namespace

std::optional<Nanos> parseReportTime(std::string_view text) {
    return parseTime(withDecimalPoint(text));
}

std::optional<Nanos> timeUnresponsive(std::string_view text) {
    const std::string_view seconds = between(text, "nresponsive for ", " second");
    return contains(text, " before sampling") ? parseReportTime(std::string(seconds) + "s")
                                              : std::nullopt;
}

bool SpindumpHeader::take(std::string_view line) {
    const std::size_t colon = line.find(':');
    if (indentOf(line) > 0 || line.empty()) {
        return true;
    }
    if (colon == kNowhere) {
        return !inFields_;
    }
    return takeField(line.substr(0, colon), trim(line.substr(colon + 1)));
}

bool SpindumpHeader::takeField(std::string_view label, std::string_view value) {
    if (label == "Date/Time") {
        inFields_ = true;
        start_ = parseWallTime(value);
        return start_.has_value();
    }
    if (label == "Duration" || label == "Duration Sampled") {
        std::optional<Nanos>& time = label == "Duration" ? duration_ : sampled_;
        time = parseReportTime(takeWord(value));
        beforeDuration_ = timeUnresponsive(value);
        isOfHang_ = isOfHang_ || beforeDuration_ || contains(value, "HID event started");
        return time.has_value();
    }
    if (label == "Steps") {
        inFields_ = false;
        stepCount = std::min(parseUnsigned(takeWord(value)).value_or(0), kMaxSteps);
        interval_ = parseReportTime(between(value, "(", " sampling"));
        return stepCount > 0 && (value.empty() || value.ends_with(')'));
    }
    if (label == "PID") {
        targetPid = parseSigned(value);
    } else if (label == "Event" || label == "Reason") {
        isOfHang_ = isOfHang_ || isAnyOf(value, {"hang", "spin"}) ||
                    value.starts_with("Slow response to HID event");
        return !value.empty();
    } else if (label == "Command") {
        targetName = value;
    } else if (label == "Hardware model") {
        device_ = printable(value);
    } else if (label == "OS Version") {
        system_ = printable(trim(value.substr(0, value.find('('))));
    }
    return true;
}

void SpindumpHeader::check(TextInput& input) const {
    // A busy system falls behind, but not by this much.
    constexpr int kMaxDelay = 3;
    input.noteMissingLines("the report has no duration", duration_ ? 0 : 1);
    input.facts.notes.warn(
        "slow-steps",
        input.facts.file + ": its steps are far longer than its sampling interval. Either sampling "
                           "fell behind, or the line \"Duration Sampled\" is missing.",
        interval_ > 0ns && stepLength() > kMaxDelay * interval_.value_or(0ns) ? 1 : 0);
    input.facts.notes.info("sampled-late",
                           "Only the last " + formatDuration(length() - endOf(0)) + " of the " +
                               formatDuration(length()) + " in " + input.facts.file +
                               " were sampled.",
                           endOf(0) > 0ns ? 1 : 0);
}

Clock SpindumpHeader::clock() const {
    // An older report does not say whether its date is that of the event or of the sampling.
    const bool isDated = start_ && (sampled_ ? duration_.has_value() : !beforeDuration_);
    return isDated ? Clock{ClockKind::Wall, *start_} : Clock{ClockKind::Own};
}

void SpindumpHeader::describe(RecordingInfo& info) const {
    if (info.device.empty() && info.system.empty()) {
        info.device = device_;
        info.system = system_;
    }
}

Nanos SpindumpHeader::stepLength() const {
    const auto steps = static_cast<std::int64_t>(std::max<std::uint64_t>(stepCount, 1));
    const std::optional<Nanos> time = timeSampled();
    return std::min(time ? *time / steps : interval_.value_or(0ns), kMaxTime / steps);
}

Nanos SpindumpHeader::endOf(std::uint64_t step) const {
    const Nanos before =
        sampled_ && duration_ ? *duration_ - *sampled_ : beforeDuration_.value_or(0ns);
    const Nanos room = kMaxTime - static_cast<std::int64_t>(stepCount) * stepLength();
    return std::clamp(before, 0ns, room) +
           static_cast<std::int64_t>(std::min(step, stepCount)) * stepLength();
}

Nanos SpindumpHeader::length() const {
    // The steps may fall short of the duration by a rounding.
    return std::clamp(endOf(0) + timeSampled().value_or(0ns), endOf(stepCount), kMaxTime);
}

} // namespace corelane::text
