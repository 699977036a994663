#include "core/model/notes.h"

#include "core/base/text.h"

#include <algorithm>
#include <tuple>

namespace corelane {

std::string Note::text() const {
    return count == 1 ? message : message + " (×" + formatCount(count) + ")";
}

void Notes::info(std::string_view code, std::string_view message, std::uint64_t count) {
    add({std::string(code), Severity::Info, std::string(message), count});
}

void Notes::warn(std::string_view code, std::string_view message, std::uint64_t count) {
    add({std::string(code), Severity::Warning, std::string(message), count});
}

void Notes::remove(std::string_view code) {
    std::erase_if(notes_, [code](const Note& note) { return note.code == code; });
}

bool Notes::has(std::string_view code) const {
    return std::ranges::find(notes_, code, &Note::code) != notes_.end();
}

void Notes::absorb(const Notes& other) {
    for (const Note& note : other.notes_) {
        add(note);
    }
}

void Notes::add(Note note) {
    if (note.count == 0) {
        return;
    }
    const auto comesFirst = [](const Note& a, const Note& b) {
        return std::tie(b.severity, a.code, a.message) < std::tie(a.severity, b.code, b.message);
    };
    const auto place = std::lower_bound(notes_.begin(), notes_.end(), note, comesFirst);
    if (place != notes_.end() && !comesFirst(note, *place)) {
        place->count += note.count;
    } else {
        notes_.insert(place, std::move(note));
    }
}

} // namespace corelane
