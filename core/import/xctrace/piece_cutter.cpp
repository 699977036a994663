#include "core/import/xctrace/piece_cutter.h"

#include "core/base/text.h"

#include <algorithm>

namespace corelane::xctrace {
namespace {

constexpr std::string_view kRowEnd = "</row>";
/// Most rows of a track's details have no end tag.
constexpr std::string_view kDetailRowStart = "<row ";

/// The longest stretch without the end of a row. Real rows stay below one megabyte.
constexpr std::size_t kMaxPieceMegabytes = 256;

/// The last place between two rows that is not inside a comment, or 0.
std::size_t lastCut(std::string_view text) {
    std::size_t cut = 0;
    std::size_t plainStart = 0;
    const auto searchPlainText = [&](std::size_t plainEnd) {
        const std::string_view plain = text.substr(plainStart, plainEnd - plainStart);
        if (const std::size_t end = plain.rfind(kRowEnd); end != kNotFound) {
            cut = plainStart + end + kRowEnd.size();
        } else if (const std::size_t start = plain.rfind(kDetailRowStart); start != kNotFound) {
            cut = plainStart + start;
        }
    };
    // Exports hardly ever hold a '!', so this search runs at memory speed.
    for (std::size_t bang = text.find('!', 1); bang != kNotFound; bang = text.find('!', bang + 1)) {
        const std::size_t length = opaqueLength(text.substr(bang - 1));
        if (length == 0) {
            continue;
        }
        searchPlainText(bang - 1);
        if (length == kNotFound) {
            return cut;
        }
        plainStart = bang - 1 + length;
        bang = plainStart;
    }
    searchPlainText(text.size());
    return cut;
}

} // namespace

std::size_t opaqueLength(std::string_view text) {
    const bool comment = text.starts_with("<!--");
    if (!comment && !text.starts_with("<![CDATA[")) {
        return 0;
    }
    const std::string_view closer = comment ? "-->" : "]]>";
    const std::size_t end = text.find(closer, closer.size() + 1);
    return end == kNotFound ? kNotFound : end + closer.size();
}

bool PieceCutter::next(Piece& piece) {
    std::vector<char>& buffer = piece.buffer_;
    std::size_t filled = remainder_.size();
    std::size_t cut = 0;
    for (bool first = true; cut == 0; first = false) {
        if (filled > kMaxPieceMegabytes << 20U) {
            throw InputError(file_, "no row ends within " + std::to_string(kMaxPieceMegabytes) +
                                        " MB, so this is not a table that xctrace exported");
        }
        const std::size_t wanted = std::max(pieceSize_, filled);
        buffer.resize(std::max(buffer.size(), filled + wanted + Piece::kPadding));
        if (first) {
            std::ranges::copy(remainder_, buffer.begin());
        }
        const std::size_t count = source_.fill(std::span(buffer).subspan(filled, wanted));
        filled += count;
        if (count < wanted) {
            cut = filled;
            break;
        }
        cut = lastCut({buffer.data(), filled});
    }
    remainder_.assign(buffer.data() + cut, filled - cut);
    std::fill_n(buffer.data() + cut, Piece::kPadding, '\0');
    piece.size_ = cut;
    return cut > 0;
}

} // namespace corelane::xctrace
