#include "core/import/bundle/cell_resolver.h"

#include "core/base/format_uuid.h"
#include "core/import/instruments/labels.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

constexpr std::size_t kDeepestNarrative = 16;

/// Decimals are stored as billionths, offset by 2^63 - 1.
double decimalOf(std::uint64_t bits) {
    constexpr auto kOffset = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    constexpr double kScale = 1e9;
    return static_cast<double>(static_cast<std::int64_t>(bits - kOffset)) / kScale;
}

Value stackCell(StackId stack) {
    return stack ? Value::of(ValueKind::Stack, stack) : Value{0, ValueKind::Empty};
}

} // namespace

CellResolver::CellResolver(const Uniquers& uniquers, StackReader& stacks,
                           const ThreadLabels& threadLabels, Catalog& catalog)
    : uniquers_(uniquers), stacks_(stacks), threadLabels_(threadLabels), catalog_(catalog) {
    for (const std::string& name : uniquers.typeNames) {
        encodingOfType_.push_back(cellTypeInBundle(name).encoding);
    }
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
    if (encoding == Encoding::Ratio) {
        return text(fmt::format("{}/{}", bits >> 32U, bits & kNoReference));
    }
    if (encoding == Encoding::CodeLocation) {
        const auto [entry, isNew] = codeLocations_.try_emplace(bits);
        return isNew ? entry->second = codeLocation(bits) : entry->second;
    }
    const bool isTyped = encoding >= Encoding::Narrative && encoding <= Encoding::Any;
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
    case Encoding::NarrativeText:
        return text(uniquers_.string(reference));
    case Encoding::CallName:
        return text(instruments::callNameIn(uniquers_.string(reference)));
    case Encoding::Process: {
        const std::uint64_t pid = itemOf(uniquers_.arrays[reference], 0) & kNoReference;
        return Value::of(ValueKind::Process, pid == kNoReference
                                                 ? ProcessId()
                                                 : catalog_.internProcess(static_cast<Pid>(pid)));
    }
    case Encoding::Thread:
        return thread(reference);
    case Encoding::Narrative:
    case Encoding::Message:
    case Encoding::Any: {
        const std::vector<Value> parts = typedValues(reference);
        if (parts.empty()) {
            return text({});
        }
        return encoding == Encoding::Any && parts.size() == 1
                   ? parts.front()
                   : Value::of(ValueKind::Narrative, catalog_.narratives.add(parts));
    }
    case Encoding::Numbers: {
        std::vector<Value> items;
        for (const std::uint64_t number : uniquers_.arrays[reference]) {
            items.push_back({number, ValueKind::Number});
        }
        return Value::of(ValueKind::List, catalog_.narratives.add(items));
    }
    case Encoding::Uuid:
        return uuid(reference);
    // A place in code refers to a process, so it cannot be array 0. Instruments writes 0 for none.
    case Encoding::Symbol:
        return reference == 0 ? Value() : stackCell(stacks_.symbol(reference));
    case Encoding::Library:
        return reference == 0 ? Value() : text(stacks_.libraryName(reference));
    case Encoding::Backtrace:
        return stackCell(stacks_.backtrace(reference));
    case Encoding::TaggedBacktrace:
        return stackCell(stacks_.taggedBacktrace(reference));
    default:
        return stackCell(stacks_.callstack(reference));
    }
}

Value CellResolver::text(std::string_view text) {
    return text.empty() ? Value{0, ValueKind::Empty}
                        : Value::of(ValueKind::Text, catalog_.strings.internLines(text));
}

/// Two words, each with its highest byte first.
Value CellResolver::uuid(std::uint64_t reference) {
    const std::vector<std::uint64_t> halves = uniquers_.arrays[reference];
    std::string bytes;
    for (const std::uint64_t half : {itemOf(halves, 0), itemOf(halves, 1)}) {
        const auto lowestFirst = std::bit_cast<std::array<char, sizeof half>>(half);
        bytes.append(lowestFirst.rbegin(), lowestFirst.rend());
    }
    return text(formatUuid(Bytes(bytes)));
}

/// The high half refers to the UUID of an image, and the low half is an offset into its __TEXT.
Value CellResolver::codeLocation(std::uint64_t bits) {
    const StringId image = resolve(Encoding::Uuid, bits >> 32U).text();
    return image ? stackCell(stacks_.placeInImage(image, bits & kNoReference)) : Value();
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
            pairs[i] < encodingOfType_.size() ? encodingOfType_[pairs[i]] : Encoding::Unknown;
        if (const Value part = resolve(encoding, pairs[i + 1]); part.kind != ValueKind::Empty) {
            parts.push_back(part);
        }
    }
    --nesting_;
    return parts;
}

} // namespace corelane::bundle
