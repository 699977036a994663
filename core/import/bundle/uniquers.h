#pragma once

#include "core/base/bytes.h"
#include "core/import/bundle/members.h"

namespace corelane::bundle {

/// Numbered arrays of 64-bit integers.
class ArrayTable {
public:
    ArrayTable() = default;
    ArrayTable(const Members& members, const std::string& folder);

    /// Throws DamagedData for a reference to nothing.
    std::vector<std::uint64_t> operator[](std::uint64_t reference) const;

private:
    std::string index_;
    std::string data_;
};

/// The tables that the cells of one run refer to. One that cannot be read stays empty.
class Uniquers {
public:
    static std::vector<std::string> membersIn(const std::string& runFolder);

    Uniquers(const Members& members, const std::string& runFolder);

    /// Throws DamagedData for a reference to nothing.
    std::string_view string(std::uint64_t reference) const;

    ArrayTable arrays;
    /// Each is pairs of an index into `typeNames` and a value.
    ArrayTable typedArrays;
    /// The numbering differs between versions.
    std::vector<std::string> typeNames;

    /// Why strings or plain arrays, which every table needs, cannot be read. Else empty.
    std::string essentialProblem;
    /// Why narratives cannot be read. Else empty.
    std::string narrativeProblem;

private:
    std::vector<std::string> strings_;
};

} // namespace corelane::bundle
