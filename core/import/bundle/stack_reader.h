#pragma once

#include "core/import/bundle/symbol_source.h"
#include "core/import/bundle/uniquers.h"
#include "core/import/instruments/address_stack.h"

namespace corelane::bundle {

/// Builds named stacks from a bundle's three encodings of them. Its members throw DamagedData.
class StackReader {
public:
    /// `symbols` may be null. `bias` is what to take from a Backtrace's address to land inside its
    /// instruction: newer versions store the leaf plus 1 and return addresses as they are, while
    /// older ones have made that step already.
    StackReader(const ArrayTable& arrays, SymbolSource* symbols, std::uint64_t bias,
                Catalog& catalog)
        : arrays_(arrays),
          symbols_(symbols),
          bias_(bias),
          catalog_(catalog),
          rawStacks_(catalog.stacks) {}

    StackId backtrace(std::uint64_t reference);
    StackId taggedBacktrace(std::uint64_t reference);
    StackId callstack(std::uint64_t reference);

    /// These two read a process and an address in it. The symbol is a stack of one frame.
    StackId symbol(std::uint64_t reference);
    /// The address in hex where no image is known there.
    std::string libraryName(std::uint64_t reference);
    /// A stack of one frame, for an offset into the __TEXT of the image with that UUID.
    StackId placeInImage(StringId uuid, std::uint64_t offset);

    /// How many distinct addresses have no name.
    std::uint64_t unnamedAddresses() const { return unnamed_; }

private:
    /// Innermost first: more than one where functions were inlined.
    const std::vector<FrameId>& framesAt(Pid pid, std::uint64_t address, std::uint64_t bias);
    Pid pidOf(std::uint64_t processReference) const;

    const ArrayTable& arrays_;
    SymbolSource* symbols_;
    std::uint64_t bias_;
    Catalog& catalog_;
    instruments::AddressStackBuilder rawStacks_;
    std::map<std::tuple<std::uint64_t, Pid, std::uint64_t>, std::vector<FrameId>> frames_;
    std::uint64_t unnamed_ = 0;
};

/// The leaf address of a Backtrace, and the program counter of a CoreProfileCallstack.
std::uint64_t leafOfBacktrace(const ArrayTable& arrays, std::uint64_t reference);
std::uint64_t leafOfCallstack(const ArrayTable& arrays, std::uint64_t reference);

inline constexpr std::uint64_t kNoReference = 0xFFFFFFFF;

/// An item of an array. Throws DamagedData when the array is too short.
std::uint64_t itemOf(const std::vector<std::uint64_t>& array, std::size_t index);

} // namespace corelane::bundle
