#pragma once

#include "tests/support/made_up.h"

#include <map>

/// Made-up output of other tools. It follows docs/text-formats.md, but no tool wrote any of it.
namespace corelane::test {

/// A small file of each format, by the name of its table.
const std::map<std::string, std::string>& madeUpToolTexts();
inline const std::string& madeUpText(const std::string& format) {
    return madeUpToolTexts().at(format);
}

/// The same text as a terminal or Windows may leave it, by what was changed.
std::map<std::string, std::string> pastedForms(const std::string& text);

/// All that a user can see of another tool's file, as text, for comparing two traces.
QString toolFingerprint(const Trace& trace);

} // namespace corelane::test
