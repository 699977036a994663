#pragma once

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/store/numbers.h"

#include <array>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

/// Writes and reads values as variable-length numbers. A struct takes part through one function for
/// both directions, `transfer(archive, value)`, which passes its members to the archive.
namespace corelane::store {

/// T, or const T.
template <class Actual, class T>
concept Like = std::same_as<std::remove_const_t<Actual>, T>;

/// An enumerator with the last that the file may hold.
template <class Enum>
struct UpTo {
    Enum& value;
    std::remove_const_t<Enum> last;
};

template <class Enum>
UpTo<Enum> upTo(Enum& value, std::remove_const_t<Enum> last) {
    return {value, last};
}

/// A text that keeps its line breaks. Any other is read as one line.
template <class Text>
struct MultiLine {
    Text& text;
};

template <class Text>
MultiLine<Text> multiLine(Text& text) {
    return {text};
}

/// An enum whose every number means something, such as a pid.
template <class Enum>
concept OpenEnum = std::is_enum_v<Enum> && requires(Enum value) {
    numberOf(value);
};

inline constexpr unsigned kBitsInVarintByte = 7;
inline constexpr unsigned kVarintContinues = 1U << kBitsInVarintByte;

class Encoder {
public:
    /// Is told of each string that is referred to.
    std::function<void(StringId)> onString;
    /// Changes each text before it is written.
    std::function<std::string(std::string_view)> editText;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    const std::string& bytes() const { return bytes_; }

private:
    template <std::unsigned_integral T>
    void put(const T& value) {
        std::uint64_t number = value;
        for (; number >= kVarintContinues; number >>= kBitsInVarintByte) {
            bytes_ += static_cast<char>(number | kVarintContinues);
        }
        bytes_ += static_cast<char>(number);
    }

    template <std::signed_integral T>
    void put(const T& number) {
        put(zigzag(static_cast<std::uint64_t>(std::int64_t{number})));
    }

    void put(double number) { put(std::bit_cast<std::uint64_t>(number)); }
    void put(Nanos time) { put(time.count()); }
    void put(TimeRange range) { (*this)(range.start, range.end - range.start); }

    template <OpenEnum T>
    void put(const T& value) {
        put(static_cast<std::underlying_type_t<T>>(value));
    }

    template <class Enum>
    void put(const UpTo<Enum>& bounded) {
        put(indexOf(bounded.value));
    }

    void put(StringId id) {
        if (id && onString) {
            onString(id);
        }
        put(numberFor(id));
    }

    template <class Tag, class Rep>
    void put(const Id<Tag, Rep>& id) {
        put(numberFor(id));
    }

    void put(const std::string& text) {
        const std::string written = editText ? editText(text) : text;
        put(written.size());
        bytes_ += written;
    }

    void put(MultiLine<const std::string> lines) { put(lines.text); }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }

    template <class Key, class T>
    void put(const std::pair<Key, T>& entry) {
        (*this)(entry.first, entry.second);
    }

    /// A sequence or a map; or else a struct.
    template <class T>
    void put(const T& value) {
        if constexpr (requires { value.size(); }) {
            put(value.size());
            for (const auto& item : value) {
                put(item);
            }
        } else {
            transfer(*this, value);
        }
    }

    std::string bytes_;
};

/// Throws DamagedData for anything that is out of range.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : bytes_(bytes) {}

    /// Ids are checked against these.
    IdCounts counts;

    template <class... Values>
    void operator()(Values&&... values) {
        (get(values), ...);
    }

private:
    static void require(bool condition) {
        if (!condition) {
            throw DamagedData("a value is out of range");
        }
    }

    std::uint64_t number(std::uint64_t largest = ~std::uint64_t{0}) {
        std::uint64_t value = 0;
        std::uint64_t byte = kVarintContinues;
        for (unsigned shift = 0; byte >= kVarintContinues; shift += kBitsInVarintByte) {
            require(shift < 64);
            byte = bytes_.u8(position_++);
            value |= byte % kVarintContinues << shift;
        }
        require(value <= largest);
        return value;
    }

    /// Every item takes a byte at least.
    std::uint64_t count() { return number(bytes_.size() - position_); }

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    template <std::unsigned_integral T>
    void get(T& value) {
        value = static_cast<T>(number(std::numeric_limits<T>::max()));
    }

    template <std::signed_integral T>
    void get(T& value) {
        const auto wide = static_cast<std::int64_t>(unzigzag(number()));
        require(std::in_range<T>(wide));
        value = static_cast<T>(wide);
    }

    void get(double& value) { value = std::bit_cast<double>(number()); }
    void get(Nanos& time) { time = Nanos(next<Nanos::rep>()); }

    void get(TimeRange& range) {
        (*this)(range.start, range.end);
        require(isMoment(range.start) && isMoment(range.end / 2));
        range.end += range.start;
    }

    template <OpenEnum T>
    void get(T& value) {
        value = static_cast<T>(next<std::underlying_type_t<T>>());
    }

    template <class Enum>
    void get(UpTo<Enum>& bounded) {
        bounded.value = static_cast<Enum>(number(indexOf(bounded.last)));
    }

    template <class Tag, class Rep>
    void get(Id<Tag, Rep>& id) {
        id = idFrom<Id<Tag, Rep>>(number(counts.of(id)));
    }

    std::string_view rawText() {
        const std::uint64_t size = count();
        const std::string_view text = bytes_.slice(position_, size).view();
        position_ += size;
        return text;
    }

    void get(std::string& text) { text = printable(rawText()); }
    void get(MultiLine<std::string>& lines) { lines.text = printableLines(rawText()); }

    template <class T>
    void get(std::optional<T>& value) {
        value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
    }

    template <class T, std::size_t kSize>
    void get(std::array<T, kSize>& items) {
        require(count() == kSize);
        for (T& item : items) {
            get(item);
        }
    }

    template <class T>
    void get(std::vector<T>& items) {
        for (std::uint64_t left = count(); left > 0; --left) {
            items.push_back(next<T>());
        }
    }

    template <class IdType, class T>
    void get(IdVector<IdType, T>& items) {
        require(count() == counts.of(IdType()));
        while (items.size() < counts.of(IdType())) {
            items.add(next<T>());
        }
    }

    template <class Key, class T>
    void get(std::map<Key, T>& items) {
        for (std::uint64_t left = count(); left > 0; --left) {
            const auto key = next<Key>();
            items[key] = next<T>();
        }
    }

    template <class T>
    void get(T& value) {
        transfer(*this, value);
    }

    Bytes bytes_;
    std::size_t position_ = 0;
};

} // namespace corelane::store
