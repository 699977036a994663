#include "tests/bench/window/repeated_simulation.h"

#include "core/base/workers.h"
#include "core/merge/trace_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace corelane::bench {
namespace {

class Recorder {
public:
    explicit Recorder(const demo::Scenario& scenario) : facts_(builder_.tables.emplace_back()) {
        Catalog& catalog = builder_.catalog;
        for (const demo::ProcessSpec& spec : scenario.processes) {
            catalog.nameProcess(catalog.internProcess(Pid{spec.pid}), spec.name,
                                NameSource::Declared);
        }
        for (const demo::ThreadSpec& spec : scenario.threads) {
            threads_.push_back(catalog.internThread(Tid{threads_.size() + 1},
                                                    catalog.internProcess(Pid{spec.pid})));
            catalog.nameThread(threads_.back(), spec.name, NameSource::Declared);
        }
        for (std::size_t number = 0; number < scenario.cores.size(); ++number) {
            catalog.setCoreKind(catalog.internCore(number),
                                CoreKind(scenario.cores.substr(number, 1)), Certainty::Recorded);
        }
        builder_.simulated = true;
        builder_.runs[1].info.target = catalog.internProcess(Pid{scenario.processes.front().pid});
        facts_.table = "thread-state";
        facts_.used = true;
        facts_.laneSource = LaneSource::ThreadState;
    }

    std::size_t intervals() const { return intervals_; }

    void add(const demo::Stint& stint, Nanos offset) {
        const TimeRange range{stint.range.start + offset, stint.range.end + offset};
        const ThreadId thread = threads_[stint.thread];
        const auto priority = static_cast<Priority>(stint.priority);
        const bool runs = stint.state == ThreadState::Running;
        const CoreId core = runs ? CoreId(stint.core) : CoreId();
        facts_.threadIntervals.ensure(thread).append(
            ThreadInterval{range.start, range.end, causeOf(stint), core, priority, stint.state});
        if (runs) {
            facts_.coreIntervals.ensure(core).append({range.start, range.end, thread, priority});
        }
        facts_.cover(range);
        ++facts_.rows;
        intervals_ += runs ? 2 : 1;
    }

    std::shared_ptr<const Trace> build() {
        BuildOptions options;
        options.workers = defaultWorkerCount();
        return buildTrace(std::move(builder_), options, Progress());
    }

private:
    CauseId causeOf(const demo::Stint& stint) {
        if (stint.cause == CauseKind::Unknown) {
            return {};
        }
        Cause cause{stint.cause, CoreId(stint.core)};
        if (stint.cause == CauseKind::Forced) {
            cause.other = threads_[stint.other];
            cause.otherPriority = static_cast<Priority>(stint.otherPriority);
        }
        return builder_.catalog.causes.intern(cause);
    }

    TraceBuilder builder_;
    Facts& facts_;
    std::vector<ThreadId> threads_;
    std::size_t intervals_ = 0;
};

} // namespace

demo::Scenario crowdedDemo() {
    constexpr int kWorkers = 48;
    demo::Scenario scenario = demo::appNapScenario();
    demo::ThreadSpec worker = scenario.threads.back();
    const auto workers = std::ranges::count(scenario.threads, worker.job, &demo::ThreadSpec::job);
    for (auto i = workers; i < kWorkers; ++i) {
        worker.name = fmt::format("render-{}", i);
        scenario.threads.push_back(worker);
    }
    return scenario;
}

std::shared_ptr<const Trace> repeatedSimulation(const demo::Scenario& scenario,
                                                std::size_t intervals) {
    const std::vector<demo::Stint> stints = demo::simulate(scenario);
    Recorder recorder(scenario);
    for (std::size_t i = 0; recorder.intervals() < intervals; ++i) {
        recorder.add(stints[i % stints.size()],
                     scenario.duration * static_cast<std::int64_t>(i / stints.size()));
    }
    return recorder.build();
}

} // namespace corelane::bench
