#include "core/import/kdebug/call_tracker.h"

#include "core/import/kdebug/event_names.h"

#include <fmt/format.h>

namespace corelane::kdebug {
namespace {

/// By the kernel's number for each type. Where Instruments has been seen to name one, as it does.
constexpr std::array kFaultNames{"Fault",
                                 "Zero Fill",
                                 "Page In",
                                 "Copy On Write",
                                 "Page Cache Hit",
                                 "Non-Zero Fill",
                                 "Guard",
                                 "File Page In",
                                 "Anonymous Page In",
                                 "Decompress Memory",
                                 "Swap In and Decompress",
                                 "Copy On Read"};

/// Far above any real nesting. Beyond it, ends are missing.
constexpr std::size_t kMaxOpenFaults = 16;

// The bits of a disk event's code.
constexpr std::uint32_t kDiskDone = 0x1;
constexpr std::uint32_t kDiskRead = 0x2;
constexpr std::uint32_t kDiskMetadata = 0x8;
constexpr std::uint32_t kDiskPaging = 0x10;

std::string nameOfTransfer(std::uint32_t code) {
    const bool read = (code & kDiskRead) != 0;
    std::string name = read ? "Read" : "Write";
    if ((code & kDiskPaging) != 0) {
        name = read ? "Page in" : "Page out";
    } else if ((code & kDiskMetadata) != 0) {
        name += " metadata";
    }
    const std::uint32_t throttleTier = code >> 8U & 0xFU;
    return throttleTier == 0 ? name : fmt::format("{}, tier {}", name, throttleTier);
}

Span& beginAt(const RawEvent& event, Span& span) {
    span.start = event.time;
    span.end = event.time;
    span.stack = event.stack;
    span.thread = event.thread;
    return span;
}

/// errno is a signed 32-bit number. Below 0 it tells the kernel to restart or just to return.
std::uint64_t errorIn(std::uint64_t bits) {
    return static_cast<std::uint64_t>(std::max(static_cast<std::int32_t>(bits), 0));
}

} // namespace

CallTracker::CallTracker(const TrackerContext& context) : context_(context) {
    for (const std::string_view name : kFaultNames) {
        faultNames_.push_back(context_.catalog.strings.intern(name));
    }
}

void CallTracker::add(const RawEvent& event) {
    const std::uint32_t family = event.classAndSubclass();
    const EventId id = event.id();
    if (family == kSystemCalls || family == kMachTraps) {
        addCall(event);
    } else if (id == kFault) {
        addFault(event);
    } else if (id == kPathLookup) {
        addPath(event);
    } else if (family == kDiskIo) {
        addDiskIo(event);
    } else if ((id == kSocketRead || id == kSocketWrite) && open_.ensure(event.thread).call) {
        open_[event.thread].call->usedSocket = true;
    }
}

void CallTracker::addCall(const RawEvent& event) {
    Open& open = open_.ensure(event.thread);
    if (open.call && (event.isStart() || open.callId != event.id())) {
        abandon(SpanKind::Call, *std::exchange(open.call, std::nullopt), event.time);
    }
    if (!open.call) {
        open.callId = event.id();
        Span& call = beginAt(event, open.call.emplace());
        call.name = nameOfCall(event);
        call.firstArgument = static_cast<std::uint32_t>(event.arg1);
        call.secondArgument = static_cast<std::uint16_t>(event.arg2);
        call.hasArguments = event.isStart();
        call.lacksStart = !event.isStart();
    }
    if (event.isEnd()) {
        Span& call = context_.spans.add(SpanKind::Call, *open.call);
        open.call.reset();
        call.end = event.time;
        call.figures = event.classAndSubclass() == kSystemCalls
                           ? std::array{event.arg2, errorIn(event.arg1)}
                           : std::array{event.arg1, Span::kNoFigure};
        partial_ += call.lacksStart ? 1 : 0;
    }
}

void CallTracker::addFault(const RawEvent& event) {
    std::vector<Span>& faults = open_.ensure(event.thread).faults;
    if (event.isStart() && faults.size() == kMaxOpenFaults) {
        abandon(SpanKind::Fault, faults.front(), faults[1].start);
        faults.erase(faults.begin());
    }
    if (event.isStart() || (event.isEnd() && faults.empty())) {
        Span& fault = beginAt(event, faults.emplace_back());
        fault.name = faultNames_.front();
        fault.figures[0] = event.arg2;
        fault.lacksStart = !event.isStart();
    }
    if (event.isEnd()) {
        Span& fault = context_.spans.add(SpanKind::Fault, faults.back());
        faults.pop_back();
        fault.end = event.time;
        fault.name = event.arg4 < faultNames_.size() ? faultNames_[event.arg4] : fault.name;
        partial_ += fault.lacksStart ? 1 : 0;
    }
}

void CallTracker::addPath(const RawEvent& event) {
    Open& open = open_.ensure(event.thread);
    if (event.isStart()) {
        open.path.clear();
    }
    appendPackedText(event, event.isStart() ? 2 : 1, open.path);
    if (!event.isEnd() || !open.call || open.call->note) {
        return;
    }
    open.path.erase(open.path.find_last_not_of('>') + 1); // Padding.
    NarrativeId& note = paths_[open.path];
    if (!note) {
        Catalog& catalog = context_.catalog;
        note = catalog.narratives.add(
            std::array{Value::of(ValueKind::Text, catalog.strings.intern("Path: " + open.path))});
    }
    open.call->note = note;
}

void CallTracker::addDiskIo(const RawEvent& event) {
    const auto issued = transfers_.find(event.arg1);
    const bool done = (event.code() & kDiskDone) != 0;
    if (issued != transfers_.end()) {
        Span transfer = issued->second;
        transfers_.erase(issued);
        if (done) {
            transfer.end = event.time;
            transfer.figures[1] = errorIn(event.arg4);
            context_.spans.add(SpanKind::Disk, transfer);
        } else {
            abandon(SpanKind::Disk, transfer, event.time);
        }
    } else {
        // The thread that completes a transfer is seldom the one that wanted it.
        partial_ += done ? 1 : 0;
    }
    if (!done) {
        Span& transfer = beginAt(event, transfers_[event.arg1]);
        transfer.name = context_.catalog.strings.intern(nameOfTransfer(event.code()));
        transfer.figures[0] = event.arg4;
        if (std::optional<Span>& call = open_.ensure(event.thread).call) {
            call->usedDisk = true;
        }
    }
}

void CallTracker::abandon(SpanKind kind, Span span, Nanos time) {
    span.end = time;
    span.lacksEnd = true;
    ++partial_;
    context_.spans.add(kind, span);
}

StringId CallTracker::nameOfCall(const RawEvent& event) {
    StringId& name = callNames_[event.id()];
    if (!name) {
        name = context_.catalog.strings.intern(builtInName(event.id()));
    }
    return name;
}

void CallTracker::stop(Nanos time) {
    for (const Open& open : std::exchange(open_, {})) {
        if (open.call) {
            abandon(SpanKind::Call, *open.call, time);
        }
        for (const Span& fault : open.faults) {
            abandon(SpanKind::Fault, fault, time);
        }
    }
    for (const auto& transfer : std::exchange(transfers_, {})) {
        abandon(SpanKind::Disk, transfer.second, time);
    }
}

} // namespace corelane::kdebug
