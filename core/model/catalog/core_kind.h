#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace corelane {

/// The speed rank of a kind of core, slowest first after Unknown.
enum class CoreTier : std::uint8_t { Unknown, Efficiency, Performance, Super };
inline constexpr std::size_t kCoreTierCount = 4;

/// A kind of core as the recording labels it. There are more kinds than P and E.
class CoreKind {
public:
    CoreKind() = default;

    /// Takes "P" or "Performance" alike. Intel's "SMT" and Instruments' "(null)" are no kinds.
    explicit CoreKind(std::string_view label);

    bool known() const { return !label_.empty(); }
    const std::string& label() const { return label_; }
    CoreTier tier() const { return tier_; }

    /// A heading: "Performance cores", or just "Cores" for an unknown kind.
    std::string title() const;

    bool operator==(const CoreKind&) const = default;

    /// The order in which kinds are shown: fastest first, unknown last.
    bool comesBefore(const CoreKind& other) const;

private:
    std::string label_;
    CoreTier tier_ = CoreTier::Unknown;
};

/// "P", "E" or "S"; empty for Unknown.
std::string_view labelOf(CoreTier tier);

} // namespace corelane
