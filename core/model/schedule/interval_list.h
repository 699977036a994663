#pragma once

#include "core/base/column.h"
#include "core/model/schedule/scheduling.h"

#include <iterator>
#include <memory>

namespace corelane {

/// Samples give no cause, priority or state, and at worst each makes two intervals. So those are
/// kept in two thirds of the room, and a stretch that is longer than this becomes several.
inline constexpr unsigned kSampledLengthBits = 40;
inline constexpr std::uint64_t kLongestSampled = (std::uint64_t{1} << kSampledLengthBits) - 1;

struct SampledThreadInterval {
    Nanos start{};
    std::uint64_t length : kSampledLengthBits = 0;
    CoreTier tier : 8 = CoreTier::Unknown;
    CoreId core{};

    ThreadInterval whole() const {
        return ThreadInterval{.start = start,
                              .end = start + Nanos(length),
                              .core = core,
                              .state = ThreadState::Running,
                              .tier = tier};
    }
};

struct SampledCoreInterval {
    static constexpr unsigned kThreadBits = 23;
    static constexpr std::size_t kMaxThreads = (std::size_t{1} << kThreadBits) - 1;

    Nanos start{};
    std::uint64_t length : kSampledLengthBits = 0;
    /// One more than the thread's index, or 0 for none.
    std::uint64_t threadNumber : kThreadBits = 0;
    bool idle : 1 = false;

    CoreInterval whole() const {
        return {.start = start,
                .end = start + Nanos(length),
                .thread = ThreadId(std::size_t{threadNumber} - 1),
                .idle = idle};
    }
};

static_assert(sizeof(SampledThreadInterval) == 16 && sizeof(SampledCoreInterval) == 16);

/// The intervals of one core or thread, whether recorded or sampled. It reads like a Column, but
/// gives copies.
template <class Interval, class Sampled>
class IntervalList {
public:
    using value_type = Interval;

    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = Interval;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = Interval;

        const IntervalList* list = nullptr;
        std::size_t index = 0;

        Interval operator*() const { return (*list)[index]; }
        bool operator==(const Iterator&) const = default;

        Iterator& operator++() {
            ++index;
            return *this;
        }
    };

    IntervalList() = default;

    explicit IntervalList(Column<Interval> recorded)
        : recorded_(std::move(recorded)), size_(recorded_.size()) {}

    /// A part of a column that many lanes may share.
    IntervalList(std::shared_ptr<const Column<Sampled>> sampled, std::size_t first,
                 std::size_t size)
        : sampled_(std::move(sampled)), first_(first), size_(size) {}

    Interval operator[](std::size_t i) const {
        return sampled_ ? (*sampled_)[first_ + i].whole() : recorded_[i];
    }

    Interval back() const { return (*this)[size_ - 1]; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size_}; }

    /// Empty for sampled intervals.
    const Column<Interval>& recorded() const { return recorded_; }

    /// The index of the first interval for which `isBefore` is false. Such intervals must come
    /// last.
    template <class Predicate>
    std::size_t partitionPoint(Predicate isBefore) const {
        if (!sampled_) {
            return recorded_.partitionPoint(isBefore);
        }
        const auto first = sampled_->begin() + static_cast<std::ptrdiff_t>(first_);
        const auto found = std::partition_point(
            first, first + static_cast<std::ptrdiff_t>(size_),
            [&](const Sampled& interval) { return isBefore(interval.whole()); });
        return found.index() - first_;
    }

private:
    Column<Interval> recorded_;
    std::shared_ptr<const Column<Sampled>> sampled_;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

using ThreadIntervals = IntervalList<ThreadInterval, SampledThreadInterval>;
using CoreIntervals = IntervalList<CoreInterval, SampledCoreInterval>;

} // namespace corelane
