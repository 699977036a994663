#include "core/import/macos/hang_report.h"

#include <fmt/format.h>

#include <numeric>

namespace corelane::text {
namespace {

/// A longer chain of waits would not be read.
constexpr std::size_t kLongestChain = 8;

std::string_view lockTakenBy(std::string_view symbol) {
    if (symbol == "__psynch_mutexwait") {
        return "a mutex";
    }
    return symbol == "_os_unfair_lock_lock_slow" ? "an unfair lock" : "";
}

} // namespace

void HangReport::startTree(ThreadId thread, std::uint64_t samples) {
    lock_ = {};
    current_ = thread ? &threads_[input_.catalog[thread].tid] : nullptr;
    if (current_ != nullptr) {
        current_->id = thread;
        current_->samples += samples;
    }
}

void HangReport::addFrame(const GraphNode& node) {
    if (lock_.empty() || node.depth <= lockDepth_) {
        lock_ = lockTakenBy(node.symbol);
        lockDepth_ = node.depth;
    }
    if (current_ != nullptr && !node.blockedBy.empty()) {
        current_->blockedSamples[{node.blockedBy, lock_}] += node.count;
    }
}

void HangReport::finish(ProcessId target) {
    for (const auto& entry : threads_) {
        if (const Thread& thread = input_.catalog[entry.second.id]; thread.isMain) {
            mainThreads_.emplace(thread.process, &entry.second);
        }
    }
    const Nanos length = header_.length();
    const Nanos sampled = length - header_.endOf(0);
    if (header_.isOfHang() && target) {
        unresponsive_.erase(target);
        addHang(target, {.end = length},
                fmt::format("macOS reported a hang of {}, {}", formatDuration(length),
                            sampled == length ? "all of which was sampled"
                                              : "of which the last " + formatDuration(sampled) +
                                                    " were sampled"));
    } else if (header_.isOfHang()) {
        input_.noteMissingLines("it reports a hang, but does not hold the process that hung");
    }
    for (const auto& [process, time] : unresponsive_) {
        addHang(process, {.start = header_.endOf(0), .end = length, .lacksStart = true},
                fmt::format("macOS noted that it had not responded for {} when sampling began",
                            formatDuration(time)));
    }
}

void HangReport::addHang(ProcessId process, Span span, const std::string& opening) {
    Catalog& catalog = input_.catalog;
    const SeenThread* const main = mainThreads_[process];
    std::vector<Sentence> sentences = explainWaits(main);
    sentences.insert(sentences.begin(), {words(opening)});
    Sentence note;
    for (const Sentence& sentence : sentences) {
        note.push_back(Value::of(ValueKind::Narrative, catalog.narratives.add(sentence)));
        note.push_back(words(&sentence == &sentences.back() ? "." : ". "));
    }
    span.name = catalog.strings.intern("Hang");
    span.note = catalog.narratives.add(note);
    span.thread = main != nullptr ? main->id : ThreadId();
    input_.facts.spans[{.process = process, .kind = SpanKind::Hang}].append(span);
}

const HangReport::SeenThread* HangReport::holderOf(const Blocker& blocker) const {
    const std::optional<std::uint64_t> tid = parseHex(between(blocker.text, " thread 0x", " "));
    const auto holder = tid ? threads_.find(static_cast<Tid>(*tid)) : threads_.end();
    return holder == threads_.end() ? nullptr : &holder->second;
}

/// Goes from each thread to the one that it waited for most.
std::vector<HangReport::Sentence> HangReport::explainWaits(const SeenThread* thread) const {
    std::vector<Sentence> sentences;
    std::vector<const SeenThread*> chain;
    std::vector<std::uint64_t> stepsFree;
    while (thread != nullptr && !thread->blockedSamples.empty() && chain.size() < kLongestChain) {
        const auto& [blocker, samples] = *std::ranges::max_element(
            thread->blockedSamples, {}, [](const auto& entry) { return entry.second; });
        sentences.push_back(describeWait(*thread, blocker));
        sentences.back().push_back(words(fmt::format(", in {} of its {}", formatCount(samples),
                                                     countOf(thread->samples, "sample"))));
        chain.push_back(thread);
        stepsFree.push_back(header_.stepCount - std::min(samples, header_.stepCount));
        thread = holderOf(blocker);
        if (const auto first = std::ranges::find(chain, thread); first != chain.end()) {
            // Threads may also take turns. These all waited in one step if too few are left over.
            const std::uint64_t free = std::accumulate(stepsFree.begin() + (first - chain.begin()),
                                                       stepsFree.end(), std::uint64_t{0});
            if (free < header_.stepCount) {
                sentences.push_back(describeCycle({first, chain.end()}));
            }
            break;
        }
    }
    return sentences;
}

/// The report has "turnstile waiting for App [1] thread 0x2", perhaps with "after 2 hops", or
/// "krwlock for reading owned by App [1] thread 0x2". Any other wording is passed on.
HangReport::Sentence HangReport::describeWait(const SeenThread& thread,
                                              const Blocker& blocker) const {
    const Value waiter = Value::of(ValueKind::Thread, thread.id);
    const SeenThread* const other = holderOf(blocker);
    if (other == nullptr) {
        return {waiter, words(" was blocked by " + blocker.text)};
    }
    const Value holder = Value::of(ValueKind::Thread, other->id);
    if (contains(blocker.text, " hop") && contains(blocker.text, " after ")) {
        return {waiter, words(" waited, by way of other threads, for "), holder};
    }
    const std::size_t owned = blocker.text.find(" owned by ");
    if (blocker.lock.empty() && owned == kNowhere) {
        return {waiter, words(" waited for "), holder};
    }
    const std::string lock = blocker.lock.empty() ? "a lock (" + blocker.text.substr(0, owned) + ")"
                                                  : std::string(blocker.lock);
    return {waiter, words(" waited for " + lock + " that "), holder, words(" held")};
}

HangReport::Sentence HangReport::describeCycle(std::span<const SeenThread* const> threads) const {
    Sentence sentence;
    for (const SeenThread* thread : threads) {
        if (!sentence.empty()) {
            sentence.push_back(words(thread == threads.back() ? " and " : ", "));
        }
        sentence.push_back(Value::of(ValueKind::Thread, thread->id));
    }
    sentence.push_back(words(threads.size() == 1 ? " waited for itself: a deadlock"
                                                 : " waited for each other: a deadlock"));
    return sentence;
}

Value HangReport::words(std::string_view text) const {
    return Value::of(ValueKind::Text, input_.catalog.strings.intern(text));
}

} // namespace corelane::text
