#pragma once

#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/reports/table.h"
#include "core/analysis/stacks/call_tree.h"

namespace corelane {

/// Some samples: one side of a comparison, or all that a flame graph is of.
struct Side {
    std::shared_ptr<const Trace> trace;
    Selection selection{};
    /// Which file or run, where the two sides differ in that.
    std::string name{};
    /// Unless empty, only these parts of the selected range. In order, and without overlaps.
    std::vector<TimeRange> parts{};
};

/// "old.trace · run 2". The run is left out where there is only one, and the file may be empty.
std::string nameOfSide(const Trace& trace, const std::string& file);

/// How the two sides are brought to one scale.
enum class Scaling {
    /// Each side's total is 100 %. The only choice for sides in different units.
    Shares,
    /// Each side's weights are divided by the length of its range.
    PerSecond,
    /// The weights as they were recorded.
    None
};

/// One figure of both sides, on their common scale.
struct Change {
    double before = 0;
    double after = 0;

    double difference() const { return after - before; }
    /// From -1 for what is gone, to 1 for what is new.
    double strength() const;
};

/// The earlier side's tree, and how it relates to the later one's, which has the same shape.
class Comparison {
public:
    /// Falls back on shares where the sides cannot be scaled as asked.
    Comparison(const Side& before, CallTree beforeTree, const Side& after,
               const CallTree& afterTree, Scaling asked);

    const CallTree& before() const { return before_; }
    Scaling scaling() const { return scaling_; }
    Change changeOf(std::uint64_t weightBefore, std::uint64_t weightAfter) const;

    /// A value on the common scale, or a difference of two.
    Cell cellOf(double value) const;
    /// "12.5 %", "350 ms/s"
    std::string format(double value) const;
    /// "+3.2 pts", "−120 ms"
    std::string formatDifference(const Change& change) const;

    /// How far two shares can differ by the luck of sampling: two standard errors. None unless the
    /// figures are shares of counted samples.
    std::optional<double> marginOf(const Change& change) const;

    /// "run 1 · App (500) · 251 samples · 251 ms"
    const std::string& describeBefore() const { return beforeText_; }
    const std::string& describeAfter() const { return afterText_; }
    /// "657 ms to 251 ms (−62 %)"
    const std::string& totals() const { return totals_; }
    /// What was normalised, and how.
    const std::string& method() const { return method_; }

private:
    CallTree before_;
    Scaling scaling_;
    double beforeFactor_ = 1;
    double afterFactor_ = 1;
    /// 0 where the samples are not counted.
    std::uint64_t samplesBefore_ = 0;
    std::uint64_t samplesAfter_ = 0;
    std::string beforeText_;
    std::string afterText_;
    std::string totals_;
    std::string method_;
};

/// "251 samples · 251 ms". Waits differ in length, so their number is left out.
std::string describeAmount(SampleTotals amount, WeightUnit unit, const SampleSet& set);

/// What stands for the selection in another recording: the process of the same name, or else the
/// main one, on the same kind of core. Times, threads and core numbers do not carry over.
Selection selectionLike(const Trace& trace, const Selection& selection, const Trace& other);

/// The stretch just before a finding, as long as the finding or a second, but not reaching into
/// another episode of that process. Empty when there is none.
TimeRange rangeBefore(const Finding& finding, const Diagnosis& diagnosis);

} // namespace corelane
