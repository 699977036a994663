#pragma once

#include "core/load/stack_rewriter.h"
#include "core/symbols/resolver.h"

namespace corelane {

/// Whether a symbol file could add to what the recording says of the frame. An address-only stack
/// names its leaf at most, and so lacks the functions inlined there.
bool wantsSymbols(const Frame& frame, const Catalog& catalog);

/// The position among `frames` of the function that the recording calls by this name.
std::optional<std::size_t> findRecordedName(std::string_view recorded,
                                            std::span<const symbols::SourceFrame> frames);

/// Looks up the frames of a recording: each distinct offset in each build, once.
class FrameLookup {
public:
    struct Found {
        /// None when the frame turns out not to lie in the image that it was put down to.
        ImageId image{};
        /// Null when it was not looked up, or the image has no symbol file.
        const symbols::Location* location = nullptr;
    };

    FrameLookup(TraceBuilder& builder, const symbols::SymbolIndex& index)
        : builder_(builder), catalog_(builder.catalog), index_(index) {}

    void add(FrameUse use);
    /// Also records what came of each image, in the catalog and the notes.
    void resolve(unsigned workers, const Progress& progress);
    Found find(FrameUse use) const;

private:
    using UseId = Id<struct UseTag>;

    /// A build, and what its offsets count from.
    using Target = std::pair<StringId, symbols::Base>;

    struct Query {
        ImageId image{};
        /// None when there is nothing to look up.
        std::optional<std::size_t> request{};
        std::uint64_t offset = 0;
    };

    ImageId imageHolding(const Frame& frame);
    ImageId namedAfterItsFile(ImageId id);
    std::size_t requestFor(const Image& image);
    const symbols::Location* locationOf(const Query& query) const;
    void refuseContradictedAddresses();

    TraceBuilder& builder_;
    Catalog& catalog_;
    const symbols::SymbolIndex& index_;
    InternTable<UseId, FrameUse> uses_;
    IdVector<UseId, Query> queries_;
    std::map<Target, std::size_t> requestOf_;
    std::vector<symbols::ImageRequest> requests_;
    std::vector<symbols::ImageAnswer> answers_;
    IdVector<ImageId, ImageId> renamed_;
    std::set<ImageId> refused_;
};

} // namespace corelane
