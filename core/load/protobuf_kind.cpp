#include "core/load/protobuf_kind.h"

#include <cstdint>
#include <optional>

namespace corelane {
namespace {

constexpr std::uint64_t kVarintType = 0;
constexpr std::uint64_t kBytesType = 2;

std::optional<std::uint64_t> takeVarint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return std::nullopt;
}

/// pprof's ValueType: two indexes into its table of strings, as fields 1 and 2.
bool isValueType(std::string_view message) {
    const auto takeField = [&message](std::uint64_t number) {
        return takeVarint(message) == number << 3U && takeVarint(message);
    };
    return takeField(1) && takeField(2) && message.empty();
}

} // namespace

ProtobufKind protobufKindOf(std::string_view head) {
    constexpr std::uint64_t kSampleType = 1;
    constexpr std::uint64_t kPeriodType = 11;
    // The highest that takes one byte, which schemas keep for their common fields.
    constexpr std::uint64_t kHighestField = 15;
    constexpr std::size_t kConvincingFields = 4;
    std::size_t fields = 0;
    bool hasValueType = false;
    while (!head.empty()) {
        const std::uint64_t key = takeVarint(head).value_or(0);
        const std::uint64_t number = key >> 3U;
        const std::uint64_t type = key & 7U;
        if (number == 0 || number > kHighestField || (type != kVarintType && type != kBytesType)) {
            return ProtobufKind::None;
        }
        // The head may end anywhere.
        const std::uint64_t value = takeVarint(head).value_or(0);
        const std::string_view message = head.substr(0, type == kBytesType ? value : 0);
        head.remove_prefix(message.size());
        hasValueType = hasValueType ||
                       ((number == kSampleType || number == kPeriodType) && isValueType(message));
        ++fields;
    }
    if (fields < kConvincingFields) {
        return ProtobufKind::None;
    }
    return hasValueType ? ProtobufKind::Pprof : ProtobufKind::Other;
}

} // namespace corelane
