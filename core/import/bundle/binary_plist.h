#pragma once

#include "core/base/bytes.h"

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace corelane::bundle {

/// One object of a binary property list ("bplist00"), read when it is asked for.
///
/// A library would build the whole tree first, which costs memory for the 20 MB of a bundle's
/// form.template, and which a file of nested or shared containers can blow up. Here nothing
/// recurses. The bytes must outlive every object. All members throw DamagedData; one that is asked
/// of the wrong type of object gives nothing. Shared containers could still be walked without end,
/// so all objects of a list draw on one allowance of steps.
class PlistObject {
public:
    /// Nothing at all.
    PlistObject() = default;

    static PlistObject rootOf(std::string_view bytes);

    explicit operator bool() const { return offset_ != 0; }

    std::optional<std::uint64_t> integer() const;
    /// Only the 64-bit kind.
    std::optional<double> real() const;
    std::optional<std::uint64_t> uid() const;
    std::optional<std::string> text() const;
    std::optional<Bytes> data() const;

    /// The items of an array, or the values of a dictionary.
    std::size_t size() const;
    PlistObject at(std::size_t index) const;

    /// Of a dictionary. Finding a key takes a scan.
    bool isDictionary() const;
    PlistObject keyAt(std::size_t index) const;
    PlistObject operator[](std::string_view key) const;
    bool equals(std::string_view ascii) const;

private:
    enum class Type : std::uint8_t;

    struct Body {
        std::uint64_t count = 0;
        std::uint64_t offset = 0;
    };

    Type type() const;
    Body body() const;
    PlistObject object(std::uint64_t reference) const;
    PlistObject referenceAt(std::uint64_t slot) const;
    void spend(std::uint64_t steps) const;
    Bytes charged(Bytes content) const;

    std::shared_ptr<std::atomic<std::uint64_t>> stepsTaken_;
    Bytes file_;
    Bytes offsets_;
    std::uint8_t offsetWidth_ = 0;
    std::uint8_t referenceWidth_ = 0;
    std::uint64_t offset_ = 0;
};

} // namespace corelane::bundle
