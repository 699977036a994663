#include "core/import/xctrace/piece_parser.h"

#include "core/base/text.h"
#include "core/import/xctrace/row_parser.h"
#include "core/import/xctrace/row_scanner.h"

namespace corelane::xctrace {
namespace {

/// Enough for the white space between a row's name and its first attribute.
constexpr std::size_t kMaxIndent = 256;

/// The next tag outside comments for which `wanted` is true, or the end of the text.
template <class Predicate>
std::size_t findTag(std::string_view text, std::size_t from, Predicate wanted) {
    std::size_t at = text.find('<', from);
    while (at != kNotFound && !wanted(text.substr(at))) {
        const std::size_t opaque = opaqueLength(text.substr(at));
        at =
            opaque == kNotFound ? kNotFound : text.find('<', at + std::max<std::size_t>(opaque, 1));
    }
    return std::min(at, text.size());
}

bool startsRow(std::string_view text) {
    return startsWithTag(text, "row");
}

/// Whether the row that `text` starts with has attributes.
bool startsDetailRow(std::string_view text) {
    const std::string_view rest = trim(text.substr(std::string_view("<row").size(), kMaxIndent));
    return !rest.empty() && rest.front() != '>' && rest.front() != '/';
}

/// The length of the row that `text` starts with. None when it never ends.
std::optional<std::size_t> rowLength(std::string_view text) {
    if (startsDetailRow(text)) {
        // No value holds a '<', so the start tag ends before the next one.
        const std::string_view tag = text.substr(0, text.find('<', 1));
        if (const std::size_t close = tag.rfind('>'); close != kNotFound && tag[close - 1] == '/') {
            return close + 1;
        }
    }
    const std::size_t endTag = findTag(text, 1, [](std::string_view rest) {
        return startsWithTag(rest, "/row") || startsRow(rest);
    });
    const std::size_t close = text.find('>', endTag);
    const bool ends = close != kNotFound && !startsRow(text.substr(endTag));
    return ends ? std::optional(close + 1) : std::nullopt;
}

class PieceParser {
public:
    PieceParser(std::string_view text, RowParsing parsing, ElementList& list)
        : text_(text), parsing_(parsing), list_(list), scanner_(list) {}

    void parse() {
        for (std::size_t at = 0; at < text_.size();) {
            if (isSpace(text_[at])) {
                ++at;
            } else if (const std::optional<std::size_t> length = addRow(at)) {
                at += *length;
            } else {
                const std::size_t opaque = std::min(opaqueLength(text_.substr(at)), text_.size());
                const std::size_t end =
                    findTag(text_, at + std::max<std::size_t>(opaque, 1), startsRow);
                list_.addMarkup(text_.substr(at, end - at));
                at = end;
            }
        }
    }

private:
    /// Returns the row's length, or none when no whole row starts there.
    std::optional<std::size_t> addRow(std::size_t at) {
        const std::size_t elementsBefore = list_.elements().size();
        if (parsing_ == RowParsing::Fast) {
            if (const std::optional<ParsedRow> row = scanner_.scan(&text_[at])) {
                list_.addRow(Tag::Row, at, row->length, row->cellCount);
                return row->length;
            }
            list_.rewind(elementsBefore);
        }
        const std::string_view rest = text_.substr(at);
        const std::optional<std::size_t> length = startsRow(rest) ? rowLength(rest) : std::nullopt;
        if (!length) {
            return std::nullopt;
        }
        const bool isDetail = startsDetailRow(rest);
        if (const auto cells =
                (isDetail ? parseDetailRow : parseRow)(rest.substr(0, *length), list_)) {
            list_.addRow(isDetail ? Tag::DetailRow : Tag::Row, at, *length, *cells);
        } else {
            list_.rewind(elementsBefore);
            list_.addBrokenRow();
        }
        return length;
    }

    std::string_view text_;
    RowParsing parsing_;
    ElementList& list_;
    RowScanner scanner_;
};

} // namespace

bool startsWithTag(std::string_view text, std::string_view name) {
    if (!text.starts_with('<') || !text.substr(1).starts_with(name)) {
        return false;
    }
    const std::string_view rest = text.substr(1 + name.size());
    return rest.empty() || rest[0] == '>' || rest[0] == '/' || isSpace(rest[0]);
}

void parsePiece(const Piece& piece, RowParsing parsing, ElementList& list) {
    list.clear();
    PieceParser(piece.text(), parsing, list).parse();
}

} // namespace corelane::xctrace
