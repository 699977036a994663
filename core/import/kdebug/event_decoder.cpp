#include "core/import/kdebug/event_decoder.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/workers.h"
#include "core/import/kdebug/call_tracker.h"
#include "core/import/kdebug/event_counts.h"
#include "core/import/kdebug/event_names.h"
#include "core/import/kdebug/event_stream.h"
#include "core/import/kdebug/image_tracker.h"
#include "core/import/kdebug/name_tracker.h"
#include "core/import/kdebug/policy_tracker.h"
#include "core/import/kdebug/sample_tracker.h"
#include "core/import/kdebug/signpost_tracker.h"
#include "core/import/kdebug/switch_tracker.h"
#include "core/merge/image_placement.h"

#include <fmt/format.h>

#include <numeric>

namespace corelane::kdebug {
namespace {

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
/// they belong to; then for what happened. Each reading is split between two cores.
class Decoder {
public:
    Decoder(TraceBuilder& builder, Facts& facts, const Given& given, unsigned workers,
            const Progress& progress)
        : builder_(builder),
          facts_(facts),
          events_(facts.raw.events),
          given_(given),
          workers_(workers),
          progress_(progress),
          threads_(builder.catalog),
          context_{builder.catalog, threads_, facts, ownSpans_},
          names_(context_),
          samples_(context_),
          switches_(context_),
          calls_(context_),
          signposts_(context_),
          images_(context_),
          policies_(context_) {}

    void run() {
        runBoth([this] { survey(); }, [this] { eventCounts_ = countEvents(events_, progress_); },
                workers_);
        findCores();
        const std::size_t tracked = events_.partitionPoint(
            [this](const RawEvent& event) { return !given_.end || event.time <= *given_.end; });
        runBoth([&] { trackSwitches(tracked); }, [&] { trackCalls(tracked); },
                callsNeedSwitches() ? 1 : workers_);
        trackRareEvents();
        finish(tracked);
    }

private:
    /// Each gap has the trackers go through every thread.
    void limitGaps(std::uint64_t gaps) const {
        constexpr std::uint64_t kMaxGapsTimesThreads = 50'000'000;
        const std::size_t threads = builder_.catalog.threads().size();
        if (gaps * threads > kMaxGapsTimesThreads) {
            throw InputError(facts_.file,
                             fmt::format("the kernel lost events at least {} times among {} "
                                         "threads, which is too often to follow. Record with a "
                                         "larger buffer (ktrace -b).",
                                         gaps, threads));
        }
    }

    void survey() {
        std::uint64_t gaps = 0;
        forEachEvent(events_, events_.size(), progress_, [&](RawEvent& event, std::size_t i) {
            if (event.id() == kLostEvents) {
                limitGaps(++gaps);
            }
            if (event.eventClass() == kMachClass && event.cpu != RawEvent::kNoCpu) {
                switches_.survey(event);
            }
            names_.add(event);
            samples_.add(event, i);
        });
    }

    /// Without a map, a CPU that logs no Mach event is taken for a coprocessor.
    void findCores() {
        const std::vector<bool>& isCoprocessor = facts_.raw.isCoprocessor;
        isCore_ = eventCounts_.logsMachEvents;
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
            return eventCounts_.counts.contains(id);
        };
        if (!given_.lanes && (has(kSwitch) || has(kHandoff))) {
            facts_.laneSource = LaneSource::RawEvents;
        } else if (!given_.lanes && has(kSampledSwitch)) {
            facts_.laneSource = LaneSource::RawArrivals;
        }
    }

    /// An event that names no thread gets one from the switches before it.
    bool callsNeedSwitches() const {
        return std::inner_product(isCore_.begin(), isCore_.end(), eventCounts_.lacksThreads.begin(),
                                  false, std::logical_or<>(), std::logical_and<>());
    }

    bool isCoprocessors(const RawEvent& event) const {
        return event.cpu != RawEvent::kNoCpu && !isCore_[event.cpu];
    }

    Nanos timeBefore(std::size_t i) const { return events_[i > 0 ? i - 1 : 0].time; }

    void trackSwitches(std::size_t count) {
        std::uint64_t gaps = 0;
        forEachEvent(events_, count, progress_, [&](RawEvent& event, std::size_t i) {
            if (event.id() == kLostEvents) {
                limitGaps(++gaps); // Switches name threads that log nothing.
                switches_.stop(timeBefore(i));
            } else if (isCoprocessors(event)) {
                event.thread = {}; // A coprocessor's thread ids mean nothing.
                ++fromCoprocessors_;
            } else if (facts_.laneSource != LaneSource::None) {
                switches_.add(event, i);
            }
        });
    }

    void trackCalls(std::size_t count) {
        forEachEvent(events_, count, progress_, [this](const RawEvent& event, std::size_t i) {
            if (event.id() == kLostEvents) {
                calls_.stop(timeBefore(i));
                rareEvents_.append(i);
            } else if (!isCoprocessors(event)) {
                trackCall(event, i);
            }
        });
    }

    void trackCall(const RawEvent& event, std::size_t i) {
        if (event.thread) {
            logged_.ensure(event.thread) = 1;
            calls_.add(event);
        }
        // Of the kernel's busiest classes, the other trackers want only one event.
        const bool isBusyClass =
            event.eventClass() == kMachClass || event.eventClass() == kBsdClass;
        if (!isBusyClass || event.id() == kAllowedCores) {
            rareEvents_.append(i);
        }
    }

    /// These trackers use all of the catalog, so they come after the others.
    void trackRareEvents() {
        forEachEvent(rareEvents_, rareEvents_.size(), progress_,
                     [this](std::size_t i, std::size_t) {
                         const RawEvent& event = events_[i];
                         if (event.id() == kLostEvents) {
                             return loseEvents(i);
                         }
                         if (event.thread && event.classAndSubclass() == kSignposts) {
                             signposts_.add(event);
                         } else if (event.thread) {
                             images_.add(event);
                         }
                         policies_.add(event);
                         late_ += event.id() == kLateEvent ? 1 : 0;
                     });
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
        const TimeRange gap{timeBefore(i), events_[i].time};
        signposts_.stop(gap.start);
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
        calls_.stop(end);
        signposts_.stop(end);
        facts_.notes.info("partial-span",
                          "A call, fault, transfer or signpost lacks its start or its end, as "
                          "is usual at the edges. It is in no figure of durations.",
                          calls_.partial() + signposts_.partial());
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
        for (const auto& [id, count] : eventCounts_.counts) {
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
        std::uint64_t count = 0;
        for (const auto& [id, events] : eventCounts_.counts) {
            count += isDecoded(id) ? 0 : events;
        }
        return count;
    }

    TraceBuilder& builder_;
    Facts& facts_;
    Column<RawEvent>& events_;
    const Given& given_;
    unsigned workers_;
    const Progress& progress_;
    ThreadDirectory threads_;
    OwnSpans ownSpans_;
    TrackerContext context_;
    NameTracker names_;
    SampleTracker samples_;
    SwitchTracker switches_;
    std::uint64_t fromCoprocessors_ = 0;
    // The second core writes to these, so they start a cache line of their own.
    alignas(128) CallTracker calls_;
    IdVector<ThreadId, char> logged_;
    Column<std::size_t> rareEvents_;

    SignpostTracker signposts_;
    ImageTracker images_;
    PolicyTracker policies_;
    EventCounts eventCounts_;
    std::array<bool, Catalog::kMaxCores> isCore_{};
    std::uint64_t late_ = 0;
};

void decodeRun(TraceBuilder& builder, const std::vector<Facts*>& tables,
               std::optional<TickRate> tickRate, unsigned workers, const Progress& progress) {
    Facts facts = mergeEvents(tables, builder.catalog, tickRate, workers);
    if (facts.raw.events.empty()) {
        return;
    }
    const Given given(tables, builder.runs[facts.run].info);
    Decoder(builder, facts, given, workers, progress).run();
    for (Facts* table : tables) {
        placeAddresses(builder.catalog, facts.images, *table, StrayLinkRegister::Keep);
    }
    placeAddresses(builder.catalog, facts.images, facts, StrayLinkRegister::Drop);
    builder.tables.push_back(std::move(facts));
}

} // namespace

void decodeEvents(TraceBuilder& builder, std::optional<TickRate> tickRate, unsigned workers,
                  const Progress& progress) {
    std::map<int, std::vector<Facts*>> byRun;
    for (Facts& table : builder.tables) {
        byRun[table.run].push_back(&table);
    }
    for (const auto& run : byRun) {
        decodeRun(builder, run.second, tickRate ? tickRate : builder.tickRate, workers, progress);
    }
}

} // namespace corelane::kdebug
