#include "core/import/bundle/cell_resolver.h"

#include "core/import/instruments/labels.h"

namespace corelane::bundle {
namespace {

constexpr std::size_t kDeepestNarrative = 16;

/// Decimals are stored as billionths, offset by 2^63 - 1.
double decimalOf(std::uint64_t bits) {
    constexpr auto kOffset = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    constexpr double kScale = 1e9;
    return static_cast<double>(static_cast<std::int64_t>(bits - kOffset)) / kScale;
}

} // namespace

CellResolver::CellResolver(const Uniquers& uniquers, StackReader& stacks,
                           const ThreadLabels& threadLabels, Catalog& catalog)
    : uniquers_(uniquers), stacks_(stacks), threadLabels_(threadLabels), catalog_(catalog) {
    std::ranges::transform(uniquers.typeNames, std::back_inserter(encodingOfType_), encodingOf);
}

Value CellResolver::resolveAnew(Encoding encoding, std::uint64_t bits) {
    if (encoding == Encoding::Decimal || encoding == Encoding::Percent) {
        return Value::ofDecimal(decimalOf(bits), encoding == Encoding::Percent
                                                     ? ValueKind::Percent
                                                     : ValueKind::Decimal);
    }
    if (encoding == Encoding::Core) {
        return Value::of(ValueKind::Core,
                         bits == kNoReference ? CoreId() : catalog_.internCore(bits));
    }
    if (encoding == Encoding::ThreadName) {
        return resolve(Encoding::String, bits >> 32U); // The low half is the thread.
    }
    const bool isTyped = encoding == Encoding::Narrative || encoding == Encoding::Any;
    if (bits == kNoReference || (isTyped && !uniquers_.narrativeProblem.empty())) {
        return {};
    }
    if (!knownBroken_.contains({encoding, bits})) {
        try {
            const Value value = follow(encoding, bits);
            // Only a reference that led somewhere gets here, so the table stays as small as the
            // file.
            std::vector<std::optional<Value>>& known = known_[indexOf(encoding)];
            known.resize(std::max<std::size_t>(known.size(), bits + 1));
            known[bits] = value;
            return value;
        } catch (const DamagedData&) {
            knownBroken_.emplace(encoding, bits);
        }
    }
    ++broken_;
    return {};
}

Value CellResolver::follow(Encoding encoding, std::uint64_t reference) {
    switch (encoding) {
    case Encoding::String:
        return Value::of(ValueKind::Text, catalog_.strings.intern(uniquers_.string(reference)));
    case Encoding::CallName:
        return Value::of(ValueKind::Text, catalog_.strings.intern(instruments::callNameIn(
                                              uniquers_.string(reference))));
    case Encoding::Process: {
        const std::uint64_t pid = itemOf(uniquers_.arrays[reference], 0) & kNoReference;
        return Value::of(ValueKind::Process, pid == kNoReference
                                                 ? ProcessId()
                                                 : catalog_.internProcess(static_cast<Pid>(pid)));
    }
    case Encoding::Thread:
        return thread(reference);
    case Encoding::Narrative: {
        const std::vector<Value> parts = typedValues(reference);
        return Value::of(ValueKind::Narrative,
                         parts.empty() ? NarrativeId() : catalog_.narratives.add(parts));
    }
    case Encoding::Any: {
        const std::vector<Value> values = typedValues(reference);
        return values.size() == 1 ? values.front() : Value();
    }
    case Encoding::Backtrace:
        return Value::of(ValueKind::Stack, stacks_.backtrace(reference));
    case Encoding::TaggedBacktrace:
        return Value::of(ValueKind::Stack, stacks_.taggedBacktrace(reference));
    default:
        return Value::of(ValueKind::Stack, stacks_.callstack(reference));
    }
}

Value CellResolver::thread(std::uint64_t reference) {
    const std::vector<std::uint64_t> items = uniquers_.arrays[reference];
    const ProcessId owner = resolve(Encoding::Process, itemOf(items, 1)).process();
    const auto tid = static_cast<Tid>(items[0]);
    const ThreadId id = catalog_.internThread(tid, owner);
    if (const auto label = threadLabels_.find(items[0]); label != threadLabels_.end()) {
        catalog_.nameThread(id, instruments::threadNameIn(label->second, tid), NameSource::Label);
    }
    return Value::of(ValueKind::Thread, id);
}

std::vector<Value> CellResolver::typedValues(std::uint64_t reference) {
    if (nesting_ == kDeepestNarrative) {
        throw DamagedData("narratives nest too deeply");
    }
    const std::vector<std::uint64_t> pairs = uniquers_.typedArrays[reference];
    std::vector<Value> parts;
    ++nesting_;
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        const Encoding encoding =
            pairs[i] < encodingOfType_.size() ? encodingOfType_[pairs[i]] : Encoding::Opaque;
        // An empty string reads as absent, but was recorded.
        if (encoding != Encoding::String || !uniquers_.isEmptyString(pairs[i + 1])) {
            parts.push_back(resolve(encoding, pairs[i + 1]));
        }
    }
    --nesting_;
    return parts;
}

} // namespace corelane::bundle
