#include "core/store/planes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace corelane::store {
namespace {

constexpr std::size_t kWidest = sizeof(std::uint64_t);
constexpr std::size_t kBitsInByte = 8;

std::size_t widthOf(std::span<const std::uint64_t> numbers) {
    const std::uint64_t bits =
        std::accumulate(numbers.begin(), numbers.end(), std::uint64_t{0}, std::bit_or<>());
    return (static_cast<std::size_t>(std::bit_width(bits)) + kBitsInByte - 1) / kBitsInByte;
}

/// One loop for each width, which the compiler turns into vector instructions.
template <std::size_t kWidth>
void joinPlanes(const std::uint8_t* __restrict planes, std::size_t stride,
                std::uint64_t* __restrict numbers, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        std::array<std::uint32_t, 2> halves{};
        for (std::size_t plane = 0; plane != kWidth; ++plane) {
            halves[plane / 4] |= std::uint32_t{planes[plane * stride + i]}
                                 << (plane % 4 * kBitsInByte);
        }
        numbers[i] = halves[0] | std::uint64_t{halves[1]} << 32U;
    }
}

constexpr std::array kJoiners{joinPlanes<0>, joinPlanes<1>, joinPlanes<2>,
                              joinPlanes<3>, joinPlanes<4>, joinPlanes<5>,
                              joinPlanes<6>, joinPlanes<7>, joinPlanes<kWidest>};

} // namespace

std::string compressFields(std::span<const std::vector<std::uint64_t>> fields, Effort effort) {
    std::string bytes;
    for (const std::vector<std::uint64_t>& numbers : fields) {
        bytes += static_cast<char>(widthOf(numbers));
    }
    std::vector<std::size_t> planeEnds;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const std::vector<std::uint64_t>& numbers = fields[field];
        for (int plane = 0; plane < bytes[field]; ++plane) {
            const std::size_t start = bytes.size();
            bytes.resize(start + numbers.size());
            std::ranges::transform(numbers, &bytes[start], [plane](std::uint64_t number) {
                return static_cast<char>(number >> (plane * kBitsInByte));
            });
            planeEnds.push_back(bytes.size());
        }
    }
    return compress(bytes, effort, planeEnds);
}

FieldReader::FieldReader(std::string_view block, std::size_t fieldCount, std::size_t rowCount)
    : rowCount_(rowCount) {
    const Bytes bytes(decompressBriefly(block, fieldCount * (1 + kWidest * rowCount)));
    std::size_t start = fieldCount;
    for (std::size_t field = 0; field < fieldCount; ++field) {
        const std::size_t width = std::min<std::size_t>(bytes.u8(field), kWidest);
        const std::string_view planes = bytes.slice(start, width * rowCount).view();
        fields_.push_back({reinterpret_cast<const std::uint8_t*>(planes.data()), width});
        start += width * rowCount;
    }
    if (start != bytes.size()) {
        throw DamagedData("a block has the wrong number of rows");
    }
}

void FieldReader::read(std::size_t field, std::size_t firstRow,
                       std::span<std::uint64_t> numbers) const {
    const auto [planes, width] = fields_[field];
    kJoiners[width](planes + (width > 0 ? firstRow : 0), rowCount_, numbers.data(), numbers.size());
}

} // namespace corelane::store
