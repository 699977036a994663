#include "core/query/folded_stack.h"
#include "tests/support/thread_script.h"
#include "tests/support/tool_text.h"
#include "tests/support/verdicts.h"

#include <fmt/format.h>

using namespace corelane;
using namespace corelane::test;

namespace {

QString foundIn(const std::string& text, FindingKind kind) {
    return findingsOfKind(*loadFiles({text}), kind);
}

/// The main thread waits 300 ms for a worker.
std::shared_ptr<const Trace> waitForWorker(int workerPriority, const std::string& call,
                                           const std::vector<MadeUpTable>& others = {}) {
    ThreadScript script;
    ThreadScript::Actor main{appThread(1, "Main Thread"), 47};
    ThreadScript::Actor worker{workerThread(), workerPriority};
    script.run(main, 10ms, {"open", "main"});
    script.run(worker, 400ms, {"parse", "serve"});
    script.wait(main, 310ms, &worker, call);
    script.run(main, 400ms, {"open", "main"});
    return script.load(others);
}

/// The main run loop waits from 0 to 10 ms, and again from `busyUntil`.
MadeUpTable runLoopEvents(Nanos busyUntil, bool isMain = true) {
    MadeUpTable table{"runloop-events", "timestamp:event-time interval-type:short-string "
                                        "event-type:kdebug-func is-main:boolean thread"};
    for (const auto& [time, type] :
         {std::pair<Nanos, int>(0ms, 1), {10ms, 2}, {busyUntil, 1}, {busyUntil + 1s, 2}}) {
        table.rows.push_back({demo::timeCell("event-time", time),
                              demo::textCell("short-string", "waiting_for_events"),
                              demo::numberCell("kdebug-func", static_cast<std::uint64_t>(type)),
                              demo::numberCell("boolean", isMain ? 1 : 0),
                              appThread(1, "Main Thread")});
    }
    return table;
}

/// A report of `sample` in which each thread has one stack, root first, 300 times.
std::string sampleOf(const std::vector<std::vector<std::string>>& threads) {
    std::string text = "Analysis of sampling App (pid 500) every 1 millisecond\nCall graph:\n";
    for (std::size_t i = 0; i < threads.size(); ++i) {
        text += fmt::format("    300 Thread_{}{}\n", i + 1, i == 0 ? ": Main Thread" : "");
        for (std::size_t depth = 0; depth < threads[i].size(); ++depth) {
            text += fmt::format("    + {:{}}300 {}  (in App) + 4  [0x1010]\n", "", 2 * depth,
                                threads[i][depth]);
        }
    }
    return text + "Binary Images:\n";
}

std::string sampleOfWorkers(std::size_t count, const std::vector<std::string>& stack) {
    std::vector<std::vector<std::string>> threads(count + 1, stack);
    threads.front() = {"main"};
    return sampleOf(threads);
}

/// Workers that each wait in dispatched work for 200 ms, starting a step apart.
std::shared_ptr<const Trace> workersStarting(Nanos step) {
    std::vector<SampleRow> rows;
    for (int worker = 0; worker < 50; ++worker) {
        for (Nanos time = 1ms; time <= 200ms; time += 1ms) {
            rows.push_back({worker * step + time,
                            stack({"read", "_dispatch_client_callout", "_pthread_wqthread"}),
                            appThread(10 + static_cast<std::uint64_t>(worker), "worker"),
                            {},
                            "Blocked"});
        }
    }
    return loadTables({timeProfile(rows)});
}

} // namespace

/// What is behind a hang, each with its look-alikes. All recordings are made up.
class HangCausesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongTurnOfTheMainRunLoopIsAHang() {
        const QString hang = findingsOfKind(
            *waitForWorker(31, "BSC_psynch_mutexwait", {runLoopEvents(320ms)}), FindingKind::Hang);
        VERIFY_CONTAINS(hang, "App did not respond for 310 ms");
        VERIFY_CONTAINS(
            hang, "waited for a lock for 300 ms in psynch_mutexwait, until worker (App) woke it");
        VERIFY_CONTAINS(hang, "Meanwhile worker (App) ran for 300 ms (97 %), most of all in parse");

        const auto brief = loadTables({runLoopEvents(250ms)});
        QVERIFY(isChecked(diagnose(*brief, {}), FindingKind::Hang));
        QCOMPARE(findingsOfKind(*loadTables({runLoopEvents(900ms, false)}), FindingKind::Hang), "");
    }

    void instrumentsOwnTableOfHangsHasTheLastWord() {
        const MadeUpTable hangs{
            "potential-hangs",
            "start:start-time duration hang-type thread process",
            {{demo::timeCell("start-time", 315ms), demo::durationCell("duration", 80ms),
              demo::textCell("hang-type", "Hang"), appThread(1, "Main Thread"),
              demo::processCell(kAppPid, "App")}}};
        const auto trace = waitForWorker(31, "", {runLoopEvents(320ms), hangs});
        QCOMPARE(findingsOfKind(*trace, FindingKind::Hang),
                 "App did not respond for 80.0 ms\nInstruments recorded it as: Hang\nMain Thread "
                 "ran for 80.0 ms (100 %), most of all in open");
    }

    void sampleShowsAMainThreadThatIsStuck() {
        const std::vector<std::string> locked{"main", "save", "__psynch_mutexwait"};
        const auto trace = loadFiles({sampleOf({locked, {"work", "__psynch_mutexwait"}})});
        const Finding hang = diagnose(*trace, {}).findings.at(0);
        QCOMPARE(qt(hang.title), "App was stuck on a lock");
        QCOMPARE(qt(foldStack(trace->catalog, hang.stack)), "main;save;__psynch_mutexwait");
        VERIFY_CONTAINS(qt(hang.alsoPossible.at(0)), "1 other thread");
        VERIFY_CONTAINS(
            foundIn(sampleOf({{"main", "NSApplicationMain", "parse"}}), FindingKind::Hang),
            "did not get back");

        QCOMPARE(foundIn(sampleOf({{"main", "NSApplicationMain", "__CFRunLoopServiceMachPort",
                                    "mach_msg"}}),
                         FindingKind::Hang),
                 "");
        QCOMPARE(foundIn(sampleOf({{"main", "compile"}, locked}), FindingKind::Hang), "");
    }

    void threadsThatWaitForEachOtherAreADeadlock() {
        const auto waiting = [](int steps) {
            return replaced(
                madeUpHangReport(), "[0x100003014] (running) 1-11\n",
                fmt::format("[0x100003014] 1-11\n      {}  __psynch_mutexwait + 8 "
                            "(libsystem_kernel.dylib + 1) [0x180003bbc] "
                            "(blocked by turnstile waiting for Kettle [410] thread 0x1001) {}-11\n",
                            steps, 12 - steps));
        };
        const QString deadlock = foundIn(waiting(11), FindingKind::Deadlock);
        VERIFY_CONTAINS(deadlock, "Kettle has 2 threads in a deadlock");
        VERIFY_CONTAINS(deadlock,
                        "indexer (Kettle) waited for a mutex that Main Thread (Kettle) held");
        // The main thread waits in the first six steps only, and so they take turns.
        QCOMPARE(foundIn(replaced(replaced(waiting(5), "       *11  psynch_mtxcontinue",
                                           "       *6  psynch_mtxcontinue"),
                                  "0x1002) 1-11", "0x1002) 1-6"),
                         FindingKind::Deadlock),
                 "");
        QVERIFY(isChecked(diagnose(*loadFiles({madeUpHangReport()}), {}), FindingKind::Deadlock));
    }

    void aWaitForAThreadOfLowPriorityIsAnInversion() {
        for (const char* const call : {"BSC_psynch_mutexwait", "MSC_semaphore_wait_trap"}) {
            VERIFY_CONTAINS(findingsOfKind(*waitForWorker(4, call), FindingKind::PriorityInversion),
                            "Main Thread had priority 47. worker (App) had at most 4, for 300 ms");
        }
        QCOMPARE(findingsOfKind(*waitForWorker(47, "BSC_psynch_mutexwait"),
                                FindingKind::PriorityInversion),
                 "");
        QCOMPARE(findingsOfKind(*waitForWorker(4, "BSC_kevent"), FindingKind::PriorityInversion),
                 "");

        const auto holderAt = [](const std::string& priority) {
            return foundIn(replaced(madeUpHangReport(), "priority 47 (base 31)", priority),
                           FindingKind::PriorityInversion);
        };
        VERIFY_CONTAINS(holderAt("priority 4 (base 4)"),
                        "It had priority 47, and the other at most 4");
        QCOMPARE(holderAt("priority 4-47 (base 4)"), "");
    }

    void manyDispatchThreadsAtOnceAreAnExplosion() {
        const std::vector<std::string> blocked{"_pthread_wqthread", "_dispatch_client_callout",
                                               "fetch", "read"};
        VERIFY_CONTAINS(foundIn(sampleOfWorkers(60, blocked), FindingKind::ThreadExplosion),
                        "App tied up 60 dispatch threads");
        QCOMPARE(foundIn(sampleOfWorkers(8, blocked), FindingKind::ThreadExplosion), "");
        QCOMPARE(foundIn(sampleOfWorkers(60, {"_pthread_wqthread", "__workq_kernreturn"}),
                         FindingKind::ThreadExplosion),
                 "");
        VERIFY_CONTAINS(findingsOfKind(*workersStarting(1ms), FindingKind::ThreadExplosion),
                        "tied up 50");
        QCOMPARE(findingsOfKind(*workersStarting(100ms), FindingKind::ThreadExplosion), "");
        VERIFY_CONTAINS(foundIn(replaced(madeUpHangReport(), "Active cpus:",
                                         "Processes reached dispatch thread soft limit (64): "
                                         "Kettle [410]\nActive cpus:"),
                                FindingKind::ThreadExplosion),
                        "Kettle reached the limit of 64 dispatch threads");
    }
};

CORELANE_TEST(HangCausesTest);
#include "hang_causes_test.moc"
