#pragma once

#include <cstddef>
#include <functional>

/// oneTBB in place of these loaded large exports 5 % slower, and a bundle as fast.
namespace corelane {

/// One for each core of this computer.
unsigned defaultWorkerCount();

/// Calls `task` with 0 to count - 1, on several threads, and rethrows the first exception.
void parallelFor(std::size_t count, unsigned workers, const std::function<void(std::size_t)>& task);

/// With one worker, in this order. Rethrows the first exception.
void runBoth(const std::function<void()>& first, const std::function<void()>& second,
             unsigned workers);

/// Three steps that each item passes through on one worker, so its data stays in that core's cache.
/// Each step is given the worker's number, from 0.
struct Pipeline {
    /// Fetches the next item, or returns false. Runs on one worker at a time.
    std::function<bool(std::size_t)> produce;
    /// Runs on all workers at once. Optional.
    std::function<void(std::size_t)> transform;
    /// Runs on one worker at a time, in the order that the items were produced.
    std::function<void(std::size_t)> consume;
};

/// Returns when every item is consumed. The first exception stops the rest and is rethrown.
void runPipeline(const Pipeline& pipeline, unsigned workers);

} // namespace corelane
