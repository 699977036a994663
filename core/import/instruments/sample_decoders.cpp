#include "core/import/instruments/decoders.h"
#include "core/import/instruments/switch_samples.h"
#include "core/import/instruments/vocabulary.h"

#include <map>

namespace corelane::instruments {
namespace {

/// The columns that all four tables of samples share.
class SampleDecoder : public TableDecoder {
protected:
    SampleDecoder(const DecoderContext& context, SampleSource source, std::string_view coreColumn)
        : facts_(context.facts),
          states_(threadStateVocabulary(context.catalog.strings)),
          time_(context.schema.require("time")),
          thread_(context.schema.find("thread")),
          core_(context.schema.find(coreColumn)),
          state_(context.schema.find("thread-state")) {
        facts_.sampleSource = source;
    }

    bool addSample(Row row, StackId stack, std::uint64_t weight) {
        const std::optional<Nanos> time = row.time(time_);
        if (!time || weight > Sample::kMaxWeight) {
            return false;
        }
        const ThreadState state = states_[row[state_]].value_or(ThreadState::Unknown);
        facts_.samples.appendResultOf([&] {
            return Sample{.time = *time,
                          .stack = stack,
                          .thread = row[thread_].thread(),
                          .weight = weight & Sample::kMaxWeight,
                          .onCpu = isOnCore(state) || state == ThreadState::Unknown,
                          .core = row[core_].core()};
        });
        facts_.cover({*time, *time});
        withoutStack_ += stack ? 0 : 1;
        return true;
    }

    void finish() override {
        facts_.notes.info("sample-without-stack",
                          "A sample has no stack. It counts, under the name [no stack].",
                          withoutStack_);
    }

    Facts& facts() { return facts_; }

private:
    Facts& facts_;
    Vocabulary<ThreadState> states_;
    ColumnId time_;
    ColumnId thread_;
    ColumnId core_;
    ColumnId state_;
    std::uint64_t withoutStack_ = 0;
};

/// time-profile, cpu-profile and counters-profile.
class ProfileDecoder final : public SampleDecoder {
public:
    ProfileDecoder(const DecoderContext& context, SampleSource source)
        : SampleDecoder(context, source, "core"),
          weight_(context.schema.require("weight")),
          stack_(context.schema.require("stack")),
          isTimeProfile_(source == SampleSource::TimeProfile) {}

    bool decode(Row row) override {
        // In counters-profile the column's type is "any", so the cells themselves give the unit.
        const Value weight = row[weight_];
        if (facts().samples.empty()) {
            facts().weightUnit = unitOf(weight.kind);
            firstWeight_ = weight.bits;
        }
        weightsVary_ = weightsVary_ || weight.bits != firstWeight_;
        return weight.isInteger() && unitOf(weight.kind) == facts().weightUnit &&
               addSample(row, row[stack_].stack(), weight.bits);
    }

    void finish() override {
        SampleDecoder::finish();
        if (weightsVary_ && facts().weightUnit == WeightUnit::Nanoseconds) {
            separateSwitchSamples(facts());
        }
    }

private:
    WeightUnit unitOf(ValueKind kind) const {
        if (kind == ValueKind::Duration || (kind == ValueKind::Number && isTimeProfile_)) {
            return WeightUnit::Nanoseconds;
        }
        return kind == ValueKind::Cycles ? WeightUnit::Cycles : WeightUnit::Events;
    }

    ColumnId weight_;
    ColumnId stack_;
    /// Its weights are times, even in cells of a type that gives no unit.
    bool isTimeProfile_;
    std::uint64_t firstWeight_ = 0;
    bool weightsVary_ = false;
};

/// time-sample: the raw samples, with no weights and with the two stacks apart.
class TimeSampleDecoder final : public SampleDecoder {
public:
    explicit TimeSampleDecoder(const DecoderContext& context)
        : SampleDecoder(context, SampleSource::TimeSample, "core-index"),
          stacks_(context.catalog.stacks),
          kernelStack_(context.schema.find("cp-kernel-callstack")),
          userStack_(context.schema.require("cp-user-callstack")),
          type_(context.schema.find("sample-type")) {}

    bool decode(Row row) override {
        constexpr std::uint64_t kOnWaking = 2;
        constexpr std::uint64_t kStackshot = 3;
        if (row.integer(type_) == kOnWaking) {
            ++wakings_;
            return true;
        }
        if (row.integer(type_) == kStackshot) {
            ++stackshots_;
            return true;
        }
        return addSample(row, joined(row[kernelStack_].stack(), row[userStack_].stack()), 1);
    }

    void finish() override {
        SampleDecoder::finish();
        facts().notes.info(
            "stackshot-row",
            "A stackshot row is a snapshot of a waiting thread, not CPU time, and is "
            "left out of the samples.",
            stackshots_);
        facts().notes.info(
            "waking-row",
            "A time-sample row was taken as its thread came back from a wait. It "
            "is not CPU time, and is left out. The time-profile table has the waits.",
            wakings_);
    }

private:
    StackId joined(StackId kernel, StackId user) {
        if (!kernel || !user) {
            return kernel ? kernel : user;
        }
        StackId& stack = joined_[{kernel, user}];
        if (!stack) {
            stack = stacks_.intern(stacks_.framesOf(kernel), user);
        }
        return stack;
    }

    StackTable& stacks_;
    ColumnId kernelStack_;
    ColumnId userStack_;
    ColumnId type_;
    std::map<std::pair<StackId, StackId>, StackId> joined_;
    std::uint64_t stackshots_ = 0;
    std::uint64_t wakings_ = 0;
};

} // namespace

DecoderPtr makeTimeProfileDecoder(const DecoderContext& context) {
    return std::make_unique<ProfileDecoder>(context, SampleSource::TimeProfile);
}

DecoderPtr makeCpuProfileDecoder(const DecoderContext& context) {
    return std::make_unique<ProfileDecoder>(context, SampleSource::CpuProfile);
}

DecoderPtr makeCountersProfileDecoder(const DecoderContext& context) {
    return std::make_unique<ProfileDecoder>(context, SampleSource::CountersProfile);
}

DecoderPtr makeTimeSampleDecoder(const DecoderContext& context) {
    return std::make_unique<TimeSampleDecoder>(context);
}

} // namespace corelane::instruments
