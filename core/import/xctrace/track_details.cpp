#include "core/import/xctrace/track_details.h"

#include "core/base/text.h"
#include "core/import/xctrace/elements.h"

#include <cmath>

namespace corelane::xctrace {
namespace {

constexpr std::string_view kDetailTypes =
    "timestamp:event-time address size:size-in-bytes count:event-count live:boolean "
    "identifier:uint64 index:uint64 thread-id:tid category:string leaked-object:string "
    "responsible-caller:string responsible-frame:string responsible-library:string path:file-path "
    "address-range:string type:string protections:string dirty-size:size-in-bytes "
    "resident-size:size-in-bytes virtual-size:size-in-bytes swapped-size:size-in-bytes "
    "resident-%:percent backtrace";

constexpr std::string_view kUnknownDetailType = "attribute";

std::string_view typeOfDetail(std::string_view name) {
    static const Schema known = Schema::parse("", kDetailTypes);
    const ColumnId column = known.find(name);
    return column ? std::string_view(known[column].type) : kUnknownDetailType;
}

/// "00:01.500.000": minutes, seconds, milliseconds and microseconds, perhaps after hours.
std::optional<Value> parseTimestamp(std::string_view text) {
    constexpr double kBeyondAnyTime = 1e18;
    double seconds = 0;
    for (std::size_t colon = text.find(':'); colon != kNotFound; colon = text.find(':')) {
        const std::optional<std::uint64_t> part = parseUnsigned(text.substr(0, colon));
        if (!part) {
            return std::nullopt;
        }
        seconds = (seconds + static_cast<double>(*part)) * 60;
        text.remove_prefix(colon + 1);
    }
    std::string rest(text);
    if (const std::size_t point = rest.find('.'); point != kNotFound) {
        rest.erase(
            std::remove(rest.begin() + static_cast<std::ptrdiff_t>(point) + 1, rest.end(), '.'),
            rest.end());
    }
    const std::optional<double> last = parseDecimal(rest);
    const double nanos = std::round((seconds + last.value_or(0)) * 1e9);
    return last && nanos < kBeyondAnyTime
               ? std::optional(Value{static_cast<std::uint64_t>(nanos), ValueKind::Number})
               : std::nullopt;
}

} // namespace

ColumnSpec detailColumn(std::string_view name) {
    return {std::string(name), std::string(typeOfDetail(name))};
}

std::optional<Value> numberInDetail(std::string_view name, std::string_view text) {
    const CellType& type = cellTypeOfTag(typeOfDetail(name));
    if (type.encoding > Encoding::Percent) {
        return std::nullopt;
    }
    if (type.unit == Unit::Time) {
        return parseTimestamp(text);
    }
    if (type.tag == "boolean" && (text == "true" || text == "false")) {
        return Value{text == "true" ? 1U : 0U, ValueKind::Number};
    }
    if (const auto number = text.starts_with("0x") ? parseHex(text) : std::nullopt) {
        return Value{*number, integerKindOf(type.encoding).value_or(ValueKind::Address)};
    }
    Details details;
    details.text = text;
    return numberIn(details, type.encoding);
}

std::string_view nameOfDetails(const Schema& schema) {
    if (schema.find("leaked-object")) {
        return "leaks";
    }
    if (schema.find("address-range")) {
        return "vm-regions";
    }
    return schema.find("live") && schema.find("address") ? "allocations" : "";
}

} // namespace corelane::xctrace
