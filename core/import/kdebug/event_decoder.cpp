#include "core/import/kdebug/event_decoder.h"

#include "core/base/text.h"
#include "core/import/kdebug/call_tracker.h"
#include "core/import/kdebug/event_names.h"
#include "core/import/kdebug/event_stream.h"
#include "core/import/kdebug/image_tracker.h"
#include "core/import/kdebug/name_tracker.h"
#include "core/import/kdebug/policy_tracker.h"
#include "core/import/kdebug/sample_tracker.h"
#include "core/import/kdebug/switch_tracker.h"
#include "core/model/image_placement.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

constexpr std::size_t kEventsBetweenChecks = 65536;

/// What the run's other tables have already. They are the better source.
struct Given {
    bool lanes = false;
    bool samples = false;
    bool anything = false;
    std::set<SpanKind> spans;
    /// Where the recording ends for Instruments, which may be before its last event.
    std::optional<Nanos> end;

    Given(const std::vector<Facts*>& tables, const RecordingInfo& info) : end(info.duration) {
        for (const Facts* table : tables) {
            if (table->isMerged || !table->hasTimes()) {
                continue;
            }
            const bool isLaneTable = table->laneSource == LaneSource::ThreadState ||
                                     table->laneSource == LaneSource::CpuState;
            if (isLaneTable && !table->cutOff) {
                end = std::max(end.value_or(0ns), table->lastEnd);
                lanes = lanes || table->laneSource == LaneSource::ThreadState;
            }
            anything = true;
            samples = samples || !table->samples.empty();
            for (const auto& track : table->spans) {
                spans.insert(track.first.kind);
            }
        }
    }
};

/// Reads the stream twice: first for who is who and for stacks, which come after the events that
/// they belong to; then for what happened.
class Decoder {
public:
    Decoder(TraceBuilder& builder, Facts& facts, const Given& given, const Progress& progress)
        : builder_(builder),
          facts_(facts),
          events_(facts.raw.events),
          given_(given),
          progress_(progress),
          threads_(builder.catalog),
          context_{builder.catalog, threads_, facts, ownSpans_},
          names_(context_),
          samples_(context_),
          switches_(context_),
          calls_(context_),
          images_(context_),
          policies_(context_) {}

    void run() {
        forEachEvent(events_.size(), [this](std::size_t i) { survey(i); });
        findCores();
        const std::size_t tracked = events_.partitionPoint(
            [this](const RawEvent& event) { return !given_.end || event.time <= *given_.end; });
        forEachEvent(tracked, [this](std::size_t i) { track(i); });
        finish(tracked);
    }

private:
    struct IdKey {
        EventId id;
        bool operator==(const IdKey&) const = default;
        std::uint64_t hash() const { return hashOf(id); }
    };

    template <class Visit>
    void forEachEvent(std::size_t count, Visit visit) const {
        for (std::size_t i = 0; i < count; ++i) {
            if (i % kEventsBetweenChecks == 0) {
                progress_.throwIfCancelled();
            }
            visit(i);
        }
    }

    void survey(std::size_t i) {
        const RawEvent& event = events_[i];
        ids_.intern({event.id()});
        if (event.eventClass() == kMachClass && event.cpu != RawEvent::kNoCpu) {
            isCore_[event.cpu] = true;
            switches_.survey(event);
        }
        names_.add(event);
        samples_.add(i);
    }

    /// Without a map, a CPU that logs no Mach event is taken for a coprocessor.
    void findCores() {
        const std::vector<bool>& isCoprocessor = facts_.raw.isCoprocessor;
        const bool anyMach = std::ranges::count(isCore_, true) > 0;
        const std::size_t declared = builder_.runs[facts_.run].info.coreCount;
        for (std::size_t cpu = 0; cpu < isCore_.size(); ++cpu) {
            facts_.coresSeen = isCore_[cpu] && declared == 0 ? cpu + 1 : facts_.coresSeen;
            if (!isCoprocessor.empty()) {
                isCore_[cpu] = !isCoprocessor[cpu];
            } else if (!anyMach || cpu < declared) {
                isCore_[cpu] = true;
            }
        }
        const auto has = [this](EventId id) {
            return static_cast<bool>(ids_.find({id}));
        };
        if (!given_.lanes && (has(kSwitch) || has(kHandoff))) {
            facts_.laneSource = LaneSource::RawEvents;
        } else if (!given_.lanes && has(kSampledSwitch)) {
            facts_.laneSource = LaneSource::RawArrivals;
        }
    }

    void track(std::size_t i) {
        RawEvent& event = events_[i];
        if (event.id() == kLostEvents) {
            return loseEvents(i);
        }
        if (event.cpu != RawEvent::kNoCpu && !isCore_[event.cpu]) {
            event.thread = {}; // A coprocessor's thread ids mean nothing.
            ++fromCoprocessors_;
            return;
        }
        if (facts_.laneSource != LaneSource::None) {
            switches_.add(i);
        }
        if (event.thread) {
            logged_.ensure(event.thread) = 1;
            calls_.add(event);
            images_.add(event);
        }
        policies_.add(event);
        late_ += event.id() == kLateEvent ? 1 : 0;
    }

    /// The record has no count, and speaks for all CPUs.
    void loseEvents(std::size_t i) {
        if (i == 0 || events_[i].arg1 == 0) {
            facts_.notes.info("wrapped-buffer", "The kernel's buffer had wrapped, so the capture "
                                                "holds only the end of what was traced.");
        }
        if (i == 0) {
            return;
        }
        const TimeRange gap{events_[i - 1].time, events_[i].time};
        switches_.stop(gap.start);
        calls_.stop(gap.start);
        images_.stop();
        policies_.stop(gap);
        facts_.lost.push_back(gap);
    }

    void finish(std::size_t tracked) {
        const Nanos end = tracked > 0 ? events_[tracked - 1].time : 0ns;
        if (tracked > 0) {
            facts_.cover({events_[0].time, end});
        }
        switches_.finish(end);
        calls_.finish(end);
        images_.finish();
        policies_.finish(std::max(end, given_.end.value_or(end)));
        if (!given_.samples) {
            samples_.finish(end);
        }
        ownSpans_.moveTo(facts_, builder_.catalog, given_.spans);
        listThreads();
        nameEvents();
        report(tracked);
    }

    /// Beside Instruments' tables, a stray event is no reason to list another process.
    void listThreads() {
        IdVector<ThreadId, char> listed = given_.anything ? IdVector<ThreadId, char>() : logged_;
        for (const Sample& sample : facts_.samples) {
            listed.ensure(sample.thread) = 1;
        }
        for (const auto& track : facts_.spans) {
            if (track.first.thread) {
                listed.ensure(track.first.thread) = 1;
            }
        }
        for (const ThreadId thread : listed.ids()) {
            if (listed[thread] != 0) {
                facts_.threadsNamed.push_back(thread);
            }
        }
    }

    /// The user's names, then the recording's, then Corelane's.
    void nameEvents() {
        EventNames recorded = std::exchange(facts_.raw.names, {});
        for (const auto key : ids_.ids()) {
            const EventId id = ids_[key].id;
            const auto given = builder_.eventNames.find(id);
            const StringId name = given != builder_.eventNames.end() ? given->second : recorded[id];
            facts_.raw.names[id] = name ? name : builder_.catalog.strings.intern(builtInName(id));
        }
    }

    void report(std::size_t tracked) {
        Notes& notes = facts_.notes;
        Nanos lost = 0ns;
        for (const TimeRange gap : facts_.lost) {
            lost += gap.length();
        }
        notes.warn("lost-events",
                   fmt::format("The kernel lost events in {}, {} in all. What happened there is "
                               "unknown. Record with a larger buffer (ktrace -b).",
                               countOf(facts_.lost.size(), "gap"), formatDuration(lost)),
                   facts_.lost.empty() ? 0 : 1);
        notes.warn("late-event", "The kernel dropped an event that came too late.", late_);
        notes.info("coprocessor-event",
                   "An event is a coprocessor's. It is listed among the events, but in no lane.",
                   fromCoprocessors_);
        notes.info("events-beyond-tables",
                   fmt::format("Instruments' recording ends at {}. A raw event after that is "
                               "listed among the events, but is in no figure.",
                               formatTime(given_.end.value_or(0ns))),
                   events_.size() - tracked);
        notes.info("undecoded-event",
                   "A raw event is of a kind that Corelane lists among the events, but does not "
                   "interpret.",
                   countUndecoded());
    }

    std::uint64_t countUndecoded() const {
        std::vector<char> decoded;
        for (const auto key : ids_.ids()) {
            decoded.push_back(isDecoded(ids_[key].id) ? 1 : 0);
        }
        if (std::ranges::count(decoded, 0) == 0) {
            return 0;
        }
        return static_cast<std::uint64_t>(
            std::count_if(events_.begin(), events_.end(), [&](const RawEvent& event) {
                return decoded[ids_.find({event.id()}).index()] == 0;
            }));
    }

    TraceBuilder& builder_;
    Facts& facts_;
    Column<RawEvent>& events_;
    const Given& given_;
    const Progress& progress_;
    ThreadDirectory threads_;
    OwnSpans ownSpans_;
    TrackerContext context_;
    NameTracker names_;
    SampleTracker samples_;
    SwitchTracker switches_;
    CallTracker calls_;
    ImageTracker images_;
    PolicyTracker policies_;

    InternTable<Id<IdKey>, IdKey> ids_;
    std::array<bool, Catalog::kMaxCores> isCore_{};
    IdVector<ThreadId, char> logged_;
    std::uint64_t fromCoprocessors_ = 0;
    std::uint64_t late_ = 0;
};

void decodeRun(TraceBuilder& builder, const std::vector<Facts*>& tables,
               std::optional<TickRate> tickRate, const Progress& progress) {
    Facts facts = mergeEvents(tables, builder.catalog, tickRate);
    if (facts.raw.events.empty()) {
        return;
    }
    const Given given(tables, builder.runs[facts.run].info);
    Decoder(builder, facts, given, progress).run();
    for (Facts* table : tables) {
        placeAddresses(builder.catalog, facts.images, *table, StrayLinkRegister::Keep);
    }
    placeAddresses(builder.catalog, facts.images, facts, StrayLinkRegister::Drop);
    builder.tables.push_back(std::move(facts));
}

} // namespace

void decodeEvents(TraceBuilder& builder, std::optional<TickRate> tickRate,
                  const Progress& progress) {
    std::map<int, std::vector<Facts*>> byRun;
    for (Facts& table : builder.tables) {
        byRun[table.run].push_back(&table);
    }
    for (const auto& run : byRun) {
        decodeRun(builder, run.second, tickRate ? tickRate : builder.tickRate, progress);
    }
}

} // namespace corelane::kdebug
