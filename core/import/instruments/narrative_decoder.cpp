#include "core/import/instruments/cause_reader.h"
#include "core/import/instruments/decoders.h"
#include "core/import/instruments/span_decoder.h"

namespace corelane::instruments {
namespace {

struct StateOpening {
    std::string_view words;
    ThreadState state;
};

/// The narratives that are about scheduling. Others tell of calls and faults.
constexpr std::array kStateOpenings{
    StateOpening{"Ran ", ThreadState::Running},
    StateOpening{"Preempted ", ThreadState::Preempted},
    StateOpening{"The thread was ", ThreadState::Runnable},
    StateOpening{"Blocked ", ThreadState::Blocked},
    StateOpening{"Interrupted ", ThreadState::Interrupted},
    StateOpening{"Servicing an interrupt", ThreadState::Interrupted},
    StateOpening{"Idle ", ThreadState::Idle},
};

/// What one narrative says.
struct Statement {
    std::optional<ThreadState> state{};
    ThreadId thread{};
    CoreId core{};
    Priority priority = Priority::Unknown;
    CauseId cause{};
};

/// thread-narrative and cpu-narrative: narratives for the inspector, and lanes for when no better
/// table is there.
class NarrativeDecoder final : public SpanDecoder {
public:
    NarrativeDecoder(const DecoderContext& context, SpanKind kind)
        : SpanDecoder(context, kind),
          causes_(context.catalog),
          core_(kind == SpanKind::CoreNarrative ? context.schema.require("cpu") : ColumnId()),
          narrative_(context.schema.require("narrative")),
          stack_(context.schema.find("backtrace")) {
        facts().laneSource = core_ ? LaneSource::CpuNarrative : LaneSource::ThreadNarrative;
    }

    bool decode(Row row) override {
        std::optional<Span> span = spanOf(row);
        const CoreId core = row[core_].core();
        if (!span || (core_ && !core)) {
            return false;
        }
        span->note = row[narrative_].narrative();
        span->stack = row[stack_].stack();
        static constexpr Statement kNothingSaid;
        const Statement& statement = span->note ? statementOf(span->note) : kNothingSaid;
        if (core) {
            addToCore(core, *span);
        } else {
            addToThread(*span,
                        statement.state ? SpanKind::ThreadNarrative : SpanKind::ActionNarrative);
        }
        if (statement.state) {
            addToLanes(span->range(), core ? statement.thread : span->thread,
                       core ? core : statement.core, statement);
        }
        return true;
    }

private:
    const Statement& statementOf(NarrativeId id) {
        std::optional<Statement>& statement = statements_.ensure(id);
        if (!statement) {
            statement = parse(catalog().narratives.partsOf(id));
        }
        return *statement;
    }

    Statement parse(const std::vector<Value>& parts) {
        Statement statement;
        const std::string_view start =
            parts.empty() ? std::string_view() : catalog().strings[parts[0].text()];
        for (const StateOpening& opening : kStateOpenings) {
            statement.state = start.starts_with(opening.words) ? opening.state : statement.state;
        }
        for (const Value& part : statement.state ? parts : std::vector<Value>()) {
            if (part.core()) {
                statement.core = part.core();
            } else if (part.thread()) {
                statement.thread = part.thread();
            } else if (part.narrative()) {
                statement.cause = causes_.read(part);
            } else if (part.kind == ValueKind::Number && part.bits < indexOf(Priority::Unknown)) {
                statement.priority = static_cast<Priority>(part.bits);
            }
        }
        return statement;
    }

    void addToLanes(TimeRange range, ThreadId thread, CoreId core, const Statement& statement) {
        const bool interrupt = statement.state == ThreadState::Interrupted;
        core = isOnCore(*statement.state) ? core : CoreId();
        if (core) {
            // An interrupt that preempts no thread came while the core was idle.
            facts().coreIntervals.ensure(core).append({range.start, range.end, thread,
                                                       statement.priority, interrupt,
                                                       interrupt && !thread});
        }
        if (thread) {
            facts().threadIntervals.ensure(thread).append(
                ThreadInterval{range.start, range.end, statement.cause, core, statement.priority,
                               *statement.state});
        }
    }

    CauseReader causes_;
    ColumnId core_;
    ColumnId narrative_;
    ColumnId stack_;
    IdVector<NarrativeId, std::optional<Statement>> statements_;
};

} // namespace

DecoderPtr makeThreadNarrativeDecoder(const DecoderContext& context) {
    return std::make_unique<NarrativeDecoder>(context, SpanKind::ThreadNarrative);
}

DecoderPtr makeCpuNarrativeDecoder(const DecoderContext& context) {
    return std::make_unique<NarrativeDecoder>(context, SpanKind::CoreNarrative);
}

} // namespace corelane::instruments
