#include "core/import/xctrace/elements.h"

#include "core/base/text.h"

#include <array>

namespace corelane::xctrace {
namespace {

/// Whether `fmt` adds nothing to the number: it is the same digits, perhaps in groups.
bool isPlainSpelling(const Details& details) {
    const auto digitsOf = [](std::string_view text) {
        std::string digits;
        std::ranges::copy_if(text, std::back_inserter(digits), [](char c) {
            return !contains(",. '", {&c, 1});
        });
        return digits;
    };
    return details.fmt.empty() || details.fmt == details.text ||
           digitsOf(details.fmt) == digitsOf(trim(details.text));
}

} // namespace

std::optional<Value> numberIn(const Details& details, Encoding encoding) {
    const std::string_view text = trim(details.text);
    if (encoding == Encoding::Decimal || encoding == Encoding::Percent) {
        const std::optional<double> number = parseReal(text);
        const auto kind = encoding == Encoding::Percent ? ValueKind::Percent : ValueKind::Decimal;
        return number ? std::optional(Value::ofDecimal(*number, kind)) : std::nullopt;
    }
    if (const std::optional<std::uint64_t> number = parseUnsigned(text)) {
        // A negative number is written as its 64 bits, and only `fmt` has the sign.
        const bool isNegative = *number >> 63U != 0 && details.fmt.starts_with('-');
        return Value{*number, isNegative ? ValueKind::Signed
                                         : integerKindOf(encoding).value_or(ValueKind::Number)};
    }
    constexpr std::uint64_t kMaxMagnitude = std::uint64_t{1} << 63U;
    const bool hasSign = text.starts_with('-');
    const std::string_view digits = text.substr(hasSign ? 1 : 0);
    if (const auto magnitude = parseUnsigned(digits); magnitude && *magnitude <= kMaxMagnitude) {
        return Value{0 - *magnitude, ValueKind::Signed};
    }
    const std::optional<double> number =
        !digits.empty() && isDigit(digits.front()) ? parseDecimal(digits) : std::nullopt;
    return number ? std::optional(Value::ofDecimal(hasSign ? -*number : *number)) : std::nullopt;
}

std::string_view* Details::slotFor(std::string_view attribute) {
    using Slot = std::pair<std::string_view, std::string_view Details::*>;
    static constexpr std::array kSlots{
        Slot{"fmt", &Details::fmt},      Slot{"name", &Details::name},
        Slot{"addr", &Details::address}, Slot{"load-addr", &Details::address},
        Slot{"UUID", &Details::uuid},    Slot{"path", &Details::path},
        Slot{"line", &Details::line},    Slot{"inlined", &Details::inlined}};
    for (const auto& [attributeName, member] : kSlots) {
        if (attributeName == attribute) {
            return &(this->*member);
        }
    }
    return nullptr;
}

void ElementList::clear() {
    elements_.clear();
    backtraces_.clear();
    lowestId_ = kNoId;
    details_.clear();
    storage_.clear();
}

void ElementList::addElement(Encoding encoding, std::uint32_t id, const Details& details,
                             std::size_t childCount) {
    const auto children = static_cast<std::uint16_t>(childCount);
    lowestId_ = std::min(lowestId_, id);
    if (encoding == Encoding::Sentinel) {
        elements_.push_back({0, id, children, Tag::Scalar});
        return;
    }
    if (encoding <= Encoding::Percent && childCount == 0) {
        const std::optional<Value> number = numberIn(details, encoding);
        if (number && (encoding != Encoding::Unknown || isPlainSpelling(details))) {
            addScalar(*number, id);
            return;
        }
    }
    if (encoding == Encoding::Backtrace || encoding == Encoding::TaggedBacktrace) {
        backtraces_.push_back(elements_.size());
    }
    elements_.push_back(
        {details_.size(), id, children, Tag::Compound, static_cast<std::uint8_t>(encoding)});
    details_.push_back(details);
}

void ElementList::addRow(Tag tag, std::size_t offset, std::size_t length, std::size_t childCount) {
    elements_.push_back(
        {length, static_cast<std::uint32_t>(offset), static_cast<std::uint16_t>(childCount), tag});
}

void ElementList::addMarkup(std::string_view text) {
    elements_.push_back({details_.size(), kNoId, 0, Tag::Markup});
    details_.emplace_back().text = text;
    lowestId_ = 0; // It may start a new document.
}

} // namespace corelane::xctrace
