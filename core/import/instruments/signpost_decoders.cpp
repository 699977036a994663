#include "core/import/instruments/decoders.h"
#include "core/import/instruments/vocabulary.h"

namespace corelane::instruments {
namespace {

/// The columns that name a signpost, in both of its tables.
class SignpostColumns {
public:
    explicit SignpostColumns(ColumnFinder& schema)
        : process_(schema.find("process")),
          name_(schema.require("name")),
          subsystem_(schema.find("subsystem")),
          category_(schema.find("category")) {}

    TrackKey trackOf(Row row) const {
        return {.process = row[process_].process(),
                .kind = SpanKind::Signpost,
                .name = row[name_].text(),
                .subsystem = row[subsystem_].text(),
                .category = row[category_].text()};
    }

private:
    ColumnId process_;
    ColumnId name_;
    ColumnId subsystem_;
    ColumnId category_;
};

/// os-signpost: events, and the beginnings and ends of intervals.
class SignpostDecoder final : public TableDecoder {
public:
    explicit SignpostDecoder(const DecoderContext& context)
        : facts_(context.facts),
          columns_(context.schema),
          types_(context.catalog.strings,
                 {{"Begin", Type::Begin}, {"End", Type::End}, {"Event", Type::Event}}),
          scopes_(context.catalog.strings, {{"Thread", Scope::Thread}, {"System", Scope::System}}),
          time_(context.schema.require("time")),
          type_(context.schema.require("event-type")),
          thread_(context.schema.find("thread")),
          scope_(context.schema.find("scope")),
          identifier_(context.schema.find("identifier")),
          message_(context.schema.find("message")) {
        facts_.isFiltered = true;
    }

    bool decode(Row row) override {
        const std::optional<Nanos> time = row.time(time_);
        const std::optional<Type> type = types_[row[type_]];
        if (!time || !type) {
            return false;
        }
        facts_.cover({*time, *time});
        const TrackKey track = columns_.trackOf(row);
        const Span span{
            *time, *time, track.name, row[message_].narrative(), {}, row[thread_].thread()};
        events_.append({span, track, row.integer(identifier_).value_or(0), *type,
                        scopes_[row[scope_]].value_or(Scope::Process)});
        return true;
    }

    void finish() override {
        events_.sort([](const Event& a, const Event& b) { return a.span.start < b.span.start; });
        std::map<Pairing, std::vector<const Event*>> open;
        std::uint64_t unpaired = 0;
        for (const Event& event : events_) {
            if (event.type == Type::Event) {
                facts_.spans[event.track].append(event.span);
                continue;
            }
            std::vector<const Event*>& begun = open[pairingOf(event)];
            if (event.type == Type::Begin) {
                begun.push_back(&event);
            } else if (begun.empty()) {
                facts_.spans[event.track].append(event.span);
                ++unpaired;
            } else {
                addInterval(*begun.back(), event);
                begun.pop_back();
            }
        }
        for (const auto& entry : open) {
            for (const Event* begin : entry.second) {
                facts_.spans[begin->track].append(begin->span);
                ++unpaired;
            }
        }
        facts_.notes.info("unpaired-signpost",
                          "A signpost interval begins or ends outside the recording, and is shown "
                          "as a single event.",
                          unpaired);
    }

private:
    enum class Type { Begin, End, Event };
    enum class Scope { Thread, Process, System };

    struct Event {
        Span span;
        TrackKey track;
        std::uint64_t identifier = 0;
        Type type = Type::Event;
        Scope scope = Scope::Process;
    };

    /// Unrelated signposts share the identifier OS_SIGNPOST_ID_EXCLUSIVE, so the names count too.
    using Pairing = std::pair<TrackKey, std::uint64_t>;

    static Pairing pairingOf(const Event& event) {
        TrackKey key = event.track;
        key.thread = event.scope == Scope::Thread ? event.span.thread : ThreadId();
        key.process = event.scope == Scope::System ? ProcessId() : key.process;
        return {key, event.identifier};
    }

    void addInterval(const Event& begin, const Event& end) {
        Span span = begin.span;
        span.end = end.span.end;
        span.note = span.note ? span.note : end.span.note;
        facts_.spans[begin.track].append(span);
    }

    Facts& facts_;
    SignpostColumns columns_;
    Vocabulary<Type> types_;
    Vocabulary<Scope> scopes_;
    ColumnId time_;
    ColumnId type_;
    ColumnId thread_;
    ColumnId scope_;
    ColumnId identifier_;
    ColumnId message_;
    Column<Event> events_;
};

/// os-signpost-interval: the intervals as Instruments paired them.
class SignpostIntervalDecoder final : public TableDecoder {
public:
    explicit SignpostIntervalDecoder(const DecoderContext& context)
        : facts_(context.facts),
          columns_(context.schema),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          thread_(context.schema.find("start-thread")),
          endThread_(context.schema.find("end-thread")),
          startMessage_(context.schema.find("start-message")),
          endMessage_(context.schema.find("end-message")) {
        facts_.isFiltered = true;
    }

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        if (!range) {
            return false;
        }
        facts_.cover(*range);
        const TrackKey track = columns_.trackOf(row);
        const NarrativeId message = row[startMessage_].narrative();
        const ThreadId thread = row[thread_].thread();
        // Instruments closes what is still open at the end of the recording, with no thread.
        facts_.spans[track].append({.start = range->start,
                                    .end = range->end,
                                    .name = track.name,
                                    .note = message ? message : row[endMessage_].narrative(),
                                    .thread = thread,
                                    .lacksEnd = thread && endThread_ && !row[endThread_].thread()});
        return true;
    }

private:
    Facts& facts_;
    SignpostColumns columns_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId thread_;
    ColumnId endThread_;
    ColumnId startMessage_;
    ColumnId endMessage_;
};

} // namespace

DecoderPtr makeSignpostDecoder(const DecoderContext& context) {
    return std::make_unique<SignpostDecoder>(context);
}

DecoderPtr makeSignpostIntervalDecoder(const DecoderContext& context) {
    return std::make_unique<SignpostIntervalDecoder>(context);
}

} // namespace corelane::instruments
