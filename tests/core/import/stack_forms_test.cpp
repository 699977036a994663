#include "core/analysis/overview/summary.h"
#include "tests/support/made_up.h"

#include <map>
#include <random>

using namespace corelane;
using namespace corelane::demo;
using namespace corelane::test;

namespace {

ExportCell addresses(const std::vector<std::uint64_t>& list) {
    std::string text;
    for (const std::uint64_t address : list) {
        text += (text.empty() ? "" : " ") + std::to_string(address);
    }
    return textCell("text-addresses", text, "frag");
}

ExportCell fragments(const std::string& leaf, const std::vector<std::uint64_t>& first,
                     const std::vector<std::uint64_t>& second) {
    const ExportCell process = processCell(kAppPid, "App");
    return parentCell("backtrace", {process, addresses(first), process, addresses(second)},
                      leaf + " ← (3 other frames)");
}

ExportCell kperf(std::uint64_t leaf, const std::vector<std::uint64_t>& callers,
                 std::optional<std::uint64_t> linkRegister) {
    ExportCell cell =
        parentCell("kperf-bt", {addresses(callers), numberCell("text-address", leaf),
                                processCell(kAppPid, "App"), numberCell("boolean", 0)});
    if (linkRegister) {
        cell.children.push_back(numberCell("register-content", *linkRegister));
    }
    return cell;
}

MadeUpTable timeSamples(const ExportCell& kernel, const ExportCell& user, std::uint64_t kind = 0) {
    return {"time-sample",
            "time:sample-time thread core-index:core thread-state cp-kernel-callstack:kperf-bt "
            "cp-user-callstack:kperf-bt sample-type:time-sample-kind",
            {{timeCell("sample-time", 1ms), appThread(1, "Main Thread"), core(4),
              textCell("thread-state", "Running"), kernel, user,
              numberCell("time-sample-kind", kind)}}};
}

QString foldedStack(const ExportCell& stack, const ExportCell& onCore = core(4)) {
    return folded(*loadTables({timeProfile({{.time = 1ms, .stack = stack, .core = onCore}})}))
        .trimmed();
}

} // namespace

class StackFormsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Past some tens of thousands of stacks, the reader looks up the callers of many at once.
    void manyStacksAreAllToldApart() {
        std::mt19937 random(1);
        std::vector<SampleRow> rows;
        std::map<QString, int> counts;
        for (int i = 0; i < 12'000; ++i) {
            std::vector<std::string> names(1 + random() % 16);
            QStringList rootFirst;
            for (std::string& name : names) {
                name = "f" + std::to_string(random() % 50 == 0 ? random() % 5000 : random() % 4);
                rootFirst.prepend(qt(name));
            }
            rows.push_back({i * 1ms, stack(names)});
            ++counts[rootFirst.join(';')];
        }
        const auto trace = loadTables({timeProfile(rows)}, {.pieceSize = 8192});
        QVERIFY(trace->catalog.stacks.stackCount() > 45'000);
        std::map<QString, int> found;
        for (const QString& line : folded(*trace).split('\n', Qt::SkipEmptyParts)) {
            found[line.section(' ', 0, 0)] = line.section(' ', 1).toInt();
        }
        QVERIFY(found == counts);
    }

    void framesAndBothTaggedFormsGiveTheSameStack() {
        const ExportCell plain = stack({"leaf<int>", "main"});
        QCOMPARE(foldedStack(plain), "main;leaf<int> 1");
        QCOMPARE(foldedStack(parentCell("tagged-backtrace", {plain, numberCell("uint64", 0)})),
                 "main;leaf<int> 1");
        QCOMPARE(foldedStack(parentCell("tagged-backtrace", plain.children)), "main;leaf<int> 1");
    }

    void aSampleWithoutAStackStillCounts() { QCOMPARE(foldedStack({}), "[no stack] 1"); }

    void aSemicolonDoesNotSplitAFrame() {
        QCOMPARE(foldedStack(stack({"f<[u8; 2]>"})), "f<[u8, 2]> 1");
    }

    void keepsInlinedFramesRecursionAndSourceLines() {
        ExportCell inner = frameCell("inner", 0x100001000, binaryCell("/bin/app", 0x100000000));
        inner.children.push_back({.tag = "source",
                                  .attributes = R"( line="12")",
                                  .children = {textCell("path", "/src/a.cpp")}});
        ExportCell outer = frameCell("outer", 0x100001000);
        outer.attributes += R"( inlined="true")";
        const ExportCell recursive = frameCell("walk", 0x100002000);
        const auto trace = loadTables(
            {timeProfile({{1ms, parentCell("backtrace", {inner, outer, recursive, recursive})}})});

        QCOMPARE(folded(*trace), "walk;walk;outer;inner 1\n");
        const Catalog& catalog = trace->catalog;
        const std::vector<FrameId> frames = catalog.stacks.framesOf(trace->samples[0].stack);
        const Frame& leaf = catalog.stacks[frames[0]];
        QCOMPARE(qt(catalog.strings[leaf.file]), "/src/a.cpp");
        QCOMPARE(leaf.line, 12U);
        QCOMPARE(qt(catalog.strings[catalog.stacks[leaf.image].name]), "app");
        QVERIFY(catalog.stacks[frames[1]].role == FrameRole::Inlined);
    }

    void framesOfOneFunctionMerge() {
        const auto at = [](std::uint64_t address) {
            return parentCell("backtrace", {frameCell("0x100001000", address)});
        };
        QCOMPARE(
            folded(*loadTables({timeProfile({{1ms, at(0x100001010)}, {2ms, at(0x100001020)}})})),
            "0x100001000 2\n");
    }

    void dropsALinkRegisterThatRepeatsTheCaller() {
        QCOMPARE(foldedStack(
                     fragments("first", {0x100003f2d, 0x100003f6c}, {0x100003f6c, 0x1000cd08c, 0})),
                 "0x1000cd08c;0x100003f6c;first 1");
    }

    void keepsALinkRegisterThatRevealsTheCaller() {
        QCOMPARE(foldedStack(fragments("first", {0x100003f2d, 0x100003f6c}, {0x1000cd08c})),
                 "0x1000cd08c;0x100003f6c;first 1");
    }

    void alignsAnOddLeafOnlyOnArm64() {
        const ExportCell odd = fragments("0x100003f2d", {0x100003f2d}, {0x100003f6b});
        QCOMPARE(foldedStack(odd), "0x100003f6b;0x100003f2c 1");
        QCOMPARE(foldedStack(odd, coreCell(3, "SMT")), "0x100003f6b;0x100003f2d 1");
    }

    void readsRawStacks() {
        const auto foldedRaw = [](const ExportCell& user, const ExportCell& kernel = {}) {
            return folded(*loadTables({timeSamples(kernel, user)})).trimmed();
        };
        QCOMPARE(foldedRaw(kperf(0x100000100, {0x100000300, 0}, 0x100000200)),
                 "0x100000300;0x100000200;0x100000100 1");
        QCOMPARE(foldedRaw(kperf(0x100000100, {0x100000300, 0}, 0x101)),
                 "0x100000300;0x100000100 1");
        QCOMPARE(foldedRaw(kperf(0x100000100, {0x100000300}, 0xa147000100000300)),
                 "0x100000300;0x100000100 1");
        QCOMPARE(foldedRaw(kperf(0x100000100, {0x100000100}, std::nullopt)), "0x100000100 1");
        QCOMPARE(foldedRaw(kperf(0x100000100, {0}, 0),
                           kperf(0xfffffe0000001000, {0xfffffe0000002000}, 0)),
                 "0x100000100;0xfffffe0000002000;0xfffffe0000001000 1");
    }

    void aStackshotIsNoSample() {
        const auto trace = loadTables({timeSamples({}, kperf(0x100000100, {}, 0), 3)});
        QCOMPARE(trace->samples.size(), 0U);
        QCOMPARE(noteCount(*trace, "stackshot-row"), 1U);
    }

    void theWeightCellGivesTheUnit() {
        for (const auto& [tag, unit] :
             {std::pair("weight", "ns"), {"cycle-weight", "cycles"}, {"pmc-event", "events"}}) {
            const auto trace = loadTables(
                {{"counters-profile",
                  "time:sample-time stack:backtrace weight:any",
                  {{timeCell("sample-time", 1ms), stack({"f"}), numberCell(tag, 700)}}}});
            QCOMPARE(qt(nameOf(trace->weightUnit)), unit);
            QCOMPARE(summarize(*trace, {}).samples.weight, 700U);
        }
    }
};

CORELANE_TEST(StackFormsTest);
#include "stack_forms_test.moc"
