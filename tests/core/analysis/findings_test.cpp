#include "core/analysis/findings/diagnosis.h"
#include "core/base/text.h"
#include "core/demo/simulated_events.h"
#include "core/demo/simulated_tables.h"
#include "core/export/folded.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"
#include "tests/support/verdicts.h"

#include <sstream>

using namespace corelane;
using namespace corelane::test;
using demo::Job;
using demo::Restraint;

namespace {

constexpr TimeRange kEpisode{1s, 2s};

/// App keeps four workers busy on four E and four P cores for three seconds.
demo::Scenario busyApp(std::vector<demo::Episode> episodes = {}) {
    demo::Scenario scenario{.cores = "EEEEPPPP",
                            .processes = {{kAppPid, "App"}, {kDaemonPid, "daemon"}},
                            .threads = {{"Main Thread", kAppPid, Job::EventLoop, 47, 500us, 50ms},
                                        {"Main Thread", kDaemonPid, Job::Index, 31, 500us, 100ms}},
                            .duration = 3s,
                            .episodes = std::move(episodes),
                            .tick = 500us};
    scenario.threads.insert(scenario.threads.end(), 4,
                            {"worker", kAppPid, Job::Render, 31, 10s, 500us});
    return scenario;
}

std::string exportOf(const demo::Scenario& scenario,
                     void (demo::SimulatedTables::*write)(std::ostream&) const) {
    std::ostringstream out;
    const std::vector<demo::Stint> stints = demo::simulate(scenario);
    (demo::SimulatedTables(scenario, stints).*write)(out);
    return out.str();
}

std::string statesOf(const demo::Scenario& scenario) {
    return exportOf(scenario, &demo::SimulatedTables::writeThreadStates);
}

std::string eventsOf(const demo::Scenario& scenario) {
    return demo::captureVersion3(demo::eventsOf(scenario, demo::simulate(scenario)));
}

Diagnosis diagnosed(const std::vector<std::string>& files) {
    return diagnose(*loadFiles(files), {});
}

QString kindsOf(const std::vector<Finding>& findings) {
    QStringList kinds;
    for (const Finding& finding : findings) {
        kinds << qt(nameOf(finding.kind)) + " " + qt(nameOf(finding.certainty));
    }
    return kinds.join(", ");
}

QString wordsOf(const Finding& finding) {
    std::vector<std::string> lines{finding.title, finding.effect,
                                   "Not: " + join(finding.ruledOut, "; "),
                                   "Or: " + join(finding.alsoPossible, "; ")};
    std::ranges::transform(finding.evidence, std::back_inserter(lines), &Evidence::text);
    std::ranges::transform(finding.advice, std::back_inserter(lines), &Advice::code);
    return qt(join(lines, "\n"));
}

std::string qosTable(const char* requested) {
    MadeUpTable table{
        "ThreadQoSTable",
        "start:start-time duration thread requested-qo-s:string effective-qo-s:string"};
    for (std::uint64_t worker = 2; worker < 6; ++worker) {
        table.rows.push_back({demo::timeCell("start-time", 0s), demo::durationCell("duration", 3s),
                              appThread(0x1a2b00 + worker, "worker"),
                              demo::textCell("string", requested),
                              demo::textCell("string", requested)});
    }
    return test::exportOf(table);
}

std::vector<SampleRow> samplesOn(int coreNumber, TimeRange range,
                                 const std::vector<std::string>& names = {"work"}) {
    std::vector<SampleRow> rows;
    for (Nanos time = range.start + 1ms; time <= range.end; time += 1ms) {
        rows.push_back({.time = time, .stack = stack(names), .core = core(coreNumber)});
    }
    return rows;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void contentionNamesWhoTookTheCores() {
        demo::Scenario scenario = busyApp(
            {{Restraint::NoWork, kDaemonPid, {0s, 1s}}, {Restraint::NoWork, kDaemonPid, {2s, 3s}}});
        scenario.threads.insert(scenario.threads.end(), 7,
                                {"hog", kDaemonPid, Job::Render, 37, 10s, 500us});
        const auto trace = loadFiles({statesOf(scenario)});
        const Diagnosis diagnosis = diagnose(*trace, {.process = processWith(*trace, kAppPid)});
        QCOMPARE(kindsOf(diagnosis.findings), "contention inferred");
        const QString words = wordsOf(diagnosis.findings[0]);
        VERIFY_CONTAINS(words, "daemon took cores from App");
        VERIFY_CONTAINS(words, "It went from 4.0 cores to 1.0");
        VERIFY_CONTAINS(words, "daemon (600) used 7.0 cores");
        VERIFY_CONTAINS(words, "taskpolicy -b -p 600");
        QVERIFY(std::chrono::abs(*diagnosis.findings[0].cost - 3s) < 50ms);
    }

    void aCrowdOfSmallRivalsIsNamedAsOne() {
        demo::Scenario scenario = busyApp();
        for (int pid = 700; pid < 730; ++pid) {
            scenario.processes.push_back({pid, "compiler"});
            scenario.threads.push_back({"Main Thread", pid, Job::Render, 31, 10s, 500us});
        }
        const auto trace = loadFiles({statesOf(scenario)});
        const QString words =
            wordsOf(diagnose(*trace, {.process = processWith(*trace, kAppPid)}).findings.at(0));
        VERIFY_CONTAINS(words, "Other processes took cores from App");
        VERIFY_CONTAINS(words, "Many other processes together used 7.");
    }

    void oversubscribingItselfIsNoFinding() {
        demo::Scenario scenario = busyApp();
        scenario.threads.insert(scenario.threads.end(), 20, scenario.threads.back());
        QCOMPARE(kindsOf(diagnosed({statesOf(scenario)}).findings), "");
    }

    void withheldCoresAreHeatUnlessTheStateWasNominal() {
        const std::string events = eventsOf(busyApp({{Restraint::Heat, 0, kEpisode, 4}}));
        const Diagnosis unknown = diagnosed({events});
        QCOMPARE(kindsOf(unknown.findings), "thermal inferred");
        VERIFY_CONTAINS(wordsOf(unknown.findings[0]), "The system withheld 4.0 P cores");
        VERIFY_CONTAINS(wordsOf(unknown.findings[0]), "share on P cores fell from");
        VERIFY_CONTAINS(wordsOf(unknown.findings[0]), "Or: A power limit");

        const Diagnosis cool =
            diagnosed({events, test::exportOf(thermalState({0s, 3s}, "Nominal"))});
        QCOMPARE(kindsOf(cool.findings), "cpu-drop inferred");
        VERIFY_CONTAINS(wordsOf(cool.findings[0]), "Heat: the thermal state stayed Nominal");
    }

    void aHotMachineMattersEvenWithAllItsCores() {
        const std::string states = statesOf(busyApp());
        QCOMPARE(
            kindsOf(
                diagnosed({states, test::exportOf(thermalState(kEpisode, "Serious"))}).findings),
            "thermal inferred");
        QCOMPARE(
            kindsOf(diagnosed({states, test::exportOf(thermalState(kEpisode, "Fair"))}).findings),
            "");
    }

    void aPauseIsUnexplainedUntilTheCallsSayWhy() {
        const demo::Scenario pause = busyApp({{Restraint::NoWork, kAppPid, kEpisode}});
        const Diagnosis blind = diagnosed({statesOf(pause)});
        QCOMPARE(kindsOf(blind.findings), "cpu-drop inferred");
        VERIFY_CONTAINS(wordsOf(blind.findings[0]), "between two pieces of work");

        const std::string calls = exportOf(pause, &demo::SimulatedTables::writeCalls);
        QCOMPARE(kindsOf(diagnosed({statesOf(pause), calls}).findings), "");
        VERIFY_CONTAINS(
            wordsOf(diagnosed({statesOf(pause), replaced(calls, "workq_kernreturn", "fsync")})
                        .findings.at(0)),
            "waited for the disk");
        QCOMPARE(
            kindsOf(
                diagnosed({statesOf(busyApp({{Restraint::NoWork, kAppPid, {1s, 3s}}}))}).findings),
            "");
    }

    void lostEventsAreNoFall() {
        demo::CaptureSpec spec = demo::eventsOf(busyApp(), demo::simulate(busyApp()));
        const std::uint64_t start = spec.records[0].ticks;
        const auto isLost = [start](const demo::Record& record) {
            return record.ticks > start + 24'000'000 && record.ticks < start + 48'000'000;
        };
        const auto gap = std::ranges::find_if(spec.records, isLost) - spec.records.begin();
        std::erase_if(spec.records, isLost);
        spec.records.insert(spec.records.begin() + gap,
                            {start + 48'000'000, 0, 0, 0x07020008, {1}});
        QCOMPARE(kindsOf(diagnosed({demo::captureVersion3(spec)}).findings), "");
    }

    void aQosTableSettlesWhatPrioritiesCannot() {
        demo::Scenario scenario = busyApp({{Restraint::Nap, kAppPid, kEpisode}});
        scenario.threads[0].sleep = 10s; // The main thread is never seen.
        const std::string states = statesOf(scenario);
        QCOMPARE(kindsOf(diagnosed({states}).findings), "");
        QCOMPARE(kindsOf(diagnosed({states, qosTable("Background")}).findings),
                 "background-qos recorded");
        const Diagnosis higher = diagnosed({states, qosTable("User Initiated")});
        QCOMPARE(kindsOf(higher.findings), "app-nap inferred");
        VERIFY_CONTAINS(wordsOf(higher.findings[0]),
                        "the QoS table has the threads at a higher one");
    }

    void aFrameIsAHintAndNeverProof() {
        std::vector<SampleRow> rows =
            samplesOn(4, {0ms, 10ms}, {"rbs_acquire_appnap_assertion", "main"});
        const Diagnosis alone = diagnosed({test::exportOf(timeProfile(rows))});
        QCOMPARE(kindsOf(alone.findings), "");
        VERIFY_CONTAINS(whyNotChecked(alone, FindingKind::AppNap), "not proof");

        rows = {{990ms, rows[0].stack, appThread(0x1a2b00, "Main Thread")}};
        const Diagnosis beside =
            diagnosed({statesOf(busyApp({{Restraint::Nap, kAppPid, kEpisode}})),
                       test::exportOf(timeProfile(rows))});
        QCOMPARE(kindsOf(beside.findings), "app-nap inferred");
        VERIFY_CONTAINS(wordsOf(beside.findings[0]),
                        "A hint, not proof: rbs_acquire_appnap_assertion is in a stack at 0.990 s");
    }

    void samplesShowConfinementButNotItsCause() {
        const Diagnosis diagnosis = diagnosed(
            {test::exportOf(timeProfile(joined(samplesOn(4, {0s, 1s}), samplesOn(0, kEpisode))))});
        QCOMPARE(kindsOf(diagnosis.findings), "e-core-bound inferred");
        QCOMPARE(diagnosis.findings[0].range, kEpisode);
        VERIFY_CONTAINS(wordsOf(diagnosis.findings[0]), "Or: App Nap");
        QCOMPARE(kindsIn(diagnosis.verdict.checked), "");
        for (const NotChecked& gap : diagnosis.verdict.notChecked) {
            // The others may need a report that only the system can write.
            QVERIFY(
                !(isGeneralCause(gap.kind) ? gap.howToRecord.code : gap.howToRecord.text).empty());
        }
    }

    void aLockWaitNamesTheThreadThatEndedIt() {
        MadeUpCapture capture;
        capture.at(0ms, 3, kIdleTid + 3)
            .leaveIdleFor(kWorkerTid)
            .at(0ms, 2, kIdleTid + 2)
            .leaveIdleFor(kMainTid);
        capture.at(10ms).log(0x040c04b4 | kStart).block().at(410ms, 3, kWorkerTid).wake(kMainTid);
        capture.at(411ms, 2, kIdleTid + 2)
            .leaveIdleFor(kMainTid)
            .log(0x040c04b4 | kEnd, {0, 0, 0, kAppPid});
        const Diagnosis diagnosis = diagnose(*capture.load(), {});
        QCOMPARE(kindsOf(diagnosis.findings), "lock-wait recorded");
        VERIFY_CONTAINS(wordsOf(diagnosis.findings[0]),
                        "waited 400 ms in psynch_mutexwait, until Thread 0x102 (App) woke it");
    }

    void aHangSaysWhatRanAndABriefOneIsMinorAmongSeveralProcesses() {
        const auto hang = [](TimeRange range, const char* type, int pid = kAppPid) {
            return std::vector{demo::timeCell("start-time", range.start),
                               demo::durationCell("duration", range.length()),
                               demo::textCell("hang-type", type),
                               appThread(pid == kAppPid ? 1 : 2, "Main Thread", pid),
                               demo::processCell(pid, "App")};
        };
        MadeUpTable hangs{
            "potential-hangs",
            "start:start-time duration hang-type thread process",
            {hang({0ms, 600ms}, "Hang"), hang({700ms, 750ms}, "Potential Interaction Delay")}};
        QCOMPARE(kindsIn(diagnose(*loadTables({hangs}), {}).findings), "hang hang");

        hangs.rows.back() = hang({700ms, 750ms}, "Potential Interaction Delay", kDaemonPid);
        const auto trace =
            loadTables({hangs, timeProfile(samplesOn(4, {0ms, 600ms}, {"parse", "main"}))});
        const Diagnosis diagnosis = diagnose(*trace, {});
        QCOMPARE(qt(foldStack(trace->catalog, diagnosis.findings.at(0).stack)), "main;parse");
        QCOMPARE(kindsOf(diagnosis.findings), "hang recorded");
        QCOMPARE(kindsOf(diagnosis.minor), "hang recorded");
        VERIFY_CONTAINS(wordsOf(diagnosis.findings[0]),
                        "Main Thread ran for 600 ms (100 %), most of all in parse");
        QCOMPARE(whyNotChecked(diagnosis, FindingKind::Hang), "");
    }

    void backgroundDaemonsDoNotBuryTheApp() {
        demo::Scenario scenario = busyApp({{Restraint::Nap, kAppPid, kEpisode}});
        scenario.cores = "EEEEEEEEEEEEPPPP";
        for (int pid = 700; pid < 740; ++pid) {
            const bool polls = pid % 4 != 0;
            scenario.processes.push_back({pid, "helperd"});
            scenario.threads.push_back(
                {"Main Thread", pid, Job::Index, 4, polls ? 100us : 200ms, polls ? 3ms : 100ms});
        }
        const Diagnosis diagnosis = diagnosed({statesOf(scenario)});
        QCOMPARE(kindsOf(diagnosis.findings), "app-nap inferred");
        QVERIFY(diagnosis.minor.size() >= 30);
    }
};

CORELANE_TEST(FindingsTest);
#include "findings_test.moc"
