#pragma once

#include "core/base/progress.h"
#include "core/model/notes.h"
#include "core/symbols/symbol_file.h"

#include <set>

namespace corelane::symbols {

/// The files that may hold symbols, by UUID. A name or a path proves nothing.
class SymbolIndex {
public:
    /// Damaged files are reported in `notes`. Both references must outlive the index.
    SymbolIndex(unsigned workers, Notes& notes, const Progress& progress)
        : workers_(workers), notes_(notes), progress_(progress) {}

    /// Adds a file, or all below a folder, that the user named. A path that holds no symbols gets a
    /// warning. Returns the images in it.
    std::vector<const FoundImage*> addGiven(const std::filesystem::path& path);

    /// Adds files and folders that may well not exist.
    void addGuesses(const std::vector<std::filesystem::path>& paths);

    bool empty() const { return byUuid_.empty(); }
    /// Best first.
    std::vector<const FoundImage*> find(const Uuid& uuid) const;
    /// Images of this name, whatever their UUIDs. Those that the user gave come first.
    std::vector<const FoundImage*> named(const std::string& name) const;
    /// Null when no cache has that UUID.
    const SharedCache* cache(const Uuid& uuid) const;

private:
    void listFiles(const std::filesystem::path& path, std::set<std::filesystem::path>& files);
    void examine(const std::set<std::filesystem::path>& files, Severity severityOfDamage);

    unsigned workers_;
    Notes& notes_;
    const Progress& progress_;
    std::map<std::filesystem::path, SymbolFile> files_;
    std::set<std::filesystem::path> guessed_;
    std::multimap<Uuid, const FoundImage*> byUuid_;
    std::multimap<std::string, const FoundImage*> byName_;
    std::map<Uuid, const SharedCache*> caches_;
};

/// The first image of each UUID.
std::vector<const FoundImage*> oneOfEachBuild(std::vector<const FoundImage*> images);

/// A sentence that names the file and the cause.
std::string describeDamage(const std::filesystem::path& file, std::string_view cause);

} // namespace corelane::symbols
