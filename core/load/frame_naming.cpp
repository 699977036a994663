#include "core/load/frame_naming.h"

#include "core/base/text.h"
#include "core/load/archived_names.h"
#include "core/load/frame_lookup.h"
#include "core/load/given_images.h"
#include "core/load/symbol_report.h"
#include "core/symbols/demangle.h"
#include "core/symbols/swift_demangler.h"
#include "core/symbols/usual_places.h"

namespace corelane {
namespace {

using namespace symbols;

/// Turns what was looked up into the frames that stand in for the recorded ones.
class Replacer {
public:
    Replacer(Catalog& catalog, const FrameLookup& lookup) : catalog_(catalog), lookup_(lookup) {}

    std::span<const FrameId> replacement(FrameUse use) {
        std::vector<FrameId>& frames = made_.ensure(use.frame)[use.isReturnAddress ? 1 : 0];
        if (frames.empty()) {
            for (const Frame& frame : framesFor(use)) {
                frames.push_back(catalog_.stacks.intern(frame));
            }
        }
        return frames;
    }

    /// Once the leaf has called something, the link register points back into the leaf.
    bool isStale(FrameId counter, FrameId linkRegister) {
        const FrameLookup::Found leaf = lookup_.find({counter, false});
        const FrameLookup::Found link = lookup_.find({linkRegister, true});
        if (link.location == nullptr) {
            return false;
        }
        const bool isInLeaf = leaf.location != nullptr && leaf.image == link.image &&
                              link.location->functionStart &&
                              link.location->functionStart == leaf.location->functionStart;
        const bool stale = isInLeaf || link.location->isOutside;
        staleRegisters_ += stale ? 1 : 0;
        return stale;
    }

    void report(Notes& notes) const {
        notes.info("link-register-stale",
                   "Symbols show that a link register points into the leaf itself, or at no code, "
                   "so it is not a frame.",
                   staleRegisters_);
        notes.info("recorded-name-kept",
                   "A symbol file names an address otherwise than the recording does. The "
                   "recording's name is kept.",
                   disagreements_);
        notes.info("outside-image",
                   "An address lies outside the code of the image before it, and has no name.",
                   outside_);
    }

private:
    std::vector<Frame> framesFor(FrameUse use) {
        const auto [image, location] = lookup_.find(use);
        Frame frame = catalog_.stacks[use.frame];
        frame.image = image;
        if (location == nullptr) {
            return {frame};
        }
        outside_ += location->isOutside ? 1 : 0;
        if (location->frames.empty()) {
            return {groupedByFunction(frame, *location)};
        }
        std::vector<Frame> frames = expanded(frame, *location);
        if (!hasName(frame, catalog_.strings)) {
            return frames;
        }
        if (const auto same = findRecordedName(catalog_.strings[frame.symbol], location->frames)) {
            frames[*same].symbol = frame.symbol;
            return frames;
        }
        ++disagreements_;
        return {frame};
    }

    /// A stripped function is called after its start, so that its samples still add up.
    Frame groupedByFunction(Frame frame, const Location& location) {
        if (!frame.symbol && location.functionStart) {
            const Image& image = catalog_.stacks[frame.image];
            const std::uint64_t start = image.base() + *location.functionStart;
            frame.symbol = catalog_.strings.intern(
                nameByOffset(catalog_.strings[image.name], start - image.loadAddress));
        }
        return frame;
    }

    std::vector<Frame> expanded(const Frame& recorded, const Location& location) {
        std::vector<Frame> frames;
        frames.reserve(location.frames.size());
        for (const SourceFrame& source : location.frames) {
            frames.push_back({.address = recorded.address,
                              .symbol = catalog_.strings.intern(source.function),
                              .image = recorded.image,
                              .file = catalog_.strings.intern(source.file),
                              .line = source.line,
                              .role = FrameRole::Inlined,
                              .isFromSymbolFile = true});
        }
        frames.back().role = recorded.role;
        return frames;
    }

    Catalog& catalog_;
    const FrameLookup& lookup_;
    /// For a frame as the program counter, and as a return address.
    IdVector<FrameId, std::array<std::vector<FrameId>, 2>> made_;
    std::uint64_t staleRegisters_ = 0;
    std::uint64_t disagreements_ = 0;
    std::uint64_t outside_ = 0;
};

/// The builds that have a frame to name.
std::vector<WantedImage> wantedImages(const Catalog& catalog) {
    std::map<StringId, ImageId> byUuid;
    for (const FrameId id : IdRange<FrameId>(catalog.stacks.frameCount())) {
        if (const Frame& frame = catalog.stacks[id]; wantsSymbols(frame, catalog)) {
            byUuid.try_emplace(catalog.stacks[frame.image].uuid, frame.image);
        }
    }
    std::vector<WantedImage> wanted;
    for (const auto& [text, id] : byUuid) {
        const Image& image = catalog.stacks[id];
        if (const std::optional<Uuid> uuid = Uuid::parse(catalog.strings[text])) {
            wanted.push_back({*uuid, std::string(catalog.strings[image.path]),
                              isKernelAddress(image.loadAddress)});
        }
    }
    return wanted;
}

/// With the libraries of each shared cache among them.
std::set<Uuid> recordedUuids(const TraceBuilder& builder, const SymbolIndex& index) {
    const Catalog& catalog = builder.catalog;
    std::set<StringId> texts;
    for (const ImageId id : IdRange<ImageId>(catalog.stacks.imageCount())) {
        texts.insert(catalog.stacks[id].uuid);
    }
    for (const Facts& table : builder.tables) {
        for (const ImageLoad& load : table.images) {
            texts.insert(load.uuid);
        }
    }
    std::set<Uuid> uuids;
    for (const StringId text : texts) {
        if (const std::optional<Uuid> uuid = Uuid::parse(catalog.strings[text])) {
            uuids.insert(*uuid);
            if (const SharedCache* cache = index.cache(*uuid)) {
                for (const CachedImage& library : cache->images()) {
                    uuids.insert(library.uuid);
                }
            }
        }
    }
    return uuids;
}

void addGivenFiles(TraceBuilder& builder, const SymbolOptions& options, SymbolIndex& index) {
    std::map<std::filesystem::path, std::vector<const FoundImage*>> given;
    for (const std::filesystem::path& path : options.paths) {
        given.try_emplace(path, index.addGiven(path));
    }
    if (!options.loadAddresses.empty()) {
        index.addGuesses(options.standingFolders);
    }
    for (const LoadAddress& address : options.loadAddresses) {
        placeGivenImage(builder, index, address);
        // A load address that is not used has a warning of its own.
        given.erase(address.binary);
    }
    if (!given.empty()) {
        const std::set<Uuid> recorded = recordedUuids(builder, index);
        for (const auto& [path, images] : given) {
            reportIfUnused(path, images, recorded, builder.notes);
        }
    }
}

void applySymbolFiles(TraceBuilder& builder, const SymbolOptions& options, unsigned workers,
                      const Progress& progress) {
    SymbolIndex index(workers, builder.notes, progress);
    addGivenFiles(builder, options, index);
    const std::vector<WantedImage> wanted = wantedImages(builder.catalog);
    if (wanted.empty()) {
        return;
    }
    index.addGuesses(options.standingFolders);
    searchUsualPlaces(index, UsualPlaces::ofThisUser(), wanted);
    if (index.empty()) {
        return;
    }

    StackRewriter rewriter(builder);
    FrameLookup lookup(builder, index);
    rewriter.forEachUse([&lookup](FrameUse use) { lookup.add(use); });
    lookup.resolve(workers, progress);
    Replacer replacer(builder.catalog, lookup);
    rewriter.rewrite({std::bind_front(&Replacer::replacement, &replacer),
                      std::bind_front(&Replacer::isStale, &replacer)});
    replacer.report(builder.notes);
}

void groupIntoFunctions(TraceBuilder& builder) {
    std::optional<SwiftDemangler> swift;
    std::uint64_t leftMangled = 0;
    builder.catalog.stacks.assignFunctions(builder.catalog.strings, [&](std::string_view symbol) {
        if (!isMangledSwift(symbol)) {
            return readableName(symbol);
        }
        if (!swift) {
            swift.emplace(SwiftDemangler::usualLibraries());
        }
        const std::optional<std::string> name = swift->readableName(symbol);
        leftMangled += name ? 0 : 1;
        return name.value_or(std::string(symbol));
    });
    builder.notes.info("mangled-swift",
                       swift && swift->available()
                           ? "A Swift name is left mangled, because the Swift toolchain on this "
                             "computer does not know it."
                           : "A Swift name is left mangled, because only Swift's toolchain can "
                             "decode it, and its libswiftDemangle was not found. An export of the "
                             "time-profile table has it readable.",
                       leftMangled);
}

} // namespace

void nameFrames(TraceBuilder& builder, const SymbolOptions& options, unsigned workers,
                const Progress& progress) {
    nameFromArchives(builder);
    applySymbolFiles(builder, options, workers, progress);
    groupIntoFunctions(builder);
}

} // namespace corelane
