#include "core/analysis/stacks/own_code.h"

#include "core/base/text.h"
#include "core/model/catalog/short_name.h"

namespace corelane {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [text](std::string_view s) { return text.starts_with(s); });
}

bool isOfLanguageLibrary(std::string_view function) {
    function.remove_prefix(std::min(function.find_first_not_of("<&*"), function.size()));
    return startsWithAny(function,
                         {"std::", "core::", "alloc::", "hashbrown::", "__gnu_cxx::", "runtime.",
                          "swift_", "__swift", "DYLD-STUB$$", "__rust", "__rdl_"}) ||
           startsWithAny(shortName(function), {"std::", "core::", "alloc::"}) ||
           (contains(function, " as core::") &&
            !contains(function.substr(0, function.find(" as ")), "::"));
}

std::vector<std::string_view> namesOf(const Catalog& catalog, StackId stack) {
    std::vector<std::string_view> names;
    for (const FrameId frame : catalog.stacks.framesOf(stack)) {
        names.push_back(catalog.nameOf(frame));
    }
    return names;
}

} // namespace

StackId userPartOf(const Catalog& catalog, StackId stack) {
    const StackTable& stacks = catalog.stacks;
    while (stack && stacks[stack].parent &&
           stacks.originOf(stacks[stack].frame, catalog.strings) == CodeOrigin::Kernel) {
        stack = stacks[stack].parent;
    }
    return stack;
}

bool isOwnCode(const Catalog& catalog, FrameId frame, ProcessId process) {
    const StackTable& stacks = catalog.stacks;
    const ImageId image = stacks[frame].image;
    if (!image) {
        return false;
    }
    const bool hasOwnPath =
        stacks[image].path && stacks.originOf(frame, catalog.strings) == CodeOrigin::Program &&
        !startsWithAny(catalog.strings[stacks[image].path], {"/lib/", "/lib64/", "/usr/lib64/"});
    return (hasOwnPath || (process && stacks[image].name == catalog[process].name)) &&
           !isOfLanguageLibrary(catalog.nameOf(frame));
}

bool isBoilerplate(std::string_view function) {
    return function == "main" || function == "start" || function.ends_with("::main") ||
           function.ends_with("$main()") || function.ends_with("_main") ||
           contains(function, "mainyyFZ") ||
           startsWithAny(function, {"_start",
                                    "__libc_start",
                                    "start_",
                                    "thread_start",
                                    "_pthread_",
                                    "clone",
                                    "__clone",
                                    "_dispatch_",
                                    "__CFRunLoop",
                                    "__CFRUNLOOP",
                                    "CFRunLoop",
                                    "_CFRunLoop",
                                    "_dyld_start",
                                    "NSApplicationMain",
                                    "UIApplicationMain",
                                    "-[NSApplication run]",
                                    "-[UIApplication _run]",
                                    "GSEventRun",
                                    "thunk for",
                                    "partial apply",
                                    "@objc ",
                                    "protocol witness",
                                    "reabstraction"});
}

bool isWaitingCall(std::string_view function) {
    return startsWithAny(function, {"mach_msg", "__psynch_", "__ulock_wait", "__workq_kernreturn",
                                    "semaphore_", "__semwait_signal", "kevent", "__select",
                                    "select$", "__pselect", "__wait4", "__sigsuspend", "__sigwait",
                                    "__accept", "__recv", "mach_wait_until", "start_wqthread"}) ||
           function == "poll" || function == "read";
}

FrameId ownFrameIn(const Catalog& catalog, StackId stack, ProcessId process) {
    for (; stack; stack = catalog.stacks[stack].parent) {
        if (const FrameId frame = catalog.stacks[stack].frame; isOwnCode(catalog, frame, process)) {
            return frame;
        }
    }
    return {};
}

std::string briefNameOf(const Catalog& catalog, FrameId frame) {
    constexpr std::size_t kLongest = 90;
    const std::string name = shortName(catalog.nameOf(frame));
    return name.size() > kLongest ? printable(name.substr(0, kLongest)) + "…" : name;
}

std::string describePlace(const Catalog& catalog, StackId stack, ProcessId process) {
    if (!stack) {
        return {};
    }
    stack = userPartOf(catalog, stack);
    const FrameId leaf = catalog.stacks[stack].frame;
    const FrameId own = ownFrameIn(catalog, stack, process);
    const bool tellsMore = own && own != leaf && !isBoilerplate(catalog.nameOf(own));
    return "in " + briefNameOf(catalog, leaf) +
           (tellsMore ? ", under " + briefNameOf(catalog, own) : "");
}

void StackTally::add(StackId stack, std::uint64_t weight) {
    total_ += weight;
    if (stack && weight > 0) {
        weights_[stack] += weight;
    }
}

StackTally::Blame StackTally::blame(const Catalog& catalog, ProcessId process) const {
    std::map<std::string_view, std::uint64_t> byFunction;
    std::map<std::string_view, std::map<StackId, std::uint64_t>> stacksUnder;
    for (const auto& [whole, weight] : weights_) {
        const StackId stack = userPartOf(catalog, whole);
        const FrameId own = ownFrameIn(catalog, stack, process);
        const bool tells = own && !isBoilerplate(catalog.nameOf(own));
        const std::string_view function = catalog.nameOf(tells ? own : catalog.stacks[stack].frame);
        byFunction[function] += weight;
        stacksUnder[function][stack] += weight;
    }
    if (byFunction.empty()) {
        return {};
    }
    const auto [function, weight] = heaviestOf(byFunction);
    const std::map<StackId, std::uint64_t>& stacks = stacksUnder[function];
    auto [best, most] = heaviestOf(stacks);
    for (const auto& [stack, own] : stacks) {
        best = own == most && namesOf(catalog, stack) < namesOf(catalog, best) ? stack : best;
    }
    return {best, weight};
}

} // namespace corelane
