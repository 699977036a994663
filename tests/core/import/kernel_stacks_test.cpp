#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/images.h"
#include "core/export/folded.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/trace_queries.h"

#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr std::uint32_t kSample = 0x25000000;
constexpr std::uint32_t kThreadInfo = 0x25010004;
constexpr std::uint32_t kSharedCache = 0x1f050028;
constexpr std::uint32_t kUnmap = 0x1f050014;
constexpr std::uint64_t kApp = 0x1'0400'0000;
constexpr std::uint64_t kPlugin = 0x1'0500'0000;
constexpr std::uint64_t kCache = 0x1'8000'0000;
constexpr std::uint64_t kKernel = 0xFFFF'FE00'0700'0000;

MadeUpCapture launched() {
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2).leaveIdleFor(kMainTid);
    capture.mapImage(0xCA, kCache, "", kSharedCache)
        .mapImage(0xA1, kApp, "/Applications/App.app/Contents/MacOS/App");
    return capture;
}

} // namespace

class KernelStacksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTimersSampleIsOnePeriodOfCpuTime() {
        MadeUpCapture capture = launched();
        capture.at(1ms).timerSample({kApp + 0x10, kApp + 0x20, kCache + 0x30, kApp + 0x20});
        capture.at(2ms).timerSample({kApp + 0x10, kApp + 0x20, kCache + 0x30, kApp + 0x20});
        for (const std::string& bytes :
             {demo::captureVersion2(capture.spec), demo::ktraceCsv(capture.spec)}) {
            const auto trace = loadFiles({bytes});
            QCOMPARE(folded(*trace), "shared cache+0x30;App+0x20;App+0x10 2\n");
            QCOMPARE(summarize(*trace, {}).samples.weight, 2'000'000U);
        }
    }

    void theLinkRegisterIsTheCallerOnlyInsideAnImage() {
        MadeUpCapture capture = launched();
        capture.at(1ms).timerSample(
            {kApp + 0x10, kApp + 0x20, 0xAA4E'DB00'0000'0000 | (kApp + 0x90)});
        capture.at(2ms).timerSample({kApp + 0x14, kApp + 0x20, 0x7'0000'0000});
        QCOMPARE(folded(*capture.load()), "App+0x20;App+0x14 1\nApp+0x20;App+0x90;App+0x10 1\n");
    }

    void aLateUserStackGoesToEverySampleThatWaitsForOne() {
        MadeUpCapture capture = launched();
        for (const std::uint64_t leaf : {kKernel + 0x10, kKernel + 0x20}) {
            capture.at(leaf == kKernel + 0x10 ? 1ms : 2ms)
                .log(0x25030000, {1, 0, 24'000})
                .log(0x25030008 | kStart);
            capture.log(kSample | kStart, {0xd, 1, 0, 1})
                .log(kThreadInfo, {kAppPid, kMainTid, 0, 1});
            capture.stack(false, {leaf, kKernel + 0x80, 0})
                .log(kSample | kEnd)
                .log(0x25030008 | kEnd);
        }
        capture.at(3ms).log(kSample | kStart, {0x9}).stack(true, {kApp + 0x10, 0});
        capture.log(kThreadInfo, {kAppPid, kMainTid, 0, 1}).log(kSample | kEnd);
        QCOMPARE(folded(*capture.load()), "App+0x10;0xfffffe0007000080;0xfffffe0007000010 1\n"
                                          "App+0x10;0xfffffe0007000080;0xfffffe0007000020 1\n");
    }

    void samplesAtASwitchOrAWaitAreOffCpu() {
        MadeUpCapture capture = launched();
        capture.at(1ms).log(0x01400000, {0, kWorkerTid, 31, 31}).log(kSample | kStart, {0x9});
        capture.log(kThreadInfo, {kAppPid, kMainTid, 0, 4})
            .stack(true, {kApp + 0x10, 0})
            .log(kSample | kEnd);
        capture.at(1ms, 2, kWorkerTid).log(0x25090004, {12'000}).log(kSample | kStart, {0x9});
        capture.log(kThreadInfo, {kAppPid, kWorkerTid, 0, 1})
            .stack(true, {kApp + 0x20, 0})
            .log(kSample | kEnd);
        const auto trace = capture.at(4ms).switchTo(kMainTid, {}).at(9ms).block().load();
        QCOMPARE(folded(*trace), "");
        QCOMPARE(foldedWaits(*trace), "App+0x10 3000000\nApp+0x20 500000\n");
    }

    void aSampleThatACallTriggersIsItsStack() {
        MadeUpCapture capture = launched();
        capture.at(1ms)
            .log(0x040c000c | kStart)
            .log(kSample | kStart, {0x9})
            .log(kThreadInfo, {kAppPid, kMainTid, 0, 1});
        capture.stack(true, {kApp + 0x10, 0})
            .log(kSample | kEnd)
            .at(2ms)
            .log(0x040c000c | kEnd, {0, 0, 0, kAppPid});
        const auto trace = capture.load();
        QVERIFY(trace->samples.empty());
        const StackTable& stacks = trace->catalog.stacks;
        QCOMPARE(stacks[stacks.framesOf(spansOf(*trace, SpanKind::Call).at(0).stack).at(0)].address,
                 kApp + 0x10);
    }

    void pathsPairByThreadWhenTwoProcessesLoadAtOnce() {
        MadeUpCapture capture;
        capture.at(0us, 0, kMainTid)
            .text(0x07010000, {0, 1}, "/lib/first.dylib")
            .log(0x1f050000, {1, 0, kApp});
        capture.at(1us, 1, kDaemonTid)
            .text(0x07010000, {0, 2}, "/lib/second.dylib")
            .log(0x1f050000, {2, 0, kApp})
            .log(0x1f050004, {0, 2});
        capture.at(2us, 0, kMainTid).log(0x1f050004, {0, 1});
        QCOMPARE(rowsOf(imagesReport(*capture.load(), {}), "rows", "pid name load_address uuid"),
                 "500 | first.dylib | 0x104000000 | 01000000-0000-0000-0000-000000000000\n"
                 "600 | second.dylib | 0x104000000 | 02000000-0000-0000-0000-000000000000");
    }

    void anAddressBelongsToTheImageOfItsTime() {
        MadeUpCapture capture = launched();
        capture.at(1ms).mapImage(1, kPlugin, "/a.bundle").at(2ms).timerSample({kPlugin + 8, 0});
        capture.at(3ms)
            .mapImage(1, kPlugin, "", kUnmap)
            .at(4ms)
            .mapImage(2, kPlugin, "/b.bundle")
            .at(5ms)
            .timerSample({kPlugin + 8, 0});
        capture.at(6ms)
            .log(0x07000008, {kAppPid})
            .text(0x07010008, {}, "next")
            .at(7ms)
            .timerSample({kPlugin + 8, 0});
        capture.at(8ms)
            .log(0x1f070004 | kStart, {1, kApp})
            .mapImage(3, kApp)
            .mapImage(3, kApp)
            .timerSample({kApp + 4, 0});
        const auto trace = capture.load();
        QCOMPARE(folded(*trace), "0x105000008 1\na.bundle+0x8 1\nb.bundle+0x8 1\nnext+0x4 1\n");
        QCOMPARE(rowsOf(imagesReport(*trace, {}), "rows", "name samples unloaded_ns"),
                 "a.bundle | 1 | 0.003000 s\nb.bundle | 1 | 0.006000 s\nnext | 1 | \n"
                 "shared cache | 0 | 0.006000 s\nApp | 0 | 0.006000 s");
    }

    void aLoneImageDoesNotClaimFarAddresses() {
        MadeUpCapture capture;
        capture.at(0ms).mapImage(1, kPlugin, "/a.bundle").timerSample({kPlugin + 8, kCache + 8, 0});
        QCOMPARE(folded(*capture.load()), "0x180000008;a.bundle+0x8 1\n");
    }

    void eventsPlaceTheAddressesOfAnOldExport() {
        const demo::ExportCell addresses = demo::parentCell(
            "backtrace", {demo::textCell("text-addresses", std::to_string(kApp + 0x10) + " " +
                                                               std::to_string(kCache + 0x40))});
        const std::string samples =
            exportOf(timeProfile({{1ms, addresses, appThread(kMainTid, "Main Thread")}}));
        QCOMPARE(folded(*loadFiles({samples})), "0x180000040;0x104000010 1\n");
        QCOMPARE(folded(*loadFiles({samples, demo::ktraceCsv(launched().spec)})),
                 "shared cache+0x40;App+0x10 1\n");
    }
};

CORELANE_TEST(KernelStacksTest);
#include "kernel_stacks_test.moc"
