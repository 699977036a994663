#include "core/import/xctrace/elements.h"

#include "core/base/text.h"

#include <array>

namespace corelane::xctrace {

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

void ElementList::addElement(TagInfo info, std::uint32_t id, const Details& details,
                             std::size_t childCount) {
    const auto children = static_cast<std::uint16_t>(childCount);
    lowestId_ = std::min(lowestId_, id);
    if (info.tag == Tag::Scalar) {
        elements_.push_back({0, id, children, Tag::Scalar, ValueKind::Absent});
        return;
    }
    if (info.tag == Tag::Other && childCount == 0) {
        if (const std::optional<std::uint64_t> number = parseUnsigned(trim(details.text))) {
            addNumber(*number, info.numberKind, id);
            return;
        }
    }
    if (info.tag == Tag::Backtrace) {
        backtraces_.push_back(elements_.size());
    }
    elements_.push_back({details_.size(), id, children, info.tag});
    details_.push_back(details);
}

void ElementList::addRow(std::size_t offset, std::size_t length, std::size_t childCount) {
    elements_.push_back({length, static_cast<std::uint32_t>(offset),
                         static_cast<std::uint16_t>(childCount), Tag::Row});
}

void ElementList::addMarkup(std::string_view text) {
    elements_.push_back({details_.size(), kNoId, 0, Tag::Markup});
    details_.emplace_back().text = text;
    lowestId_ = 0; // It may start a new document.
}

} // namespace corelane::xctrace
