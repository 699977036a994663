#pragma once

#include "core/import/stream_input.h"
#include "core/record/commands.h"

/// The kernel's trace events, and the files that go with them. docs/kdebug.md describes each.
namespace corelane::kdebug {

/// Versions 1, 2 and 3 of the kernel's own file.
bool isRawCapture(std::string_view head);
void readRawCapture(const StreamInput& input);

/// `ktrace trace --csv`
bool isKtraceCsv(std::string_view head);
void readKtraceCsv(const StreamInput& input);

/// `ktrace trace -t -N`
bool isKtraceText(std::string_view head);
void readKtraceText(const StreamInput& input);
/// Whether most lines are rows of that text, with or without their heading.
bool hasKtraceRows(std::string_view head);

/// What `sysctl` prints about the machine.
bool isMachineDescription(std::string_view head);
void readMachineDescription(const StreamInput& input);

/// /usr/share/misc/trace.codes
bool isTraceCodes(std::string_view head);
void readTraceCodes(const StreamInput& input);

/// Adds the lines of a trace.codes text. Returns how many are neither a code nor a comment.
std::uint64_t addTraceCodes(std::string_view text, StringPool& strings, EventNames& names);

/// The sentence that tells how to turn any capture into CSV.
inline std::string convertAdvice() {
    return "On a Mac, convert the capture: " + record::convertCaptureCommand();
}

} // namespace corelane::kdebug
