#include "tests/corpus/text_figures.h"

#include "core/analysis/overview/summary.h"
#include "core/analysis/overview/task_use.h"
#include "core/analysis/overview/thermal.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

#include <QSet>

namespace corelane::test {
namespace {

class Measurer {
public:
    explicit Measurer(const Trace& trace)
        : trace_(trace), catalog_(trace.catalog), format_(qt(trace.tables.front().name)) {}

    TextFigures run() {
        for (const char* name : {"records", "rows", "frame_lines", "samples", "spans"}) {
            numbers_[name] = static_cast<double>(trace_.tables.front().rows);
        }
        numbers_["bad_lines"] = static_cast<double>(noteCount(trace_, "skipped-line"));
        numbers_["orphans"] = static_cast<double>(noteCount(trace_, "span-without-parent"));
        numbers_["switch_chain_breaks"] = static_cast<double>(noteCount(trace_, "missing-switch"));
        numbers_["processes"] = static_cast<double>(trace_.processes.size());
        numbers_["extent_ns"] = numbers_["elapsed_ns_sum"] =
            ratio(trace_.duration.value_or(0ns), 1ns);
        numbers_["elapsed_ms_sum"] = ratio(trace_.duration.value_or(0ns), 1ms);
        numbers_["errors"] = 0;
        measureStacks();
        measureLanes();
        measureCalls();
        measureLaunchesAndRequests();
        measureCounters();
        measureTasks();
        measurePolicies();
        return figures_;
    }

private:
    QString text(StringId id) const { return qt(catalog_.strings[id]); }

    QString moduleOf(FrameId id) const {
        const ImageId image = catalog_.stacks[id].image;
        return image ? text(catalog_.stacks[image].name) : QString();
    }

    /// As the file spells it.
    QString nameOf(FrameId id) const {
        const QString symbol = text(catalog_.stacks[id].symbol);
        const bool hasModule =
            (format_ == "dtrace" || format_ == "hotkernel") && moduleOf(id) != symbol;
        return hasModule && !moduleOf(id).isEmpty() ? moduleOf(id) + "`" + symbol : symbol;
    }

    void measureStacks() {
        QSet<std::size_t> distinct;
        QSet<QString> modules;
        const auto unit = static_cast<double>(trace_.sampling.weightOfOne.value_or(1));
        for (const Sample& sample : trace_.samples) {
            const double weight = static_cast<double>(sample.weight) / unit;
            for (const char* name :
                 {"total_weight", "header_samples", "root_frame_samples", "period_sum"}) {
                numbers_[name] += weight;
            }
            numbers_["sample_count"] += 1;
            numbers_["samples_first_marked[running]"] += sample.onCpu ? weight : 0;
            distinct.insert(sample.stack.index());
            if (sample.stack) {
                measureStack(sample, weight);
                modules.insert(moduleOf(catalog_.stacks[sample.stack].frame));
            }
        }
        numbers_["distinct_stacks"] = static_cast<double>(distinct.size());
        numbers_["modules"] = static_cast<double>(modules.size());
    }

    void measureStack(const Sample& sample, double weight) {
        const std::vector<FrameId> frames = catalog_.stacks.framesOf(sample.stack);
        const QString leaf = nameOf(frames.front());
        const QString root = nameOf(frames.back());
        const bool hasKey = format_ == "dtrace" && catalog_.stacks[frames.back()].symbol &&
                            moduleOf(frames.back()).isEmpty();
        const QString comm =
            sample.thread ? qt(catalog_.nameOf(catalog_[sample.thread].process)) : root;
        numbers_["max_depth"] =
            std::max(numbers_["max_depth"], static_cast<double>(frames.size() - (hasKey ? 1 : 0)));
        numbers_["weight[" + comm + "]"] += weight;
        rankings_["top_leaf"][leaf] += weight;
        rankings_["top"][leaf] += weight;
        rankings_["top_leaf_by_samples"][leaf] += 1;
        rankings_["top_module"][moduleOf(frames.front())] += weight;
        rankings_["top_key"][root] += weight;
        // wakeuptime has the waker at the root, and offwaketime at the top.
        const bool wakerIsRoot = format_ == "bcc" && !sample.thread &&
                                 catalog_.stacks[frames[1]].address != 0 && !hasDivider(frames);
        rankings_["top_comm"][wakerIsRoot ? leaf : comm] += weight;
        rankings_["top_waker"][wakerIsRoot ? root : leaf] += weight;
        QSet<QString> within;
        for (const FrameId frame : frames) {
            within << "inclusive[" + nameOf(frame) + "]"
                   << "inclusive[module " + moduleOf(frame) + "]";
        }
        for (const QString& name : within) {
            numbers_[name] += weight;
        }
    }

    bool hasDivider(const std::vector<FrameId>& frames) const {
        return std::ranges::any_of(frames, [this](FrameId frame) { return nameOf(frame) == "--"; });
    }

    void measureLanes() {
        for (const CoreSummary& core : summarize(trace_, {}).cores) {
            numbers_[QString("busy_ns_cpu[%1]").arg(core.core.index())] =
                ratio(core.busy.value_or(0ns), 1ns);
        }
        numbers_["threads"] = static_cast<double>(catalog_.threads().size());
        for (const ThreadId thread : catalog_.threads().ids()) {
            const QString label =
                text(catalog_[thread].name) + "/" + QString::number(numberOf(catalog_[thread].tid));
            const ThreadTimes times(trace_.threadLanes[thread].shares(TimeRange::everything()));
            numbers_["on_cpu_ns[" + label + "]"] = rankings_["top_thread_on_cpu_ns"][label] =
                ratio(times.onCore(), 1ns);
            numbers_["off_cpu_ns[" + label + "]"] =
                ratio(times.waitingForCore() + times.in(ThreadState::Blocked), 1ns);
        }
    }

    void addCalls(const QString& name, double calls, double errors, Nanos time) {
        numbers_["calls"] += calls;
        numbers_["calls[" + name + "]"] += calls;
        rankings_["top_by_calls"][name] += calls;
        numbers_["errors"] += errors;
        numbers_["seconds"] += ratio(time, 1s);
        numbers_["seconds[" + name + "]"] += ratio(time, 1s);
        numbers_["time_us"] = numbers_["elapsed_us"] += ratio(time, 1us);
    }

    void measureCalls() {
        for (const Span& call : spansOf(trace_, SpanKind::Call)) {
            const bool failed = call.figures[1] != 0 && call.figures[1] != Span::kNoFigure;
            addCalls(text(call.name), 1, failed ? 1 : 0,
                     call.isWhole() ? call.range().length() : 0ns);
            numbers_["events[raw_syscalls:sys_enter]"] += call.lacksStart ? 0 : 1;
            numbers_["events[raw_syscalls:sys_exit]"] += call.lacksEnd ? 0 : 1;
        }
        trace_.forEachRowOf(kCallCounts, [this](const RowRef& total) {
            const StringId call = total[kCallCounts["name"]].text();
            const ProcessId process = total.process(catalog_);
            const QString name = call ? text(call)
                                      : QString::number(numberOf(catalog_[process].pid)) + " " +
                                            qt(catalog_.nameOf(process));
            addCalls(name, total[kCallCounts["calls"]].number().value_or(0),
                     total[kCallCounts["errors"]].number().value_or(0),
                     lengthIn(total[kCallCounts["total"]]).value_or(0ns));
            numbers_["cpu_us"] += ratio(lengthIn(total[kCallCounts["cpu"]]).value_or(0ns), 1us);
        });
    }

    void measureLaunchesAndRequests() {
        trace_.forEachRowOf(kExecs, [this](const RowRef& exec) {
            numbers_["failed"] += exec[kExecs["result"]].number() != 0 ? 1 : 0;
        });
        for (const SpanTrack& track : trace_.tracks) {
            for (const SpanLane& lane : track.lanes) {
                numbers_["spans[" + text(track.key.name) + "]"] +=
                    static_cast<double>(lane.intervals().size());
            }
        }
        for (const Span& span : spansOf(trace_, SpanKind::Request)) {
            numbers_["errors"] += static_cast<double>(span.figures[0]);
        }
    }

    void measureCounters() {
        figures_.texts["model"] = qt(trace_.info.device);
        figures_.texts["thermal_pressure"] =
            thermalPeriods(trace_).size() == 1 ? text(thermalPeriods(trace_)[0].state) : "";
        for (const CounterTrack& counter : powerCounters(trace_)) {
            const QString part = "[" + qt(counter.name()).section(' ', 0, -2) + "]";
            const double first = counter.readings().front().value;
            double mean = 0;
            for (const CounterTrack::Reading& reading : counter.readings()) {
                mean += reading.value / static_cast<double>(counter.readings().size());
                numbers_["all_tasks_intr_wakeups"] +=
                    counter.name() == "All wakeups"
                        ? reading.value * ratio(reading.range.length(), 1s)
                        : 0;
            }
            if (counter.unit() == "MHz") {
                numbers_["mean_mhz" + part] = mean;
                numbers_["first_sample_mhz" + part] = first;
            } else if (counter.unit() == "%") {
                numbers_["mean_active_pct" + part] = mean;
                numbers_["first_sample_idle_ratio" + part] = 1 - first / 100;
            } else if (counter.unit() == "mW") {
                numbers_["mean_mw" + part] = mean;
            }
        }
        numbers_["mean_cpu_mw"] = numbers_.value("mean_mw[CPU]");
        numbers_["mean_w[Intel]"] = numbers_.value("mean_mw[Package]") / 1000;
        numbers_["first_sample_gpu_idle_ratio"] = numbers_.value("first_sample_idle_ratio[GPU]");
    }

    void measureTasks() {
        numbers_["task_rows"] = numbers_["task_rows_without_ALL_TASKS"] =
            trace_.hasRowsOf(kPowerTasks.name)
                ? static_cast<double>(trace_.findTable(kPowerTasks.name)->size())
                : 0;
        QStringList slowed;
        trace_.forEachRowOf(kPowerTasks, [&](const RowRef& task) {
            const QString name = qt(catalog_.nameOf(task.process(catalog_)));
            const QString label =
                name + "/" + QString::number(numberOf(catalog_[task.process(catalog_)].pid));
            const auto add = [&](const char* highest, const char* sum, std::optional<double> rate,
                                 double scale) {
                rankings_[highest][label] = std::max(rankings_[highest][label], rate.value_or(0));
                rankings_[sum][label] +=
                    rate.value_or(0) * ratio(intervalOf(task).length(), 1s) * scale;
            };
            add("max_row_cpu_ms_per_s", "top_task_cputime_ns",
                task[kPowerTasks["cores"]].number().value_or(0) * 1000, 1e6);
            add("max_row_intr_wakeups_per_s", "top_task_intr_wakeups",
                task[kPowerTasks["wakeups"]].number(), 1);
            add("max_row_idle_wakeups_per_s", "top_task_idle_wakeups",
                task[kPowerTasks["idle-wakeups"]].number(), 1);
            add("max_row_energy_impact", "top_task_energy_impact",
                task[kPowerTasks["energy-impact"]].number(), 1);
            if (task[kPowerTasks["latency-tier"]].number() == 5 && !slowed.contains(name)) {
                slowed << name;
            }
        });
        slowed.sort();
        figures_.texts["latency_tier_5"] = slowed.join("; ");
        trace_.forEachRowOf(kProcessCpu, [this](const RowRef& row) {
            const ProcessId process = row.process(catalog_);
            const QString label = QString("%1 [%2]")
                                      .arg(qt(catalog_.nameOf(process)))
                                      .arg(numberOf(catalog_[process].pid));
            rankings_["top_process_cpu_s"][label] =
                ratio(lengthIn(row[kProcessCpu["cpu"]]).value_or(0ns), 1s);
        });
    }

    void measurePolicies() {
        for (const std::vector<PolicySpan>& spans : trace_.policies) {
            const auto holds = [&spans](bool Policy::*flag) {
                return std::ranges::any_of(
                    spans, [flag](const PolicySpan& span) { return span.policy.*flag; });
            };
            numbers_["processes_darwinbg"] += holds(&Policy::background) ? 1 : 0;
            numbers_["processes_suppressed"] += holds(&Policy::napping) ? 1 : 0;
        }
    }

    const Trace& trace_;
    const Catalog& catalog_;
    QString format_;
    TextFigures figures_;
    QMap<QString, double>& numbers_ = figures_.numbers;
    QMap<QString, QMap<QString, double>>& rankings_ = figures_.rankings;
};

} // namespace

TextFigures textFiguresOf(const Trace& trace) {
    return Measurer(trace).run();
}

} // namespace corelane::test
