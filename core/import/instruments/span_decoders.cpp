#include "core/import/instruments/decoders.h"
#include "core/import/instruments/span_decoder.h"
#include "core/import/instruments/vocabulary.h"

namespace corelane::instruments {
namespace {

/// The columns of a table whose rows are things that a thread did.
struct ActionColumns {
    std::string_view name;
    std::array<std::string_view, 2> figures;
};

/// syscall and virtual-memory.
class ActionDecoder final : public SpanDecoder {
public:
    ActionDecoder(const DecoderContext& context, SpanKind kind, const ActionColumns& columns)
        : SpanDecoder(context, kind),
          name_(context.schema.require(columns.name)),
          figures_{context.schema.find(columns.figures[0]),
                   context.schema.find(columns.figures[1])},
          arguments_{context.schema.find("arg1"), context.schema.find("arg2")},
          note_(context.schema.find("note")),
          stack_(context.schema.find("backtrace")) {}

    bool decode(Row row) override {
        std::optional<Span> span = spanOf(row);
        if (!span) {
            return false;
        }
        span->name = row[name_].text();
        span->note = row[note_].narrative();
        span->stack = row[stack_].stack();
        span->figures = {row.integer(figures_[0]).value_or(Span::kNoFigure),
                         row.integer(figures_[1]).value_or(Span::kNoFigure)};
        span->firstArgument = static_cast<std::uint32_t>(row[arguments_[0]].bits);
        span->secondArgument = static_cast<std::uint16_t>(row[arguments_[1]].bits);
        span->hasArguments = row[arguments_[0]].isInteger();
        addToThread(*span);
        return true;
    }

private:
    ColumnId name_;
    std::array<ColumnId, 2> figures_;
    std::array<ColumnId, 2> arguments_;
    ColumnId note_;
    ColumnId stack_;
};

/// ThreadPriority and ThreadQoSTable: a value in force, and the one that was asked for.
class SettingDecoder final : public SpanDecoder {
public:
    SettingDecoder(const DecoderContext& context, SpanKind kind, std::string_view effective,
                   std::string_view requested, std::string_view requestedWords)
        : SpanDecoder(context, kind),
          effective_(context.schema.require(effective)),
          requested_(context.schema.find(requested)),
          requestedWords_(
              Value::of(ValueKind::Text, context.catalog.strings.intern(requestedWords))) {}

    bool decode(Row row) override {
        std::optional<Span> span = spanOf(row);
        if (!span || row[effective_].kind == ValueKind::Absent) {
            return false;
        }
        span->name = catalog().strings.intern(catalog().describe(row[effective_]));
        if (const Value requested = row[requested_]; requested.kind != ValueKind::Absent) {
            NarrativeId& note = notes_[{requested.kind, requested.bits}];
            note = note ? note : catalog().narratives.add(std::array{requestedWords_, requested});
            span->note = note;
        }
        addToThread(*span);
        return true;
    }

private:
    ColumnId effective_;
    ColumnId requested_;
    Value requestedWords_;
    std::map<std::pair<ValueKind, std::uint64_t>, NarrativeId> notes_;
};

class LifeCycleDecoder final : public SpanDecoder {
public:
    explicit LifeCycleDecoder(const DecoderContext& context)
        : SpanDecoder(context, SpanKind::LifeCycle),
          period_(context.schema.require("period")),
          narrative_(context.schema.find("narrative")) {}

    bool decode(Row row) override {
        std::optional<Span> span = spanOf(row);
        if (span) {
            span->name = row[period_].text();
            span->note = row[narrative_].narrative();
            addToProcess(row, *span);
        }
        return span.has_value();
    }

private:
    ColumnId period_;
    ColumnId narrative_;
};

class HangDecoder final : public SpanDecoder {
public:
    explicit HangDecoder(const DecoderContext& context)
        : SpanDecoder(context, SpanKind::Hang),
          type_(context.schema.find("hang-type")),
          types_(context.catalog.strings, {{"Potential Interaction Delay", true},
                                           {"Brief Unresponsiveness", true},
                                           {"Microhang", true},
                                           {"Hang", true},
                                           {"Severe Hang", true}}),
          otherType_(context.catalog.strings.intern("Unresponsive")) {}

    bool decode(Row row) override {
        std::optional<Span> span = spanOf(row);
        if (span) {
            // No bundle with a hang was at hand to confirm how its type is stored, so it is
            // checked.
            span->name = types_[row[type_]] ? row[type_].text() : otherType_;
            addToProcess(row, *span);
        }
        return span.has_value();
    }

private:
    ColumnId type_;
    Vocabulary<bool> types_;
    StringId otherType_;
};

} // namespace

DecoderPtr makeSyscallDecoder(const DecoderContext& context) {
    return std::make_unique<ActionDecoder>(context, SpanKind::Call,
                                           ActionColumns{"call", {"return", "errno"}});
}

DecoderPtr makeVirtualMemoryDecoder(const DecoderContext& context) {
    return std::make_unique<ActionDecoder>(context, SpanKind::Fault,
                                           ActionColumns{"operation", {"address", "size"}});
}

DecoderPtr makeThreadPriorityDecoder(const DecoderContext& context) {
    return std::make_unique<SettingDecoder>(context, SpanKind::SchedulerPriority,
                                            "scheduled-priority", "base-priority",
                                            "The base priority is ");
}

DecoderPtr makeThreadQosDecoder(const DecoderContext& context) {
    return std::make_unique<SettingDecoder>(context, SpanKind::Qos, "effective-qo-s",
                                            "requested-qo-s", "The thread asked for ");
}

DecoderPtr makeLifeCycleDecoder(const DecoderContext& context) {
    return std::make_unique<LifeCycleDecoder>(context);
}

DecoderPtr makeHangDecoder(const DecoderContext& context) {
    return std::make_unique<HangDecoder>(context);
}

} // namespace corelane::instruments
