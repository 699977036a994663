#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace corelane::bench {

/// 800 made-up dSYMs, and 100,000 distinct addresses in them for each of the two programs.
struct SymbolInputs {
    std::filesystem::path symbols;
    /// A time-profile export with one sample at each address.
    std::filesystem::path recording;
    /// The same addresses as llvm-symbolizer's input.
    std::filesystem::path batch;
};

/// Makes them in the folder, unless they are there.
SymbolInputs makeSymbolInputs(const std::filesystem::path& folder);

/// The path of one of LLVM's programs.
std::string llvmProgram(const std::string& name);

/// Throws unless Corelane gives each address the functions that llvm-symbolizer gives it. Returns
/// the number of frames.
std::size_t checkAgreement(const SymbolInputs& inputs);

} // namespace corelane::bench
