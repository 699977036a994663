#include "core/symbols/symbol_index.h"

#include "core/base/text.h"
#include "core/base/workers.h"

#include <fmt/format.h>

#include <algorithm>

namespace corelane::symbols {
namespace {

namespace fs = std::filesystem;

template <class Key>
std::vector<const FoundImage*> bestFirst(const std::multimap<Key, const FoundImage*>& images,
                                         const Key& key) {
    std::vector<const FoundImage*> found;
    for (auto [entry, end] = images.equal_range(key); entry != end; ++entry) {
        found.push_back(entry->second);
    }
    std::ranges::stable_sort(found, {}, &FoundImage::kind);
    return found;
}

/// A shared cache is opened once, by its main file.
fs::path fileToOpen(const fs::path& file) {
    std::error_code error;
    if (file.filename().string().starts_with("dyld_")) {
        if (fs::path main = SharedCache::mainFileOf(file); fs::is_regular_file(main, error)) {
            return main;
        }
    }
    return file;
}

} // namespace

std::vector<const FoundImage*> oneOfEachBuild(std::vector<const FoundImage*> images) {
    std::set<Uuid> seen;
    std::erase_if(images,
                  [&seen](const FoundImage* image) { return !seen.insert(image->uuid).second; });
    return images;
}

std::string describeDamage(const fs::path& file, std::string_view cause) {
    return printable(fmt::format("{}: symbols cannot be read from it: {}.", file.string(), cause));
}

std::vector<const FoundImage*> SymbolIndex::addGiven(const fs::path& path) {
    std::set<fs::path> files;
    listFiles(path, files);
    examine(files, Severity::Warning);

    std::vector<const FoundImage*> images;
    bool explained = false;
    for (const fs::path& file : files) {
        SymbolFile& examined = files_.at(file);
        explained = explained || !examined.damage.empty();
        for (FoundImage& image : examined.images) {
            image.wasGiven = true;
            images.push_back(&image);
        }
    }
    if (images.empty() && !explained) {
        std::error_code error;
        notes_.warn("no-symbol-files",
                    printable(path.string()) +
                        (fs::exists(path, error)
                             ? ": it holds no dSYM, shared cache or Mach-O file with a UUID."
                             : ": there is no such file or folder of symbols."));
    }
    return images;
}

void SymbolIndex::addGuesses(const std::vector<fs::path>& paths) {
    std::set<fs::path> files;
    for (const fs::path& path : paths) {
        if (guessed_.insert(path).second) {
            listFiles(path, files);
        }
    }
    examine(files, Severity::Info);
}

/// Links to files and to bundles are followed. Other links to folders could lead anywhere.
void SymbolIndex::listFiles(const fs::path& path, std::set<fs::path>& files) {
    std::vector<fs::path> pending{path};
    std::set<fs::path> visited;
    while (!pending.empty()) {
        progress_.throwIfCancelled();
        std::error_code error;
        const fs::path next = fs::canonical(pending.back(), error);
        pending.pop_back();
        if (error || !visited.insert(next).second) {
            continue;
        }
        if (fs::is_regular_file(next, error)) {
            files.insert(fileToOpen(next));
            continue;
        }
        for (fs::directory_iterator entry(next, error), end; !error && entry != end;
             entry.increment(error)) {
            std::error_code ignored;
            const bool isLink = entry->is_symlink(ignored);
            if (!isLink && entry->is_regular_file(ignored)) {
                files.insert(fileToOpen(entry->path()));
            } else if (!isLink || holdsSymbols(entry->path())) {
                pending.push_back(entry->path());
            }
        }
    }
}

void SymbolIndex::examine(const std::set<fs::path>& files, Severity severityOfDamage) {
    std::vector<decltype(files_)::iterator> fresh;
    for (const fs::path& file : files) {
        if (const auto [entry, isNew] = files_.try_emplace(file); isNew) {
            fresh.push_back(entry);
        }
    }
    parallelFor(fresh.size(), workers_, [&](std::size_t i) {
        progress_.throwIfCancelled();
        fresh[i]->second = examineFile(fresh[i]->first);
    });

    for (const auto& entry : fresh) {
        const auto& [path, file] = *entry;
        for (const FoundImage& image : file.images) {
            byUuid_.emplace(image.uuid, &image);
            byName_.emplace(image.name, &image);
        }
        if (file.cache) {
            caches_.try_emplace(file.cache->uuid(), file.cache.get());
        }
        for (const std::string& cause : file.damage) {
            if (severityOfDamage == Severity::Warning) {
                notes_.warn("damaged-symbols", describeDamage(path, cause));
            } else if (file.recognised) {
                notes_.info("damaged-symbols", describeDamage(path, cause));
            }
        }
    }
}

std::vector<const FoundImage*> SymbolIndex::find(const Uuid& uuid) const {
    return uuid.isNull() ? std::vector<const FoundImage*>() : bestFirst(byUuid_, uuid);
}

std::vector<const FoundImage*> SymbolIndex::named(const std::string& name) const {
    std::vector<const FoundImage*> images = bestFirst(byName_, name);
    std::ranges::stable_sort(images, std::greater(), &FoundImage::wasGiven);
    return images;
}

const SharedCache* SymbolIndex::cache(const Uuid& uuid) const {
    const auto found = caches_.find(uuid);
    return found == caches_.end() ? nullptr : found->second;
}

} // namespace corelane::symbols
