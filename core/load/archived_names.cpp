#include "core/load/archived_names.h"

#include "core/import/bundle/symbol_archive.h"
#include "core/load/stack_rewriter.h"

namespace corelane {
namespace {

class ArchivedNames {
public:
    explicit ArchivedNames(TraceBuilder& builder) : builder_(builder), catalog_(builder.catalog) {}

    std::span<const FrameId> replacement(FrameUse use) {
        std::vector<FrameId>& frames = made_.ensure(use.frame)[use.isReturnAddress ? 1 : 0];
        if (!frames.empty()) {
            return frames;
        }
        const bundle::SourceLocation location = locate(use);
        Frame frame = catalog_.stacks[use.frame];
        const FrameRole role = frame.role;
        for (std::size_t depth = location.size(); depth-- > 0;) {
            frame.symbol = catalog_.strings.intern(location[depth].name);
            frame.file = catalog_.strings.intern(location[depth].file);
            frame.line = location[depth].line;
            frame.role = depth > 0 ? FrameRole::Inlined : role;
            frames.push_back(catalog_.stacks.intern(frame));
        }
        if (frames.empty()) {
            frames.push_back(use.frame);
        }
        return frames;
    }

private:
    bundle::SourceLocation locate(FrameUse use) {
        const Frame& frame = catalog_.stacks[use.frame];
        if (frame.symbol || !frame.image || !catalog_.stacks[frame.image].isAnnounced) {
            return {};
        }
        const Image& image = catalog_.stacks[frame.image];
        std::unique_ptr<bundle::SymbolArchive>& archive = archives_[image.uuid];
        try {
            if (auto bytes =
                    builder_.unplacedSymbols.extract(std::string(catalog_.strings[image.uuid]))) {
                archive = std::make_unique<bundle::SymbolArchive>(std::move(bytes.mapped()));
            }
            const std::uint64_t offset =
                frame.address - image.loadAddress - (use.isReturnAddress ? 1 : 0);
            return archive ? archive->lookUp("__TEXT", offset) : bundle::SourceLocation();
        } catch (const DamagedData&) {
            archive.reset();
            builder_.notes.warn("damaged-symbols",
                                "A symbol archive cannot be read, so some frames have no names.");
            return {};
        }
    }

    TraceBuilder& builder_;
    Catalog& catalog_;
    std::map<StringId, std::unique_ptr<bundle::SymbolArchive>> archives_;
    /// For a frame as the program counter, and as a return address.
    IdVector<FrameId, std::array<std::vector<FrameId>, 2>> made_;
};

} // namespace

void nameFromArchives(TraceBuilder& builder) {
    const auto hasImages = [](const Facts& table) {
        return !table.images.empty();
    };
    if (builder.unplacedSymbols.empty() || std::ranges::none_of(builder.tables, hasImages)) {
        return;
    }
    ArchivedNames names(builder);
    StackRewriter(builder).rewrite(
        {std::bind_front(&ArchivedNames::replacement, &names), [](FrameId, FrameId) {
             return false;
         }});
    builder.notes.remove("unnamed-frames");
}

} // namespace corelane
