#include "core/analysis/stacks/flame_chart.h"
#include "core/analysis/stacks/function_tables.h"
#include "core/analysis/stacks/source_lines.h"
#include "core/export/folded.h"
#include "tests/support/made_up_stacks.h"
#include "tests/support/trace_queries.h"

#include <random>
#include <sstream>

using namespace corelane;
using namespace corelane::test;

namespace {

using Kind = TransformKind;
constexpr NodeId kRoot = CallTree::kRoot;

StackProfile profileOf(const StackQuery& query) {
    ShapeCache cache;
    return profileStacks(query, cache);
}

NameId functionNamed(const StackProfile& profile, const std::string& name) {
    return profile.tree.shape().names().find({name, "App"});
}

/// The cells of these columns: "a 3 ms, b 1 ms".
QString rowsOf(const Table& table, const std::vector<std::string>& keys) {
    QStringList rows;
    for (const Table::Row& row : table.rows) {
        QStringList cells;
        for (const std::string& key : keys) {
            const auto column = std::ranges::find(table.columns, key, &Table::Column::key);
            cells << qt(formatCell(row.cells.at(std::size_t(column - table.columns.begin()))));
        }
        rows << cells.join(' ').simplified();
    }
    return rows.join(", ");
}

QString foldedWith(const Trace& trace, const Transforms& transforms, bool threads = false) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {.threads = threads, .transforms = transforms});
    return qt(out.str()).trimmed().replace('\n', ", ");
}

QString pathOf(const StackProfile& profile, NodeId node) {
    QString path;
    for (const FunctionName& function : profile.pathOf(node)) {
        path += qt(function.name) + ";";
    }
    return path;
}

StackFixture randomFixture(std::mt19937& random) {
    StackFixture fixture;
    for (int i = 0; i < 40; ++i) {
        StackRun run{"", int(1 + random() % 3), int(random() % 8), 1 + random() % 3};
        for (std::size_t depth = 1 + random() % 5; depth > 0; --depth) {
            run.frames += std::string(1, char('a' + random() % 3)) + ";";
        }
        fixture.runs.push_back(run);
    }
    return fixture;
}

/// By a plain loop: for each path from the root, the samples that pass along it.
QMap<QString, int> countPaths(const StackFixture& fixture, TimeRange range, Direction direction,
                              int coresBelow) {
    QMap<QString, int> counts;
    Nanos time{};
    for (const StackRun& run : fixture.runs) {
        QStringList frames = qt(run.frames).split(';', Qt::SkipEmptyParts);
        if (direction == Direction::BottomUp) {
            std::ranges::reverse(frames);
        }
        for (int i = 0; i < run.count; ++i) {
            time += 1ms;
            for (int depth = 1;
                 depth <= frames.size() && range.contains(time) && run.core < coresBelow; ++depth) {
                ++counts[frames.mid(0, depth).join(';') + ";"];
            }
        }
    }
    return counts;
}

QMap<QString, int> pathsOf(const StackProfile& profile, const CallTree& tree) {
    QMap<QString, int> counts;
    tree.forEachNode(
        [&](NodeId node) { counts[pathOf(profile, node)] = int(tree.totalOf(node).count); });
    return counts;
}

QString boxesOf(const StackProfile& profile, const ChartThread& thread) {
    QStringList boxes;
    for (const ChartBox& box : thread.boxes) {
        boxes << QString("%1 %2-%3")
                     .arg(qt(profile.tree.nameOf(box.node)))
                     .arg(box.range.start / 1ms)
                     .arg(box.range.end / 1ms);
    }
    return boxes.join(", ");
}

} // namespace

class StacksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRangeAgreesWithAPlainLoop() {
        std::mt19937 random(7);
        for (int round = 0; round < 6; ++round) {
            const StackFixture fixture = randomFixture(random);
            const auto trace = fixture.load();
            ShapeCache cache;
            for (int i = 0; i < 10; ++i) {
                const Nanos start = 1ms * (random() % 60);
                const TimeRange range{start, start + 1ms * int(random() % 50)};
                const Direction direction = i % 2 == 0 ? Direction::TopDown : Direction::BottomUp;
                const StackProfile profile = profileStacks({.subject = {trace, {.range = range}},
                                                            .shape = {.direction = direction},
                                                            .splitsByTier = true},
                                                           cache);
                QCOMPARE(pathsOf(profile, profile.tree), countPaths(fixture, range, direction, 8));
                QCOMPARE(pathsOf(profile, profile.byTier.back().tree),
                         countPaths(fixture, range, direction, 4));
                profile.tree.forEachNode([&tree = profile.tree](NodeId node) {
                    SampleTotals sum = tree[node].self;
                    for (const NodeId child : tree[node].children) {
                        sum += tree[child].total;
                    }
                    QCOMPARE(sum.weight, tree[node].total.weight);
                });
            }
        }
    }

    void manyWorkersGiveWhatOneDoes() {
        auto trace = std::make_shared<Trace>();
        StackTable& stacks = trace->catalog.stacks;
        std::vector<StackId> leaves;
        for (std::uint64_t address = 1; address <= 5; ++address) {
            leaves.push_back(stacks.intern(std::vector{stacks.intern(Frame{address})}));
        }
        stacks.assignFunctions(trace->catalog.strings, {});
        constexpr std::int64_t kSamples = 700'001;
        for (std::int64_t i = 0; i < kSamples; ++i) {
            // Many share a time, so the cuts between the workers fall among equals.
            trace->samples.append(
                {.time = Nanos(i / 1000), .stack = leaves[std::size_t(i % 5)], .weight = 3});
        }
        const StackProfile one = profileOf({.subject = {trace}});
        const StackProfile many = profileOf({.subject = {trace}, .workers = 3});
        QCOMPARE(many.tree.totalOf(kRoot).weight, std::uint64_t{3 * kSamples});
        QCOMPARE(pathsOf(many, many.tree), pathsOf(one, one.tree));
    }

    void transformsChangeEachStack() {
        const auto trace = StackFixture{
            {{"sys_start;main;a;b;a;c", 4},
             {"sys_start;main;b;b;sys_read;kern_read", 2},
             {"sys_start", 1}}}.load();
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "b"}}), "b;a;c 4, b;b;sys_read;kern_read 2");
        QCOMPARE(foldedWith(*trace, {{Kind::Drop, "b"}}), "sys_start 1");
        QCOMPARE(foldedWith(*trace, {{Kind::HideSystem}}),
                 "[no frames left] 1, main;a;b;a;c 4, main;b;b 2");
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "main"}, {Kind::Merge, "b"}}),
                 "main;a;a;c 4, main;sys_read;kern_read 2");
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "a"}, {Kind::CollapseRecursion, "a"}}), "a;c 4");
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "b"}, {Kind::CollapseSelfCalls}}),
                 "b;a;c 4, b;sys_read;kern_read 2");
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "c"}}, true), "App (500);Main Thread;c 4");
        QCOMPARE(foldedWith(*trace, {{Kind::Focus, "c", "another image"}}), "");
    }

    void theOrderOfTransformsMatters() {
        const auto trace = StackFixture{{{"a;b;a", 1}}}.load();
        QCOMPARE(foldedWith(*trace, {{Kind::Merge, "b"}, {Kind::CollapseSelfCalls}}), "a 1");
        QCOMPARE(foldedWith(*trace, {{Kind::CollapseSelfCalls}, {Kind::Merge, "b"}}), "a;a 1");
    }

    void whatIsLeftOutIsCounted() {
        const auto trace = StackFixture{{{"main;a", 3}, {"main;b", 1}}}.load();
        const auto with = [&trace](const Transform& transform) {
            return profileOf({.subject = {trace}, .shape = {.transforms = {transform}}});
        };
        QCOMPARE(qt(with({Kind::Drop, "b"}).caption()),
                 "3 samples · 3.00 ms · 25 % of the selection left out");
        VERIFY_CONTAINS(qt(with({Kind::Drop, "main"}).whyEmpty), "transforms leave none");
    }

    void aRecursiveFunctionCountsOnceForEachSample() {
        const auto trace =
            StackFixture{{{"main;a;a;a;b", 3, 0}, {"main;a", 2}, {"main;b;a", 1}, {"", 2}}}.load();
        const StackProfile profile = profileOf({.subject = {trace}, .splitsByTier = true});
        QCOMPARE(rowsOf(topFunctions(profile).table, {"name", "self", "total", "share_E"}),
                 "a 3.00 ms 6.00 ms 50 %, b 3.00 ms 4.00 ms 75 %, [no stack] 2.00 ms 2.00 ms 0 %, "
                 "main 0 6.00 ms 50 %");
        const NameId a = functionNamed(profile, "a");
        QCOMPARE(rowsOf(callersOf(profile, a).table, {"name", "total"}),
                 "main 5.00 ms, a 3.00 ms, b 1.00 ms");
        QCOMPARE(rowsOf(calleesOf(profile, a).table, {"name", "total"}), "a 3.00 ms, b 3.00 ms");
    }

    void aSearchMatchesTheSameShareEitherWayUp() {
        const auto trace = StackFixture{{{"main;Draw;x;redraw", 3}, {"main;x", 1}}}.load();
        for (const Direction direction : {Direction::TopDown, Direction::BottomUp}) {
            QCOMPARE(
                profileOf({.subject = {trace}, .shape = {.direction = direction}, .search = "draw"})
                    .found.share,
                0.75);
        }
        QCOMPARE(
            rowsOf(topFunctions(profileOf({.subject = {trace}, .search = "draw"})).table, {"name"}),
            "redraw, Draw");
    }

    void librariesAreRankedByTheSamplesThatPassThroughThem() {
        const auto trace =
            StackFixture{{{"main;sys_a;sys_b;sys_c", 2}, {"main;lib_a", 3}, {"", 9}}}.load();
        QVERIFY(librariesByWeight(callTree(*trace, {}, SampleSet::OnCpu)) ==
                (std::vector<std::string>{"App", "libplugin.dylib", "libsystem.dylib"}));
    }

    void theLayoutLeavesOutWhatIsTooNarrow() {
        const StackProfile profile =
            profileOf({{StackFixture{{{"main;a;x", 1}, {"main;b", 6}, {"main;c", 3}}}.load()}});
        const auto laidOut = [&profile](NodeId zoomed) {
            QStringList boxes;
            for (const FlameBox& box : layOutFlame(profile, zoomed, 0.2)) {
                boxes << QString("%1 %2+%3")
                             .arg(qt(profile.tree.nameOf(box.node)))
                             .arg(box.left)
                             .arg(box.width);
            }
            return boxes.join(", ");
        };
        QCOMPARE(laidOut(kRoot), "all 0+1, main 0+1, b 0.1+0.6, c 0.7+0.3");
        QCOMPARE(laidOut(profile.follow({{"main", "App"}, {"a", "App"}, {"gone", "App"}})),
                 "all 0+1, main 0+1, a 0+1, x 0+1");
    }

    void theChartKeepsTheOrderOfTime() {
        const auto trace =
            StackFixture{{{"main;a", 2}, {"main;b", 3}, {"work", 4, 0, 2}, {"main;a", 1}}}.load();
        const StackProfile profile = profileOf({{trace, {.range = {0ms, 2ms}}}});
        const FlameChart chart = flameChart(profile, {0ms, 10ms}, 1000);
        QCOMPARE(chart.threads.size(), 2U);
        QCOMPARE(boxesOf(profile, chart.threads[0]), "main 0-5, a 0-2, b 2-5, main 9-10, a 9-10");
        QCOMPARE(boxesOf(profile, chart.threads[1]), "work 5-9");
        QCOMPARE(chart.threads[1].boxes[0].tiers[indexOf(CoreTier::Efficiency)], 1.0);
        QVERIFY(!chart.isThinned);
        // The sample that is taken at 4 ms stands for this stretch.
        QCOMPARE(boxesOf(profile, flameChart(profile, {3200us, 3400us}, 1000).threads.at(0)),
                 "main 3-4, b 3-4");
    }

    void theChartGrowsWithItsColumnsAndSaysWhatItOmits() {
        StackFixture fixture;
        for (int i = 0; i < 300; ++i) {
            fixture.runs.push_back({i % 7 < 3 ? "a" : "b"});
        }
        for (std::uint64_t tid = 2; tid <= kMaxChartThreads + 3; ++tid) {
            fixture.runs.push_back({"work", 1, 4, tid});
        }
        const StackProfile profile = profileOf({{fixture.load()}});
        const FlameChart chart = flameChart(profile, {0ms, 400ms}, 20);
        QVERIFY(chart.isThinned && chart.threads.at(0).boxes.size() <= 20);
        QCOMPARE(chart.threads.size(), kMaxChartThreads);
        QCOMPARE(chart.threadsLeftOut, 3U);
        VERIFY_CONTAINS(
            qt(flameChart(profileOf({{loadFiles({"main;a 3\n"})}}), {0s, 1s}, 20).whyEmpty),
            "without times");
    }

    void linesHaveTheirOwnWeightAndThatOfTheirCalls() {
        const auto trace = StackFixture{
            {{"main;f:2", 4},
             {"main;f:3;g:9", 2},
             {"main;f:3;f:3;f:2", 1},
             {"main;f", 1},
             {"other;f:2", 5}}}.load();
        const StackProfile profile =
            profileOf({.subject = {trace}, .shape = {.transforms = {{Kind::Drop, "other"}}}});
        const SourceLines lines = sourceLines(profile, functionNamed(profile, "f"));
        QCOMPARE(qt(lines.file), "/made/up/app.c");
        QCOMPARE(Nanos(lines.elsewhere), 1ms);
        QCOMPARE(rowsOf(sourceTable(lines, {"one", "two"}),
                        {"line", "code", "self", "total", "total_share"}),
                 "1 one, 2 two 5.00 ms 5.00 ms 62.5 %, 3 3.00 ms 37.5 %");
        QVERIFY(sourceLines(profile, functionNamed(profile, "main")).lines.empty());
    }

    void recordingsAreComparedByNameAndImage() {
        const auto before =
            StackFixture{{{"main;gone", 2}, {"main;same", 2}, {"main;?", 4}}}.load();
        const auto after = StackFixture{.runs = {{"main;?", 4}, {"main;new", 8}, {"main;same", 4}},
                                        .slide = 0x4000}
                               .load();
        const StackProfile profile = profileOf({{after}, Side{before}});
        QCOMPARE(rowsOf(topFunctions(profile).table, {"name", "self_before", "self_change"}),
                 "new 0.0 % 50.0 %, [unnamed] 50.0 % -25.0 %, gone 25.0 % -25.0 %, "
                 "main 0.0 % 0.0 %, same 25.0 % 0.0 %");
        VERIFY_CONTAINS(qt(profile.comparison->method()), "[unnamed]");
        const NodeId gone = profile.follow({{"main", "App"}, {"gone", "App"}});
        QCOMPARE(profile.totalChangeOf(gone).strength(), -1.0);
        QCOMPARE(profile.widthOf(gone) / profile.widthOf(kRoot), 0.125);
    }

    void eachScalingSaysWhatItDoes() {
        const auto trace =
            StackFixture{{{"a", 10}, {"a", 10}, {"other", 30, 4, 2}, {"other", 1, 4, 2}}}.load();
        const std::set<ThreadId> main{findThread(*trace, Tid{1}, {})};
        const auto changeOfA = [&](Scaling scaling) {
            const StackProfile profile = profileOf(
                {{trace, {{11ms, 51ms}, {}, main}}, Side{trace, {{1ms, 11ms}, {}, main}}, scaling});
            const Comparison& comparison = *profile.comparison;
            return qt(comparison.formatDifference(profile.totalChangeOf(kRoot)) + " | " +
                      comparison.method());
        };
        VERIFY_CONTAINS(changeOfA(Scaling::Shares), "no change | Shares");
        VERIFY_CONTAINS(changeOfA(Scaling::None), "no change | Not normalised");
        QCOMPARE(
            changeOfA(Scaling::PerSecond),
            "−750 ms/s | Per second: the weights are divided by 10.0 ms before, and by 40.0 ms "
            "after.");
    }

    void differentUnitsAreComparedOnlyAsShares() {
        const StackProfile profile = profileOf({{StackFixture{{{"a", 4}}}.load()},
                                                Side{loadFiles({"main;a 1\nmain;b 3\n"})},
                                                Scaling::None});
        QVERIFY(profile.comparison->scaling() == Scaling::Shares);
        VERIFY_CONTAINS(qt(profile.comparison->method()), "in samples and the other in ns");
        QCOMPARE(profile.widthOf(kRoot), 2.0);
    }

    void theMarginShrinksWithMoreSamples() {
        const auto marginWith = [](int count) {
            const auto trace = StackFixture{{{"a", count}, {"b", count}}}.load();
            return profileOf({{trace}, Side{trace}}).comparison->marginOf({0.5, 0.5}).value_or(0);
        };
        QCOMPARE(marginWith(4), 0.5);
        QCOMPARE(marginWith(100), 0.1);
    }

    void anEmptySideIsNoComparison() {
        const auto trace = StackFixture{{{"a", 4}}}.load();
        const StackProfile profile = profileOf({{trace}, Side{trace, {.range = {1s, 2s}}}});
        VERIFY_CONTAINS(qt(profile.whyEmpty), "side before");
        QVERIFY(topFunctions(profile).functions.empty() && layOutFlame(profile, kRoot, 0).empty());
    }

    void anotherRecordingGetsTheProcessOfTheSameName() {
        const auto trace = StackFixture{{{"a", 1}}}.load();
        const auto other =
            loadTables({timeProfile({{1ms, stack({"a"}), appThread(7, "t", 9, "Busy")},
                                     {2ms, stack({"a"}), appThread(7, "t", 9, "Busy")},
                                     {3ms, stack({"a"}), appThread(8, "t", 77)}})});
        const Selection like = selectionLike(
            *trace, {{0s, 1ms}, trace->processes.at(0), {ThreadId(0)}, {}, CoreKind("E")}, *other);
        QVERIFY(like ==
                (Selection{.process = findProcess(*other, Pid{77}), .coreKind = CoreKind("E")}));
    }

    void theTimeBeforeAFindingStopsAtAnotherEpisode() {
        const Finding nap{.process = ProcessId(0), .range = {10s, 14s}};
        Diagnosis diagnosis{{nap, {.process = ProcessId(1), .range = {8s, 9s}}}, {}, {}};
        QCOMPARE(rangeBefore(nap, diagnosis), (TimeRange{6s, 10s}));
        diagnosis.minor.push_back({.process = ProcessId(0), .range = {5s, 7s}});
        QCOMPARE(rangeBefore(nap, diagnosis), (TimeRange{7s, 10s}));
        QVERIFY(rangeBefore({.range = {0s, 1s}}, diagnosis).empty());
    }
};

CORELANE_TEST(StacksTest);
#include "stacks_test.moc"
