#include "core/import/kdebug/tracker.h"

#include <array>
#include <bit>

namespace corelane::kdebug {

void OwnSpans::moveTo(Facts& facts, const Catalog& catalog, const std::set<SpanKind>& given) {
    for (std::size_t i = 0; i < kSpanKindCount; ++i) {
        const auto kind = static_cast<SpanKind>(i);
        for (const ThreadId thread : spans_[i].ids()) {
            if (!spans_[i][thread].empty() && !given.contains(kind)) {
                facts.spans[{.process = catalog[thread].process, .thread = thread, .kind = kind}] =
                    std::move(spans_[i][thread]);
            }
        }
    }
}

void appendPackedText(const RawEvent& event, std::size_t first, std::string& text) {
    constexpr std::size_t kLongestText = 4096;
    const auto bytes = std::bit_cast<std::array<char, 32>>(
        std::array{event.arg1, event.arg2, event.arg3, event.arg4});
    const std::string_view piece =
        std::string_view(bytes.data(), bytes.size()).substr((first - 1) * sizeof event.arg1);
    if (text.size() < kLongestText) {
        text += piece.substr(0, piece.find('\0'));
    }
}

std::string packedText(const RawEvent& event) {
    std::string text;
    appendPackedText(event, 1, text);
    return text;
}

bool isDecoded(EventId id) {
    constexpr std::array kSingleEvents{kInterrupt,
                                       kFault,
                                       kSwitch,
                                       kHandoff,
                                       kMakeRunnable,
                                       kIdle,
                                       kDispatch,
                                       kAllowedCores,
                                       kPathLookup,
                                       kProcessExit,
                                       kNewThread,
                                       kExec,
                                       kEndingThreadPid,
                                       kGlobalString,
                                       kNewThreadProcessName,
                                       kExecName,
                                       kExitingProcessName,
                                       kThreadName,
                                       kPreviousThreadName,
                                       kLostEvents,
                                       kLateEvent,
                                       kImageMapA,
                                       kImageMapB,
                                       kImageUnmapA,
                                       kImageUnmapB,
                                       kSharedCacheA,
                                       kSharedCacheB,
                                       kLaunch,
                                       kSample,
                                       kSampledThread,
                                       kSampledSwitch,
                                       kKernelStackData,
                                       kUserStackData,
                                       kKernelStackHeader,
                                       kUserStackHeader,
                                       kTimerFired,
                                       kTimerHandler,
                                       kLazyWait,
                                       kNapWithdrawn,
                                       kNapRequested,
                                       kProcessPolicy,
                                       kThreadPolicy,
                                       kSocketRead,
                                       kSocketWrite};
    constexpr std::array kFamilies{kMachTraps, kDiskIo, kSystemCalls, kSignposts};
    return std::ranges::count(kSingleEvents, id) > 0 ||
           std::ranges::count(kFamilies, RawEvent{.debugId = numberOf(id)}.classAndSubclass()) > 0;
}

} // namespace corelane::kdebug
