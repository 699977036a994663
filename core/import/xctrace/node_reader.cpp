#include "core/import/xctrace/node_reader.h"

#include "core/import/xctrace/row_parser.h"
#include "core/import/xctrace/track_details.h"

#include <fmt/format.h>

namespace corelane::xctrace {

void NodeReader::beginDocument() {
    markCutOff();
    beginNode({});
    firstSchema_.reset();
}

void NodeReader::beginNode(NodePlace place) {
    endNode();
    place_ = place;
}

void NodeReader::setSchema(const Schema& schema) {
    firstSchema_ = firstSchema_ ? firstSchema_ : schema;
    endNode();
    beginTable(schema);
}

void NodeReader::beginTable(const Schema& schema, bool decodes) {
    facts_ = &builder_.tables.emplace_back();
    facts_->file = file_;
    facts_->run = place_.run;
    table_.emplace(schema,
                   instruments::TableSink::Options{builder_.demand.wants(schema.name), decodes},
                   builder_.catalog, *facts_);
}

void NodeReader::beginTableWithoutSchema(std::string_view firstRow) {
    std::string listedName;
    if (const auto run = builder_.runs.find(place_.run); run != builder_.runs.end()) {
        const std::vector<std::string>& listed = run->second.tablesListed;
        listedName =
            place_.table && *place_.table <= listed.size() ? listed[*place_.table - 1] : "";
    }
    const std::vector<std::string> tags = cellTagsOf(firstRow);
    if (const auto schema = identifySchema(tags, firstSchema_, listedName)) {
        beginTable(*schema);
        return;
    }
    const std::string number = place_.table ? fmt::format("-{}", *place_.table) : "";
    beginTable(schemaFromTags(listedName.empty() ? "unidentified" + number : listedName, tags),
               false);
    facts_->isFiltered = true;
    facts_->notes.warn(
        "node-without-schema",
        fmt::format("{}: a node has no schema, and its rows fit no table that "
                    "Corelane knows. They are the table {}, with columns named after "
                    "their types. Export each table to a file of its own.",
                    file_, facts_->table));
}

void NodeReader::addDetailRow(std::span<const Value> namesAndValues) {
    const std::size_t knownColumns = detailNames_.size();
    std::ranges::fill(detailCells_, Value());
    for (std::size_t i = 0; i < namesAndValues.size(); i += 2) {
        const StringId name = namesAndValues[i].text();
        const auto column =
            static_cast<std::size_t>(std::ranges::find(detailNames_, name) - detailNames_.begin());
        if (column == kMaxTableColumns) {
            continue;
        }
        if (column == detailNames_.size()) {
            detailNames_.push_back(name);
            detailCells_.emplace_back();
        }
        detailCells_[column] = namesAndValues[i + 1];
    }
    if (!table_ || detailNames_.size() != knownColumns) {
        beginDetails();
    }
    table_->addRow(detailCells_);
}

/// A row with a new attribute starts a wider table of the same name. They are joined later.
void NodeReader::beginDetails() {
    Schema schema;
    for (const StringId name : detailNames_) {
        schema.columns.push_back(detailColumn(builder_.catalog.strings[name]));
    }
    schema.name = table_ ? facts_->table : std::string(nameOfDetails(schema));
    if (schema.name.empty()) {
        schema.name =
            fmt::format("track-{}-detail-{}", place_.track.value_or(1), place_.detail.value_or(1));
    }
    endTable();
    beginTable(schema, false);
    facts_->isFiltered = true;
}

bool NodeReader::addBrokenRow() {
    if (table_) {
        table_->addBrokenRow();
    }
    return table_.has_value();
}

void NodeReader::markCutOff() {
    if (table_) {
        facts_->cutOff = true;
    }
}

void NodeReader::endNode() {
    endTable();
    detailNames_.clear();
    detailCells_.clear();
}

void NodeReader::endTable() {
    if (table_) {
        table_->finish();
        values_.report(*facts_);
        table_.reset();
    }
}

} // namespace corelane::xctrace
