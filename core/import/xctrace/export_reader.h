#pragma once

#include "core/import/xctrace/piece_parser.h"
#include "core/merge/trace_builder.h"

namespace corelane::xctrace {

struct ReadOptions {
    unsigned workers = 1;
    RowParsing rowParsing = RowParsing::Fast;
    /// Small enough that a piece and its elements stay in one core's cache.
    std::size_t pieceSize = std::size_t{256} * 1024;
};

/// Whether a file that starts like this was written by `xctrace export`.
bool isExport(std::string_view head);

/// Whether it starts with a table of contents, which helps to read the other files.
bool isTableOfContents(std::string_view head);

/// Reads every table and table of contents in the file. Throws InputError if there are none.
void readExport(ByteSource& source, const std::string& file, const ReadOptions& options,
                TraceBuilder& builder);

} // namespace corelane::xctrace
