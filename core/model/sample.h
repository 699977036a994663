#pragma once

#include "core/model/scheduling.h"

namespace corelane {

/// Weights of different units are never added.
enum class WeightUnit { Nanoseconds, Cycles, Samples, Events };

/// "ns", "cycles", "samples" or "events".
std::string_view nameOf(WeightUnit unit);

/// "9.58 s", "81,748,265 cycles".
std::string formatWeight(std::uint64_t weight, WeightUnit unit);

struct Sample {
    static constexpr unsigned kWeightBits = 40;
    static constexpr std::uint64_t kMaxWeight = (std::uint64_t{1} << kWeightBits) - 1;

    Nanos time{};
    StackId stack{}; ///< None when the stack could not be taken. The sample still counts.
    ThreadId thread{};
    std::uint64_t weight : kWeightBits = 0;
    bool onCpu : 1 = true; ///< False for a sample of a waiting thread.
    CoreId core{};
};

static_assert(sizeof(Sample) == 24);

struct SampleTotals {
    std::uint64_t count = 0;
    std::uint64_t weight = 0;

    void add(const Sample& sample) { *this += {1, sample.weight}; }

    SampleTotals& operator+=(SampleTotals other) {
        count += other.count;
        weight += other.weight;
        return *this;
    }
};

} // namespace corelane
