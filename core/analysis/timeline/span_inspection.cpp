#include "core/analysis/timeline/span_inspection.h"

#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

namespace corelane {
namespace {

struct KindWords {
    std::string_view track;
    std::string_view span;
};

/// In the order of SpanKind.
constexpr std::array kWords{
    KindWords{"Life cycle", "Period"},  KindWords{"Start and exit", "Event"},
    KindWords{"Policy", "Policy"},      KindWords{"Hangs", "Hang"},
    KindWords{"Signposts", "Signpost"}, KindWords{"System calls", "Call"},
    KindWords{"Faults", "Fault"},       KindWords{"Disk I/O", "Transfer"},
    KindWords{"Priority", "Priority"},  KindWords{"QoS", "QoS"},
    KindWords{"Narrative", ""},         KindWords{"Narrative", ""},
    KindWords{"Narrative", ""},         KindWords{"Requests", "Span"}};

std::vector<std::string> namesOf(const Catalog& catalog, StackId stack) {
    std::vector<std::string> names;
    for (const FrameId frame : catalog.stacks.framesOf(stack)) {
        names.emplace_back(catalog.nameOf(frame));
    }
    return names;
}

/// Small numbers, and small negative ones, in decimal. The rest are addresses and codes.
std::string describeResult(std::uint64_t bits) {
    constexpr std::int64_t kLargestDecimal = 1 << 24;
    const auto value = static_cast<std::int64_t>(bits);
    return value > -kLargestDecimal && value < kLargestDecimal ? std::to_string(value)
                                                               : formatHex(bits);
}

void addFigures(SpanKind kind, const Span& span, Inspection& inspection) {
    const auto [first, second] = span.figures;
    if (kind == SpanKind::Call) {
        inspection.add("Result", first == Span::kNoFigure ? "" : describeResult(first));
        inspection.add("errno",
                       second == Span::kNoFigure || second == 0 ? "" : describeResult(second));
    } else if (kind == SpanKind::Fault) {
        inspection.add("Address", first == Span::kNoFigure ? "" : formatHex(first));
        inspection.add("Size", second == Span::kNoFigure ? "" : countOf(second, "byte"));
    } else if (kind == SpanKind::Disk) {
        inspection.add("Size", countOf(first, "byte"));
        inspection.add("errno",
                       second == Span::kNoFigure || second == 0 ? "" : describeResult(second));
    } else if (kind == SpanKind::ProcessEvent) {
        inspection.add("Status", first == Span::kNoFigure ? "" : describeResult(first));
    } else if (kind == SpanKind::Request) {
        inspection.add("Status", first == 1 ? "Error" : "");
    } else if (kind == SpanKind::Signpost && first != Span::kNoFigure) {
        inspection.add("Arguments", describeResult(first) + ", " + describeResult(second));
    }
}

} // namespace

std::string titleOf(const Trace& trace, TrackId track) {
    const TrackKey& key = trace.tracks[track].key;
    return std::string(key.name ? trace.catalog.strings[key.name]
                                : kWords[indexOf(key.kind)].track);
}

Inspection inspectSpan(const Trace& trace, const SpanMoment& moment) {
    const Catalog& catalog = trace.catalog;
    const SpanTrack& track = trace.tracks[moment.track];
    const Span& span = track.lanes[moment.lane].intervals()[moment.index];

    Inspection inspection;
    inspection.range = span.range();
    inspection.add(std::string(kWords[indexOf(track.key.kind)].span),
                   span.name ? std::string(catalog.strings[span.name]) : "(not recorded)");
    inspection.add("Subsystem", std::string(catalog.strings[track.key.subsystem]));
    inspection.add("Category", std::string(catalog.strings[track.key.category]));
    inspection.add("Thread", span.thread ? catalog.nameOf(span.thread) : "");
    inspection.add("Process", track.key.process ? catalog.labelOf(track.key.process) : "");
    inspection.add(span.range().empty() ? "At" : "From", formatTime(span.start, 1us));
    inspection.add("Length", span.range().empty() ? "" : formatDuration(span.range().length()));
    if (!span.isWhole()) {
        inspection.add("Not recorded", span.lacksStart ? "Its start" : "Its end");
    }
    addFigures(track.key.kind, span, inspection);
    inspection.explanation = catalog.describe(Value::of(ValueKind::Narrative, span.note));
    inspection.stack = namesOf(catalog, span.stack);
    return inspection;
}

void addNarratives(const Trace& trace, const TrackKey& owner, Nanos time, Inspection& inspection) {
    const SpanTrack* track = trackOf(trace, owner);
    if (track == nullptr) {
        return;
    }
    for (const SpanLane& lane : track->lanes) {
        const std::optional<Span> span = lane.at(time);
        if (span && span->note) {
            inspection.narrative.push_back(
                trace.catalog.describe(Value::of(ValueKind::Narrative, span->note)));
        }
        if (span && span->stack) {
            inspection.stack = namesOf(trace.catalog, span->stack);
        }
    }
}

} // namespace corelane
