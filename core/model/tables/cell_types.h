#pragma once

#include "core/model/catalog/value.h"

#include <span>
#include <string_view>

namespace corelane {

/// How a cell is spelt in an export, and what its bits mean in a bundle.
enum class Encoding : std::uint8_t {
    /// An export gives its `fmt` text, and a bundle its raw bits.
    Unknown,

    // The text, or the bits, are a whole number.
    Number,
    /// A number for which all ones do not mean "no value".
    Word,
    Duration,
    Cycles,
    Events,
    Address,
    Bytes,

    // A bundle stores these as billionths.
    Decimal,
    Percent,

    Core,
    ThreadName,
    /// Two halves of a word, or `fmt`.
    Ratio,

    // In a bundle these are references.
    String,
    /// A string whose outer spaces count.
    NarrativeText,
    CallName,
    Process,
    Thread,
    Narrative,
    /// A narrative whose absent parts are empty arguments.
    Message,
    /// Each cell has a type of its own.
    Any,
    Numbers,
    Backtrace,
    TaggedBacktrace,
    Callstack,
    Uuid,
    Symbol,
    Library,
    CodeLocation,

    // Only exports have these.
    /// A compound whose `fmt` says it all.
    Formatted,
    Sentinel,
    AddressList,
    Frame,
    Binary,
    Source
};

inline constexpr std::size_t kEncodingCount = indexOf(Encoding::Source) + 1;

/// What a number means.
enum class Unit : std::uint8_t {
    /// An id, a code, or no number at all.
    None,
    /// The same, read in hexadecimal.
    Hex,
    /// The level at which an interval nests.
    Depth,
    /// Nanoseconds from the start of the recording.
    Time,
    Nanoseconds,

    // These can be charted over time.
    Count,
    Bytes,
    BytesPerSecond,
    PerSecond,
    Percent,
    FramesPerSecond,
    /// A measure with no unit, such as a load.
    Amount
};

/// What anonymising does to a cell.
enum class Privacy : std::uint8_t {
    /// It stays, less any paths and the names of users and hosts.
    Cleaned,
    LeftOut
};

struct CellType {
    /// The element in an export, and the type's name in Corelane.
    std::string_view tag;
    /// The names in bundles, without "XR" and "TypeID". None where no file confirms the encoding.
    std::string_view bundleNames;
    Encoding encoding = Encoding::Unknown;
    Unit unit = Unit::None;
    Privacy privacy = Privacy::Cleaned;

    bool isKnown() const { return encoding != Encoding::Unknown; }
    bool isStack() const {
        return encoding >= Encoding::Backtrace && encoding <= Encoding::Callstack;
    }
    bool isMeasure() const { return unit >= Unit::Count; }
};

/// Each gives the one unknown type for a name that is not listed.
const CellType& cellTypeOfTag(std::string_view tag);
const CellType& cellTypeInBundle(std::string_view name);

std::span<const CellType> allCellTypes();

/// For an encoding whose cells are whole numbers, their kind.
constexpr std::optional<ValueKind> integerKindOf(Encoding encoding) {
    switch (encoding) {
    case Encoding::Number:
    case Encoding::Word:
        return ValueKind::Number;
    case Encoding::Duration:
        return ValueKind::Duration;
    case Encoding::Cycles:
        return ValueKind::Cycles;
    case Encoding::Events:
        return ValueKind::Events;
    case Encoding::Address:
        return ValueKind::Address;
    case Encoding::Bytes:
        return ValueKind::Bytes;
    default:
        return std::nullopt;
    }
}

/// "ns", "B/s". Empty for a number that has no unit.
std::string_view symbolOf(Unit unit);

} // namespace corelane
