#pragma once

#include "core/io/byte_source.h"

#include <optional>
#include <vector>

namespace corelane {

/// Reads a stream line by line, whether lines end in LF, CRLF or CR.
class LineReader {
public:
    static constexpr std::size_t kMegabyte = std::size_t{1} << 20U;
    static constexpr std::size_t kLongestRow = 16 * kMegabyte;
    /// For formats that may put a whole document on one line.
    static constexpr std::size_t kLongestDocument = 512 * kMegabyte;

    /// `name` is for messages.
    LineReader(ByteSource& source, std::string name, std::size_t longestLine = kLongestRow);

    /// Without its ending or a byte order mark, and valid until the next call. None at the end.
    /// Throws InputError for a line that is too long.
    std::optional<std::string_view> next();

    /// Of the last line, from 1.
    std::uint64_t lineNumber() const { return lineNumber_; }

    /// Whether the stream ended inside the last line, which may therefore be cut short.
    bool lineIsUnterminated() const { return unterminated_; }

private:
    std::size_t findLineEnd() const;
    bool refill();

    ByteSource& source_;
    std::string name_;
    std::size_t longestLine_;
    std::string buffer_;
    std::string_view rest_;
    std::uint64_t lineNumber_ = 0;
    bool afterCarriageReturn_ = false;
    bool unterminated_ = false;
};

/// The lines at the start of a file, for recognising it. The last may be cut short.
std::vector<std::string_view> linesIn(std::string_view head);

} // namespace corelane
