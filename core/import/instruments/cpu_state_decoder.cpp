#include "core/import/instruments/decoders.h"
#include "core/import/instruments/vocabulary.h"

namespace corelane::instruments {
namespace {

class CpuStateDecoder final : public TableDecoder {
public:
    explicit CpuStateDecoder(const DecoderContext& context)
        : facts_(context.facts),
          states_(context.catalog.strings, {{"Running", ThreadState::Running},
                                            {"Handling Interrupt", ThreadState::Interrupted},
                                            {"Idle", ThreadState::Idle}}),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          core_(context.schema.require("cpu")),
          state_(context.schema.require("state")),
          thread_(context.schema.find("thread")),
          priority_(context.schema.find("priority")) {
        facts_.laneSource = LaneSource::CpuState;
    }

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        const CoreId core = row[core_].core();
        if (!range || !core) {
            return false;
        }
        facts_.cover(*range);
        const std::optional<ThreadState> state = states_[row[state_]];
        if (!state || !isOnCore(*state)) {
            unknownStates_ += state ? 0 : 1;
            return true;
        }
        const ThreadId thread = row[thread_].thread();
        const Priority priority = row.priority(priority_);
        facts_.coreIntervals.ensure(core).append(
            {range->start, range->end, thread, priority, state == ThreadState::Interrupted});
        if (thread) {
            facts_.threadIntervals.ensure(thread).append(
                ThreadInterval{range->start, range->end, CauseId(), core, priority, *state});
        } else {
            ++withoutThread_;
        }
        return true;
    }

    void finish() override {
        facts_.notes.info("core-row-without-thread",
                          "A cpu-state row names no thread. The core counts as busy.",
                          withoutThread_);
        facts_.notes.warn("unknown-core-state",
                          "A core's state is unknown. The time is not counted as busy.",
                          unknownStates_);
    }

private:
    Facts& facts_;
    Vocabulary<ThreadState> states_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId core_;
    ColumnId state_;
    ColumnId thread_;
    ColumnId priority_;
    std::uint64_t withoutThread_ = 0;
    std::uint64_t unknownStates_ = 0;
};

} // namespace

DecoderPtr makeCpuStateDecoder(const DecoderContext& context) {
    return std::make_unique<CpuStateDecoder>(context);
}

} // namespace corelane::instruments
