#include "core/import/instruments/cause_reader.h"

#include "core/base/text.h"

#include <array>

namespace corelane::instruments {
namespace {

struct CauseOpening {
    std::string_view words;
    CauseKind kind;
};

/// The first that matches wins, so longer openings come before their prefixes.
constexpr std::array kCauseOpenings{
    CauseOpening{"forced off", CauseKind::Forced},
    CauseOpening{"lost", CauseKind::Forced},
    CauseOpening{"balanced off", CauseKind::Balanced},
    CauseOpening{"yielding", CauseKind::Yielded},
    CauseOpening{"made runnable by a timer", CauseKind::WokenByTimer},
    CauseOpening{"made runnable by an interrupt", CauseKind::WokenByInterrupt},
    CauseOpening{"made runnable by", CauseKind::WokenByThread},
    CauseOpening{"parked waiting", CauseKind::Parked},
};

CauseKind kindOf(std::string_view firstWords) {
    for (const CauseOpening& opening : kCauseOpenings) {
        if (trim(firstWords).starts_with(opening.words)) {
            return opening.kind;
        }
    }
    return CauseKind::Unknown;
}

} // namespace

CauseId CauseReader::read(Value note) {
    if (note.text()) {
        return catalog_.causes.intern(parse(note));
    }
    if (!note.narrative()) {
        return {};
    }
    CauseId& cause = known_.ensure(note.narrative());
    if (!cause) {
        cause = catalog_.causes.intern(parse(note));
    }
    return cause;
}

Cause CauseReader::parse(Value note) {
    const std::vector<Value> parts =
        note.narrative() ? catalog_.narratives.flattened(note.narrative()) : std::vector{note};
    Cause cause;
    cause.kind = parts.empty() ? CauseKind::Unknown : kindOf(catalog_.strings[parts[0].text()]);
    if (cause.kind == CauseKind::Unknown) {
        cause.text = catalog_.strings.intern(catalog_.describe(note));
        return cause;
    }
    for (const Value& part : parts) {
        if (part.core()) {
            cause.core = part.core();
        } else if (part.thread()) {
            cause.other = part.thread();
        } else if (part.kind == ValueKind::Number && part.bits < indexOf(Priority::Unknown)) {
            cause.otherPriority = static_cast<Priority>(part.bits);
        }
    }
    return cause;
}

} // namespace corelane::instruments
