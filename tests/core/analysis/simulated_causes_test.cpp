#include "core/analysis/findings/diagnosis.h"
#include "core/base/text.h"
#include "core/demo/simulated_events.h"
#include "core/demo/simulated_tables.h"
#include "tests/support/made_up.h"

#include <fmt/format.h>

#include <mutex>
#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;
using demo::Job;
using demo::Restraint;

namespace {

constexpr std::size_t kRecordings = 200;
constexpr int kApp = 500;
constexpr int kRival = 501;

enum class Story {
    Nap,
    BackgroundPolicy,
    BackgroundQos,
    Heat,
    Rival,
    HiddenLimit,
    Utility,
    Polling,
    Lock,
    Healthy,
    WorkEnds,
    Daemon
};

/// A recording, and what was done to its app.
struct Plot {
    demo::Scenario scenario;
    std::vector<TimeRange> episodes;
};

class Playwright {
public:
    Playwright(Story story, std::size_t seed)
        : story_(story), random_(static_cast<unsigned>(seed * 16 + indexOf(story))) {}

    Plot write() {
        // M1, M2 Max, an Ultra, two chips with S cores, and Intel.
        const std::array<std::string, 6> chips{"EEEEPPPP",   "EEEEPPPPPPPP", "EEPPPPPPPPEEPPPPPPPP",
                                               "EEEEEESSSS", "PPPPPPSSSS",   "--------"};
        const bool needsKinds = story_ == Story::BackgroundQos || story_ == Story::Utility;
        scenario_.cores = chips[static_cast<std::size_t>(pick(0, needsKinds ? 4 : 5))];
        scenario_.tick = 500us;
        scenario_.processes = {{kApp, "App"}, {kRival, "rival"}};
        cores_ = static_cast<int>(scenario_.cores.size());
        workers_ = pick(2, cores_ + 2);
        addThreads();
        planEpisodes();
        addRestraints();
        return {scenario_, episodes_};
    }

private:
    int pick(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    }

    void addThreads() {
        scenario_.threads.push_back(
            {"Main Thread", kApp, Job::EventLoop, 47, 500us, pick(20, 80) * 1ms});
        if (story_ == Story::Polling) {
            scenario_.threads.push_back({"poller", kApp, Job::Render, 31, 100us, pick(1, 3) * 1ms});
        }
        for (int i = 0; story_ != Story::Polling && i < workers_; ++i) {
            scenario_.threads.push_back(
                {"worker", kApp, Job::Render, 31, pick(100, 900) * 1ms, 500us});
        }
        const std::array priorities{4, 20, 31, 37, 47, 79};
        for (int i = pick(0, 5); i > 0; --i) {
            scenario_.processes.push_back({600 + i, "daemon"});
            scenario_.threads.push_back({"Main Thread", 600 + i, Job::Index,
                                         priorities[static_cast<std::size_t>(pick(0, 5))],
                                         pick(1, 4) * 1ms, pick(30, 200) * 1ms});
        }
    }

    void planEpisodes() {
        const bool isPolicy = story_ == Story::Nap || story_ == Story::BackgroundPolicy;
        int count = story_ == Story::Healthy || story_ == Story::Utility
                        ? 0
                        : pick(1, story_ == Story::Polling ? 2 : 3);
        count = story_ == Story::Daemon ? pick(3, 5) : count;
        const bool mayBeUnderWay =
            story_ != Story::HiddenLimit && story_ != Story::Lock && story_ != Story::WorkEnds;
        Nanos time = mayBeUnderWay && pick(0, 4) == 0 ? 0ms : pick(300, 600) * 1ms;
        for (int i = 0; i < count; ++i) {
            const Nanos length =
                (story_ == Story::Polling ? pick(2500, 3000) : pick(350, 800)) * 1ms;
            episodes_.push_back({time, time + length});
            // The system takes seconds to put an app back to sleep, again and again.
            const bool slowToReturn =
                (isPolicy && count > 2 && i + 1 < count) || story_ == Story::Polling;
            time += length + (slowToReturn ? pick(2200, 2600) : pick(300, 600)) * 1ms;
        }
        scenario_.duration =
            count == 0 ? pick(1000, 2000) * 1ms : (pick(0, 4) == 0 ? episodes_.back().end : time);
        if (story_ == Story::Utility) {
            episodes_ = {{0s, scenario_.duration}};
        }
    }

    void addRestraints() {
        const std::map<Story, Restraint> restraints{
            {Story::Nap, Restraint::Nap},
            {Story::BackgroundPolicy, Restraint::BackgroundPolicy},
            {Story::BackgroundQos, Restraint::BackgroundQos},
            {Story::Heat, Restraint::Heat},
            {Story::HiddenLimit, Restraint::HiddenLimit},
            {Story::Utility, Restraint::UtilityQos},
            {Story::Lock, Restraint::Lock},
            {Story::WorkEnds, Restraint::NoWork},
            {Story::Daemon, Restraint::AdaptiveDaemon}};
        if (story_ == Story::Rival || story_ == Story::Polling) {
            return addWorkOnlyInEpisodes(story_ == Story::Rival ? kRival : kApp);
        }
        for (const TimeRange range : episodes_) {
            demo::Episode episode{restraints.at(story_), kApp, range, coresToWithhold()};
            if (story_ == Story::Nap && pick(0, 2) == 0) {
                const Nanos boost = range.start + pick(120, 200) * 1ms;
                scenario_.episodes.push_back({Restraint::Nap, kApp, {range.start, boost}});
                episode.range.start = boost + pick(2, 25) * 1ms;
            }
            scenario_.episodes.push_back(episode);
        }
    }

    /// Enough that the app is left with at most half of the cores, or of the fast cores, that it
    /// had.
    std::size_t coresToWithhold() {
        int fast = 0;
        for (std::size_t core = 0; core < scenario_.cores.size(); ++core) {
            fast += scenario_.isSlow(core) ? 0 : 1;
        }
        const int left = pick(fast == cores_ ? 1 : 0, std::min(workers_, fast) / 2);
        return story_ == Story::Heat || story_ == Story::HiddenLimit
                   ? static_cast<std::size_t>(fast - left)
                   : 0;
    }

    void addWorkOnlyInEpisodes(int pid) {
        const int rivals = pid == kRival ? cores_ - pick(0, std::min(workers_, cores_) / 2) : 0;
        for (int i = 0; i < rivals; ++i) {
            scenario_.threads.push_back({"hog", kRival, Job::Render, 37, 2s, 500us});
        }
        Nanos idleSince = 0ns;
        for (const TimeRange range : episodes_) {
            scenario_.episodes.push_back(
                {Restraint::NoWork, pid, {std::exchange(idleSince, range.end), range.start}});
        }
        scenario_.episodes.push_back({Restraint::NoWork, pid, {idleSince, scenario_.duration}});
    }

    Story story_;
    std::mt19937 random_;
    demo::Scenario scenario_;
    std::vector<TimeRange> episodes_;
    int cores_ = 0;
    int workers_ = 0;
};

std::vector<std::string> asTables(const demo::Scenario& scenario,
                                  const std::vector<demo::Stint>& stints) {
    const demo::SimulatedTables tables(scenario, stints);
    std::vector<std::string> files;
    for (const auto write :
         {&demo::SimulatedTables::writeThreadStates, &demo::SimulatedTables::writeThermalStates,
          &demo::SimulatedTables::writeCalls}) {
        std::ostringstream out;
        (tables.*write)(out);
        files.push_back(out.str());
    }
    return files;
}

/// Without policy events, a nap and background policy look alike, and each finding must say so.
bool namesTheCause(const Finding& finding, FindingKind cause, bool fromEvents) {
    if (fromEvents || (cause != FindingKind::AppNap && cause != FindingKind::BackgroundPolicy)) {
        return finding.kind == cause;
    }
    const FindingKind expected =
        finding.range.start < 100ms ? FindingKind::PriorityCapped : FindingKind::AppNap;
    return finding.kind == expected && finding.certainty == Certainty::Inferred &&
           containsIgnoringCase(join(finding.alsoPossible, " "), "background policy");
}

struct Score {
    std::size_t episodes = 0;
    std::size_t found = 0;
    std::vector<std::string> misses;
    std::vector<std::string> falseFindings;

    void add(const Plot& plot, const Trace& trace, std::optional<FindingKind> cause,
             bool fromEvents, std::size_t seed) {
        const Diagnosis diagnosis = diagnose(trace, {});
        std::vector<Finding> all = diagnosis.findings;
        all.insert(all.end(), diagnosis.minor.begin(), diagnosis.minor.end());
        const std::string where = fmt::format("#{} on {}: ", seed, plot.scenario.cores);
        const auto isOfApp = [&trace](const Finding& f) {
            return numberOf(trace.catalog[f.process].pid) == kApp;
        };
        for (const TimeRange episode : cause ? plot.episodes : std::vector<TimeRange>()) {
            const auto fits = [&](const Finding& f) {
                return isOfApp(f) && namesTheCause(f, *cause, fromEvents) &&
                       std::chrono::abs(f.range.start - episode.start) <= 25ms &&
                       std::chrono::abs(f.range.end - episode.end) <= 25ms;
            };
            ++episodes;
            std::ranges::any_of(diagnosis.findings, fits)
                ? void(++found)
                : misses.push_back(where + formatRange(episode) + describe(all));
        }
        const bool mayLookLikeANap =
            cause == FindingKind::AppNap || (cause == FindingKind::BackgroundPolicy && !fromEvents);
        for (const Finding& finding : all) {
            const bool isFalseNap =
                finding.kind == FindingKind::AppNap && !(mayLookLikeANap && isOfApp(finding));
            if (isFalseNap || (!cause && isOfApp(finding))) {
                falseFindings.push_back(where + describe({finding}));
            }
        }
    }

    static std::string describe(const std::vector<Finding>& findings) {
        std::string text;
        for (const Finding& finding : findings) {
            text += fmt::format(" [{} {}]", nameOf(finding.kind), formatRange(finding.range));
        }
        return text;
    }
};

} // namespace

class SimulatedCausesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void episodesAreFoundAndLookAlikesAreNot_data() {
        QTest::addColumn<int>("story");
        QTest::addColumn<int>("cause");
        const auto add = [](const char* name, Story story, std::optional<FindingKind> cause) {
            QTest::newRow(name) << static_cast<int>(story)
                                << (cause ? static_cast<int>(*cause) : -1);
        };
        add("nap", Story::Nap, FindingKind::AppNap);
        add("background policy", Story::BackgroundPolicy, FindingKind::BackgroundPolicy);
        add("background QoS", Story::BackgroundQos, FindingKind::BackgroundQos);
        add("heat", Story::Heat, FindingKind::Thermal);
        add("another process", Story::Rival, FindingKind::Contention);
        add("a limit that leaves no record", Story::HiddenLimit, FindingKind::CpuDrop);
        add("utility QoS", Story::Utility, FindingKind::ECoreBound);
        add("polling", Story::Polling, FindingKind::Wakeups);
        add("a lock", Story::Lock, FindingKind::LockWait);
        add("healthy", Story::Healthy, std::nullopt);
        add("the work ends", Story::WorkEnds, std::nullopt);
        add("an adaptive daemon", Story::Daemon, std::nullopt);
    }

    void episodesAreFoundAndLookAlikesAreNot() {
        QFETCH(int, story);
        QFETCH(int, cause);
        const auto kind = cause < 0 ? std::nullopt : std::optional(static_cast<FindingKind>(cause));
        std::array<Score, 2> scores;
        std::mutex mutex;
        parallelFor(kRecordings, defaultWorkerCount(), [&](std::size_t seed) {
            const Plot plot = Playwright(static_cast<Story>(story), seed).write();
            const std::vector<demo::Stint> stints = demo::simulate(plot.scenario);
            const auto tables = loadFiles(asTables(plot.scenario, stints), {.workers = 1});
            const auto events = loadFiles(
                {demo::captureVersion3(demo::eventsOf(plot.scenario, stints))}, {.workers = 1});
            const std::lock_guard lock(mutex);
            scores[0].add(plot, *tables, kind, false, seed);
            scores[1].add(plot, *events, kind, true, seed);
        });
        qInfo("of %zu episodes, %zu were found in tables and %zu in events", scores[0].episodes,
              scores[0].found, scores[1].found);
        for (const Score& score : scores) {
            QVERIFY2(score.falseFindings.empty(), join(score.falseFindings, "\n").c_str());
            QVERIFY(!kind || score.episodes >= kRecordings);
            QVERIFY2(100 * score.found >= 98 * score.episodes, join(score.misses, "\n").c_str());
        }
    }
};

CORELANE_TEST(SimulatedCausesTest);
#include "simulated_causes_test.moc"
