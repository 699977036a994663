#pragma once

#include "core/model/tables/cell_types.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <string>
#include <vector>

namespace corelane::xctrace {

enum class Tag : std::uint8_t {
    Row,
    /// A row of a track's details, whose children are names and values in turn.
    DetailRow,
    BrokenRow,
    Markup, ///< Whatever stands between two rows: nodes, schemas, a table of contents.
    Reference,
    /// It needs nothing but the element itself.
    Scalar,
    /// It is built from its text, attributes and children.
    Compound
};

/// The text and attributes of an element, with entities decoded. What it lacks is empty.
struct Details {
    std::string_view text;
    std::string_view fmt;
    std::string_view name;
    std::string_view address; ///< addr of a frame, or load-addr of a binary.
    std::string_view uuid;
    std::string_view path;
    std::string_view line;
    std::string_view inlined;

    /// The member for an attribute, or null for one that is not needed.
    std::string_view* slotFor(std::string_view attribute);
};

inline constexpr std::uint32_t kNoId = std::numeric_limits<std::uint32_t>::max();

/// Limits on one row, far above what Instruments writes. A row beyond them is malformed.
inline constexpr std::size_t kMaxChildren = std::numeric_limits<std::uint16_t>::max();
inline constexpr std::size_t kMaxNesting = 64;

struct Element {
    /// The value of a Scalar, the length of a Row's text, or else an index into the details.
    std::uint64_t payload = 0;
    /// The id that it defines or refers to, or where a Row starts in its piece.
    std::uint32_t id = kNoId;
    std::uint16_t childCount = 0;
    Tag tag = Tag::Scalar;
    /// The ValueKind of a Scalar, or the Encoding of a Compound.
    std::uint8_t type = 0;

    ValueKind kind() const { return static_cast<ValueKind>(type); }
    Encoding encoding() const { return static_cast<Encoding>(type); }
};

/// The number that an element of a numeric or unknown type holds. None when it holds no number.
std::optional<Value> numberIn(const Details& details, Encoding encoding);

/// A parsed piece of an export: the seam between parsing, which runs on all cores, and resolving
/// ids, which must go in order. Elements come after their children, so one pass with a stack
/// evaluates them. Views point into the piece or into the list's own storage.
class ElementList {
public:
    void clear();

    void addReference(std::uint32_t id) { elements_.push_back({0, id, 0, Tag::Reference}); }
    void addAbsent() { elements_.emplace_back(); }
    void addScalar(Value value, std::uint32_t id) {
        lowestId_ = std::min(lowestId_, id);
        elements_.push_back(
            {value.bits, id, 0, Tag::Scalar, static_cast<std::uint8_t>(value.kind)});
    }
    void addElement(Encoding encoding, std::uint32_t id, const Details& details,
                    std::size_t childCount);
    void addRow(Tag tag, std::size_t offset, std::size_t length, std::size_t childCount);
    void addBrokenRow() { elements_.push_back({0, kNoId, 0, Tag::BrokenRow}); }
    void addMarkup(std::string_view text);

    /// Takes back what was added since the list had this many elements.
    void rewind(std::size_t size) {
        elements_.resize(size);
        while (!backtraces_.empty() && backtraces_.back() >= size) {
            backtraces_.pop_back();
        }
    }

    /// Stores text that is not in the piece, until `clear`.
    std::string_view keep(std::string text) { return storage_.emplace_back(std::move(text)); }

    const std::vector<Element>& elements() const { return elements_; }
    /// The places of the elements that define a backtrace.
    const std::vector<std::size_t>& backtraces() const { return backtraces_; }
    /// The list leaves the values of all lower ids as they are.
    std::uint32_t lowestId() const { return lowestId_; }
    const Details& detailsOf(const Element& element) const { return details_[element.payload]; }

private:
    std::vector<Element> elements_;
    std::vector<std::size_t> backtraces_;
    std::uint32_t lowestId_ = kNoId;
    std::vector<Details> details_;
    std::deque<std::string> storage_;
};

} // namespace corelane::xctrace
