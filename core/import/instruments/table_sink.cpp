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
        digest = std::rotl(digest, kRotation) + (cell.kind == ValueKind::Narrative ? 0 : cell.bits);
    }
    return hashOf(digest);
}

} // namespace

TableSink::TableSink(const DecoderContext& context)
    : facts_(context.facts), columnCount_(context.schema.columns.size()) {
    facts_.table = context.schema.name;
    try {
        if (const KnownTable* known = findKnownTable(facts_.table)) {
            decoder_ = known->makeDecoder(context);
        }
    } catch (const MissingColumn& column) {
        facts_.notes.warn("missing-column",
                          fmt::format("{}: the {} table has no {} column, so it cannot be used.",
                                      facts_.file, facts_.table, column.what()));
    }
    facts_.used = decoder_ != nullptr;
}

void TableSink::addRow(std::span<const Value> cells) {
    if (decoder_ && cells.size() != columnCount_) {
        addBrokenRow();
        return;
    }
    ++facts_.rows;
    facts_.digest += facts_.fromBundle ? 0 : digestOf(cells);
    if (decoder_ && !decoder_->decode(Row(cells))) {
        ++incomplete_;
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
