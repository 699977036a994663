#include "core/import/macos/hang_report.h"

#include "core/import/macos/system_report.h"

#include <fmt/format.h>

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

void HangReport::startTree(ThreadId thread, std::uint64_t samples,
                           std::optional<std::uint64_t> highestPriority) {
    lock_ = {};
    current_ = thread ? &threads_[input_.catalog[thread].tid] : nullptr;
    if (current_ != nullptr) {
        current_->id = thread;
        current_->samples += samples;
        current_->priority = std::max(current_->priority, highestPriority);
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
        addInversion(entry.second);
    }
    addDeadlocks();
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

const std::pair<const HangReport::Blocker, std::uint64_t>&
HangReport::SeenThread::commonestWait() const {
    return *std::ranges::max_element(blockedSamples, {},
                                     [](const auto& entry) { return entry.second; });
}

bool HangReport::waitedTogether(std::span<const SeenThread* const> threads) const {
    std::uint64_t steps = header_.stepCount;
    for (const SeenThread* thread : threads) {
        steps = std::max(steps, thread->samples);
    }
    std::uint64_t free = 0;
    for (const SeenThread* thread : threads) {
        free += steps - std::min(thread->commonestWait().second, steps);
    }
    return free < steps;
}

/// Each thread leads to at most one other, so every ring is met once.
void HangReport::addDeadlocks() {
    std::set<const SeenThread*> passed;
    for (const auto& entry : threads_) {
        std::vector<const SeenThread*> chain;
        const SeenThread* thread = &entry.second;
        for (; thread != nullptr && !thread->blockedSamples.empty() && passed.insert(thread).second;
             thread = holderOf(thread->commonestWait().first)) {
            chain.push_back(thread);
        }
        const std::span<const SeenThread* const> ring(std::ranges::find(chain, thread),
                                                      chain.end());
        if (ring.empty() || !waitedTogether(ring)) {
            continue;
        }
        std::vector<std::string> waits;
        for (const SeenThread* member : ring.first(std::min(ring.size(), kLongestChain))) {
            waits.push_back(textOf(describeWait(*member, member->commonestWait().first)));
        }
        addReportedEvent(input_.facts, input_.catalog,
                         {"deadlock", input_.catalog[thread->id].process, header_.sampledRange(),
                          "has " + countOf(ring.size(), "thread") + " in a deadlock",
                          join(waits, "; "), thread->id});
    }
}

/// The kernel lends a waiter's priority to the holder of most locks. Here it cannot have.
void HangReport::addInversion(const SeenThread& waiter) {
    if (waiter.blockedSamples.empty()) {
        return;
    }
    const auto& [blocker, samples] = waiter.commonestWait();
    const SeenThread* holder = holderOf(blocker);
    if (holder == nullptr || !holder->priority || !holder->blockedSamples.empty() ||
        *holder->priority > indexOf(kUtilityPriority) ||
        waiter.priority.value_or(0) < indexOf(kDefaultPriority) || 2 * samples < waiter.samples ||
        samples < 2) {
        return;
    }
    addReportedEvent(
        input_.facts, input_.catalog,
        {"priority-inversion", input_.catalog[waiter.id].process, header_.sampledRange(),
         "waited for a thread of low priority",
         fmt::format("{}, in {} of its {}. It had priority {}, and the other at most {}",
                     textOf(describeWait(waiter, blocker)), formatCount(samples),
                     countOf(waiter.samples, "sample"), waiter.priority.value_or(0),
                     *holder->priority),
         holder->id});
}

std::string HangReport::textOf(const Sentence& sentence) const {
    std::string text;
    for (const Value part : sentence) {
        text += input_.catalog.describe(part);
    }
    return text;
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
    while (thread != nullptr && !thread->blockedSamples.empty() && chain.size() < kLongestChain) {
        const auto& [blocker, samples] = thread->commonestWait();
        sentences.push_back(describeWait(*thread, blocker));
        sentences.back().push_back(words(fmt::format(", in {} of its {}", formatCount(samples),
                                                     countOf(thread->samples, "sample"))));
        chain.push_back(thread);
        thread = holderOf(blocker);
        if (const auto first = std::ranges::find(chain, thread); first != chain.end()) {
            if (waitedTogether({first, chain.end()})) {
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
