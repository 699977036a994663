#include "core/analysis/threads/wait_classifier.h"

#include "core/analysis/threads/thread_spans.h"
#include "core/base/text.h"

namespace corelane {
namespace {

Wait inMessage(const Span& call) {
    constexpr std::uint16_t kSendOption = 0x1;
    if (!call.hasArguments) {
        return {Phase::Idle, true};
    }
    const bool sends = (call.secondArgument & kSendOption) != 0;
    return {sends ? Phase::Lock : Phase::Idle, false, sends};
}

Wait inUserLock(const Span& call) {
    constexpr std::uint32_t kUnfairLock = 2;
    constexpr std::uint32_t kSharedUnfairLock = 4;
    const std::uint32_t operation = call.hasArguments ? call.firstArgument & 0xFFU : 0;
    return {Phase::Lock, operation != kUnfairLock && operation != kSharedUnfairLock};
}

bool succeeded(const Span& call) {
    const auto [result, error] = call.figures;
    return result != Span::kNoFigure && (error == 0 || error == Span::kNoFigure);
}

} // namespace

Wait WaitClassifier::classify(ThreadId thread, const ThreadInterval& interval) {
    const Catalog& catalog = trace_.catalog;
    if (interval.state == ThreadState::Throttled) {
        return {Phase::Throttled};
    }
    if (interval.state != ThreadState::Blocked) {
        return {interval.state == ThreadState::Idle ? Phase::Idle : Phase::Unknown};
    }
    if (interval.cause && catalog.causes[interval.cause].kind == CauseKind::Suspended) {
        return {Phase::Suspended};
    }
    if (const Span* fault = spanAt(trackOf(trace_, thread, SpanKind::Fault), interval.start)) {
        // The type of a fault is known only at its end.
        const Phase phase =
            fault->lacksEnd ? Phase::Unknown : phaseOfFault(catalog.strings[fault->name]);
        return {.phase = phase, .within = fault};
    }
    if (const Span* call = spanAt(trackOf(trace_, thread, SpanKind::Call), interval.start)) {
        Wait wait = inCall(*call);
        wait.within = call;
        return wait;
    }
    const ProcessId process = catalog[thread].process;
    return {process && catalog[process].pid == kKernelPid ? Phase::Idle : Phase::Unknown};
}

CallKind WaitClassifier::kindOf(const Span& call) {
    if (!call.name) {
        return CallKind::Other;
    }
    std::optional<CallKind>& kind = kinds_.ensure(call.name);
    if (!kind) {
        kind = kindOfCall(trace_.catalog.strings[call.name]);
    }
    return *kind;
}

Wait WaitClassifier::inCall(const Span& call) {
    if (call.usedDisk || call.usedSocket) {
        return {call.usedDisk ? Phase::Disk : Phase::Network};
    }
    switch (kindOf(call)) {
    case CallKind::Transfer:
        return {onDescriptor(call)};
    case CallKind::FileTransfer:
    case CallKind::OpenFile:
    case CallKind::File:
        return {Phase::Disk};
    case CallKind::SocketTransfer:
    case CallKind::Socket:
        return {Phase::Network};
    case CallKind::Lock:
        return {Phase::Lock};
    case CallKind::Semaphore:
        return {Phase::Lock, true};
    case CallKind::ConditionVariable:
        return {Phase::Idle, true};
    case CallKind::UserLock:
        return inUserLock(call);
    case CallKind::Sleep:
        return {Phase::Sleeping};
    case CallKind::Select:
        return {call.hasArguments && call.firstArgument == 0 ? Phase::Sleeping : Phase::Idle};
    case CallKind::Poll:
        return {call.hasArguments && call.secondArgument == 0 ? Phase::Sleeping : Phase::Idle};
    case CallKind::Accept:
    case CallKind::AwaitWork:
        return {Phase::Idle};
    case CallKind::Message:
        return inMessage(call);
    default:
        return {};
    }
}

Phase WaitClassifier::onDescriptor(const Span& call) {
    const ProcessId process = trace_.catalog[call.thread].process;
    if (!call.hasArguments || !process) {
        return Phase::Unknown;
    }
    if (!descriptors_.contains(process)) {
        descriptors_[process] = descriptorsOf(process);
    }
    const Descriptors& descriptors = descriptors_[process];
    const auto next = descriptors.upper_bound({call.firstArgument, call.start});
    const bool known =
        next != descriptors.begin() && std::prev(next)->first.first == call.firstArgument;
    return known ? std::prev(next)->second : Phase::Unknown;
}

WaitClassifier::Descriptors WaitClassifier::descriptorsOf(ProcessId process) {
    Descriptors descriptors;
    const auto note = [&](const Span& call, std::size_t, std::size_t) {
        const CallKind kind = kindOf(call);
        if (kind == CallKind::Close && call.hasArguments) {
            descriptors[{call.firstArgument, call.start}] = Phase::Unknown;
        } else if (kind == CallKind::OpenFile && succeeded(call)) {
            descriptors[{call.figures[0], call.end}] = Phase::Disk;
        } else if ((kind == CallKind::OpenSocket || kind == CallKind::Accept) && succeeded(call)) {
            descriptors[{call.figures[0], call.end}] = Phase::Network;
        }
    };
    for (const ThreadId thread : trace_.threadsOf[process]) {
        if (const SpanTrack* calls = trackOf(trace_, thread, SpanKind::Call)) {
            forEachStartingIn(*calls, TimeRange::everything(), note);
        }
    }
    return descriptors;
}

Phase phaseOfFault(std::string_view name) {
    for (const std::string_view word : {"swap", "decompress", "anonymous"}) {
        if (containsIgnoringCase(name, word)) {
            return Phase::Swapping;
        }
    }
    return containsIgnoringCase(name, "page in") ? Phase::Disk : Phase::Lock;
}

std::string describeWait(const Catalog& catalog, const Wait& wait) {
    std::vector<std::string> parts;
    if (wait.phase != Phase::Unknown) {
        parts.push_back(std::string(nameOf(wait.phase)) + (wait.isIpc ? " (IPC)" : "") +
                        (wait.isGuess ? " (a guess)" : ""));
    }
    if (wait.within != nullptr) {
        parts.push_back("in " + std::string(catalog.strings[wait.within->name]));
    }
    return join(parts, ", ");
}

} // namespace corelane
