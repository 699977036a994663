#include "core/import/bundle/binary_plist.h"

#include "core/io/utf16.h"

#include <bit>

namespace corelane::bundle {
namespace {

constexpr std::string_view kPlistMagic = "bplist00";
constexpr std::size_t kPlistTrailerSize = 32;
constexpr unsigned kLowNibble = 0x0F;

/// A step follows one reference, or reads one byte of text or data.
constexpr std::uint64_t kMaxStepsForEachByte = 64;

} // namespace

/// The high nibble of an object's first byte.
enum class PlistObject::Type : std::uint8_t {
    Simple = 0x0,
    Integer = 0x1,
    Real = 0x2,
    Data = 0x4,
    Ascii = 0x5,
    Utf16 = 0x6,
    Uid = 0x8,
    Array = 0xA,
    Dictionary = 0xD
};

PlistObject PlistObject::rootOf(std::string_view bytes) {
    if (!bytes.starts_with(kPlistMagic) || bytes.size() < kPlistMagic.size() + kPlistTrailerSize) {
        throw DamagedData("it is not a binary property list");
    }
    PlistObject list;
    list.stepsTaken_ = std::make_shared<std::atomic<std::uint64_t>>(0);
    list.file_ = Bytes(bytes);
    const Bytes trailer = list.file_.slice(bytes.size() - kPlistTrailerSize, kPlistTrailerSize);
    list.offsetWidth_ = trailer.u8(6);
    list.referenceWidth_ = trailer.u8(7);
    for (const std::uint8_t width : {list.offsetWidth_, list.referenceWidth_}) {
        if (width == 0 || width > sizeof(std::uint64_t)) {
            throw DamagedData("its property list is cut off or damaged");
        }
    }
    list.offsets_ =
        list.file_.array(trailer.bigEndian(24, 8), trailer.bigEndian(8, 8), list.offsetWidth_);
    return list.object(trailer.bigEndian(16, 8));
}

void PlistObject::spend(std::uint64_t steps) const {
    const std::uint64_t taken = stepsTaken_->fetch_add(steps) + steps;
    if (taken > kMaxStepsForEachByte * file_.size()) {
        throw DamagedData("its property list refers to the same objects too often");
    }
}

Bytes PlistObject::charged(Bytes content) const {
    spend(content.size());
    return content;
}

PlistObject PlistObject::object(std::uint64_t reference) const {
    spend(1);
    if (reference >= offsets_.size() / offsetWidth_) {
        throw DamagedData("its property list refers to an object that it lacks");
    }
    PlistObject found = *this;
    found.offset_ = offsets_.bigEndian(reference * offsetWidth_, offsetWidth_);
    return found;
}

PlistObject::Type PlistObject::type() const {
    return *this ? static_cast<Type>(file_.u8(offset_) >> 4U) : Type::Simple;
}

PlistObject::Body PlistObject::body() const {
    const unsigned count = file_.u8(offset_) & kLowNibble;
    if (count != kLowNibble) {
        return {count, offset_ + 1};
    }
    // The count follows as an integer object.
    const std::size_t width = std::size_t{1} << (file_.u8(offset_ + 1) & kLowNibble);
    return {file_.bigEndian(offset_ + 2, width), offset_ + 2 + width};
}

std::optional<std::uint64_t> PlistObject::integer() const {
    if (type() != Type::Integer) {
        return std::nullopt;
    }
    return file_.bigEndian(offset_ + 1, std::size_t{1} << (file_.u8(offset_) & kLowNibble));
}

std::optional<double> PlistObject::real() const {
    if (type() != Type::Real || 1U << (file_.u8(offset_) & kLowNibble) != sizeof(double)) {
        return std::nullopt;
    }
    return std::bit_cast<double>(file_.bigEndian(offset_ + 1, sizeof(double)));
}

std::optional<std::uint64_t> PlistObject::uid() const {
    if (type() != Type::Uid) {
        return std::nullopt;
    }
    return file_.bigEndian(offset_ + 1, (file_.u8(offset_) & kLowNibble) + 1);
}

std::optional<std::string> PlistObject::text() const {
    if (type() != Type::Ascii && type() != Type::Utf16) {
        return std::nullopt;
    }
    const auto [count, offset] = body();
    return type() == Type::Ascii
               ? std::string(charged(file_.slice(offset, count)).view())
               : utf8FromUtf16(charged(file_.array(offset, count, 2)).view(), std::endian::big);
}

bool PlistObject::equals(std::string_view ascii) const {
    if (type() != Type::Ascii) {
        return false;
    }
    const auto [count, offset] = body();
    return file_.slice(offset, count).view() == ascii;
}

std::optional<Bytes> PlistObject::data() const {
    if (type() != Type::Data) {
        return std::nullopt;
    }
    const auto [count, offset] = body();
    return charged(file_.slice(offset, count));
}

bool PlistObject::isDictionary() const {
    return type() == Type::Dictionary;
}

std::size_t PlistObject::size() const {
    if (type() != Type::Array && !isDictionary()) {
        return 0;
    }
    const auto [count, offset] = body();
    return file_.array(offset, count, referenceWidth_).size() / referenceWidth_;
}

PlistObject PlistObject::referenceAt(std::uint64_t slot) const {
    return object(file_.bigEndian(body().offset + slot * referenceWidth_, referenceWidth_));
}

PlistObject PlistObject::at(std::size_t index) const {
    // A dictionary lists all its keys, then all its values.
    const std::size_t count = size();
    return index < count ? referenceAt(isDictionary() ? count + index : index) : PlistObject();
}

PlistObject PlistObject::keyAt(std::size_t index) const {
    return isDictionary() && index < size() ? referenceAt(index) : PlistObject();
}

PlistObject PlistObject::operator[](std::string_view key) const {
    const std::size_t count = isDictionary() ? size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (referenceAt(i).equals(key)) {
            return referenceAt(count + i);
        }
    }
    return {};
}

} // namespace corelane::bundle
