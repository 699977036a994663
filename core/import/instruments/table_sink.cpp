#include "core/import/instruments/table_sink.h"

#include "core/import/instruments/table_registry.h"

#include <fmt/format.h>

namespace corelane::instruments {
namespace {

std::uint64_t digestOf(std::span<const Value> cells) {
    constexpr int kRotation = 23;
    std::uint64_t digest = 0;
    for (const Value& cell : cells) {
        // Two copies of a narrative have different ids, so narratives are left out.
        digest = std::rotl(digest, kRotation) + (cell.parts() ? 0 : cell.bits);
    }
    return hashOf(digest);
}

/// Analyses trust the tables that Corelane makes of other tools' readings, so those names are kept
/// for them.
void avoidToolNames(Schema& schema) {
    if (std::ranges::count(kToolTables, schema.name, &ToolTable::name) > 0) {
        schema.name += "-recorded";
    }
}

} // namespace

TableSink::TableSink(Schema schema, Options options, Catalog& catalog, Facts& facts)
    : catalog_(catalog), facts_(facts), columnCount_(schema.columns.size()) {
    avoidToolNames(schema);
    facts_.table = schema.name;
    facts_.used = columnCount_ > 0 && columnCount_ <= kMaxTableColumns;
    if (columnCount_ > kMaxTableColumns) {
        facts_.notes.warn("too-many-columns",
                          fmt::format("{}: the {} table has more than {} columns, and was skipped.",
                                      facts_.file, facts_.table, kMaxTableColumns));
    } else if (options.decodes) {
        makeDecoder(schema);
    }
    if (!facts_.used || !options.keepsRows) {
        return;
    }
    const Roles& roles = rows_.emplace(std::move(schema)).roles();
    if (roles.display != Display::None) {
        coversRows_ = !decoder_ && roles.start;
        if (roles.thread) {
            modelColumns_.insert(roles.thread);
        }
    }
}

void TableSink::makeDecoder(const Schema& schema) {
    const KnownTable* known = findKnownTable(schema.name);
    // Nothing says that a recording has only one table of an unknown schema.
    facts_.isFiltered = known == nullptr;
    if (known == nullptr || known->makeDecoder == nullptr) {
        return;
    }
    ColumnFinder finder(schema);
    try {
        decoder_ = known->makeDecoder({finder, catalog_, facts_});
    } catch (const MissingColumn& column) {
        facts_.used = false;
        facts_.notes.warn("missing-column",
                          fmt::format("{}: the {} table has no {} column, so it cannot be used.",
                                      facts_.file, facts_.table, column.what()));
        return;
    }
    modelColumns_ = finder.found();
    std::ranges::copy_if(
        modelColumns_, std::back_inserter(unknownColumns_),
        [&schema](ColumnId column) { return !schema[column].cellType().isKnown(); });
}

void TableSink::addRow(std::span<const Value> cells) {
    if (facts_.used && cells.size() != columnCount_) {
        addBrokenRow();
        return;
    }
    ++facts_.rows;
    facts_.digest += facts_.fromBundle ? 0 : digestOf(cells);
    if (decoder_) {
        decode(cells);
    }
    if (rows_) {
        rows_->append(cells);
    }
    if (coversRows_) {
        coverRow(Row(cells));
    }
}

void TableSink::decode(std::span<const Value> cells) {
    if (unknownColumns_.empty()) [[likely]] {
        incomplete_ += decoder_->decode(Row(cells)) ? 0 : 1;
        return;
    }
    // A decoder knows what the column means, so it takes the number and not the export's text.
    std::vector<Value> plain(cells.begin(), cells.end());
    for (const ColumnId column : unknownColumns_) {
        if (Value& cell = plain[column.index()]; cell.kind == ValueKind::Labelled) {
            cell = catalog_.narratives.partsOf(cell.parts()).back();
        }
    }
    incomplete_ += decoder_->decode(Row(plain)) ? 0 : 1;
}

void TableSink::coverRow(Row row) {
    const Roles& roles = rows_->roles();
    if (const auto range = rangeOfCells(row[roles.start], row[roles.duration], row[roles.end])) {
        facts_.cover(*range);
    } else {
        ++untimed_;
    }
}

void TableSink::addBrokenRow() {
    ++facts_.rows;
    ++broken_;
}

void TableSink::finish() {
    if (decoder_) {
        decoder_->finish();
    }
    if (rows_) {
        addTable(facts_.data, std::move(*rows_));
    }
    facts_.notes.warn("untimed-row",
                      fmt::format("{}: a {} row has no time, or one that is out of range. It is in "
                                  "its table, but in no lane.",
                                  facts_.file, facts_.table),
                      untimed_);
    facts_.notes.warn("malformed-row",
                      fmt::format("{}: a {} row that is malformed, or does not fit its schema, was "
                                  "skipped.",
                                  facts_.file, facts_.table),
                      broken_);
    facts_.notes.warn(
        "incomplete-row",
        fmt::format("{}: a {} row was skipped because its time, or another value that "
                    "it needs, is missing or out of range.",
                    facts_.file, facts_.table),
        incomplete_);
}

} // namespace corelane::instruments
