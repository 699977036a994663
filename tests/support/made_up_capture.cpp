#include "tests/support/made_up_capture.h"

#include "core/analysis/explanations.h"
#include "core/base/text.h"

#include <cstring>

namespace corelane::test {

MadeUpCapture::MadeUpCapture() {
    spec.cpus = "EEPP*";
    spec.threads = {{kMainTid, kAppPid, "App"},
                    {kWorkerTid, kAppPid, "App"},
                    {kDaemonTid, kDaemonPid, "daemon"}};
    for (std::uint64_t core = 0; core < 4; ++core) {
        spec.threads.push_back({kIdleTid + core, 0, "kernel_task"});
    }
}

MadeUpCapture& MadeUpCapture::at(Nanos time, std::uint32_t cpu, std::uint64_t tid) {
    time_ = time;
    cpu_ = cpu;
    tid_ = tid;
    return *this;
}

MadeUpCapture& MadeUpCapture::log(std::uint32_t debugId, Arguments arguments) {
    constexpr std::uint64_t kTicksAtStart = 0x1'0000'0000;
    const auto ticks = kTicksAtStart + static_cast<std::uint64_t>(time_ / 1us) * 24;
    spec.records.push_back({ticks, cpu_, tid_, debugId, arguments});
    return *this;
}

MadeUpCapture& MadeUpCapture::switchTo(std::uint64_t tid, Departure departure,
                                       std::uint64_t priority) {
    log(0x01400000, {departure.reason, tid, 31, priority});
    return log(0x01400080, {std::exchange(tid_, tid), departure.reason, departure.state, 1});
}

MadeUpCapture& MadeUpCapture::text(std::uint32_t id, const std::vector<std::uint64_t>& lead,
                                   std::string words) {
    std::string bytes = std::move(words);
    bytes.insert(0, lead.size() * 8, '\0');
    std::copy_n(reinterpret_cast<const char*>(lead.data()), lead.size() * 8, bytes.begin());
    bytes.resize(std::max<std::size_t>((bytes.size() + 31) / 32, 1) * 32);
    for (std::size_t offset = 0; offset < bytes.size(); offset += 32) {
        Arguments arguments{};
        std::memcpy(arguments.data(), &bytes[offset], 32);
        log(id | (offset == 0 ? kStart : 0) | (offset + 32 == bytes.size() ? kEnd : 0), arguments);
    }
    return *this;
}

MadeUpCapture& MadeUpCapture::stack(bool user, const std::vector<std::uint64_t>& words) {
    log(user ? 0x25020018 : 0x25020014, {user ? 0x5U : 0xdU, words.size()});
    for (std::size_t i = 0; i < words.size(); i += 4) {
        Arguments arguments{};
        std::copy_n(&words[i], std::min<std::size_t>(4, words.size() - i), arguments.begin());
        log(user ? 0x25020010 : 0x2502000c, arguments);
    }
    return *this;
}

MadeUpCapture& MadeUpCapture::mapImage(std::uint8_t uuid, std::uint64_t address,
                                       const std::string& path, std::uint32_t id) {
    const std::uint64_t half = uuid * std::uint64_t{0x0101'0101'0101'0101};
    const std::uint64_t string = path.empty() ? 0 : ++lastString_;
    if (string != 0) {
        text(0x07010000, {id, string}, path);
    }
    log(id, {half, half, address}).log(id + 4, {0, string});
    return string == 0 ? *this : text(0x07010000, {id, string}, "");
}

MadeUpCapture& MadeUpCapture::timerSample(const std::vector<std::uint64_t>& userWords) {
    log(0x25030000, {1, 0, 24'000, 1}).log(0x25030008 | kStart).log(0x25000000 | kStart, {0x9});
    log(0x25010004, {kAppPid, tid_, 0, 0x1}).stack(true, userWords);
    return log(0x25000000 | kEnd).log(0x25030008 | kEnd);
}

std::shared_ptr<const Trace> MadeUpCapture::load(const LoadOptions& options) const {
    return loadFiles({demo::captureVersion3(spec)}, options);
}

ThreadId threadWith(const Trace& trace, std::uint64_t tid) {
    for (const ThreadId thread : trace.catalog.threads().ids()) {
        if (numberOf(trace.catalog[thread].tid) == tid) {
            return thread;
        }
    }
    throw std::runtime_error("no thread " + formatHex(tid));
}

ProcessId processWith(const Trace& trace, int pid) {
    return findProcess(trace, static_cast<Pid>(pid));
}

QString laneOf(const Trace& trace, std::uint64_t tid) {
    QStringList parts;
    for (const ThreadInterval& interval : trace.threadLanes[threadWith(trace, tid)].intervals()) {
        parts << QString("%1 %2-%3")
                     .arg(qt(nameOf(interval.state)))
                     .arg(interval.start / 1us)
                     .arg(interval.end / 1us);
        if (interval.cause) {
            parts.back() +=
                " (" + qt(describeCause(trace.catalog, trace.catalog.causes[interval.cause])) + ")";
        }
    }
    return parts.join(", ");
}

std::vector<Span> spansOf(const Trace& trace, SpanKind kind) {
    std::vector<Span> spans;
    for (const SpanTrack& track : trace.tracks) {
        for (const SpanLane& lane :
             track.key.kind == kind ? std::span(track.lanes) : std::span<const SpanLane>()) {
            spans.insert(spans.end(), lane.intervals().begin(), lane.intervals().end());
        }
    }
    std::ranges::stable_sort(spans, {}, &Span::start);
    return spans;
}

QString rowsOf(const Report& report, std::string_view tableKey, std::string_view columnKeys) {
    const Table& table = report.at(static_cast<std::size_t>(
        std::ranges::find(report, tableKey, &Table::key) - report.begin()));
    QStringList lines;
    for (const Table::Row& row : table.rows) {
        QStringList cells;
        for (const std::string_view key : splitWords(columnKeys)) {
            const auto column = std::ranges::find(table.columns, key, &Table::Column::key);
            cells << qt(
                formatCell(row.cells.at(static_cast<std::size_t>(column - table.columns.begin()))));
        }
        lines << cells.join(" | ");
    }
    return lines.join('\n');
}

} // namespace corelane::test
