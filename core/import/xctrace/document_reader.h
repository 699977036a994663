#pragma once

#include "core/import/xctrace/id_table.h"
#include "core/import/xctrace/node_reader.h"

namespace corelane::xctrace {

/// The part of reading a file that must go in order: follows its documents and nodes, resolves ids,
/// and sends each row to its table.
class DocumentReader {
public:
    DocumentReader(std::string file, TraceBuilder& builder)
        : file_(std::move(file)),
          builder_(builder),
          values_(builder.catalog),
          nodes_(file_, builder, values_) {}

    /// `piece` is the text that `list` was parsed from.
    void read(std::string_view piece, const ElementList& list);

    /// `damage` says why the bytes ended early, if they did. Throws InputError when nothing in the
    /// file could be used.
    void finish(const std::string& damage);

private:
    /// For each of the list's backtraces, or else for none.
    std::vector<StackTree::Prefix> findKnownCallers(const ElementList& list);
    /// Takes the top of the stack of values, and returns the new one.
    Value* evaluate(std::span<const Element> elements, std::string_view piece,
                    const ElementList& list, Value* top);

    void readMarkup(std::string_view markup);
    /// Returns how much of `markup`, which starts with '<', it has dealt with.
    std::size_t readTag(std::string_view markup);
    std::size_t readWholeElement(std::string_view markup, std::string_view name);
    void noteStrayText(std::string_view text);

    void beginDocument();

    std::string file_;
    TraceBuilder& builder_;
    ValueResolver values_;
    NodeReader nodes_;
    IdTable ids_;
    std::vector<Value> stack_;
    StackTree::Paths comingStacks_;

    bool inDocument_ = false;
    bool cutOff_ = false;
    bool foundAnything_ = false;
    bool strayTextNoted_ = false;
    std::uint64_t rows_ = 0;
    std::uint64_t unfinishedRows_ = 0;
};

} // namespace corelane::xctrace
