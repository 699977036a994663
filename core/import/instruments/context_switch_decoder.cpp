#include "core/import/instruments/cause_reader.h"
#include "core/import/instruments/decoders.h"
#include "core/import/instruments/vocabulary.h"
#include "core/import/scheduler_tracker.h"

namespace corelane::instruments {
namespace {

class ContextSwitchDecoder final : public TableDecoder {
public:
    explicit ContextSwitchDecoder(const DecoderContext& context)
        : catalog_(context.catalog),
          facts_(context.facts),
          causes_(context.catalog),
          events_(threadStateVocabulary(context.catalog.strings)),
          wait_(context.catalog.strings.intern("Wait")),
          time_(context.schema.require("time")),
          thread_(context.schema.require("thread")),
          event_(context.schema.require("event")),
          core_(context.schema.require("cpu")),
          priority_(context.schema.find("priority")),
          note_(context.schema.find("note")) {
        events_.add(context.catalog.strings, "Run", ThreadState::Running);
        events_.add(context.catalog.strings, "Block", ThreadState::Blocked);
        facts_.laneSource = LaneSource::ContextSwitch;
    }

    bool decode(Row row) override {
        const std::optional<Nanos> time = row.time(time_);
        if (!time) {
            return false;
        }
        facts_.cover({*time, *time});
        // "Wait" only says what the thread will wait for. It runs on until it blocks.
        if (row[event_].text() == wait_) {
            return true;
        }
        const std::optional<ThreadState> state = events_[row[event_]];
        if (!state) {
            return false;
        }
        const ThreadId thread = row[thread_].thread();
        withoutThread_ += thread ? 0 : 1;
        changes_.append({*time, thread, causes_.read(row[note_]), row[core_].core(),
                         row.priority(priority_), *state});
        return true;
    }

    void finish() override {
        changes_.sort([](const StateChange& a, const StateChange& b) { return a.time < b.time; });
        SchedulerTracker tracker(catalog_, facts_);
        for (const StateChange& change : changes_) {
            tracker.apply(change);
        }
        tracker.finish(facts_.lastEnd);
        facts_.notes.info("switch-without-thread",
                          "A context-switch row names no thread, so it is in no thread's lane.",
                          withoutThread_);
    }

private:
    const Catalog& catalog_;
    Facts& facts_;
    CauseReader causes_;
    Vocabulary<ThreadState> events_;
    StringId wait_;
    ColumnId time_;
    ColumnId thread_;
    ColumnId event_;
    ColumnId core_;
    ColumnId priority_;
    ColumnId note_;
    Column<StateChange> changes_;
    std::uint64_t withoutThread_ = 0;
};

} // namespace

DecoderPtr makeContextSwitchDecoder(const DecoderContext& context) {
    return std::make_unique<ContextSwitchDecoder>(context);
}

} // namespace corelane::instruments
