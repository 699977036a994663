#pragma once

#include <string>
#include <string_view>

namespace corelane {

/// The name as its programmer wrote it. Decodes C++, blocks and Rust (legacy, v0, and the
/// half-demangled form that Instruments exports), with or without Mach-O's leading underscore.
/// Any other name comes back unchanged.
std::string readableName(std::string_view symbol);

/// Whether the symbol is Swift's, which only Swift's own toolchain can decode.
bool isMangledSwift(std::string_view symbol);

/// Whether the symbol starts like a mangled name of C++, Rust or Swift.
bool isMangled(std::string_view symbol);

} // namespace corelane
