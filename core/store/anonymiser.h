#pragma once

#include "core/model/schedule/raw_event.h"

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace corelane::store {

/// What a text is, from the use of which least must stay to that of which most must.
enum class TextUse : std::uint8_t {
    /// What the recorded programs said or did. Paths go whole.
    Data,
    /// A name, or a sentence of Corelane's. Paths keep their last part.
    Message,
    /// The whole text is the path of a binary or a source file. Its last part stays, and all of it
    /// that is the system's own.
    Path,
    /// A function's name. Only absolute paths are shortened, as a package's path is no file's.
    Code
};

/// Takes paths, and the names of users and hosts, out of text. It goes by their shape, so it cannot
/// find a name that stands in no home folder and no address.
class Anonymiser {
public:
    /// Notes the user of each home folder in the text.
    void learnFrom(std::string_view text);

    std::string clean(std::string_view text, TextUse use) const;

private:
    std::string cleanLine(std::string_view text, TextUse use) const;
    std::string withoutNames(std::string_view text) const;

    /// In lower case.
    std::set<std::string> users_;
};

/// The kernel packs paths and names into the arguments of events. Only the kinds that are known to
/// hold numbers keep theirs.
RawEvent withoutText(RawEvent event);

} // namespace corelane::store
