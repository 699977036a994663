#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace corelane {

/// Shared by a job and whoever watches it. Every member is safe to call from any thread.
class Progress {
public:
    void expect(std::uint64_t amount) { total_ += amount; }

    /// Also the place where a cancelled job stops.
    void advance(std::uint64_t amount) {
        done_ += amount;
        throwIfCancelled();
    }

    /// From 0 to 1; stays 0 while the total is unknown.
    double fraction() const {
        const auto total = static_cast<double>(total_);
        return total > 0 ? std::min(1.0, static_cast<double>(done_) / total) : 0;
    }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

    void throwIfCancelled() const {
        if (cancelled_) {
            throw Cancelled();
        }
    }

private:
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<std::uint64_t> total_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace corelane
