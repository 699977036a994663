#include "core/symbols/usual_places.h"

#include "core/model/catalog/stacks.h"
#include "core/symbols/spotlight.h"

#include <algorithm>
#include <cstdlib>

namespace corelane::symbols {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// PATH_MAX of macOS. A longer path is of no file, and each of its folders would cost a guess.
constexpr std::size_t kLongestRecordedPath = 1024;

/// The entries of a folder whose names end like this, in order.
Paths entriesOf(const fs::path& folder, std::string_view ending = {}) {
    Paths entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().filename().string().ends_with(ending)) {
            entries.push_back(entry->path());
        }
    }
    std::ranges::sort(entries);
    return entries;
}

class Search {
public:
    Search(SymbolIndex& index, const UsualPlaces& places, std::span<const WantedImage> images)
        : index_(index),
          places_(places),
          images_(images),
          xcode_(places.home / "Library/Developer/Xcode") {}

    void run() {
        tryRecordedPaths({places_.root});
        if (any(&Search::isKernelWithoutDwarf)) {
            tryKernels();
        }
        if (any(&Search::isMissing)) {
            index_.addGuesses(sharedCaches());
            tryRecordedPaths(deviceFolders());
        }
        if (any(&Search::couldHaveDsym)) {
            trySpotlight();
        }
        if (any(&Search::couldHaveDsym)) {
            index_.addGuesses(archivedDsyms());
        }
        if (any(&Search::isMissingAndPathless)) {
            index_.addGuesses(deviceFolders());
        }
    }

private:
    using Need = bool (Search::*)(const WantedImage&) const;

    bool any(Need need) const { return std::ranges::any_of(images_, std::bind_front(need, this)); }

    bool isMissing(const WantedImage& image) const {
        return index_.find(image.uuid).empty() && index_.cache(image.uuid) == nullptr;
    }

    bool lacksDwarf(const WantedImage& image) const {
        const std::vector<const FoundImage*> found = index_.find(image.uuid);
        return found.empty() ? isMissing(image) : found.front()->kind != FileKind::Dwarf;
    }

    bool isKernelWithoutDwarf(const WantedImage& image) const {
        return image.isKernel && lacksDwarf(image);
    }

    bool couldHaveDsym(const WantedImage& image) const {
        return lacksDwarf(image) && (image.isKernel || !isSystemPath(image.path));
    }

    bool isMissingAndPathless(const WantedImage& image) const {
        return image.path.empty() && isMissing(image);
    }

    /// The binary, and a dSYM beside it or beside any bundle that it is in.
    void tryRecordedPaths(const Paths& roots) {
        Paths guesses;
        for (const WantedImage& image : images_) {
            if (image.path.size() > kLongestRecordedPath) {
                continue;
            }
            const fs::path recorded = fs::path(image.path).lexically_normal();
            if (!recorded.is_absolute() || !lacksDwarf(image)) {
                continue;
            }
            for (const fs::path& root : roots) {
                addGuessesFor(root, recorded.relative_path(), guesses);
            }
        }
        index_.addGuesses(guesses);
    }

    static void addGuessesFor(const fs::path& root, const fs::path& binary, Paths& guesses) {
        std::error_code error;
        if (fs::is_regular_file(root / binary, error)) {
            guesses.push_back(root / binary);
        }
        for (fs::path part = binary; !part.empty(); part = part.parent_path()) {
            if (part == binary || part.has_extension()) {
                guesses.push_back((root / part).concat(".dSYM"));
            }
        }
    }

    void tryKernels() {
        const Paths kits = entriesOf(places_.root / "Library/Developer/KDKs", ".kdk");
        Paths guesses{places_.root / "System/Library/Kernels",
                      places_.root / "System/Library/KernelCollections"};
        for (const fs::path& kit : kits) {
            guesses.push_back(kit / "System/Library/Kernels");
        }
        index_.addGuesses(guesses);
        tryRecordedPaths(kits);
    }

    Paths sharedCaches() const {
        Paths caches;
        for (const char* folder :
             {"System/Volumes/Preboot/Cryptexes/OS/System/Library/dyld", "System/Library/dyld"}) {
            caches.push_back(places_.root / folder);
        }
        return caches;
    }

    /// "iOS DeviceSupport/17.4 (21E219) arm64e/Symbols", and the same for other platforms.
    Paths deviceFolders() const {
        Paths folders;
        for (const fs::path& platform : entriesOf(xcode_, " DeviceSupport")) {
            for (const fs::path& system : entriesOf(platform)) {
                folders.push_back(system / "Symbols");
            }
        }
        return folders;
    }

    Paths archivedDsyms() const {
        Paths folders;
        for (const fs::path& day : entriesOf(xcode_ / "Archives")) {
            for (const fs::path& archive : entriesOf(day, ".xcarchive")) {
                folders.push_back(archive / "dSYMs");
            }
        }
        return folders;
    }

    void trySpotlight() {
        std::vector<Uuid> uuids;
        for (const WantedImage& image : images_) {
            if (couldHaveDsym(image)) {
                uuids.push_back(image.uuid);
            }
        }
        index_.addGuesses(askSpotlight(places_.mdfind, uuids));
    }

    SymbolIndex& index_;
    const UsualPlaces& places_;
    std::span<const WantedImage> images_;
    fs::path xcode_;
};

} // namespace

UsualPlaces UsualPlaces::ofThisUser() {
    const char* home = std::getenv("HOME");
    return {.home = home != nullptr ? home : "/var/empty"};
}

void searchUsualPlaces(SymbolIndex& index, const UsualPlaces& places,
                       std::span<const WantedImage> images) {
    Search(index, places, images).run();
}

} // namespace corelane::symbols
