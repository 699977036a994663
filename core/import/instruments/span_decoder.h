#pragma once

#include "core/import/instruments/table.h"

namespace corelane::instruments {

/// What all tables of spans share: a start, a duration, and an owner for each row.
class SpanDecoder : public TableDecoder {
public:
    void finish() override;

protected:
    SpanDecoder(const DecoderContext& context, SpanKind kind);

    /// The row's times and thread, with nothing else filled in. None when it lacks its times.
    std::optional<Span> spanOf(Row row) {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        if (!range) {
            return std::nullopt;
        }
        facts_.cover(*range);
        return Span{.start = range->start, .end = range->end, .thread = row[thread_].thread()};
    }

    /// To the track of the span's thread. A span without one is counted and left out.
    void addToThread(const Span& span) { addToThread(span, kind_); }
    void addToThread(const Span& span, SpanKind kind);
    /// To the track of the row's process, or of the whole system where it has none.
    void addToProcess(Row row, const Span& span);
    void addToCore(CoreId core, const Span& span);

    Catalog& catalog() { return catalog_; }
    Facts& facts() { return facts_; }

private:
    Catalog& catalog_;
    Facts& facts_;
    SpanKind kind_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId thread_;
    ColumnId process_;
    /// Saves a search of the tracks for each row.
    IdVector<ThreadId, std::array<Column<Span>*, kSpanKindCount>> tracksOfThread_;
    std::uint64_t withoutThread_ = 0;
};

} // namespace corelane::instruments
