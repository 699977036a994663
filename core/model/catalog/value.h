#pragma once

#include "core/model/ids.h"

#include <bit>
#include <cstdint>

namespace corelane {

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
    AddressList
};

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

    bool isInteger() const { return kind >= ValueKind::Number && kind <= ValueKind::Bytes; }
    double decimal() const { return std::bit_cast<double>(bits); }

    /// Each is none when the value is of another kind.
    StringId text() const { return as<StringId>(ValueKind::Text); }
    ProcessId process() const { return as<ProcessId>(ValueKind::Process); }
    ThreadId thread() const { return as<ThreadId>(ValueKind::Thread); }
    CoreId core() const { return as<CoreId>(ValueKind::Core); }
    StackId stack() const { return as<StackId>(ValueKind::Stack); }
    NarrativeId narrative() const { return as<NarrativeId>(ValueKind::Narrative); }

    template <class IdType>
    IdType as(ValueKind wanted) const {
        return kind == wanted ? IdType(bits) : IdType();
    }
};

} // namespace corelane
