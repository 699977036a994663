#include "core/model/clock.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <array>

namespace corelane {
namespace {

std::optional<Nanos> parseZone(std::string_view text) {
    if (text == "Z") {
        return 0ns;
    }
    std::string digits(text.substr(std::min<std::size_t>(1, text.size())));
    std::erase(digits, ':');
    const std::optional<std::uint64_t> number = parseUnsigned(digits);
    if (!number || digits.size() != 4 || (text[0] != '+' && text[0] != '-')) {
        return std::nullopt;
    }
    const Nanos ahead = std::chrono::hours(*number / 100) + std::chrono::minutes(*number % 100);
    return text[0] == '-' ? -ahead : ahead;
}

std::optional<Nanos> parseDate(std::string_view text) {
    // 64 bits of nanoseconds last until 2262.
    constexpr std::uint64_t kFirstYear = 1970;
    constexpr std::uint64_t kLastYear = 2200;
    const auto year = parseUnsigned(text.substr(0, 4));
    const auto month = parseUnsigned(text.substr(5, 2));
    const auto day = parseUnsigned(text.substr(8, 2));
    if (!year || !month || !day || *year < kFirstYear || *year > kLastYear) {
        return std::nullopt;
    }
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(*year)),
                                           std::chrono::month(static_cast<unsigned>(*month)),
                                           std::chrono::day(static_cast<unsigned>(*day))};
    if (!date.ok()) {
        return std::nullopt;
    }
    return std::chrono::sys_days(date).time_since_epoch();
}

std::optional<Nanos> parseIsoTime(std::string_view text) {
    constexpr std::size_t kTimeStart = std::string_view("2025-03-24T").size();
    const std::size_t zoneStart = text.find_first_of("Z+-", kTimeStart);
    if (zoneStart == std::string_view::npos) {
        return std::nullopt;
    }
    const auto date = parseDate(text);
    const auto time = parseTimeOfDay(trim(text.substr(kTimeStart, zoneStart - kTimeStart)));
    const auto zone = parseZone(text.substr(zoneStart));
    return date && time && zone ? std::optional(*date + *time - *zone) : std::nullopt;
}

} // namespace

std::optional<Nanos> parseOffset(std::string_view text) {
    const bool negative = text.starts_with('-');
    const std::optional<Nanos> size =
        parseTime(negative || text.starts_with('+') ? text.substr(1) : text);
    return size && negative ? std::optional(-*size) : size;
}

std::optional<Nanos> parseSeconds(std::string_view text) {
    constexpr std::size_t kDecimals = 9;
    constexpr std::uint64_t kMaxSeconds = std::uint64_t{1} << 32U;
    const std::size_t point = std::min(text.find('.'), text.size());
    std::string decimals(text.substr(std::min(point + 1, text.size())));
    decimals.resize(kDecimals, '0');
    const auto whole = parseUnsigned(text.substr(0, point));
    const auto nanoseconds = parseUnsigned(decimals);
    if (!whole || !nanoseconds || *whole > kMaxSeconds) {
        return std::nullopt;
    }
    return std::chrono::seconds(*whole) + Nanos(*nanoseconds);
}

std::optional<Nanos> parseTimeOfDay(std::string_view text) {
    if (text.size() < std::string_view("08:52:52").size() || text[2] != ':' || text[5] != ':') {
        return std::nullopt;
    }
    const auto hours = parseUnsigned(text.substr(0, 2));
    const auto minutes = parseUnsigned(text.substr(3, 2));
    const auto seconds = parseSeconds(text.substr(6));
    if (!hours || !minutes || !seconds || *seconds > 61s) {
        return std::nullopt;
    }
    return std::chrono::hours(*hours) + std::chrono::minutes(*minutes) + *seconds;
}

std::optional<Nanos> parseWallTime(std::string_view text) {
    constexpr std::array<std::string_view, 12> kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::vector<std::string_view> words = splitWords(text);
    if (words.size() != 6) {
        return parseIsoTime(trim(text));
    }
    const auto month = std::ranges::find(kMonths, words[1]) - kMonths.begin() + 1;
    return parseIsoTime(
        fmt::format("{}-{:02}-{:0>2}T{}{}", words[4], month, words[2], words[3], words[5]));
}

} // namespace corelane
