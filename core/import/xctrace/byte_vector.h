#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

/// Sixteen characters at once: SSE2 on x86-64 and NEON on arm64, which every such processor has.
/// The compiler's own vectors do all but one step. The versions of Highway and xsimd that we must
/// build with lack that step for plain SSE2.
namespace corelane::xctrace {

inline constexpr std::size_t kVectorSize = 16;

/// Comparing one gives all ones where the comparison holds. Bytes beyond ASCII are negative.
using ByteVector [[gnu::vector_size(kVectorSize)]] = signed char;

inline ByteVector loadVector(const char* at) {
    ByteVector bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/// The place of the first byte for which a comparison held, or kVectorSize.
template <class Comparison>
std::size_t firstTrue(Comparison held) {
#if defined(__SSE2__)
    const auto bits = static_cast<unsigned>(_mm_movemask_epi8(std::bit_cast<__m128i>(held)));
    return static_cast<std::size_t>(std::countr_zero(bits | 1U << kVectorSize));
#elif defined(__ARM_NEON)
    // A narrowing shift leaves four bits for each byte.
    const uint8x8_t nibbles = vshrn_n_u16(std::bit_cast<uint16x8_t>(held), 4);
    return static_cast<std::size_t>(std::countr_zero(std::bit_cast<std::uint64_t>(nibbles))) / 4;
#else
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(held);
    return static_cast<std::size_t>(low != 0 ? std::countr_zero(low)
                                             : 64 + std::countr_zero(high)) /
           8;
#endif
}

} // namespace corelane::xctrace
