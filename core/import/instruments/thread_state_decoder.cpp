#include "core/import/instruments/cause_reader.h"
#include "core/import/instruments/decoders.h"
#include "core/import/instruments/vocabulary.h"

namespace corelane::instruments {
namespace {

class ThreadStateDecoder final : public TableDecoder {
public:
    explicit ThreadStateDecoder(const DecoderContext& context)
        : catalog_(context.catalog),
          facts_(context.facts),
          causes_(context.catalog),
          states_(threadStateVocabulary(context.catalog.strings)),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          thread_(context.schema.require("thread")),
          state_(context.schema.require("state")),
          core_(context.schema.find("core")),
          priority_(context.schema.find("priority")),
          note_(context.schema.find("note")),
          waker_(context.schema.find("made-runnable-by-thread")),
          preemptor_(context.schema.find("preempted-by-thread")),
          yieldedTo_(context.schema.find("yielded-to-thread")),
          rebalancedFrom_(context.schema.find("rebalanced-from-cpu")),
          throttled_(context.schema.find("thermal-throttled")) {
        facts_.laneSource = LaneSource::ThreadState;
    }

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        if (!range) {
            return false;
        }
        facts_.cover(*range);
        const std::optional<ThreadState> known = states_[row[state_]];
        unknownStates_ += known ? 0 : 1;
        const ThreadState state = known.value_or(ThreadState::Unknown);
        const ThreadId thread = row[thread_].thread();
        // An idle thread's Idle row names its core, but goes on while others run there.
        const CoreId core = isOnCore(state) ? row[core_].core() : CoreId();
        const Priority priority = row.priority(priority_);

        if (core) {
            facts_.coreIntervals.ensure(core).appendResultOf([&] {
                return CoreInterval{range->start, range->end, thread, priority,
                                    state == ThreadState::Interrupted};
            });
        }
        if (!thread) {
            ++withoutThread_;
            Nanos& unowned = facts_.timeWithoutThread[indexOf(state)];
            unowned = std::min(unowned, Nanos::max() / 2) + range->length();
            return true;
        }
        withoutCore_ += isOnCore(state) && !core ? 1 : 0;
        const CauseId cause = causeOf(row, state);
        facts_.threadIntervals.ensure(thread).appendResultOf(
            [&] { return ThreadInterval{range->start, range->end, cause, core, priority, state}; });
        return true;
    }

    void finish() override {
        facts_.notes.info(
            "row-without-thread",
            "A thread-state row names no thread, so it is in no thread's lane or totals.",
            withoutThread_);
        facts_.notes.info("running-without-core",
                          "A running thread's core is not recorded, as is usual at the start. The "
                          "time counts for the thread, but for no core.",
                          withoutCore_);
        facts_.notes.warn("unknown-state",
                          "A thread state that Corelane does not know is shown as Unknown.",
                          unknownStates_);
    }

private:
    CauseId causeOf(Row row, ThreadState state) {
        const CauseId noted = causes_.read(row[note_]);
        const bool hasCauseColumns = waker_ || preemptor_ || throttled_;
        if (!hasCauseColumns) {
            return noted;
        }
        Cause cause = catalog_.causeOf(noted);
        if (cause.kind == CauseKind::Unknown) {
            readCauseColumns(row, state, cause);
        }
        cause.thermallyThrottled = row.flag(throttled_).value_or(false);
        return cause == Cause() ? CauseId() : catalog_.causes.intern(cause);
    }

    /// From Xcode 27, the parts of the note also have columns of their own.
    void readCauseColumns(Row row, ThreadState state, Cause& cause) const {
        const auto blame = [&](ColumnId column, CauseKind kind) {
            if (const ThreadId other = row[column].thread()) {
                cause.kind = kind;
                cause.other = other;
            }
        };
        if (state == ThreadState::Runnable) {
            blame(waker_, CauseKind::WokenByThread);
        } else if (state == ThreadState::Preempted) {
            blame(preemptor_, CauseKind::Forced);
            blame(yieldedTo_, CauseKind::Yielded);
            if (const CoreId core = row[rebalancedFrom_].core()) {
                cause.kind = CauseKind::Balanced;
                cause.core = core;
            }
        }
    }

    Catalog& catalog_;
    Facts& facts_;
    CauseReader causes_;
    Vocabulary<ThreadState> states_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId thread_;
    ColumnId state_;
    ColumnId core_;
    ColumnId priority_;
    ColumnId note_;
    ColumnId waker_;
    ColumnId preemptor_;
    ColumnId yieldedTo_;
    ColumnId rebalancedFrom_;
    ColumnId throttled_;
    std::uint64_t withoutThread_ = 0;
    std::uint64_t withoutCore_ = 0;
    std::uint64_t unknownStates_ = 0;
};

} // namespace

DecoderPtr makeThreadStateDecoder(const DecoderContext& context) {
    return std::make_unique<ThreadStateDecoder>(context);
}

} // namespace corelane::instruments
