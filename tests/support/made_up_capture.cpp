#include "tests/support/made_up_capture.h"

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

} // namespace corelane::test
