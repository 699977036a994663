#pragma once

#include "core/symbols/image_contents.h"

#include <span>

namespace corelane::symbols {

/// What an image's offsets count from.
enum class Origin {
    Header,     ///< All of the image has moved together.
    CodeSegment ///< Its segments have moved apart, so only this one can be placed.
};

/// The address in the file that offset 0 stands for. Throws DamagedData.
std::uint64_t addressOf(Origin origin, const ImageLayout& layout);

/// An image's functions, from the symbols and function starts of every file that has its UUID.
/// Symbols have no sizes: a function ends at the next symbol, function start or section end.
class FunctionTable {
public:
    struct Function {
        AddressRange offsets;
        /// Empty when it was stripped. Points into one of the files.
        std::string_view name;
    };

    FunctionTable(std::span<const ImageContents> files, Origin origin);

    /// Null when the offset is in no function.
    const Function* find(std::uint64_t offset) const;
    /// Whether the offset is in a section of instructions.
    bool holdsCode(std::uint64_t offset) const { return sectionAt(offset) != nullptr; }

    const std::vector<Function>& functions() const { return functions_; }

    /// False for a stripped file without function starts. Its static functions would take the name
    /// of whatever precedes them, so the table is left empty.
    bool knowsEveryStart() const { return knowsEveryStart_; }

private:
    const AddressRange* sectionAt(std::uint64_t offset) const;

    std::vector<AddressRange> sections_;
    std::vector<Function> functions_;
    bool knowsEveryStart_ = false;
};

} // namespace corelane::symbols
