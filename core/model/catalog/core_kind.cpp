#include "core/model/catalog/core_kind.h"

#include "core/base/text.h"

#include <array>

namespace corelane {
namespace {

struct KnownKind {
    CoreTier tier;
    std::string_view label;
    std::string_view word;
};

constexpr std::array kKnownKinds{KnownKind{CoreTier::Efficiency, "E", "Efficiency"},
                                 KnownKind{CoreTier::Performance, "P", "Performance"},
                                 KnownKind{CoreTier::Super, "S", "Super"}};

} // namespace

CoreKind::CoreKind(std::string_view label) {
    if (label == "SMT" || label == "(null)") {
        return;
    }
    label_ = printable(label);
    for (const KnownKind& kind : kKnownKinds) {
        if (label == kind.label || label == kind.word) {
            label_ = kind.label;
            tier_ = kind.tier;
        }
    }
}

std::string CoreKind::title() const {
    for (const KnownKind& kind : kKnownKinds) {
        if (tier_ == kind.tier) {
            return std::string(kind.word) + " cores";
        }
    }
    return known() ? label_ + " cores" : "Cores";
}

bool CoreKind::comesBefore(const CoreKind& other) const {
    return tier_ != other.tier_ ? tier_ > other.tier_ : label_ > other.label_;
}

std::string_view labelOf(CoreTier tier) {
    for (const KnownKind& kind : kKnownKinds) {
        if (tier == kind.tier) {
            return kind.label;
        }
    }
    return {};
}

} // namespace corelane
