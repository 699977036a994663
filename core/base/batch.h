#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace corelane {

/// Holds items back so that they can be handed on key by key. Appending to thousands of columns in
/// turn misses the cache at every item; this way it misses once for each column and batch.
template <class T>
class Batch {
public:
    /// Keys are small and dense, like ids. Returns whether it is time to flush.
    bool add(std::size_t key, const T& item) {
        items_.push_back(item);
        keys_.push_back(static_cast<std::uint32_t>(key));
        keyCount_ = key < keyCount_ ? keyCount_ : key + 1;
        return items_.size() >= kSize;
    }

    /// Calls `take(key, item)` for each. The items of one key keep their order.
    template <class Take>
    void flush(Take take) {
        std::vector<std::uint32_t> places(keyCount_ + 1);
        for (const std::uint32_t key : keys_) {
            ++places[key + 1];
        }
        std::partial_sum(places.begin(), places.end(), places.begin());
        std::vector<std::uint32_t> order(items_.size());
        for (std::uint32_t i = 0; i < order.size(); ++i) {
            order[places[keys_[i]]++] = i;
        }
        for (const std::uint32_t i : order) {
            take(keys_[i], items_[i]);
        }
        items_.clear();
        keys_.clear();
    }

private:
    static constexpr std::size_t kSize = 65536;

    std::vector<T> items_;
    std::vector<std::uint32_t> keys_;
    std::size_t keyCount_ = 0;
};

} // namespace corelane
