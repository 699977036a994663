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

Value ValueResolver::resolve(Tag tag, const Details& details, std::span<const Value> children) {
    switch (tag) {
    case Tag::Text:
        return text(trim(details.text));
    case Tag::CallName:
        return text(instruments::callNameIn(trim(details.text)));
    case Tag::Percent: {
        const std::optional<double> percent = parseDecimal(trim(details.text));
        return percent ? Value::ofDecimal(*percent, ValueKind::Percent) : Value();
    }
    case Tag::NarrativeText:
        return text(details.text);
    case Tag::Narrative:
        return children.empty()
                   ? other(details, children)
                   : Value::of(ValueKind::Narrative, catalog_.narratives.add(children));
    case Tag::Message: {
        // An argument that is an empty string reads as absent, but was recorded.
        std::vector<Value> parts(children.begin(), children.end());
        std::erase_if(parts, [](const Value& part) { return part.kind == ValueKind::Absent; });
        return resolve(Tag::Narrative, details, parts);
    }
    case Tag::Process:
        return process(details, children);
    case Tag::Thread:
        return thread(details, children);
    case Tag::ThreadName: {
        const Value name = firstOfKind(children, ValueKind::Text);
        return name.text() ? name : text(details.fmt.empty() ? details.text : details.fmt);
    }
    case Tag::Core:
        return core(details);
    case Tag::Backtrace:
        return stacks_.backtrace(details, children);
    case Tag::KperfBacktrace:
        return stacks_.kperfBacktrace(children);
    case Tag::AddressList:
        return stacks_.addressList(details);
    case Tag::Frame:
        return stacks_.frame(details, children);
    case Tag::Binary:
        return stacks_.binary(details);
    case Tag::Source:
        return StackResolver::source(details, children);
    default:
        return other(details, children);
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
    return Value::of(ValueKind::Text, catalog_.strings.intern(text));
}

Value ValueResolver::other(const Details& details, std::span<const Value> children) {
    const std::string_view raw = trim(details.text);
    if (!children.empty() || raw.empty()) {
        return text(details.fmt);
    }
    const bool isNegative = raw.starts_with('-') && contains(raw, ".");
    const std::optional<double> number = isNegative || isDigit(raw.front())
                                             ? parseDecimal(raw.substr(isNegative ? 1 : 0))
                                             : std::nullopt;
    return number ? Value::ofDecimal(isNegative ? -*number : *number) : text(raw);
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
