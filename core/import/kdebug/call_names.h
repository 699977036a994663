#pragma once

#include <cstdint>
#include <string>

namespace corelane::kdebug {

/// "read", or "syscall 999" for a number that is not known.
std::string systemCallName(std::uint32_t number);

/// "mach_msg2_trap", or "trap 5".
std::string machTrapName(std::uint32_t number);

} // namespace corelane::kdebug
