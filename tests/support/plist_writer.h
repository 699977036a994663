#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

/// Writes the binary property lists of made-up bundles.
namespace corelane::test {

struct Plist {
    enum class Kind { Nil, Integer, Uid, Text, Data, Array, Dictionary, Object };

    Kind kind = Kind::Nil;
    std::uint64_t number = 0;
    /// Also the class of an object.
    std::string bytes{};
    /// For a dictionary or an object, keys and values take turns.
    std::vector<Plist> items{};

    Plist() = default;
    Plist(std::integral auto value)
        : kind(Kind::Integer), number(static_cast<std::uint64_t>(value)) {}
    Plist(std::string text) : kind(Kind::Text), bytes(std::move(text)) {}
    Plist(const char* text) : Plist(std::string(text)) {}

    static Plist data(std::string bytes);
    static Plist array(std::vector<Plist> items);
    static Plist dictionary(std::vector<Plist> keysAndValues);
    static Plist object(std::string className, std::vector<Plist> namesAndValues);
    /// An object with the fields $0, $1 and so on.
    static Plist unnamed(std::string className, const std::vector<Plist>& values);
};

/// As NSKeyedArchiver writes it: arrays and dictionaries become NSArray and NSDictionary.
std::string keyedArchive(const std::vector<Plist>& topNamesAndValues);

} // namespace corelane::test
