#pragma once

#include "tests/support/made_up.h"

#include <map>

/// For checking that a text reads the same however it was pasted.
namespace corelane::test {

/// The same text as a terminal, a mail or Windows may leave it, by what was changed.
std::map<std::string, std::string> pastedForms(const std::string& text);

/// All that a user can see of another tool's file, as text, for comparing two traces.
QString toolFingerprint(const Trace& trace);

} // namespace corelane::test
