#include "core/base/format_uuid.h"
#include "core/base/text.h"
#include "core/import/bundle/image_list.h"
#include "core/import/bundle/symbol_source.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

/// Archived objects can be shared, so a small file could list one large image very many times.
constexpr std::size_t kMaxSegments = 20'000'000;

class ArchiveSymbols final : public SymbolSource {
public:
    ArchiveSymbols(SymbolContext context, const Archived& stores) : context_(std::move(context)) {
        // The keys are "DEVICE-UUID.PID".
        for (const auto& [key, store] : stores.entries()) {
            const std::string name = key.text();
            if (const auto pid =
                    parseUnsigned(std::string_view(name).substr(name.rfind('.') + 1))) {
                stores_[static_cast<Pid>(*pid)] = store;
            }
        }
    }

    Found lookUp(Pid pid, std::uint64_t address) override {
        const Placed* segment = recordHolding(
            segmentsOf(isKernelAddress(address) ? std::nullopt : std::optional(pid)), address);
        if (segment == nullptr) {
            return {};
        }
        Found found{segment->image};
        const std::string uuid(
            context_.catalog.strings[context_.catalog.stacks[segment->image].uuid]);
        try {
            if (const SymbolArchive* archive = archiveOf(uuid)) {
                found.location = archive->lookUp(segment->name, address - segment->start);
            }
        } catch (const DamagedData& error) {
            archives_[uuid].reset();
            const StringId image = context_.catalog.stacks[segment->image].name;
            noteDamage(fmt::format("the symbols of {}", context_.catalog.strings[image]), error);
        }
        return found;
    }

    SourceLocation lookUpInImage(const std::string& uuid, std::uint64_t offset) override {
        try {
            const SymbolArchive* archive =
                context_.members.has(memberFor(uuid)) ? archiveOf(uuid) : nullptr;
            return archive != nullptr ? archive->lookUp("__TEXT", offset) : SourceLocation();
        } catch (const DamagedData& error) {
            archives_[uuid].reset();
            noteDamage("the symbols of " + uuid, error);
            return {};
        }
    }

private:
    static std::string memberFor(const std::string& uuid) {
        return fmt::format("{}{}.symbolsarchive", kSymbolArchiveFolder, uuid);
    }

    struct Placed {
        std::uint64_t start = 0;
        std::uint64_t size = 0;
        std::string_view name;
        ImageId image;
    };

    /// For a process, or with none for the kernel. Sorted by address.
    const std::vector<Placed>& segmentsOf(std::optional<Pid> pid) {
        const auto [entry, isNew] = segments_.try_emplace(pid);
        std::vector<Placed>& segments = entry->second;
        if (!isNew) {
            return segments;
        }
        try {
            pid ? placeProcess(stores_[*pid], segments) : placeKernel(segments);
        } catch (const DamagedData& error) {
            noteDamage("a list of loaded images", error);
        }
        std::ranges::stable_sort(segments, {}, &Placed::start);
        dropAmbiguous(segments);
        return segments;
    }

    void placeKernel(std::vector<Placed>& segments) {
        const Archived lists = context_.form["com.apple.xray.symbolstore.kern.signatures"];
        if (const Bytes list = lists[static_cast<std::uint64_t>(context_.run)].data();
            list.size() > 0) {
            place(parseImageList(list), 0, segments);
        }
    }

    void placeProcess(const Archived& store, std::vector<Placed>& segments) {
        const Bytes signature = store["com.apple.xray.symbolstore.signature"].data();
        if (signature.size() == 0) {
            return;
        }
        const ImageList list = parseImageList(signature);
        place(list, 0, segments);

        // A process that was attached to has its system libraries in the shared cache's lists.
        const std::map<std::uint64_t, Archived>& cached = cacheImages(list.cacheUuid);
        for (const Archived& key : store["dsc_load_addresses"].items()) {
            if (const auto image = cached.find(key.integer().value_or(0)); image != cached.end()) {
                place(parseImageList(image->second.data()), list.cacheBase, segments);
            }
        }
    }

    const std::map<std::uint64_t, Archived>& cacheImages(const std::string& cacheUuid) {
        const auto [entry, isNew] = caches_.try_emplace(cacheUuid);
        const Archived caches =
            isNew ? context_.form["com.apple.xray.symbolstore.sharedcache.signatures"] : Archived();
        for (const auto& [uuid, images] : caches.entries()) {
            if (formatUuid(uuid.data()) == cacheUuid) {
                for (const auto& [key, image] : images.entries()) {
                    entry->second[key.integer().value_or(0)] = image;
                }
            }
        }
        return entry->second;
    }

    void place(const ImageList& list, std::uint64_t base, std::vector<Placed>& segments) {
        for (const ImageList::Entry& entry : list.images) {
            segmentsPlaced_ += entry.segments.size();
            if (segmentsPlaced_ > kMaxSegments) {
                throw DamagedData("it has too many segments");
            }
            if (entry.segments.empty()) {
                continue;
            }
            const ImageId image = internImage(entry, base);
            for (const ImageList::Segment& segment : entry.segments) {
                segments.push_back({base + segment.address, segment.size, segment.name, image});
            }
        }
    }

    /// The entry must have a segment.
    ImageId internImage(const ImageList::Entry& entry, std::uint64_t base) {
        StringPool& strings = context_.catalog.strings;
        Image image{strings.intern(baseName(entry.path)), strings.intern(entry.path),
                    strings.intern(entry.uuid), base + entry.segments.front().address};
        const auto code =
            std::ranges::find(entry.segments, "__TEXT_EXEC", &ImageList::Segment::name);
        image.codeAddress = code == entry.segments.end() ? 0 : base + code->address;
        return context_.catalog.stacks.intern(image);
    }

    /// Two binaries may have used one address at different times. No name is better than a wrong
    /// one.
    void dropAmbiguous(std::vector<Placed>& segments) const {
        const StackTable& stacks = context_.catalog.stacks;
        std::set<ImageId> ambiguous;
        for (std::size_t i = 1; i < segments.size(); ++i) {
            const Placed& before = segments[i - 1];
            if (segments[i].start - before.start < before.size &&
                stacks[segments[i].image].uuid != stacks[before.image].uuid) {
                ambiguous.insert({before.image, segments[i].image});
            }
        }
        std::erase_if(segments, [&ambiguous](const Placed& segment) {
            return ambiguous.contains(segment.image);
        });
        context_.notes.info(
            "overlapping-images",
            "A binary shared its addresses with another, so its frames are not named.",
            ambiguous.size());
    }

    /// Null when the bundle has none.
    const SymbolArchive* archiveOf(const std::string& uuid) {
        const auto [entry, isNew] = archives_.try_emplace(uuid);
        const std::string member = memberFor(uuid);
        if (isNew && context_.members.has(member)) {
            entry->second = std::make_unique<SymbolArchive>(context_.members.read(member));
        } else if (isNew && context_.members.below(std::string(kSymbolArchiveFolder)).empty()) {
            context_.notes.warn(
                "missing-symbols",
                context_.bundleName +
                    ": its symbols folder is missing, so a binary's frames have no names.");
        } else if (isNew) {
            context_.notes.info("missing-symbols",
                                "The bundle has no symbols for a binary that is in its stacks.");
        }
        return entry->second.get();
    }

    void noteDamage(const std::string& what, const DamagedData& error) {
        context_.notes.warn("damaged-symbols",
                            fmt::format("{}: {} cannot be read ({}), so some frames have no names.",
                                        context_.bundleName, what, error.what()));
    }

    SymbolContext context_;
    std::map<Pid, Archived> stores_;
    std::map<std::optional<Pid>, std::vector<Placed>> segments_;
    std::map<std::string, std::map<std::uint64_t, Archived>> caches_;
    std::map<std::string, std::unique_ptr<SymbolArchive>> archives_;
    std::size_t segmentsPlaced_ = 0;
};

} // namespace

std::unique_ptr<SymbolSource> archiveSymbolsWithoutForm(const SymbolContext& context) {
    return std::make_unique<ArchiveSymbols>(context, Archived());
}

std::unique_ptr<SymbolSource> archiveSymbols(const SymbolContext& context) {
    const Archived runs = context.form["com.apple.xray.symbolstoremanager.symbolstores"];
    if (!runs) {
        return nullptr;
    }
    return std::make_unique<ArchiveSymbols>(context, runs[static_cast<std::uint64_t>(context.run)]);
}

} // namespace corelane::bundle
