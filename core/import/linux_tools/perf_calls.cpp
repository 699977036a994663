#include "core/import/linux_tools/perf_calls.h"

namespace corelane::text {

void PerfCalls::seeText(std::string_view line) {
    if (architecture_ != Architecture::Unknown) {
        return;
    }
    if (line == "# arch : x86_64" || contains(line, " __x64_sys_")) {
        architecture_ = Architecture::X86;
    } else if (line == "# arch : aarch64" || contains(line, " __arm64_sys_")) {
        architecture_ = Architecture::Arm64;
    }
}

bool PerfCalls::add(const PerfHeader& header, Nanos time, ThreadId thread, StackId stack) {
    Call call{{.start = time, .end = time, .stack = stack, .thread = thread}, std::nullopt};
    std::string_view event = header.event;
    if (!thread) {
        return false;
    }
    if (skipPrefix(event, "raw_syscalls:sys_")) {
        // The exit of rt_sigreturn has the number -1.
        const std::optional<std::int64_t> number = parseSigned(between(header.fields, "NR ", " "));
        if (!number) {
            return false;
        }
        call.number = static_cast<std::uint64_t>(*number);
        event == "enter" ? enter(call)
                         : leave(call, parseSigned(between(header.fields, " = ", " ")));
    } else if (skipPrefix(event, "syscalls:sys_enter_")) {
        call.span.name = input_.catalog.strings.intern(event);
        enter(call);
    } else if (skipPrefix(event, "syscalls:sys_exit_")) {
        call.span.name = input_.catalog.strings.intern(event);
        const std::optional<std::uint64_t> bits = parseAddress(header.fields);
        leave(call, bits ? std::optional(static_cast<std::int64_t>(*bits)) : std::nullopt);
    } else {
        return false;
    }
    return true;
}

void PerfCalls::enter(const Call& call) {
    open_[call.span.thread] = calls_.size();
    calls_.append(call);
    calls_.back().span.lacksEnd = true;
}

void PerfCalls::leave(Call call, std::optional<std::int64_t> result) {
    constexpr std::int64_t kLargestErrno = 4095;
    const auto matches = [&call](const Call& entry) {
        return entry.span.name == call.span.name &&
               (entry.number == call.number || call.number == ~std::uint64_t{0});
    };
    const auto open = open_.extract(call.span.thread);
    const bool wasEntered = open && matches(calls_[open.mapped()]);
    if (!wasEntered) {
        call.span.lacksStart = true;
        calls_.append(call);
    }
    Span& span = (wasEntered ? calls_[open.mapped()] : calls_.back()).span;
    span.end = std::max(span.start, call.span.end);
    span.lacksEnd = false;
    if (result) {
        const bool failed = *result < 0 && *result >= -kLargestErrno;
        span.figures = {static_cast<std::uint64_t>(failed ? -1 : *result),
                        static_cast<std::uint64_t>(failed ? -*result : 0)};
    }
}

/// The recording of a command begins as its execve returns.
void PerfCalls::inferArchitecture() {
    const Call& first = calls_[0];
    for (const Architecture architecture : {Architecture::X86, Architecture::Arm64}) {
        if (first.number && first.span.lacksStart && first.span.figures[0] == 0 &&
            linuxCallName(architecture, *first.number) == "execve") {
            architecture_ = architecture;
            input_.facts.notes.info(
                "inferred-architecture",
                std::string("System calls are named as on ") +
                    (architecture == Architecture::X86 ? "x86-64" : "arm64") +
                    ", inferred from the first. `perf script --header` states the architecture.");
        }
    }
}

void PerfCalls::finish() {
    if (architecture_ == Architecture::Unknown && !calls_.empty()) {
        inferArchitecture();
    }
    std::map<std::uint64_t, StringId> names;
    for (Call& call : calls_) {
        if (call.number) {
            StringId& name = names[*call.number];
            name = name ? name
                        : input_.catalog.strings.intern(linuxCallName(architecture_, *call.number));
            call.span.name = name;
        }
        tasks_.addSpan(SpanKind::Call, call.span);
    }
    if (architecture_ == Architecture::Unknown && !names.empty()) {
        input_.facts.notes.info("unknown-architecture",
                                "System calls have numbers for names, because those depend on the "
                                "architecture. `perf script --header` states it.");
    }
}

} // namespace corelane::text
