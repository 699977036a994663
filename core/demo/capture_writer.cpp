#include "core/demo/capture_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace corelane::demo {
namespace {

constexpr std::size_t kPageSize = 4096;
constexpr std::uint32_t kVersion1 = 0x55aa0101;

class Packer {
public:
    std::string bytes;

    Packer& u32(std::uint64_t value) { return integer(value, 4); }
    Packer& u64(std::uint64_t value) { return integer(value, 8); }

    Packer& text(std::string_view value, std::size_t width) {
        value = value.substr(0, width - 1);
        bytes.append(value).append(width - value.size(), '\0');
        return *this;
    }

    Packer& raw(std::string_view more) {
        bytes += more;
        return *this;
    }

    Packer& padTo(std::size_t alignment) {
        bytes.append((alignment - bytes.size() % alignment) % alignment, '\0');
        return *this;
    }

private:
    Packer& integer(std::uint64_t value, std::size_t width) {
        for (std::size_t i = 0; i < width; ++i) {
            bytes += static_cast<char>(value >> (8 * i));
        }
        return *this;
    }
};

std::string cpuName(char letter) {
    return letter == '*' ? "GFX" : (letter == '-' ? "AP" : std::string("AP-") + letter);
}

std::string threadMap(const CaptureSpec& spec) {
    Packer map;
    for (const ThreadEntry& thread : spec.threads) {
        const int pid = thread.pid == 0 ? 1 : thread.pid; // As the kernel writes its own threads.
        map.u64(thread.tid).u32(static_cast<std::uint64_t>(pid)).text(thread.process, 20);
    }
    return map.bytes;
}

std::string cpuMap(const CaptureSpec& spec, std::uint32_t version, std::size_t nameWidth) {
    Packer map;
    map.u32(version).u32(spec.cpus.size());
    for (std::size_t cpu = 0; cpu < spec.cpus.size(); ++cpu) {
        map.u32(cpu).u32(spec.cpus[cpu] == '*' ? 1 : 0).text(cpuName(spec.cpus[cpu]), nameWidth);
    }
    return map.bytes;
}

ThreadEntry ownerOf(const CaptureSpec& spec, const Record& record) {
    const auto entry = std::ranges::find(spec.threads, record.tid, &ThreadEntry::tid);
    return entry == spec.threads.end() ? ThreadEntry{record.tid, -1, ""} : *entry;
}

} // namespace

std::string recordBytes(std::span<const Record> records) {
    Packer out;
    for (const Record& record : records) {
        out.u64(record.ticks);
        for (const std::uint64_t argument : record.arguments) {
            out.u64(argument);
        }
        out.u64(record.tid).u32(record.debugId).u32(record.cpu).u64(0);
    }
    return out.bytes;
}

std::string chunkBytes(std::uint32_t tag, std::string_view data) {
    return Packer().u32(tag).u32(1).u64(data.size()).raw(data).padTo(8).bytes;
}

std::string captureVersion1(const CaptureSpec& spec) {
    Packer out;
    out.u32(kVersion1).u32(spec.threads.size()).u64(0).u64(0).raw(threadMap(spec));
    out.raw(spec.cpus.empty() ? "" : cpuMap(spec, kVersion1, 8));
    return out.padTo(kPageSize).raw(recordBytes(spec.records)).bytes;
}

std::string captureVersion2(const CaptureSpec& spec) {
    Packer out;
    out.u32(0x55aa0200).u32(spec.threads.size()).u64(0).u32(0).u32(1);
    out.u64(CaptureSpec::kTicksPerSecond).padTo(0x120).raw(threadMap(spec));
    return out.padTo(kPageSize).raw(recordBytes(spec.records)).bytes;
}

std::string captureVersion3(const CaptureSpec& spec) {
    Packer out;
    out.u32(0x55aa0300).u32(1).u64(40).u32(125).u32(3).u64(0).u64(0).u32(0).u32(0).u32(0).u32(1);
    std::map<std::uint32_t, std::vector<Record>> byCpu;
    for (const Record& record : spec.records) {
        byCpu[record.cpu].push_back(record);
    }
    for (const auto& entry : byCpu) {
        out.raw(chunkBytes(0x1e00, Packer().u64(0).raw(recordBytes(entry.second)).bytes));
    }
    out.raw(spec.cpus.empty() ? "" : chunkBytes(0x1c00, cpuMap(spec, 2, 32)));
    return out.raw(chunkBytes(0x1d00, threadMap(spec))).bytes;
}

std::string ktraceCsv(const CaptureSpec& spec) {
    std::string out =
        "timestampns,eventname,debugid,arg1,arg2,arg3,arg4,cpuid,threadid,pid,execname\n";
    for (const Record& record : spec.records) {
        const ThreadEntry owner = ownerOf(spec, record);
        out += fmt::format("{},,{},{},{},{},{},{}\n",
                           (record.ticks - spec.records.front().ticks) * 125 / 3, record.debugId,
                           fmt::join(record.arguments, ","), record.cpu, record.tid, owner.pid,
                           owner.process);
    }
    return out;
}

std::string ktraceText(const CaptureSpec& spec) {
    std::string out =
        "abstime    delta(us)(duration)    debug-id    arg1    arg2    arg3    arg4    "
        "thread-id    cpu    process-name(pid)\n\n";
    for (const Record& record : spec.records) {
        const ThreadEntry owner = ownerOf(spec, record);
        const bool ends = (record.debugId & 3U) == 2;
        out += fmt::format("{:<18}{:<12}{:<10x}{:<17x} {:<10x}{:>3}({})  {}\n", record.ticks,
                           ends ? "0.5(1.5)" : "0.5", record.debugId,
                           fmt::join(record.arguments, " "), record.tid, record.cpu,
                           cpuName(record.cpu < spec.cpus.size() ? spec.cpus[record.cpu] : '-'),
                           owner.pid < 0 ? "" : fmt::format("{}({})", owner.process, owner.pid));
    }
    return out;
}

} // namespace corelane::demo
