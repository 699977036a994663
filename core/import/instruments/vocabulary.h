#pragma once

#include "core/model/catalog/catalog.h"

#include <initializer_list>
#include <optional>
#include <vector>

namespace corelane::instruments {

/// Looks up the meaning of a text cell by its id, with no string comparison for each row.
template <class Meaning>
class Vocabulary {
public:
    Vocabulary() = default;

    Vocabulary(StringPool& strings,
               std::initializer_list<std::pair<std::string_view, Meaning>> words) {
        for (const auto& [word, meaning] : words) {
            add(strings, word, meaning);
        }
    }

    void add(StringPool& strings, std::string_view word, Meaning meaning) {
        meanings_.ensure(strings.intern(word)) = meaning;
    }

    std::optional<Meaning> operator[](Value cell) const {
        return meanings_.contains(cell.text()) ? meanings_[cell.text()] : std::nullopt;
    }

private:
    IdVector<StringId, std::optional<Meaning>> meanings_;
};

inline Vocabulary<ThreadState> threadStateVocabulary(StringPool& strings) {
    Vocabulary<ThreadState> states;
    for (std::size_t i = 0; i < kThreadStateCount; ++i) {
        const auto state = static_cast<ThreadState>(i);
        states.add(strings, nameOf(state), state);
    }
    // The kernel's finer words, which samples use.
    states.add(strings, "Uninterruptible", ThreadState::Blocked);
    states.add(strings, "Suspended", ThreadState::Blocked);
    states.add(strings, "Terminating", ThreadState::Terminated);
    return states;
}

} // namespace corelane::instruments
