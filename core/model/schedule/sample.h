#pragma once

#include "core/model/schedule/scheduling.h"

namespace corelane {

/// Weights of different units are never added.
enum class WeightUnit {
    Nanoseconds,
    Cycles,
    Samples,
    Events,
    /// Of whatever a file counts in, when it has fractions and names no unit.
    Thousandths,
    /// These two are of the rows of a table, never of a trace's samples.
    Rows,
    Bytes
};

/// "ns", "cycles", "samples", "events", "thousandths", "rows" or "bytes".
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
    /// It is a tool's total for a stack, and stands for as many samples as its weight says.
    bool isTally : 1 = false;
    /// Since these are set too, making a sample need not read the memory that it goes into.
    std::uint8_t spare : 6 = 0;
    CoreId core{};

    std::uint64_t count() const { return isTally ? weight : 1; }
};

/// How the samples of one table were taken.
struct Sampling {
    /// False for totals by stack. Their time is 0, and means nothing.
    bool hasTimes = true;
    /// The time that a sample stands for, where the weight is not that time.
    std::optional<Nanos> period{};
    /// For a file with values and no numbers of samples: the weight of a value of 1.
    std::optional<std::uint64_t> weightOfOne{};
};

static_assert(sizeof(Sample) == 24);

struct SampleTotals {
    std::uint64_t count = 0;
    std::uint64_t weight = 0;

    void add(const Sample& sample) { *this += {sample.count(), sample.weight}; }

    SampleTotals& operator+=(SampleTotals other) {
        count += other.count;
        weight += other.weight;
        return *this;
    }
};

} // namespace corelane
