#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace corelane {

/// Binary data is not what its format says. The message is a clause: "an offset is out of range".
class DamagedData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A view of untrusted bytes. Every read is checked, and throws DamagedData when out of range.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::string_view bytes) : bytes_(bytes) {}

    std::size_t size() const { return bytes_.size(); }
    std::string_view view() const { return bytes_; }

    Bytes slice(std::uint64_t offset, std::uint64_t length) const {
        if (offset > size() || length > size() - offset) {
            throw DamagedData("an offset or length is out of range");
        }
        return Bytes(bytes_.substr(offset, length));
    }

    /// Checks the count before multiplying, so the product cannot overflow.
    Bytes array(std::uint64_t offset, std::uint64_t count, std::size_t itemSize) const {
        if (count > size()) {
            throw DamagedData("a count is larger than its container");
        }
        return slice(offset, count * itemSize);
    }

    std::uint8_t u8(std::uint64_t offset) const { return littleEndian<std::uint8_t>(offset); }
    std::uint32_t u32(std::uint64_t offset) const { return littleEndian<std::uint32_t>(offset); }
    std::uint64_t u64(std::uint64_t offset) const { return littleEndian<std::uint64_t>(offset); }

    /// Of a number wider than 8 bytes, the low 8.
    std::uint64_t bigEndian(std::uint64_t offset, std::size_t width) const {
        std::uint64_t value = 0;
        for (const char byte : slice(offset, width).bytes_) {
            value = value << 8U | static_cast<unsigned char>(byte);
        }
        return value;
    }

    /// Up to the first zero, or to the end.
    std::string_view text(std::uint64_t offset = 0) const {
        const std::string_view rest = bytes_.substr(slice(0, offset).size());
        return rest.substr(0, rest.find('\0'));
    }

private:
    template <class Integer>
    Integer littleEndian(std::uint64_t offset) const {
        static_assert(std::endian::native == std::endian::little);
        Integer value = 0;
        std::memcpy(&value, slice(offset, sizeof value).bytes_.data(), sizeof value);
        return value;
    }

    std::string_view bytes_;
};

} // namespace corelane
