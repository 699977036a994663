#pragma once

#include <string>
#include <vector>

namespace corelane {

enum class SymbolFileKind { None, Dwarf, SymbolTable, SharedCache, KernelCollection };

/// What came of looking for the symbols of one build of a binary.
struct ImageSymbols {
    SymbolFileKind kind = SymbolFileKind::None;
    /// The best file that has its UUID.
    std::string file{};
    /// Of a kernel image: from what it was inferred where its code lay. Empty if it was not.
    std::string codeBaseEvidence{};
    /// A sentence for each thing that cost names, such as a file of another build.
    std::vector<std::string> problems{};
};

} // namespace corelane
