#pragma once

#include "core/io/byte_source.h"

#include <vector>

namespace corelane::xctrace {

/// A stretch of an export that splits no row.
class Piece {
public:
    /// This many zero bytes follow the text, so that a scanner may read whole words.
    static constexpr std::size_t kPadding = 64;

    std::string_view text() const { return {buffer_.data(), size_}; }

private:
    friend class PieceCutter;

    std::vector<char> buffer_;
    std::size_t size_ = 0;
};

/// Cuts an export between rows, looking only at the end of each piece.
class PieceCutter {
public:
    PieceCutter(ByteSource& source, std::string file, std::size_t pieceSize)
        : source_(source), file_(std::move(file)), pieceSize_(pieceSize) {}

    /// Refills `piece`, reusing its memory. False at the end of the input.
    bool next(Piece& piece);

private:
    ByteSource& source_;
    std::string file_;
    std::size_t pieceSize_;
    std::string remainder_;
};

/// For a comment or CDATA section at the start of `text`: its length, or npos if it is not closed.
/// 0 for anything else.
std::size_t opaqueLength(std::string_view text);

} // namespace corelane::xctrace
