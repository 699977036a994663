#pragma once

#include "core/symbols/shared_cache.h"

namespace corelane::symbols {

/// Best first.
enum class FileKind { Dwarf, Binary, SharedCache, KernelCollection };

/// One image in one file.
struct FoundImage {
    Uuid uuid{};
    FileKind kind = FileKind::Binary;
    std::filesystem::path file{};
    /// The image's own name, without a folder.
    std::string name{};
    std::string architecture{};
    /// The size of __TEXT_EXEC, or else of __TEXT.
    std::uint64_t codeSize = 0;
    /// Throws DamagedData. Several threads may call it at once.
    std::function<ImageContents()> read{};
    /// The user named its file, or a folder that holds it.
    bool wasGiven = false;
};

struct SymbolFile {
    std::vector<FoundImage> images{};
    /// Set when the file is a shared cache.
    std::shared_ptr<const SharedCache> cache{};
    /// Why some or all of it cannot be used, as clauses.
    std::vector<std::string> damage{};
    /// False when it is no kind of file that holds symbols.
    bool recognised = false;
};

/// Lists the images in a thin or fat Mach-O file, a kernel collection or a shared cache. It reads
/// only their headers.
SymbolFile examineFile(const std::filesystem::path& path);

/// Whether the path is a dSYM, an application or the like, or a file that holds symbols.
bool holdsSymbols(const std::filesystem::path& path);

} // namespace corelane::symbols
