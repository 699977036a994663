#include "core/merge/lane_builder.h"
#include "tests/support/test.h"

#include <random>

using namespace corelane;

namespace {

constexpr std::size_t kThreads = 7;
constexpr std::size_t kCores = 3;

/// Thread 0 is idle, and core 0 is an E core.
Trace traceOf(const std::vector<Sample>& samples, unsigned workers) {
    Trace trace;
    for (std::size_t tid = 0; tid < kThreads; ++tid) {
        trace.catalog.internThread(static_cast<Tid>(tid));
    }
    trace.catalog.internCore(kCores - 1);
    trace.catalog.setCoreKind(CoreId(0), CoreKind("E"), Certainty::Recorded);
    trace.catalog.markIdleThread(ThreadId(0), CoreId(0));
    trace.weightUnit = WeightUnit::Nanoseconds;
    trace.samples.append(samples);
    trace.duration = samples.back().time;
    buildLanes(trace, {}, TracedScope::Unknown, workers, Progress());
    return trace;
}

/// Far enough apart that no two join. Some name no thread or no core, and some wait.
std::vector<Sample> loneSamples(std::mt19937& random) {
    std::vector<Sample> samples;
    for (Nanos time = 1ms; time < 9s; time += 1ms) {
        const std::size_t thread = random() % (kThreads + 1);
        const std::size_t core = random() % (kCores + 1);
        samples.push_back({.time = time,
                           .thread = thread < kThreads ? ThreadId(thread) : ThreadId(),
                           .weight = 1 + random() % 500'000,
                           .onCpu = random() % 10 != 0,
                           .core = core < kCores ? CoreId(core) : CoreId()});
    }
    return samples;
}

template <class LaneType>
std::size_t countIntervals(const LaneType& lanes) {
    std::size_t count = 0;
    for (const auto& lane : lanes) {
        count += lane.intervals().size();
    }
    return count;
}

} // namespace

class SampledLanesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLoneSampleIsAnIntervalOfItsThread() {
        std::mt19937 random(1);
        const std::vector<Sample> samples = loneSamples(random);
        for (const unsigned workers : {1, 3, 16}) {
            const Trace trace = traceOf(samples, workers);
            std::size_t count = 0;
            for (const Sample& sample : samples) {
                if (!sample.onCpu || !sample.thread) {
                    continue;
                }
                const ThreadInterval found =
                    trace.threadLanes[sample.thread].at(sample.time - 1ns).value();
                QCOMPARE(found.range(),
                         (TimeRange{sample.time - Nanos(sample.weight), sample.time}));
                QVERIFY(found.core == sample.core && found.state == ThreadState::Running);
                QCOMPARE(found.tier == CoreTier::Efficiency, sample.core == CoreId(0));
                ++count;
            }
            QCOMPARE(countIntervals(trace.threadLanes), count);
        }
    }

    void eachLoneSampleIsAnIntervalOfItsCore() {
        std::mt19937 random(2);
        const std::vector<Sample> samples = loneSamples(random);
        const Trace trace = traceOf(samples, 2);
        std::size_t count = 0;
        for (const Sample& sample : samples) {
            if (sample.onCpu && sample.core) {
                const CoreInterval found =
                    trace.coreLanes[sample.core].at(sample.time - 1ns).value();
                QCOMPARE(found.range(),
                         (TimeRange{sample.time - Nanos(sample.weight), sample.time}));
                QVERIFY(found.thread == sample.thread);
                QCOMPARE(found.idle, sample.thread == ThreadId(0));
                ++count;
            }
        }
        QCOMPARE(countIntervals(trace.coreLanes), count);
    }

    void anHourOnOneCoreLosesNoTime() {
        std::vector<Sample> samples;
        for (Nanos time = 1s; time <= 1h; time += 1s) {
            samples.push_back(
                {.time = time, .thread = ThreadId(1), .weight = 1'000'000'000, .core = CoreId(1)});
        }
        const Trace trace = traceOf(samples, 1);
        const TimeRange all = TimeRange::everything();
        QCOMPARE(ThreadTimes(trace.threadLanes[ThreadId(1)].shares(all)).onCore(), Nanos(1h));
        QCOMPARE(trace.coreLanes[CoreId(1)].shares(all)[CoreClassifier::kBusy], Nanos(1h));
        QCOMPARE(trace.coreLanes[CoreId(1)].intervals().size(), 4U);
    }
};

CORELANE_TEST(SampledLanesTest);
#include "sampled_lanes_test.moc"
