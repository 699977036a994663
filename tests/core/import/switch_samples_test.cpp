#include "core/analysis/overview/summary.h"
#include "core/export/folded.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/trace_queries.h"

#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

struct WeighedRow {
    Nanos time;
    Nanos weight;
    std::string state;
    std::string leaf;
};

/// A made-up launch with a timer of 5 ms. The thread waits in `start` until 2 ms, works for 16 ms,
/// waits in `read` for 900 ms, works for 6 ms, and waits in `lock` until the end, at 2 s.
std::vector<WeighedRow> launchRows() {
    return {{2ms, 5ms, "Running", "start"},  {5ms, 5ms, "Running", "work"},
            {10ms, 5ms, "Running", "work"},  {15ms, 5ms, "Running", "work"},
            {18ms, 3ms, "Blocked", "read"},  {918ms, 900ms, "Running", "read"},
            {920ms, 5ms, "Running", "work"}, {924ms, 4ms, "Blocked", "lock"}};
}

MadeUpTable launchStates() {
    const ExportCell thread = appThread(1, "Main Thread");
    return threadStates({{thread, {0ms, 2ms}, "Blocked"},
                         {thread, {2ms, 18ms}, "Running", core(4)},
                         {thread, {18ms, 917ms}, "Blocked"},
                         {thread, {917ms, 918ms}, "Runnable"},
                         {thread, {918ms, 924ms}, "Running", core(4)},
                         {thread, {924ms, 2s}, "Blocked"}});
}

MadeUpTable weighedProfile(const std::vector<WeighedRow>& rows) {
    constexpr std::size_t kWeightColumn = 5;
    MadeUpTable table = timeProfile({});
    for (const WeighedRow& row : rows) {
        table.rows.push_back(
            timeProfile({{.time = row.time, .stack = stack({row.leaf}), .state = row.state}})
                .rows[0]);
        table.rows.back()[kWeightColumn] = demo::durationCell("weight", row.weight);
    }
    return table;
}

/// `count` running samples, `step` apart.
MadeUpTable steadyProfile(int count, Nanos step, Nanos weight) {
    std::vector<WeighedRow> rows;
    for (int i = 1; i <= count; ++i) {
        rows.push_back({i * step, weight, "Running", "work"});
    }
    return weighedProfile(rows);
}

/// The main thread runs for that part of each of 100 stretches of 10 ms.
MadeUpTable dutyCycle(Nanos running) {
    std::vector<StateRow> rows;
    for (Nanos start = 0ms; start < 1s; start += 10ms) {
        rows.push_back({appThread(1, "Main Thread"), {start, start + 10ms - running}, "Blocked"});
        rows.push_back({appThread(1, "Main Thread"),
                        {start + 10ms - running, start + 10ms},
                        "Running",
                        core(4)});
    }
    return threadStates(rows);
}

QString weightsOf(const Trace& trace, const SampleSet& set) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {.samples = set, .weights = true});
    return qt(out.str());
}

} // namespace

class SwitchSamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyTheTimersSamplesAreCpuTime() {
        const auto trace = loadTables({weighedProfile(launchRows())});
        QCOMPARE(weightsOf(*trace, SampleSet::OnCpu), "work 20000000\n");
        QCOMPARE(weightsOf(*trace, SampleSet::Waiting), "read 900000000\n");
        QCOMPARE(summarize(*trace, {}).processes[0].cpu, 20ms);
        QCOMPARE(trace->samples.size(), 8U);
        QCOMPARE(noteCount(*trace, "switch-sample"), 4U);
        QCOMPARE(noteCount(*trace, "unended-waits"), 1U);
    }

    void threadStatesGiveTheWaitsThatNoSampleEnds() {
        const auto trace = loadTables({weighedProfile(launchRows()), launchStates()});
        QCOMPARE(weightsOf(*trace, SampleSet::OnCpu), "work 20000000\n");
        QCOMPARE(weightsOf(*trace, SampleSet::WallClock),
                 "lock 1076000000\nread 900000000\nstart 2000000\nwork 20000000\n");
        QCOMPARE(noteCount(*trace, "unended-waits") + noteCount(*trace, "weights-disagree"), 0U);
    }

    void aLaterWaitIsNotGivenAnEarlierStack() {
        const ExportCell thread = appThread(1, "Main Thread");
        MadeUpTable states = launchStates();
        states.rows.pop_back();
        for (const auto& row : threadStates({{thread, {924ms, 925ms}, "Blocked"},
                                             {thread, {925ms, 926ms}, "Running", core(4)},
                                             {thread, {926ms, 2s}, "Blocked"}})
                                   .rows) {
            states.rows.push_back(row);
        }
        QCOMPARE(weightsOf(*loadTables({weighedProfile(launchRows()), states}), SampleSet::Waiting),
                 "[no stack] 1074000000\nread 900000000\nstart 2000000\n");
    }

    void theWeightsOfATimeProfileAreTimesInAnyCell() {
        const auto trace =
            loadFiles({replaced(replaced(exportOf(timeProfile({{1ms}})), "<weight", "<uint64"),
                                "</weight", "</uint64")});
        QCOMPARE(trace->weightUnit, WeightUnit::Nanoseconds);
    }

    void aBundleIsReadAlike() {
        RunWriter run(BundleEra::Xcode16);
        std::vector<std::vector<std::uint64_t>> rows;
        for (const WeighedRow& row : launchRows()) {
            rows.push_back({static_cast<std::uint64_t>(row.time.count()), run.threadOf(1), 2,
                            run.string(row.state), static_cast<std::uint64_t>(row.weight.count()),
                            kNoValue});
        }
        run.addStore("time-profile",
                     "time:SampleTimestamp thread:Thread core:CPUCore thread-state:ThreadState "
                     "weight:TimeSampleWeight stack:Backtrace",
                     rows);
        Files files;
        run.writeTo(files, 1);
        const auto trace = loadBundle(files);
        QCOMPARE(qt(describeSamples(*trace, summarize(*trace, {}))),
                 "8: 4 running (20.0 ms), 4 waiting (900 ms)");
    }

    void theTimersSamplesOfWaitingThreadsStayAsTheyAre() {
        const auto trace = loadTables({weighedProfile({{1ms, 1ms, "Running", "work"},
                                                       {2ms, 1ms, "Blocked", "read"},
                                                       {9ms, 7ms, "Blocked", "read"},
                                                       {10ms, 1ms, "Running", "work"},
                                                       {14ms, 4ms, "Blocked", "lock"}})});
        QCOMPARE(qt(describeSamples(*trace, summarize(*trace, {}))),
                 "5: 2 running (2.00 ms), 3 waiting (12.0 ms)");
        QCOMPARE(noteCount(*trace, "switch-sample"), 0U);
    }

    void rawSamplesTakenOnWakingAreNoCpuTime() {
        MadeUpTable table{"time-sample", "time:sample-time thread core-index:core thread-state "
                                         "cp-user-callstack:kperf-bt sample-type:time-sample-kind"};
        for (const std::uint64_t type : {2U, 0U, 2U}) {
            table.rows.push_back({demo::timeCell("sample-time", 1ms * std::ssize(table.rows)),
                                  workerThread(),
                                  core(4),
                                  demo::textCell("thread-state", "Running"),
                                  {},
                                  demo::numberCell("time-sample-kind", type)});
        }
        const auto trace = loadTables({table});
        QCOMPARE(trace->samples.size(), 1U);
        QCOMPARE(noteCount(*trace, "waking-row"), 2U);
    }

    void moreCpuTimeThanACoreHasIsAWarning() {
        QCOMPARE(noteCount(*loadTables({steadyProfile(100, 1ms, 1ms)}), "impossible-weights"), 0U);
        VERIFY_CONTAINS(noteText(*loadTables({steadyProfile(100, 1ms, 3ms)}), "impossible-weights"),
                        "300 ms of CPU time, which CPU 4 (P) alone cannot give in 100 ms");
    }

    void moreCpuTimeThanTheMachineHasIsAWarning() {
        RunWriter run(BundleEra::Xcode16);
        std::vector<std::vector<std::uint64_t>> rows;
        for (std::uint64_t i = 1; i <= 100; ++i) {
            rows.push_back({i * 1'000'000, run.threadOf(1), 10'000'000, kNoValue});
        }
        run.addStore("time-profile",
                     "time:SampleTimestamp thread:Thread weight:TimeSampleWeight stack:Backtrace",
                     rows);
        Files files;
        run.writeTo(files, 1);
        VERIFY_CONTAINS(noteText(*loadBundle(files), "impossible-weights"),
                        "1.00 s of CPU time, which 4 cores cannot give in 100 ms");
    }

    void weightsThatDisagreeWithTheSchedulerAreAWarning() {
        const auto warning = [](Nanos weight, Nanos running) {
            return noteText(*loadTables({steadyProfile(99, 10ms, weight), dutyCycle(running)}),
                            "weights-disagree");
        };
        QCOMPARE(warning(1ms, 1ms), "");
        QCOMPARE(warning(7ms, 5ms), "");
        VERIFY_CONTAINS(
            warning(9ms, 1ms),
            "App (500) add up to 891 ms of CPU time where the scheduler recorded 98.0 ms");
        VERIFY_CONTAINS(warning(1ms, 9ms),
                        "99.0 ms of CPU time where the scheduler recorded 882 ms");
    }

    void anotherToolsWeightsAreCheckedToo() {
        const auto perfScript = [](int period) {
            std::string text;
            for (int i = 100; i < 200; ++i) {
                text += "app 7/7 [000] 5." + std::to_string(i) + "000: " + std::to_string(period) +
                        " cpu-clock:\n\t1000 work+0x1 (/bin/app)\n\n";
            }
            return loadFiles({text});
        };
        QCOMPARE(noteCount(*perfScript(1'000'000), "impossible-weights"), 0U);
        QCOMPARE(noteCount(*perfScript(5'000'000), "impossible-weights"), 1U);
    }
};

CORELANE_TEST(SwitchSamplesTest);
#include "switch_samples_test.moc"
