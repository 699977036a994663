#include "core/base/format_uuid.h"

#include <fmt/format.h>

namespace corelane {

std::string formatUuid(Bytes bytes) {
    constexpr std::size_t kUuidSize = 16;
    if (bytes.size() != kUuidSize) {
        return {};
    }
    return fmt::format("{:08X}-{:04X}-{:04X}-{:04X}-{:012X}", bytes.bigEndian(0, 4),
                       bytes.bigEndian(4, 2), bytes.bigEndian(6, 2), bytes.bigEndian(8, 2),
                       bytes.bigEndian(10, 6));
}

} // namespace corelane
