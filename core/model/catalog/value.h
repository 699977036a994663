#pragma once

#include "core/model/ids.h"

#include <bit>
#include <cstdint>
#include <optional>

namespace corelane {

/// Saved files hold these numbers, so a new kind goes at the end.
enum class ValueKind : std::uint8_t {
    Absent,
    // Whole numbers.
    Number,
    Duration,
    Cycles,
    Events,
    Address,
    Bytes,
    // Doubles.
    Decimal,
    Percent,
    // Ids into the catalog.
    Text,
    Process,
    Thread,
    Core,
    Stack,
    Narrative,
    // Parts of a stack, which only the reader that made them interprets.
    Frame,
    Image,
    SourceLine,
    AddressList,
    /// A whole number that may be negative.
    Signed,
    /// Recorded, but with nothing in it: a text with no characters, or a stack with no frames.
    Empty,
    /// An array. Its items are the parts of a narrative.
    List,
    /// A number of an unknown type. The parts of its narrative are the export's text, then the
    /// number.
    Labelled,
    /// The bits of an unknown type in a bundle, which may be a number or a reference.
    Raw,
    /// An id into the strings of the table that the cell is in. Never saved.
    LocalText
};

inline constexpr std::size_t kValueKindCount = indexOf(ValueKind::LocalText) + 1;

/// One typed value: a cell of a table, or a part of a narrative.
struct Value {
    std::uint64_t bits = 0;
    ValueKind kind = ValueKind::Absent;

    /// Absent when the id is none.
    template <class IdType>
    static Value of(ValueKind kind, IdType id) {
        return id ? Value{id.index(), kind} : Value{};
    }
    static Value ofDecimal(double number, ValueKind kind = ValueKind::Decimal) {
        return {std::bit_cast<std::uint64_t>(number), kind};
    }

    static Value ofSigned(std::int64_t number) {
        return {static_cast<std::uint64_t>(number), ValueKind::Signed};
    }

    bool operator==(const Value&) const = default;

    bool isAbsent() const { return kind == ValueKind::Absent; }
    /// Whether it is a whole number that cannot be negative.
    bool isInteger() const { return kind >= ValueKind::Number && kind <= ValueKind::Bytes; }
    bool isDecimal() const { return kind == ValueKind::Decimal || kind == ValueKind::Percent; }
    double decimal() const { return std::bit_cast<double>(bits); }
    std::int64_t signedInteger() const { return static_cast<std::int64_t>(bits); }

    /// Of any kind of number.
    std::optional<double> number() const {
        if (isInteger()) {
            return static_cast<double>(bits);
        }
        if (kind == ValueKind::Signed) {
            return static_cast<double>(signedInteger());
        }
        return isDecimal() ? std::optional(decimal()) : std::nullopt;
    }

    /// Each is none when the value is of another kind.
    StringId text() const { return as<StringId>(ValueKind::Text); }
    ProcessId process() const { return as<ProcessId>(ValueKind::Process); }
    ThreadId thread() const { return as<ThreadId>(ValueKind::Thread); }
    CoreId core() const { return as<CoreId>(ValueKind::Core); }
    StackId stack() const { return as<StackId>(ValueKind::Stack); }
    NarrativeId narrative() const { return as<NarrativeId>(ValueKind::Narrative); }
    /// Of a narrative, a list or a labelled number.
    NarrativeId parts() const {
        const bool hasParts =
            kind == ValueKind::Narrative || kind == ValueKind::List || kind == ValueKind::Labelled;
        return hasParts ? NarrativeId(bits) : NarrativeId();
    }

    template <class IdType>
    IdType as(ValueKind wanted) const {
        return kind == wanted ? IdType(bits) : IdType();
    }
};

} // namespace corelane
