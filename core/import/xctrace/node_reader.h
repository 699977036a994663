#pragma once

#include "core/import/instruments/table_sink.h"
#include "core/import/xctrace/node_schema.h"
#include "core/import/xctrace/value_resolver.h"
#include "core/merge/trace_builder.h"

namespace corelane::xctrace {

/// Sends the rows of each node of an export to a table, and finds that table's schema where the
/// node gives none.
class NodeReader {
public:
    NodeReader(std::string file, TraceBuilder& builder, ValueResolver& values)
        : file_(std::move(file)), builder_(builder), values_(values) {}

    void beginDocument();
    void beginNode(NodePlace place);
    void setSchema(const Schema& schema);

    /// `text` is the row's XML.
    void addRow(std::string_view text, std::span<const Value> cells) {
        if (!table_) {
            beginTableWithoutSchema(text);
        }
        table_->addRow(cells);
    }
    void addDetailRow(std::span<const Value> namesAndValues);
    /// False when no table is open to count it.
    bool addBrokenRow();

    /// For where a document or the file ends: a table that is still open there has lost its end.
    void markCutOff();
    void endNode();

private:
    void beginTable(const Schema& schema, bool decodes = true);
    void beginTableWithoutSchema(std::string_view firstRow);
    void beginDetails();
    void endTable();

    std::string file_;
    TraceBuilder& builder_;
    ValueResolver& values_;

    std::optional<Schema> firstSchema_;
    NodePlace place_;
    Facts* facts_ = nullptr;
    std::optional<instruments::TableSink> table_;

    /// The attributes that the node's detail rows have had so far.
    std::vector<StringId> detailNames_;
    std::vector<Value> detailCells_;
};

} // namespace corelane::xctrace
