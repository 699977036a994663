#include "tests/bench/flame.h"

#include "core/analysis/stacks/stack_profile.h"
#include "core/base/workers.h"

#include <fmt/format.h>

#include <chrono>
#include <numeric>
#include <random>
#include <stdexcept>

namespace corelane::bench {
namespace {

constexpr std::size_t kSamplesInRange = 5'000'000;
/// Each round takes a range that starts this much later than the last.
constexpr std::size_t kShift = 10'000;
constexpr std::size_t kRanges = 15;
constexpr std::size_t kFunctions = 20'000;
constexpr std::size_t kSampledThreads = 64;
constexpr std::size_t kSampledCores = 12;
constexpr std::size_t kSampledEfficiencyCores = 4;
constexpr Nanos kBetweenSamples = 100us;
constexpr double kPixels = 1920;

/// Each stack branches off an earlier one and adds a few frames, which gives the long shared trunks
/// and the many twigs of a real program.
std::vector<StackId> makeStacks(Catalog& catalog, std::size_t count, std::mt19937_64& random) {
    constexpr std::uint64_t kTextStart = 0x1'0000'0000;
    constexpr std::size_t kImages = 40;
    constexpr std::size_t kMaxAdded = 8;
    constexpr std::size_t kMaxRemoved = 3;
    std::vector<FrameId> frames;
    for (std::size_t i = 0; i < kFunctions; ++i) {
        const StringId image = catalog.strings.intern(fmt::format("lib{}.dylib", i % kImages));
        frames.push_back(catalog.stacks.intern(
            Frame{.address = kTextStart + 4 * i,
                  .symbol = catalog.strings.intern(fmt::format("made_up::function{}()", i)),
                  .image = catalog.stacks.intern(Image{image, image, {}})}));
    }
    std::vector<StackId> stacks;
    while (stacks.size() < count) {
        StackId stack = stacks.empty() ? StackId() : stacks[random() % stacks.size()];
        for (std::size_t up = random() % (kMaxRemoved + 1); up > 0 && stack; --up) {
            stack = catalog.stacks[stack].parent;
        }
        const std::size_t known = catalog.stacks.stackCount();
        for (std::size_t down = 1 + random() % kMaxAdded; down > 0; --down) {
            stack = catalog.stacks.intern(std::span(&frames[random() % frames.size()], 1), stack);
        }
        if (stack.index() >= known) {
            stacks.push_back(stack);
        }
    }
    catalog.stacks.assignFunctions(catalog.strings,
                                   [](std::string_view name) { return std::string(name); });
    return stacks;
}

/// Every stack is as likely as any other, which is the worst case for the caches.
std::shared_ptr<const Trace> makeTrace(std::size_t stackCount) {
    std::mt19937_64 random(1);
    auto trace = std::make_shared<Trace>();
    Catalog& catalog = trace->catalog;
    const std::vector<StackId> stacks = makeStacks(catalog, stackCount, random);
    const ProcessId process = catalog.internProcess(Pid{1});
    for (std::size_t i = 0; i < kSampledThreads; ++i) {
        catalog.internThread(static_cast<Tid>(i + 1), process);
    }
    for (std::size_t i = 0; i < kSampledCores; ++i) {
        catalog.setCoreKind(catalog.internCore(i),
                            CoreKind(i < kSampledEfficiencyCores ? "E" : "P"), Certainty::Recorded);
    }
    for (std::size_t i = 0; i < kSamplesInRange + kRanges * kShift; ++i) {
        trace->samples.append({.time = kBetweenSamples * static_cast<std::int64_t>(i),
                               .stack = stacks[random() % stacks.size()],
                               .thread = ThreadId(random() % kSampledThreads),
                               .weight = 1'000'000,
                               .core = CoreId(random() % kSampledCores)});
    }
    trace->weightUnit = WeightUnit::Nanoseconds;
    trace->duration = trace->samples.back().time;
    return trace;
}

template <class Work>
double millisecondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

/// No filter and no allocation.
void plainPass(const Trace& trace, std::size_t first, std::vector<std::uint64_t>& byStack) {
    std::ranges::fill(byStack, 0);
    for (std::size_t i = first; i < first + kSamplesInRange; ++i) {
        const Sample& sample = trace.samples[i];
        byStack[sample.stack.index()] += sample.weight;
    }
}

/// All that the window does for a selection before it paints. Returns the weight of the root.
std::uint64_t flameGraph(StackQuery query, std::size_t first, ShapeCache& cache) {
    const Column<Sample>& samples = query.subject.trace->samples;
    query.subject.selection = {
        .range = {samples[first].time, samples[first + kSamplesInRange].time},
        .process = ProcessId(0)};
    const StackProfile profile = profileStacks(query, cache);
    if (layOutFlame(profile, CallTree::kRoot, 1 / kPixels).empty() || profile.caption().empty()) {
        throw std::runtime_error("the flame graph is empty");
    }
    return profile.tree.totalOf(CallTree::kRoot).weight;
}

/// The best of each. They take turns, so that both meet the same noise.
void measureGraphs(std::string_view name, std::size_t stackCount, const StackQuery& query) {
    const Trace& trace = *query.subject.trace;
    std::vector<std::uint64_t> byStack(trace.catalog.stacks.stackCount());
    ShapeCache cache;
    const double firstTime = millisecondsOf([&] { flameGraph(query, 0, cache); });
    double plain = std::numeric_limits<double>::max();
    double ours = plain;
    for (std::size_t round = 1; round < kRanges; ++round) {
        const std::size_t first = round * kShift;
        std::uint64_t weight = 0;
        plain = std::min(plain, millisecondsOf([&] { plainPass(trace, first, byStack); }));
        ours = std::min(ours, millisecondsOf([&] { weight = flameGraph(query, first, cache); }));
        if (weight != std::accumulate(byStack.begin(), byStack.end(), std::uint64_t{0})) {
            throw std::runtime_error("the flame graph and the plain pass disagree");
        }
    }
    fmt::print("{:<26}{:>8}{:>10}{:>10.0f}{:>10.1f}{:>14.1f}{:>12.2f}\n", name, stackCount,
               cache.shapeFor(query)->size(), firstTime, plain, ours, ours / plain);
}

} // namespace

void benchmarkFlame() {
    fmt::print("{:<26}{:>8}{:>10}{:>10}{:>10}{:>14}{:>12}\n", "flame graph, 5 M samples", "stacks",
               "nodes", "first ms", "plain ms", "new range ms", "time/plain");
    for (const std::size_t stackCount : {3'000U, 200'000U}) {
        const StackQuery usual{.subject = {makeTrace(stackCount)}, .workers = defaultWorkerCount()};
        const auto measureWith = [&](std::string_view name, auto change) {
            StackQuery query = usual;
            change(query);
            measureGraphs(name, stackCount, query);
        };
        measureGraphs("top-down", stackCount, usual);
        measureWith("  on one core", [](StackQuery& q) { q.workers = 1; });
        measureWith("  with a search", [](StackQuery& q) { q.search = "function123"; });
        measureWith("  by kind of core", [](StackQuery& q) { q.splitsByTier = true; });
        measureWith("bottom-up", [](StackQuery& q) { q.shape.direction = Direction::BottomUp; });
    }
}

} // namespace corelane::bench
