#pragma once

#include <functional>

namespace corelane::symbols {

/// Runs work that gives untrusted bytes to LLVM, whose readers abort or fault on some damage.
/// That becomes DamagedData, and what the work had allocated is leaked. Exceptions pass through.
void runGuarded(const std::function<void()>& work);

} // namespace corelane::symbols
