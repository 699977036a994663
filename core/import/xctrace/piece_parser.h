#pragma once

#include "core/import/xctrace/elements.h"
#include "core/import/xctrace/piece_cutter.h"

namespace corelane::xctrace {

enum class RowParsing {
    Fast,       ///< The scanner, with pugixml for the rows that it gives up on.
    PugixmlOnly ///< The reference that the scanner is tested against.
};

/// Splits a piece into rows and the markup between them, and parses the rows into `list`.
/// It needs nothing from earlier pieces. A row with no end is passed on as markup.
void parsePiece(const Piece& piece, RowParsing parsing, ElementList& list);

/// Whether `text` starts with "<name" and the name ends there.
bool startsWithTag(std::string_view text, std::string_view name);

} // namespace corelane::xctrace
