#include "core/analysis/reports/explanation.h"
#include "core/analysis/threads/culprits.h"
#include "core/export/folded.h"
#include "tests/support/thread_script.h"
#include "tests/support/trace_queries.h"

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

using Actor = ThreadScript::Actor;

/// "1 Running 0-10, 2 Blocked 10-20", in milliseconds. Pieces under a millisecond are left out.
QString piecesOf(const Trace& trace, TimeRange range) {
    QStringList parts;
    for (const PathPiece& piece : criticalPath(trace, threadWith(trace, 1), range).pieces) {
        if (piece.range.length() >= 1ms) {
            parts << QString("%1 %2 %3-%4")
                         .arg(numberOf(trace.catalog[piece.thread].tid))
                         .arg(qt(nameOf(piece.state)))
                         .arg(piece.range.start / 1ms)
                         .arg(piece.range.end / 1ms);
        }
    }
    return parts.join(", ");
}

/// Thread 1 waits for 2, that one for 3, and so on. The last is slow, in one of three ways, and a
/// bystander wakes each of them before and after.
struct PlantedChain {
    std::shared_ptr<const Trace> trace;
    TimeRange wait;
    Nanos delay{};
    std::uint64_t culprit = 0;

    explicit PlantedChain(std::mt19937& random) {
        const auto upTo = [&random](Nanos most) {
            return 10us + Nanos(random() % most.count());
        };
        culprit = 2 + random() % 3;
        std::vector<Actor> actors;
        for (std::uint64_t tid = 1; tid <= culprit; ++tid) {
            const bool isOwn = tid == 1 || (tid < culprit && random() % 2 == 0);
            actors.push_back(
                {appThread(tid, "worker", isOwn ? kAppPid : 600, isOwn ? "App" : "daemon")});
        }
        Actor bystander{appThread(9, "bystander")};
        ThreadScript script;
        script.run(bystander, 5s);
        for (Actor& actor : actors) {
            script.wait(actor, 10ms + upTo(40ms), &bystander);
            script.run(actor, 60ms + upTo(1ms));
        }
        Actor& slow = actors.back();
        wait.start = actors.front().now;
        for (const Nanos end = 200ms + upTo(800ms); slow.now < end;) {
            const auto way = random() % 3;
            const Nanos next = slow.now + upTo(50ms);
            way == 0 ? script.queue(slow, next)
                     : (way == 1 ? script.wait(slow, next, nullptr) : script.run(slow, next));
            script.run(slow, slow.now + upTo(1ms));
        }
        delay = slow.now - wait.start;
        for (std::size_t i = actors.size() - 1; i-- > 0;) {
            script.wait(actors[i], actors[i + 1].now, &actors[i + 1]);
            wait.end = actors[i + 1].now;
            script.run(actors[i], actors[i].now + upTo(1ms));
        }
        for (Actor& actor : actors) {
            script.wait(actor, 4s, &bystander);
        }
        trace = script.load();
    }
};

} // namespace

class CriticalPathTest : public QObject {
    Q_OBJECT

    Actor main_;
    Actor holder_;
    ThreadScript script_;

private Q_SLOTS:
    void init() {
        main_ = {appThread(1, "Main Thread")};
        holder_ = {appThread(2, "indexer", 600, "daemon")};
        script_ = {};
    }

    void aPlantedChainGivesItsDelayToTheRightThread() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            const PlantedChain chain(random);
            const Trace& trace = *chain.trace;
            Nanos reached = chain.wait.start;
            Nanos blamed = 0ns;
            for (const PathPiece& piece :
                 criticalPath(trace, threadWith(trace, 1), chain.wait).pieces) {
                QCOMPARE(std::exchange(reached, piece.range.end), piece.range.start);
                QVERIFY(!piece.range.empty() && piece.thread != threadWith(trace, 9));
                blamed +=
                    piece.thread == threadWith(trace, chain.culprit) ? piece.range.length() : 0ns;
            }
            QCOMPARE(reached, chain.wait.end);
            QVERIFY(ratio(blamed, chain.delay) >= 0.95 && blamed <= chain.delay);
        }
    }

    void aWakerIsFollowedOnlyWithinTheWait() {
        script_.run(main_, 10ms, {"open", "main"});
        script_.run(holder_, 30ms, {"parse", "serve"});
        script_.queue(holder_, 40ms);
        script_.run(holder_, 90ms, {"parse", "serve"});
        script_.wait(main_, 50ms, &holder_, "BSC_psynch_mutexwait");
        script_.run(main_, 60ms, {"open", "main"});
        const auto trace = script_.load();
        QCOMPARE(piecesOf(*trace, {0ms, 70ms}),
                 "1 Running 0-10, 2 Running 10-30, 2 Runnable 30-40, 2 Running 40-50, 1 Running "
                 "50-60, 1 Unknown 60-70");
        QCOMPARE(piecesOf(*trace, {20ms, 25ms}), "2 Running 20-25");

        const Selection wait{.range = {10ms, 50ms}, .threads = {threadWith(*trace, 1)}};
        QCOMPARE(rowsOf(explainReport(*trace, wait), "ranked", "total_ns thread state"),
                 "30.0 ms | indexer | Running\n10.0 ms | indexer | Runnable");
        std::ostringstream stacks;
        writeFolded(stacks, *trace, wait, {.samples = SampleSet::CriticalPath, .weights = true});
        QCOMPARE(qt(stacks.str()), "[no stack] 10000000\nserve;parse 30000000\n");
        const Explanation explanation = explainStretch(*trace, threadWith(*trace, 1), wait.range);
        QCOMPARE(qt(explanation.sentences.at(0).text),
                 "Main Thread waited for a lock for 40.0 ms in psynch_mutexwait, until indexer "
                 "(daemon) woke it");
        QCOMPARE(qt(explanation.sentences.at(1).text),
                 "Meanwhile indexer (daemon) ran for 30.0 ms (75 %), most of all in parse");
    }

    void aWakerThatWasNotTracedIsNamedAndNotFollowed() {
        script_.wait(holder_, 90ms, nullptr);
        script_.wait(main_, 50ms, &holder_);
        const auto trace = script_.load();
        QCOMPARE(piecesOf(*trace, {0ms, 50ms}), "1 Blocked 0-50");
        VERIFY_CONTAINS(rowsOf(explainReport(*trace, {.process = processWith(*trace, kAppPid)}),
                               "ranked", "reason"),
                        "woken by indexer (daemon)");
    }

    void aWaitForTheDiskIsNotBlamedOnWhoeverEndedIt() {
        script_.run(holder_, 90ms);
        script_.wait(main_, 50ms, &holder_, "BSC_fsync");
        QCOMPARE(piecesOf(*script_.load(), {0ms, 50ms}), "1 Blocked 0-50");
    }

    void threadsThatClaimToHaveWokenEachOtherEndThePath() {
        script_.run(main_, 49500us);
        script_.run(holder_, 49500us);
        script_.wait(main_, 50ms, &holder_);
        script_.wait(holder_, 50ms, &main_);
        const auto trace = script_.load();
        QCOMPARE(criticalPath(*trace, threadWith(*trace, 1), {49500us, 50ms}).pieces.size(), 1U);
    }
};

CORELANE_TEST(CriticalPathTest);
#include "critical_path_test.moc"
