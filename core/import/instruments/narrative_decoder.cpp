#include "core/import/instruments/cause_reader.h"
#include "core/import/instruments/decoders.h"
#include "core/import/instruments/span_decoder.h"

namespace corelane::instruments {
namespace {

struct StateOpening {
    std::string_view words;
    ThreadState state;
};

/// The sentences that are about scheduling. Others tell of calls and faults.
constexpr std::array kStateOpenings{
    StateOpening{"Ran ", ThreadState::Running},
    StateOpening{"Preempted ", ThreadState::Preempted},
    StateOpening{"The thread was ", ThreadState::Runnable},
    StateOpening{"Blocked ", ThreadState::Blocked},
    StateOpening{"Interrupted ", ThreadState::Interrupted},
    StateOpening{"Servicing an interrupt", ThreadState::Interrupted},
    StateOpening{"Idle ", ThreadState::Idle},
};

/// What one sentence says.
struct Story {
    std::optional<ThreadState> state{};
    ThreadId thread{};
    CoreId core{};
    Priority priority = Priority::Unknown;
    CauseId cause{};
};

/// thread-narrative and cpu-narrative: sentences for the inspector, and lanes for when no better
/// table is there.
class NarrativeDecoder final : public SpanDecoder {
public:
    NarrativeDecoder(const DecoderContext& context, SpanKind kind)
        : SpanDecoder(context, kind),
          causes_(context.catalog),
          core_(kind == SpanKind::CoreStory ? context.schema.require("cpu") : ColumnId()),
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
        static constexpr Story kNoStory;
        const Story& story = span->note ? storyOf(span->note) : kNoStory;
        if (core) {
            addToCore(core, *span);
        } else {
            addToThread(*span, story.state ? SpanKind::ThreadStory : SpanKind::ActionStory);
        }
        if (story.state) {
            addToLanes(span->range(), core ? story.thread : span->thread, core ? core : story.core,
                       story);
        }
        return true;
    }

private:
    const Story& storyOf(NarrativeId id) {
        std::optional<Story>& story = stories_.ensure(id);
        if (!story) {
            story = parse(catalog().narratives.partsOf(id));
        }
        return *story;
    }

    Story parse(const std::vector<Value>& parts) {
        Story story;
        const std::string_view start =
            parts.empty() ? std::string_view() : catalog().strings[parts[0].text()];
        for (const StateOpening& opening : kStateOpenings) {
            story.state = start.starts_with(opening.words) ? opening.state : story.state;
        }
        for (const Value& part : story.state ? parts : std::vector<Value>()) {
            if (part.core()) {
                story.core = part.core();
            } else if (part.thread()) {
                story.thread = part.thread();
            } else if (part.narrative()) {
                story.cause = causes_.read(part);
            } else if (part.kind == ValueKind::Number && part.bits < indexOf(Priority::Unknown)) {
                story.priority = static_cast<Priority>(part.bits);
            }
        }
        return story;
    }

    void addToLanes(TimeRange range, ThreadId thread, CoreId core, const Story& story) {
        const bool interrupt = story.state == ThreadState::Interrupted;
        core = isOnCore(*story.state) ? core : CoreId();
        if (core) {
            // An interrupt that preempts no thread came while the core was idle.
            facts().coreIntervals.ensure(core).append(
                {range.start, range.end, thread, story.priority, interrupt, interrupt && !thread});
        }
        if (thread) {
            facts().threadIntervals.ensure(thread).append(ThreadInterval{
                range.start, range.end, story.cause, core, story.priority, *story.state});
        }
    }

    CauseReader causes_;
    ColumnId core_;
    ColumnId narrative_;
    ColumnId stack_;
    IdVector<NarrativeId, std::optional<Story>> stories_;
};

} // namespace

DecoderPtr makeThreadNarrativeDecoder(const DecoderContext& context) {
    return std::make_unique<NarrativeDecoder>(context, SpanKind::ThreadStory);
}

DecoderPtr makeCpuNarrativeDecoder(const DecoderContext& context) {
    return std::make_unique<NarrativeDecoder>(context, SpanKind::CoreStory);
}

} // namespace corelane::instruments
