#include "core/import/xctrace/value_resolver.h"

#include "core/base/text.h"
#include "core/import/instruments/labels.h"

namespace corelane::xctrace {
namespace {

Value firstOfKind(std::span<const Value> values, ValueKind kind) {
    const auto found = std::ranges::find(values, kind, &Value::kind);
    return found == values.end() ? Value() : *found;
}

} // namespace

Value ValueResolver::resolve(Encoding encoding, const Details& details,
                             std::span<const Value> children) {
    switch (encoding) {
    case Encoding::String:
        return children.empty() && !trim(details.text).empty() ? text(trim(details.text))
                                                               : formatted(details);
    case Encoding::CallName:
        return text(instruments::callNameIn(trim(details.text)));
    case Encoding::NarrativeText:
        return text(details.text);
    case Encoding::Narrative:
    case Encoding::Message:
        return narrative(encoding, details, children);
    case Encoding::Numbers:
        return list(details);
    case Encoding::Unknown:
        return unknown(details, children);
    case Encoding::Process:
        return process(details, children);
    case Encoding::Thread:
        return thread(details, children);
    case Encoding::ThreadName: {
        const Value name = firstOfKind(children, ValueKind::Text);
        return name.text() ? name : text(details.fmt.empty() ? details.text : details.fmt);
    }
    case Encoding::Core:
        return core(details);
    case Encoding::Backtrace:
    case Encoding::TaggedBacktrace:
        return stacks_.backtrace(details, children);
    case Encoding::Callstack:
        return stacks_.kperfBacktrace(children);
    case Encoding::AddressList:
        return stacks_.addressList(details);
    case Encoding::Frame:
        return stacks_.frame(details, children);
    case Encoding::Binary:
        return stacks_.binary(details);
    case Encoding::Source:
        return StackResolver::source(details, children);
    default:
        return formatted(details);
    }
}

void ValueResolver::report(Facts& facts) {
    facts.threadsNamed.assign(threadsNamed_.begin(), threadsNamed_.end());
    facts.coresNamed.assign(coresNamed_.begin(), coresNamed_.end());
    threadsNamed_.clear();
    coresNamed_.clear();
    stacks_.report(facts.notes);
}

Value ValueResolver::text(std::string_view text) {
    return text.empty() ? Value{0, ValueKind::Empty}
                        : Value::of(ValueKind::Text, catalog_.strings.internLines(text));
}

Value ValueResolver::formatted(const Details& details) {
    return text(trim(trim(details.fmt).empty() ? details.text : details.fmt));
}

Value ValueResolver::narrative(Encoding encoding, const Details& details,
                               std::span<const Value> children) {
    if (children.empty()) {
        const Value words =
            trim(details.text).empty() ? formatted(details) : text(trim(details.text));
        return encoding == Encoding::Message && words.text()
                   ? Value::of(ValueKind::Narrative, catalog_.narratives.add({&words, 1}))
                   : words;
    }
    const auto isBlank = [encoding](const Value& part) {
        return part.kind == ValueKind::Empty || (encoding == Encoding::Message && part.isAbsent());
    };
    if (std::ranges::none_of(children, isBlank)) {
        return Value::of(ValueKind::Narrative, catalog_.narratives.add(children));
    }
    std::vector<Value> parts;
    std::ranges::remove_copy_if(children, std::back_inserter(parts), isBlank);
    return parts.empty() ? text({})
                         : Value::of(ValueKind::Narrative, catalog_.narratives.add(parts));
}

Value ValueResolver::list(const Details& details) {
    std::vector<Value> items;
    Details item;
    for (const std::string_view word : splitWords(details.text)) {
        item.text = word;
        const std::optional<Value> number = numberIn(item, Encoding::Number);
        if (!number) {
            return formatted(details);
        }
        items.push_back(*number);
    }
    return Value::of(ValueKind::List, catalog_.narratives.add(items));
}

Value ValueResolver::unknown(const Details& details, std::span<const Value> children) {
    if (!children.empty() && trim(details.fmt).empty()) {
        return Value::of(ValueKind::Narrative, catalog_.narratives.add(children));
    }
    const Value words = formatted(details);
    const auto number = children.empty() ? numberIn(details, Encoding::Unknown) : std::nullopt;
    return number
               ? Value::of(ValueKind::Labelled, catalog_.narratives.add(std::array{words, *number}))
               : words;
}

Value ValueResolver::process(const Details& details, std::span<const Value> children) {
    const Value number = firstOfKind(children, ValueKind::Number);
    if (!number.isInteger()) {
        return {};
    }
    const auto pid = static_cast<Pid>(number.bits);
    const ProcessId id = catalog_.internProcess(pid);
    catalog_.nameProcess(id, instruments::processNameIn(details.fmt, pid), NameSource::Label);
    return Value::of(ValueKind::Process, id);
}

Value ValueResolver::thread(const Details& details, std::span<const Value> children) {
    const Value number = firstOfKind(children, ValueKind::Number);
    if (!number.isInteger()) {
        return {};
    }
    const auto tid = static_cast<Tid>(number.bits);
    const ProcessId owner = firstOfKind(children, ValueKind::Process).process();
    const ThreadId id = catalog_.internThread(tid, owner);
    catalog_.nameThread(id, instruments::threadNameIn(details.fmt, tid), NameSource::Label);
    threadsNamed_.insert(id);
    return Value::of(ValueKind::Thread, id);
}

Value ValueResolver::core(const Details& details) {
    const std::optional<std::uint64_t> number = parseUnsigned(trim(details.text));
    const CoreId id = number ? catalog_.internCore(*number) : CoreId();
    const CoreKind kind = instruments::coreKindIn(details.fmt);
    catalog_.coresAreAlike = catalog_.coresAreAlike || contains(details.fmt, "(SMT");
    if (id && kind.known()) {
        catalog_.setCoreKind(id, kind, Certainty::Recorded);
        coresNamed_.emplace(id, kind);
        stacks_.noteAppleSilicon();
    }
    return Value::of(ValueKind::Core, id);
}

} // namespace corelane::xctrace
