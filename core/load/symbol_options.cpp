#include "core/load/symbol_options.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/symbols/symbol_index.h"

namespace corelane {

std::optional<LoadAddress> LoadAddress::parse(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0) {
        return std::nullopt;
    }
    const std::string_view number = text.substr(equals + 1);
    const auto address = number.starts_with("0x") ? parseHex(number) : std::nullopt;
    if (!address) {
        return std::nullopt;
    }
    return LoadAddress{std::string(text.substr(0, equals)), *address};
}

bool isSymbolPath(const std::filesystem::path& path) {
    return symbols::holdsSymbols(path);
}

std::vector<BinaryInfo> listBinaries(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error) && !hasExtension(path, ".dSYM")) {
        return {};
    }
    Notes ignored;
    const Progress progress;
    symbols::SymbolIndex index(1, ignored, progress);
    std::vector<BinaryInfo> binaries;
    for (const symbols::FoundImage* image : symbols::oneOfEachBuild(index.addGiven(path))) {
        if (image->kind == symbols::FileKind::Dwarf || image->kind == symbols::FileKind::Binary) {
            binaries.push_back({printable(image->name), image->architecture, image->uuid.text()});
        }
    }
    return binaries;
}

} // namespace corelane
