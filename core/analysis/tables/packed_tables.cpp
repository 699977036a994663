#include "core/analysis/tables/model_tables.h"

namespace corelane {
namespace {

/// Lanes one after another, as the rows of one table.
template <class LaneType, class Owner>
class LaneRows {
public:
    /// `tid` is that of the thread that all its intervals are of, if there is one.
    void add(const LaneType& lane, Owner owner, std::optional<Tid> tid) {
        if (lane.empty()) {
            return;
        }
        (tid ? partsOfTid_[*tid] : mixedParts_).push_back(parts_.size());
        parts_.push_back({size_, &lane, owner});
        size_ += lane.intervals().size();
    }

    std::size_t size() const { return size_; }
    Owner ownerAt(std::size_t row) const { return partAt(row).owner; }
    typename LaneType::Interval operator[](std::size_t row) const {
        const Part& part = partAt(row);
        return part.lane->intervals()[row - part.first];
    }

    /// Two searches in each lane, since both the starts and the ends of one rise.
    std::vector<RowRange> rowsNear(const RowBounds& bounds) const {
        std::vector<RowRange> ranges;
        const auto search = [&](const Part& part) {
            const auto& intervals = part.lane->intervals();
            const std::size_t first = intervals.partitionPoint([&bounds](const auto& interval) {
                return interval.start < bounds.minStart || interval.end < bounds.minEnd;
            });
            const std::size_t end = intervals.partitionPoint(
                [&bounds](const auto& interval) { return interval.start <= bounds.maxStart; });
            if (first < end) {
                ranges.push_back({part.first + first, part.first + end});
            }
        };
        if (!bounds.tid) {
            std::ranges::for_each(parts_, search);
            return ranges;
        }
        std::vector<std::size_t> chosen = mixedParts_;
        if (const auto own = partsOfTid_.find(*bounds.tid); own != partsOfTid_.end()) {
            std::ranges::copy(own->second, std::back_inserter(chosen));
        }
        std::ranges::sort(chosen);
        for (const std::size_t part : chosen) {
            search(parts_[part]);
        }
        return ranges;
    }

private:
    struct Part {
        std::size_t first = 0;
        const LaneType* lane = nullptr;
        Owner owner;
    };

    const Part& partAt(std::size_t row) const {
        return *std::prev(std::ranges::upper_bound(parts_, row, {}, &Part::first));
    }

    std::vector<Part> parts_;
    std::map<Tid, std::vector<std::size_t>> partsOfTid_;
    std::vector<std::size_t> mixedParts_;
    std::size_t size_ = 0;
};

template <class Rows>
std::shared_ptr<ComputedTable> laneTable(std::string name, const std::shared_ptr<Rows>& rows,
                                         bool findsThreads) {
    auto table = std::make_shared<ComputedTable>(std::move(name), rows->size());
    table->addRange([rows](std::size_t row) { return (*rows)[row].range(); });
    table->setFinder([rows](const RowBounds& bounds) { return rows->rowsNear(bounds); },
                     findsThreads);
    return table;
}

/// For a column that is in time order.
template <class Item>
ComputedTable::Finder finderByTime(const Column<Item>& items) {
    return [&items](const RowBounds& bounds) {
        const std::size_t first = firstFrom(items, bounds.minStart);
        const std::size_t end = items.partitionPoint(
            [&bounds](const Item& item) { return item.time <= bounds.maxStart; });
        return std::vector<RowRange>{{first, std::max(first, end)}};
    };
}

Value priorityCell(Priority priority) {
    return priority == Priority::Unknown ? Value() : countCell(indexOf(priority));
}

void addCertainty(ComputedTable& table, LaneSource source) {
    const Value certainty = table.word(
        nameOf(source == LaneSource::Samples ? Certainty::Inferred : Certainty::Recorded));
    table.add("certainty", "string", [certainty](std::size_t) { return certainty; });
}

/// In the order of SpanKind.
constexpr std::array<std::string_view, kSpanKindCount> kSpanKindNames{
    "life-cycle", "process-event", "policy", "hang",      "signpost",  "call",      "fault",
    "disk",       "priority",      "qos",    "narrative", "narrative", "narrative", "request"};

} // namespace

ModelTable samplesTable(const Trace& trace, const Progress&) {
    const Column<Sample>& samples = trace.samples;
    const StackTable& stacks = trace.catalog.stacks;
    const auto table = std::make_shared<ComputedTable>("samples", samples.size());
    table->add("time", "sample-time", [&trace](std::size_t row) {
        return trace.sampling.hasTimes ? startCell(trace.samples[row].time) : Value();
    });
    table->addThread(trace.catalog, [&samples](std::size_t row) { return samples[row].thread; });
    table->addCore(trace.catalog, [&samples](std::size_t row) { return samples[row].core; });
    const bool isTime = trace.weightUnit == WeightUnit::Nanoseconds;
    table->add("weight", isTime ? "weight" : "event-count", [&samples, isTime](std::size_t row) {
        return Value{samples[row].weight, isTime ? ValueKind::Duration : ValueKind::Number};
    });
    table->add("unit", "string",
               [unit = table->word(nameOf(trace.weightUnit))](std::size_t) { return unit; });
    table->add("count", "event-count",
               [&samples](std::size_t row) { return countCell(samples[row].count()); });
    table->add("on-cpu", "boolean",
               [&samples, isMarked = !trace.notes.has(kWaitingNotMarkedNote)](std::size_t row) {
                   return isMarked ? flagCell(samples[row].onCpu) : Value();
               });
    table->add("function", "string", [&samples, &stacks](std::size_t row) {
        const StackId stack = samples[row].stack;
        return Value::of(ValueKind::Text,
                         stack ? stacks[stacks.functionOf(stacks[stack].frame)].name : StringId());
    });
    table->add("stack", "backtrace", [&samples](std::size_t row) {
        return Value::of(ValueKind::Stack, samples[row].stack);
    });
    table->setFinder(finderByTime(samples), false);
    return table;
}

ModelTable threadStatesTable(const Trace& trace, const Progress&) {
    const Catalog& catalog = trace.catalog;
    // By tid, since the order of ids varies from load to load.
    std::vector<ThreadId> threads;
    for (const ThreadId thread : trace.threadLanes.ids()) {
        threads.push_back(thread);
    }
    std::ranges::stable_sort(threads, {}, [&catalog](ThreadId id) { return catalog[id].tid; });
    const auto rows = std::make_shared<LaneRows<ThreadLane, ThreadId>>();
    for (const ThreadId thread : threads) {
        rows->add(trace.threadLanes[thread], thread, catalog[thread].tid);
    }
    const auto table = laneTable("thread_states", rows, true);
    table->addThread(catalog, [rows](std::size_t row) { return rows->ownerAt(row); });
    std::array<Value, kThreadStateCount> states;
    for (std::size_t state = 0; state < states.size(); ++state) {
        states[state] = table->word(nameOf(static_cast<ThreadState>(state)));
    }
    table->add("state", "string",
               [rows, states](std::size_t row) { return states[indexOf((*rows)[row].state)]; });
    table->addCore(catalog, [rows](std::size_t row) { return (*rows)[row].core; });
    table->add("priority", "sched-priority",
               [rows](std::size_t row) { return priorityCell((*rows)[row].priority); });
    addCertainty(*table, trace.threadLaneSource);
    return table;
}

ModelTable coreIntervalsTable(const Trace& trace, const Progress&) {
    const auto rows = std::make_shared<LaneRows<CoreLane, CoreId>>();
    for (const CoreId core : trace.coreLanes.ids()) {
        rows->add(trace.coreLanes[core], core, std::nullopt);
    }
    const auto table = laneTable("core_intervals", rows, false);
    table->addCore(trace.catalog, [rows](std::size_t row) { return rows->ownerAt(row); });
    table->addThread(trace.catalog, [rows](std::size_t row) { return (*rows)[row].thread; });
    table->add("priority", "sched-priority",
               [rows](std::size_t row) { return priorityCell((*rows)[row].priority); });
    table->add("is-idle", "boolean",
               [rows](std::size_t row) { return flagCell((*rows)[row].idle); });
    table->add("is-interrupt", "boolean",
               [rows](std::size_t row) { return flagCell((*rows)[row].interrupt); });
    addCertainty(*table, trace.coreLaneSource);
    return table;
}

ModelTable spansTable(const Trace& trace, const Progress&) {
    const Catalog& catalog = trace.catalog;
    const auto rows = std::make_shared<LaneRows<SpanLane, const TrackKey*>>();
    for (const SpanTrack& track : trace.tracks) {
        for (std::size_t i = 0; hasLanes(track.key.kind) && i < track.lanes.size(); ++i) {
            rows->add(track.lanes[i], &track.key,
                      track.key.thread ? std::optional(catalog[track.key.thread].tid)
                                       : std::nullopt);
        }
    }
    const auto table = laneTable("spans", rows, true);
    std::array<Value, kSpanKindCount> kinds;
    std::ranges::transform(kSpanKindNames, kinds.begin(),
                           [&table](std::string_view name) { return table->word(name); });
    table->add("kind", "string",
               [rows, kinds](std::size_t row) { return kinds[indexOf(rows->ownerAt(row)->kind)]; });
    table->add("name", "string",
               [rows](std::size_t row) { return Value::of(ValueKind::Text, (*rows)[row].name); });
    table->add("thread", "thread", [rows](std::size_t row) {
        return Value::of(ValueKind::Thread, (*rows)[row].thread);
    });
    table->add("process", "process", [rows](std::size_t row) {
        return Value::of(ValueKind::Process, rows->ownerAt(row)->process);
    });
    table->add("subsystem", "subsystem", [rows](std::size_t row) {
        return Value::of(ValueKind::Text, rows->ownerAt(row)->subsystem);
    });
    table->add("category", "category", [rows](std::size_t row) {
        return Value::of(ValueKind::Text, rows->ownerAt(row)->category);
    });
    table->add("is-whole", "boolean",
               [rows](std::size_t row) { return flagCell((*rows)[row].isWhole()); });
    table->add("message", "narrative", [rows](std::size_t row) {
        return Value::of(ValueKind::Narrative, (*rows)[row].note);
    });
    table->add("stack", "backtrace",
               [rows](std::size_t row) { return Value::of(ValueKind::Stack, (*rows)[row].stack); });
    return table;
}

ModelTable eventsTable(const Trace& trace, const Progress&) {
    const Column<RawEvent>& events = trace.events;
    const auto table = std::make_shared<ComputedTable>("events", events.size());
    table->add("time", "event-time",
               [&events](std::size_t row) { return startCell(events[row].time); });
    table->add("name", "string", [&trace](std::size_t row) {
        const auto name = trace.eventNames.find(trace.events[row].id());
        return name == trace.eventNames.end() ? Value() : Value::of(ValueKind::Text, name->second);
    });
    const std::array phases{Value(), table->word("start"), table->word("end"),
                            table->word("start and end")};
    table->add("phase", "string", [&events, phases](std::size_t row) {
        return phases[events[row].debugId & RawEvent::kFunctionBits];
    });
    table->add("cpu", "uint32", [&events](std::size_t row) {
        return events[row].cpu == RawEvent::kNoCpu ? Value() : countCell(events[row].cpu);
    });
    table->addThread(trace.catalog, [&events](std::size_t row) { return events[row].thread; });
    for (const auto& [name, member] :
         {std::pair("arg1", &RawEvent::arg1), std::pair("arg2", &RawEvent::arg2),
          std::pair("arg3", &RawEvent::arg3), std::pair("arg4", &RawEvent::arg4)}) {
        table->add(name, "kdebug-arg", [&events, argument = member](std::size_t row) {
            return countCell(events[row].*argument);
        });
    }
    table->add("id", "address", [&events](std::size_t row) {
        return Value{numberOf(events[row].id()), ValueKind::Address};
    });
    table->add("core", "core", [&trace](std::size_t row) {
        const std::size_t cpu = trace.events[row].cpu;
        return cpu < trace.catalog.cores().size() ? Value{cpu, ValueKind::Core} : Value();
    });
    table->add("stack", "backtrace", [&events](std::size_t row) {
        return Value::of(ValueKind::Stack, events[row].stack);
    });
    table->setFinder(finderByTime(events), false);
    return table;
}

} // namespace corelane
