#pragma once

#include "core/import/bundle/binary_plist.h"

namespace corelane::bundle {

/// An object that NSKeyedArchiver wrote. References are followed one step at a time, so cycles do
/// no harm. Whatever is absent or of another type reads as nil, and nil has no members.
class Archived {
public:
    Archived() = default;

    /// The archive's named roots. The bytes must outlive every object. Throws DamagedData.
    static Archived topOf(std::string_view bytes);

    explicit operator bool() const { return static_cast<bool>(value_); }

    /// A field of an object, or the entry of an NSDictionary with that key.
    Archived operator[](std::string_view key) const;
    /// The entry of an NSDictionary whose key is that number.
    Archived operator[](std::uint64_t key) const;

    /// Of an NSArray or NSSet.
    std::vector<Archived> items() const;
    /// Of an NSDictionary.
    std::vector<std::pair<Archived, Archived>> entries() const;
    /// The fields $0, $1 and so on, which were archived without names.
    std::vector<Archived> unnamedFields() const;
    /// Of an XRIntKeyedDictionary: $0 is the count, and keys and values take turns after it.
    std::vector<std::pair<std::uint64_t, Archived>> intKeyedEntries() const;

    std::optional<std::uint64_t> integer() const { return value_.integer(); }
    std::optional<double> real() const { return value_.real(); }
    /// Empty for nil.
    std::string text() const;
    /// Of NSData or NSUUID. Empty for nil.
    Bytes data() const;
    std::string className() const;

private:
    Archived(PlistObject objects, PlistObject value);

    Archived field(std::string_view name) const { return {objects_, value_[name]}; }

    PlistObject objects_;
    PlistObject value_;
};

} // namespace corelane::bundle
