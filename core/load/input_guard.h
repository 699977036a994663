#pragma once

#include <filesystem>
#include <vector>

namespace corelane {

/// Throws OutputError if the file is one that the inputs stand for, or lies in such a bundle, or is
/// among the symbols.
void refuseToOverwriteInput(const std::filesystem::path& file,
                            const std::vector<std::filesystem::path>& inputs,
                            const std::vector<std::filesystem::path>& symbols = {});

} // namespace corelane
