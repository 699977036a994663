#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The commands that Corelane tells users to run, to be pasted into a shell. Words in capitals are
/// theirs to fill in. Each recording stops by itself, and gets a name with the time in it,
/// because xctrace refuses one that exists and the other tools may replace it.
namespace corelane::record {

/// A program and its arguments, which no shell reads.
using Arguments = std::vector<std::string>;

/// Quoted where a shell needs it, to be shown.
std::string shellLine(const Arguments& words);

/// The classes (C) and subclasses (S) of the events that import/kdebug decodes.
inline constexpr std::string_view kEventFilter = "S0x0140,S0x0105," // The scheduler and interrupts.
                                                 "S0x010c,S0x040c," // Mach traps and system calls.
                                                 "S0x0130,S0x0302," // Faults and disk I/O.
                                                 "S0x0301,S0x2d02," // Paths and socket transfers.
                                                 "S0x0401,C0x07,"   // Starts, exits and names.
                                                 "S0x1f05,S0x1f07," // dyld's images and its timing.
                                                 "S0x210a,"         // Signposts.
                                                 "S0x2617,S0x2619"; // App Nap and other policies.

/// The scheduler and system calls. The template keeps only its last 5 s unless given a window.
std::string systemTraceCommand();
/// The same with Activity Monitor, since the template itself has no App Nap events.
std::string systemTraceWithNapsCommand();
/// Samples and hangs of a running process.
std::string timeProfileCommand();
std::string launchProfileCommand();

/// Any of Instruments' templates, on a running process.
std::string templateCommand(std::string_view name);
std::string appLaunchCommand();
/// One of the commands above, for an iPhone or another device.
std::string onDevice(std::string command);

/// The kernel's events. Like every live mode of ktrace, these need root.
std::string kernelEventsCommand();
std::string kernelEventsWithStacksCommand();

std::string spindumpCommand();
/// Every process, for just long enough to show which of them nap.
std::string spindumpOfAllCommand();
/// Prints on the terminal. `samplers` is a list such as "tasks,thermal".
std::string powermetricsCommand(std::string_view samplers);

/// Linux's scheduler and system calls, for the whole machine, as text.
std::string perfSchedulerCommand();

std::string xpathOfTable(int run, std::string_view table);
/// Writes one table of a bundle as TABLE.xml.
std::string exportTableCommand(std::string_view bundle, int run, std::string_view table);
/// Turns any capture of ktrace into CSV.
std::string convertCaptureCommand();

/// Puts a running process under background policy.
std::string backgroundCommand(std::int64_t pid);
/// Undoes only that. After any other cause of the policy it does nothing, and still succeeds.
std::string foregroundCommand(std::int64_t pid);

} // namespace corelane::record
