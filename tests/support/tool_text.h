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

/// Kettle, pid 410, hangs for 40 s. Its main thread waits for a mutex that "indexer" holds.
std::string madeUpHangReport();
/// Four events a millisecond apart, by a clock of 24 MHz.
std::string madeUpKtraceText();

} // namespace corelane::test
