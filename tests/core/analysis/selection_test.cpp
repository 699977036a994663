#include "core/analysis/overview/core_use.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/stacks/call_tree.h"
#include "tests/support/made_up.h"

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr int kThreads = 6;

/// Threads 1 to 3 belong to App, and the others to Other. Each has a core to itself.
ExportCell threadNumber(int i) {
    return i < 3 ? appThread(1 + i, "t") : appThread(1 + i, "t", 600, "Other");
}

struct RandomRecording {
    std::vector<SampleRow> samples;
    std::vector<int> sampleThreads;
    std::vector<StateRow> states;
    std::vector<int> stateThreads;

    explicit RandomRecording(std::mt19937& random) {
        for (int i = 0; i < 600; ++i) {
            const int who = static_cast<int>(random() % kThreads);
            std::vector<std::string> names(1 + random() % 4);
            std::ranges::generate(
                names, [&] { return std::string(1, static_cast<char>('a' + random() % 3)); });
            samples.push_back({i * 1ms, stack(names), threadNumber(who), core(who)});
            sampleThreads.push_back(who);
        }
        for (int who = 0; who < kThreads; ++who) {
            for (Nanos time = 0ns; time < 600ms; time = states.back().range.end) {
                const bool runs = random() % 2 == 0;
                states.push_back({threadNumber(who),
                                  {time, time + Nanos(1 + random() % 9'000'000)},
                                  runs ? "Running" : "Blocked",
                                  runs ? core(who) : ExportCell()});
                stateThreads.push_back(who);
            }
        }
    }

    using IsSelected = std::function<bool(int thread)>;

    /// All of them, and those with the function "b" in their stacks.
    std::pair<std::uint64_t, std::uint64_t> countSamples(TimeRange range,
                                                         const IsSelected& isSelected) const {
        const auto isB = [](const ExportCell& frame) {
            return frame.attributes.starts_with(" name=\"b\"");
        };
        std::pair<std::uint64_t, std::uint64_t> counts;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (isSelected(sampleThreads[i]) && range.contains(samples[i].time)) {
                ++counts.first;
                counts.second += std::ranges::any_of(samples[i].stack.children, isB) ? 1 : 0;
            }
        }
        return counts;
    }

    Nanos runningTime(TimeRange range, const IsSelected& isSelected) const {
        Nanos total = 0ns;
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (isSelected(stateThreads[i]) && states[i].state == "Running") {
                total += states[i].range.clippedTo(range).length();
            }
        }
        return total;
    }
};

} // namespace

class SelectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void figuresAgreeWithAPlainLoopOverTheRows() {
        std::mt19937 random(3);
        const RandomRecording rows(random);
        const auto trace = loadTables({timeProfile(rows.samples), threadStates(rows.states)});
        const ProcessId app = findProcess(*trace, Pid{kAppPid});

        for (int round = 0; round < 80; ++round) {
            const Nanos start(random() % 600'000'000);
            const TimeRange range{start, start + Nanos(1 + random() % 300'000'000)};
            const bool onlyApp = round % 2 == 0;
            const bool onlyThread = round % 5 == 0;
            const bool onlyFast = round % 3 == 0;
            const Selection selection{range,
                                      onlyApp ? app : ProcessId(),
                                      onlyThread ? std::set{findThread(*trace, Tid{2}, {})}
                                                 : std::set<ThreadId>(),
                                      {},
                                      onlyFast ? std::optional(CoreKind("P")) : std::nullopt};
            const auto isSelected = [&](int who) {
                return (!onlyApp || who < 3) && (!onlyThread || who == 1) &&
                       (!onlyFast || who >= 4);
            };

            const auto [samples, throughB] = rows.countSamples(range, isSelected);
            const Nanos running = rows.runningTime(range, isSelected);
            const Nanos appRunning = rows.runningTime(range, [](int who) { return who < 3; });

            const Summary summary = summarize(*trace, selection);
            QCOMPARE(summary.samples.count, samples);
            QCOMPARE(summary.threadTimes->onCore(), running);
            QCOMPARE(std::accumulate(
                         summary.cores.begin(), summary.cores.end(), 0ns,
                         [](Nanos sum, const CoreSummary& entry) { return sum + *entry.busy; }),
                     running);
            const CallTree tree = callTree(*trace, selection, SampleSet::OnCpu);
            QCOMPARE(tree[CallTree::kRoot].total.count, samples);
            QCOMPARE(search(tree, "B").share,
                     samples == 0 ? 0
                                  : static_cast<double>(throughB) / static_cast<double>(samples));
            const auto used =
                CoreUse(*trace, app).coresInUse(std::array{range.start, range.end}).front();
            QCOMPARE(used[indexOf(CoreTier::Efficiency)], ratio(appRunning, range.length()));
        }
    }

    void samplesAloneGiveCoreLanesAndShares() {
        const auto trace =
            loadTables({timeProfile({{.time = 1ms, .core = core(4)},
                                     {.time = 2ms + 9us, .core = core(4)},
                                     {.time = 3ms, .core = core(4)},
                                     {.time = 9ms, .core = core(0)},
                                     {.time = 12ms, .core = {}, .state = "Blocked"}})});
        QVERIFY(trace->coreLaneSource == LaneSource::Samples);
        QCOMPARE(trace->coreLanes[CoreId(4)].intervals().size(), 1U);
        QCOMPARE(trace->coreLanes[CoreId(4)].intervals()[0].range(), (TimeRange{0ms, 3ms}));

        const Summary summary = summarize(*trace, {});
        QCOMPARE(qt(describeShares(summary.kindShares)), "P 75 % · E 25 %");
        QVERIFY(!summary.cores.at(0).busy && !summary.threadTimes);
        QCOMPARE(*summary.processes.at(0).cpu, 4ms);
        QVERIFY(summary.processes[0].cpuCertainty == Certainty::Inferred);
        QCOMPARE(callTree(*trace, {}, SampleSet::Waiting)[CallTree::kRoot].total.count, 1U);
    }

    void theMainProcessIsTheBusiestThatIsNotTheKernel() {
        const auto trace = loadTables(
            {threadStates({{appThread(1, "k", 0, "kernel"), {0ms, 90ms}, "Running", core(0)},
                           {appThread(2, "a", 10, "Sleepy"), {0ms, 90ms}, "Blocked"},
                           {appThread(3, "b", 20, "Busy"), {0ms, 5ms}, "Running", core(1)}})});
        QCOMPARE(qt(trace->catalog.nameOf(mainProcess(*trace, summarize(*trace, {})))), "Busy");
    }
};

CORELANE_TEST(SelectionTest);
#include "selection_test.moc"
