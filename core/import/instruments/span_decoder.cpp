#include "core/import/instruments/span_decoder.h"

namespace corelane::instruments {

SpanDecoder::SpanDecoder(const DecoderContext& context, SpanKind kind)
    : catalog_(context.catalog),
      facts_(context.facts),
      kind_(kind),
      start_(context.schema.require("start")),
      duration_(context.schema.require("duration")),
      thread_(context.schema.find("thread")),
      process_(context.schema.find("process")) {}

void SpanDecoder::addToThread(const Span& span, SpanKind kind) {
    if (!span.thread) {
        ++withoutThread_;
        return;
    }
    Column<Span>*& track = tracksOfThread_.ensure(span.thread)[indexOf(kind)];
    if (track == nullptr) {
        track = &facts_.spans[{
            .process = catalog_[span.thread].process, .thread = span.thread, .kind = kind}];
    }
    track->append(span);
}

void SpanDecoder::addToProcess(Row row, const Span& span) {
    facts_.spans[{.process = row[process_].process(), .kind = kind_}].append(span);
}

void SpanDecoder::addToCore(CoreId core, const Span& span) {
    facts_.spans[{.core = core, .kind = kind_}].append(span);
}

void SpanDecoder::finish() {
    facts_.notes.info("span-without-thread",
                      "A " + facts_.table + " row names no thread, so it is in no lane.",
                      withoutThread_);
}

} // namespace corelane::instruments
