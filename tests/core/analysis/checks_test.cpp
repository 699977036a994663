#include "core/analysis/checks/check.h"
#include "core/analysis/checks/conditions.h"
#include "core/base/text.h"
#include "core/demo/demo.h"
#include "tests/support/made_up.h"

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

using Outcome = RuleResult::Outcome;
using Sides = std::vector<Side>;

Side foldedRun(const std::string& text) {
    return {loadFiles({text})};
}

/// A thread that works in bursts of about half a millisecond, as a timer of 1 ms sees it.
Side burstyRun(double slowdown, std::mt19937& random) {
    std::uniform_real_distribution<double> luck(0, 1);
    std::vector<SampleRow> samples;
    for (int burst = 0; burst < 3000; ++burst) {
        const double start = 3.0 * burst + luck(random);
        if (std::ceil(start) < start + 0.8 * slowdown) {
            samples.push_back({static_cast<int>(std::ceil(start)) * 1ms, stack({"work"})});
        }
    }
    return {loadTables({timeProfile(samples)})};
}

/// The share of trials in which +10 % is broken, and in which it passes. Each side is drawn from
/// its pool.
std::pair<double, double> outcomesOf(Sides before, Sides after, std::size_t runs,
                                     std::mt19937& random) {
    constexpr int kTrials = 400;
    const Rule rule = parseRule("cpu<=+10%");
    std::map<Outcome, double> shares;
    for (int trial = 0; trial < kTrials; ++trial) {
        std::ranges::shuffle(before, random);
        std::ranges::shuffle(after, random);
        shares[checkRule(rule, std::span(before).first(runs), std::span(after).first(runs))
                   .outcome] += 1.0 / kTrials;
    }
    return {shares[Outcome::Broken], shares[Outcome::Passed]};
}

QString verdictOn(const char* rule, const Sides& after, const Sides& before = {}) {
    const RuleResult result = checkRule(parseRule(rule), before, after);
    return qt(joinWithDots(
        {std::string(nameOf(result.outcome)), describeFigures(result), result.reason}));
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noiseRarelyFailsAndAFifthSlowerNearlyAlwaysDoes_data() {
        QTest::addColumn<int>("runs");
        QTest::addColumn<double>("spread");
        QTest::newRow("one run of 5,000 counted samples") << 1 << 0.0;
        QTest::newRow("five runs that vary by 3 %") << 5 << 0.03;
        QTest::newRow("twelve runs that vary by 5 %") << 12 << 0.05;
    }

    void noiseRarelyFailsAndAFifthSlowerNearlyAlwaysDoes() {
        QFETCH(int, runs);
        QFETCH(double, spread);
        std::mt19937 random(1);
        const auto pool = [&](double slowdown) {
            Sides sides;
            for (int i = 0; i < 150; ++i) {
                const double work =
                    5000 * slowdown * (1 + spread * std::normal_distribution<double>()(random));
                sides.push_back(
                    foldedRun("main;work " +
                              std::to_string(std::poisson_distribution<int>(work)(random)) + "\n"));
            }
            return sides;
        };
        const Sides usual = pool(1);
        const double same =
            outcomesOf(usual, pool(1), static_cast<std::size_t>(runs), random).second;
        const double slower =
            outcomesOf(usual, pool(1.2), static_cast<std::size_t>(runs), random).first;
        qInfo("The same passes in %.4f, and the slower is broken in %.4f", same, slower);
        QVERIFY(same >= 0.99 && slower >= 0.95);
    }

    void theLuckOfATimerIsInsideTheMargin() {
        std::mt19937 random(2);
        const Rule none = parseRule("cpu<=+0%");
        const Sides first{burstyRun(1, random)};
        for (int i = 0; i < 5; ++i) {
            QCOMPARE(checkRule(none, first, Sides{burstyRun(1, random)}).outcome, Outcome::Passed);
        }
        QCOMPARE(checkRule(parseRule("cpu<=+10%"), first, Sides{burstyRun(1.2, random)}).outcome,
                 Outcome::Broken);
    }

    void aLimitIsBrokenOnlyBeyondTheMargin() {
        const Sides before{foldedRun("main;work 1000\n")};
        VERIFY_CONTAINS(verdictOn("cpu<=+10%", {foldedRun("main;work 1150\n")}, before),
                        "passed · 1000 samples → 1150 samples (+15.0 %), where 1100 samples is "
                        "allowed, with a margin of 95 samples. · It is over");
        VERIFY_CONTAINS(verdictOn("cpu<=+10%", {foldedRun("main;work 1200\n")}, before), "broken");
        VERIFY_CONTAINS(
            verdictOn("cpu<=+10%", {foldedRun("main;work 8\n")}, {foldedRun("main;work 4\n")}),
            "not-measured");
        VERIFY_CONTAINS(verdictOn("cpu<=-20%", before, before), "broken");
    }

    void aBrokenRuleNamesTheFunctionsThatGrew() {
        const Sides before{
            foldedRun("main;load;parse(int) 1000\nmain;load;read 500\nmain;draw 1000\n")};
        const Sides after{
            foldedRun("main;load;parse(int) 3000\nmain;load;read 400\nmain;draw 9000\n")};
        const auto grown = [&](const char* rule) {
            QStringList lines;
            for (const FunctionGrowth& function :
                 checkRule(parseRule(rule), before, after).functions) {
                lines << qt(function.text());
            }
            return lines.join("; ");
        };
        QCOMPARE(grown("cpu<=+10%"), "draw: 1,000 → 9,000 samples; parse: 1,000 → 3,000 samples");
        QCOMPARE(grown("function:load<=+10%"), "parse: 1,000 → 3,000 samples");
        VERIFY_CONTAINS(verdictOn("function:parse<=20%", after), "broken · 24.2 %");
        VERIFY_CONTAINS(verdictOn("function:prase<=20%", after), "The nearest names are \"parse\"");
        VERIFY_CONTAINS(verdictOn("function:load<=1s", after), "not-measured");
    }

    void everySubjectIsMeasured() {
        const Folder folder;
        const auto trace = load(demo::writeDemo(folder.path()));
        const Sides renderer{{trace, {.process = trace->info.target}}};
        VERIFY_CONTAINS(verdictOn("cpu<=52s", renderer), "passed · 51.9 s");
        VERIFY_CONTAINS(verdictOn("e-core-share<=45%", renderer), "broken · 46.");
        VERIFY_CONTAINS(verdictOn("sql:SELECT count(*) FROM findings WHERE 1<=1<=2", renderer),
                        "broken · 3,");
        VERIFY_CONTAINS(verdictOn("wakeups<=10/s", renderer), "broken");
        VERIFY_CONTAINS(verdictOn("wakeups<=1000", renderer), "passed");

        const Sides signposts{{loadTables({signpostIntervalTable(
            {{"a:b", {0ms, 10ms}}, {"a:b", {20ms, 40ms}}, {"a:b", {50ms, 110ms}}})})}};
        VERIFY_CONTAINS(verdictOn("interval:a:b<=20ms", signposts), "passed · 20.0 ms");
        VERIFY_CONTAINS(verdictOn("interval:a:b:max<=20ms", signposts), "broken · 60.0 ms");
        VERIFY_CONTAINS(verdictOn("interval:a:b:total<=1s", signposts), "passed · 90.0 ms");

        const Sides hitches{{loadTables(
            {{"hitches",
              "start:start-time duration",
              {{demo::timeCell("start-time", 1ms), demo::durationCell("duration", 40ms)}}}})}};
        VERIFY_CONTAINS(verdictOn("hitches<=0", hitches), "broken · 1,");
        VERIFY_CONTAINS(verdictOn("hitches<=50ms", hitches), "passed · 40.0 ms");

        const Sides monitor{{loadTables(
            {{"activity-monitor-process-live",
              "start:start-time duration process memory-physical-footprint:size-in-bytes",
              {{demo::timeCell("start-time", 0s), demo::durationCell("duration", 1s),
                demo::processCell(kAppPid, "App"),
                demo::numberCell("size-in-bytes", 310'000'000)}}}})}};
        VERIFY_CONTAINS(verdictOn("memory<=300MB", monitor), "broken");
        VERIFY_CONTAINS(verdictOn("memory<=300MiB", monitor), "passed");
    }

    void noRulePassesForLackOfData() {
        const Sides heatOnly{{loadTables({thermalState({0s, 1s}, "Nominal")})}};
        for (const char* rule : {"cpu<=1s", "function:main<=1s", "interval:Load<=1s", "launch<=1s",
                                 "hitches<=9", "memory<=1GB", "wakeups<=9", "e-core-share<=9%",
                                 "sql:SELECT sum(weight) FROM samples<=9"}) {
            VERIFY_CONTAINS(verdictOn(rule, heatOnly), "not-measured");
        }
        const Sides samples{{loadTables({timeProfile({{1ms, stack({"main"})}})})}};
        VERIFY_CONTAINS(verdictOn("cpu<=+10%", samples, heatOnly), "not-measured · Before: ");
        VERIFY_CONTAINS(verdictOn("cpu<=1s", samples, heatOnly), "passed");
        VERIFY_CONTAINS(verdictOn("cpu<=+10%", samples, {foldedRun("main;work 1\n")}),
                        "cannot be compared");
    }

    void aMistakeInARuleIsNamed() {
        for (const char* text : {"cpu", "cpu<=", "cpu<=200", "cpu<=5%", "cpu<=1e3ms", "memory<=1s",
                                 "time<=1s", "function:<=1s", "launch<=+"}) {
            QVERIFY_THROWS_EXCEPTION(RuleError, parseRule(text));
        }
        QCOMPARE(qt(parseRule(" function:operator<= <= 5 ms ").name), "operator<=");
    }

    void otherCoresANapAndHeatAreToldOf() {
        const Folder folder;
        const auto trace = load(demo::writeDemo(folder.path()));
        const Sides awake{{trace, {{0s, 2s}, trace->info.target}}};
        const QString text = qt(
            join(describeConditions(awake, Sides{{trace, {{2100ms, 4100ms}, trace->info.target}}}),
                 " "));
        VERIFY_CONTAINS(text, "different kinds of core: P 67 % and E 33 % before");
        VERIFY_CONTAINS(text, "After, the process spent 2.00 s in this state: App Nap (inferred).");
        QVERIFY(describeConditions(awake, awake).empty());
        const Sides hot{{loadTables({thermalState({0s, 1s}, "Serious")})}};
        VERIFY_CONTAINS(qt(join(describeConditions(hot, awake), " ")),
                        "Before, the machine was hot");
    }
};

CORELANE_TEST(ChecksTest);
#include "checks_test.moc"
