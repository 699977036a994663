#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

/// Writes kdebug captures in each of their layouts, for made-up fixtures and the benchmark.
namespace corelane::demo {

struct Record {
    std::uint64_t ticks = 0;
    std::uint32_t cpu = 0;
    std::uint64_t tid = 0;
    std::uint32_t debugId = 0;
    std::array<std::uint64_t, 4> arguments{};
};

struct ThreadEntry {
    std::uint64_t tid = 0;
    int pid = 0;
    std::string process;
};

struct CaptureSpec {
    static constexpr std::uint64_t kTicksPerSecond = 24'000'000;

    std::vector<ThreadEntry> threads{};
    /// A letter for each CPU: its kind, '-' for a core of no kind, or '*' for a coprocessor.
    std::string cpus{};
    std::vector<Record> records{};
};

/// A capture of version 2 may go on with more of these.
std::string recordBytes(std::span<const Record> records);

/// One chunk of a version 3 capture, padded.
std::string chunkBytes(std::uint32_t tag, std::string_view data);

std::string captureVersion1(const CaptureSpec& spec);
std::string captureVersion2(const CaptureSpec& spec);
/// With the events in a chunk for each CPU, and the maps after them.
std::string captureVersion3(const CaptureSpec& spec);
std::string ktraceCsv(const CaptureSpec& spec);
std::string ktraceText(const CaptureSpec& spec);

} // namespace corelane::demo
