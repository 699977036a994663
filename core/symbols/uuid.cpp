#include "core/symbols/uuid.h"

#include "core/base/format_uuid.h"
#include "core/base/text.h"

namespace corelane::symbols {

Uuid Uuid::at(Bytes data, std::uint64_t offset) {
    Uuid uuid;
    std::memcpy(uuid.bytes.data(), data.slice(offset, kSize).view().data(), kSize);
    return uuid;
}

std::optional<Uuid> Uuid::parse(std::string_view text) {
    std::string digits(text);
    std::erase(digits, '-');
    if (digits.size() != 2 * kSize) {
        return std::nullopt;
    }
    Uuid uuid;
    for (std::size_t i = 0; i < kSize; ++i) {
        const std::optional<std::uint64_t> byte = parseHex(digits.substr(2 * i, 2));
        if (!byte) {
            return std::nullopt;
        }
        uuid.bytes[i] = static_cast<std::uint8_t>(*byte);
    }
    return uuid;
}

std::string Uuid::text() const {
    return formatUuid(Bytes({reinterpret_cast<const char*>(bytes.data()), kSize}));
}

} // namespace corelane::symbols
