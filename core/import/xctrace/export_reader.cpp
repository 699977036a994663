#include "core/import/xctrace/export_reader.h"

#include "core/base/text.h"
#include "core/base/workers.h"
#include "core/import/xctrace/document_reader.h"

namespace corelane::xctrace {
namespace {

/// From the first element on. xctrace's messages may stand before it, but only on lines of their
/// own.
std::string_view fromRootElement(std::string_view head) {
    for (std::size_t at = head.find('<'); at < head.size(); at = head.find('<', at + 1)) {
        const std::string_view rest = head.substr(at);
        const std::size_t before = head.substr(0, at).find_last_not_of(" \t\xEF\xBB\xBF");
        const bool opensLine =
            before == std::string_view::npos || contains("\n\r>", {&head[before], 1});
        if (const std::size_t comment = opaqueLength(rest); comment != 0) {
            at += std::min(comment, rest.size()) - 1;
        } else if (opensLine && !rest.starts_with("<?") && !rest.starts_with("<!")) {
            return rest;
        }
    }
    return {};
}

} // namespace

bool isExport(std::string_view head) {
    return isTableOfContents(head) || startsWithTag(fromRootElement(head), "trace-query-result");
}

bool isTableOfContents(std::string_view head) {
    // Microsoft's export script puts a lone <info> element before its tables.
    const std::string_view root = fromRootElement(head);
    return startsWithTag(root, "trace-toc") ||
           (startsWithTag(root, "info") && contains(root, "<target>"));
}

void readExport(ByteSource& source, const std::string& file, const ReadOptions& options,
                TraceBuilder& builder) {
    // Each worker's state is on cache lines of its own.
    struct alignas(128) Slot {
        Piece piece;
        ElementList elements;
    };
    std::vector<Slot> slots(options.workers);
    PieceCutter cutter(source, file, options.pieceSize);
    DocumentReader reader(file, builder);

    Pipeline pipeline;
    pipeline.produce = [&](std::size_t worker) {
        return cutter.next(slots[worker].piece);
    };
    pipeline.transform = [&](std::size_t worker) {
        parsePiece(slots[worker].piece, options.rowParsing, slots[worker].elements);
    };
    pipeline.consume = [&](std::size_t worker) {
        reader.read(slots[worker].piece.text(), slots[worker].elements);
    };
    runPipeline(pipeline, options.workers);
    reader.finish(source.damage());
}

} // namespace corelane::xctrace
