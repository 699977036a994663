#include "tests/support/trace_dump.h"

#include "core/analysis/overview/task_use.h"
#include "core/analysis/overview/thermal.h"

#include <QStringList>

#include <sstream>

namespace corelane::test {
namespace {

class Dump {
public:
    explicit Dump(const Trace& trace) : trace_(trace), catalog_(trace.catalog) {
        writeRecording();
        writeLanes();
        writeSamplesAndEvents();
        writeSpans();
        writeReadings();
        writeToolFacts();
    }

    std::string text() const { return out_.str(); }

private:
    void writeRecording() {
        const RecordingInfo& info = trace_.info;
        line("recording", info.device, info.system, info.templateName, info.instrumentsVersion,
             info.duration, info.start, info.coreCount, info.likelyCoreKinds, info.target);
        line("run", trace_.run, trace_.runs, trace_.simulated, trace_.duration,
             trace_.isFromOtherTools);
        for (const CoreId core : trace_.cores) {
            line("core", core, catalog_[core].kind.label(), catalog_[core].kindCertainty);
        }
        for (const ProcessId process : trace_.processes) {
            line("process", process, catalog_[process].name);
            for (const ThreadId id : trace_.threadsOf[process]) {
                const Thread& thread = catalog_[id];
                line("thread", id, thread.name, thread.isMain, thread.isOldest, thread.isIdle);
            }
        }
        for (const TableInfo& table : trace_.tables) {
            line("table", table.name, table.rows, table.used);
        }
        for (const Note& note : trace_.notes.all()) {
            line("note", note.code, note.severity, note.count);
        }
    }

    void writeLanes() {
        line("lanes", trace_.coreLaneSource, trace_.threadLaneSource, trace_.scheduled, trace_.lost,
             trace_.lanesAreCutOff, trace_.hasPriorities, trace_.timeWithoutThread);
        for (const CoreId core : trace_.coreLanes.ids()) {
            for (const CoreInterval& i : trace_.coreLanes[core].intervals()) {
                line("on", core, i.range(), i.thread, i.priority, i.interrupt, i.idle);
            }
            line("preemptions", core, trace_.preemptions[core].balanced.size(),
                 trace_.preemptions[core].others.size());
        }
        for (const ThreadId thread : trace_.threadLanes.ids()) {
            for (const ThreadInterval& i : trace_.threadLanes[thread].intervals()) {
                line("state", thread, i.range(), i.state, i.core, i.tier, i.priority, i.cause);
            }
        }
    }

    void writeSamplesAndEvents() {
        const Sampling& sampling = trace_.sampling;
        line("sampling", trace_.weightUnit, trace_.recordsSamples, sampling.hasTimes,
             sampling.period, sampling.weightOfOne);
        for (const Sample& s : trace_.samples) {
            line("sample", s.time, s.thread, s.core, s.weight, s.onCpu, s.isTally, s.stack);
        }
        for (const RawEvent& e : trace_.events) {
            line("event", e.time, e.debugId, trace_.eventNames.at(e.id()), e.arg1, e.arg2, e.arg3,
                 e.arg4, e.thread, e.cpu, e.stack);
        }
    }

    void writeSpans() {
        for (const SpanTrack& track : trace_.tracks) {
            const TrackKey& key = track.key;
            for (const SpanLane& lane : track.lanes) {
                line("track", key.process, key.thread, key.core, key.kind, key.name, key.subsystem,
                     key.category);
                for (const Span& s : lane.intervals()) {
                    line("span", s.range(), s.name, s.thread, s.figures, s.firstArgument,
                         s.secondArgument, s.hasArguments, s.usedSocket, s.usedDisk, s.lacksStart,
                         s.lacksEnd, s.note, s.stack);
                }
            }
        }
    }

    void writeReadings() {
        for (const ThermalPeriod& span : thermalPeriods(trace_)) {
            line("thermal", span.range, span.state, span.induced);
        }
        forEachRowOf("system-load", [this](const TableView& table, const RowRef& row) {
            line("load", row.range(), row[table.schema().find("load")].number());
        });
        const DataTable* activity = trace_.findTable(kActivityTable);
        for (const ProcessId process : catalog_.processes().ids()) {
            for (const std::uint32_t index : activity != nullptr
                                                 ? activity->rowsOf(process)
                                                 : std::span<const std::uint32_t>()) {
                const RowRef row(*activity, index);
                line("activity", process, row.range(),
                     row[activity->schema().find("app-nap")].number(),
                     lengthIn(row[activity->schema().find("cpu-total")]));
            }
            for (const PolicySpan& s : trace_.policies[process]) {
                line("policy", process, s.range, s.policy.napping, s.policy.background,
                     s.policy.adaptive, s.policy.clamp, s.requestedOnly, s.fromSpindump);
            }
        }
        for (const CoreMaskSpan& span : trace_.coreMasks) {
            line("mask", span.range, span.allowed);
        }
        for (const ImageLoad& i : trace_.images) {
            line("image", i.process, i.name, i.path, i.uuid, i.address, i.announced, i.valid,
                 i.isSharedCache);
        }
    }

    void writeToolFacts() {
        for (const CounterTrack& counter : powerCounters(trace_)) {
            for (const CounterTrack::Reading& reading : counter.readings()) {
                line("counter", counter.name(), counter.unit(), reading.range, reading.value);
            }
        }
        trace_.forEachRowOf(kPowerTasks, [this](const RowRef& t) {
            line("task", t.process(catalog_), t.range(), t[kPowerTasks["cores"]].number(),
                 t[kPowerTasks["wakeups"]].number(), t[kPowerTasks["idle-wakeups"]].number(),
                 t[kPowerTasks["energy-impact"]].number(), t[kPowerTasks["p-core-share"]].number(),
                 t[kPowerTasks["latency-tier"]].number());
        });
        for (const auto& [word, table] :
             {std::pair("cpu", kProcessCpu), std::pair("calls", kCallCounts),
              std::pair("launch", kExecs)}) {
            forEachRowOf(table.name,
                         [this, first = word](const TableView& rows, const RowRef& row) {
                             words(first);
                             for (const ColumnId column : rows.schema().ids()) {
                                 putCell(row[column]);
                             }
                             line();
                         });
        }
    }

    template <class Visit>
    void forEachRowOf(std::string_view name, Visit visit) {
        const DataTable* table = trace_.findTable(name);
        for (std::size_t row = 0; table != nullptr && row < table->size(); ++row) {
            visit(*table, RowRef(*table, row));
        }
    }

    void putCell(Value cell) {
        if (cell.process()) {
            words(cell.process());
        } else if (cell.number()) {
            words(cell.signedInteger());
        } else {
            words(cell.text());
        }
    }

    template <class... Parts>
    void line(const Parts&... parts) {
        words(parts...);
        out_ << "|\n";
    }

    template <class... Parts>
    void words(const Parts&... parts) {
        ((put(parts), out_ << ' '), ...);
    }

    template <class T>
    void put(const T& part) {
        if constexpr (std::is_enum_v<T>) {
            out_ << static_cast<std::int64_t>(part);
        } else if constexpr (std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>) {
            out_ << part;
        } else if constexpr (std::ranges::range<T>) {
            for (const auto& item : part) {
                words(item);
            }
        } else if (part) {
            putPresent(part);
        } else {
            out_ << '-';
        }
    }

    void put(Nanos time) { out_ << time.count(); }
    void put(TimeRange range) { out_ << range.start.count() << ".." << range.end.count(); }

    template <class T>
    void putPresent(const std::optional<T>& part) {
        put(*part);
    }

    void putPresent(StringId id) { out_ << catalog_.strings[id]; }
    void putPresent(CoreId id) { out_ << id.index(); }
    void putPresent(ProcessId id) { put(catalog_[id].pid); }
    void putPresent(ThreadId id) { put(catalog_[id].tid); }

    void putPresent(CauseId id) {
        const Cause& c = catalog_.causes[id];
        words(c.kind, c.core, c.other, c.otherPriority, c.thermallyThrottled, c.text, c.forcing);
    }

    void putPresent(ImageId id) {
        const Image& image = catalog_.stacks[id];
        words(image.name, image.path, image.uuid, image.loadAddress);
    }

    void putPresent(StackId stack) {
        for (const FrameId id : catalog_.stacks.framesOf(stack)) {
            const Frame& f = catalog_.stacks[id];
            words("<", catalog_.stacks[catalog_.stacks.functionOf(id)].name, f.symbol, f.address,
                  f.file, f.line, f.role, f.image);
        }
    }

    void putPresent(NarrativeId id) {
        for (const Value& part : catalog_.narratives.flattened(id)) {
            const bool isId = part.kind >= ValueKind::Text;
            words(part.kind, isId ? 0 : part.bits, part.text(), part.process(), part.thread(),
                  part.core(), part.stack());
        }
    }

    const Trace& trace_;
    const Catalog& catalog_;
    std::ostringstream out_;
};

} // namespace

QString dumpOf(const Trace& trace) {
    return QString::fromStdString(Dump(trace).text());
}

QString firstDifference(const QString& actual, const QString& expected) {
    if (actual == expected) {
        return {};
    }
    const QStringList got = actual.split('\n');
    const QStringList wanted = expected.split('\n');
    const qsizetype line = std::ranges::mismatch(got, wanted).in1 - got.begin();
    return QString("line %1 is '%2', not '%3'")
        .arg(line + 1)
        .arg(got.value(line), wanted.value(line));
}

} // namespace corelane::test
