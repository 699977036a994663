#include "core/symbols/resolver.h"

#include "core/base/workers.h"
#include "core/symbols/demangle.h"
#include "core/symbols/dwarf.h"

#include <algorithm>

namespace corelane::symbols {
namespace {

/// Each share of an image's addresses opens the DWARF anew, which pays only for this many.
constexpr std::size_t kSmallestShare = 2000;

/// DWARF that has only lines names a function without its scope, where the symbol has it all.
bool isFullerName(std::string_view symbol, std::string_view dwarfName) {
    return dwarfName.empty() ||
           (isMangled(symbol) && !isMangled(dwarfName) && symbol.find(dwarfName) != symbol.npos);
}

class ImageResolver {
public:
    ImageResolver(const ImageRequest& request, unsigned workers, const Progress& progress)
        : request_(request),
          origin_(request.base == Base::Header ? Origin::Header : Origin::CodeSegment),
          workers_(workers),
          progress_(progress) {}

    ImageAnswer run(const SymbolIndex& index) && {
        if (request_.offsets.empty()) {
            return {};
        }
        answer_.locations.resize(request_.offsets.size());
        const std::vector<const FoundImage*> found = index.find(request_.uuid);
        if (found.empty()) {
            answer_.otherBuilds = index.named(request_.name);
        }
        for (const FoundImage* image : found) {
            open(*image);
        }
        if (files_.empty()) {
            return std::move(answer_);
        }
        answer_.source = sources_.front();

        const FunctionTable functions(files_, origin_);
        answer_.lacksFunctionStarts = !functions.knowsEveryStart();
        if (placeCode(functions)) {
            lookUpDwarf(functions);
            lookUpSymbols(functions);
        }
        return std::move(answer_);
    }

private:
    void open(const FoundImage& image) {
        try {
            ImageContents contents = image.read();
            if (contents.layout.uuid != request_.uuid) {
                throw DamagedData("its header has another UUID than the one it is listed under");
            }
            contents.layout.headerAddress(); // Throws now, so that nothing later does.
            files_.push_back(std::move(contents));
            sources_.push_back(&image);
        } catch (const DamagedData& error) {
            answer_.damage.push_back(describeDamage(image.file, error.what()));
        }
    }

    /// A kernel's own files cannot say where its code lay, because booting regroups its segments.
    bool placeCode(const FunctionTable& functions) {
        if (request_.base != Base::KernelHeader ||
            files_.front().layout.segment(kKernelCodeSegment) == nullptr) {
            return true;
        }
        const std::optional<std::uint64_t> collected = codeOffsetInCollections();
        const std::optional<std::uint64_t> voted =
            voteOnCodeOffset(functions, request_.known, request_.headerAddress);
        // One kernel goes into many collections, so the one at hand may not be the one that ran.
        if (collected && (!voted || voted == collected)) {
            answer_.placement = CodePlacement::ByCollection;
        } else {
            answer_.placement = voted ? CodePlacement::ByVote : CodePlacement::Failed;
        }
        codeOffset_ = voted.value_or(collected.value_or(0));
        return answer_.placement != CodePlacement::Failed;
    }

    /// None unless they all agree.
    std::optional<std::uint64_t> codeOffsetInCollections() const {
        std::set<std::uint64_t> offsets;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            const ImageLayout& layout = files_[i].layout;
            if (sources_[i]->kind == FileKind::KernelCollection) {
                offsets.insert(layout.codeSegment().range.start - layout.headerAddress());
            }
        }
        return offsets.size() == 1 ? std::optional(*offsets.begin()) : std::nullopt;
    }

    std::uint64_t offsetOf(std::size_t i) const { return request_.offsets[i] - codeOffset_; }

    /// A second file with DWARF is only tried for what damage to the first has left unnamed.
    void lookUpDwarf(const FunctionTable& functions) {
        for (std::size_t file = 0; file < files_.size(); ++file) {
            if (sources_[file]->kind != FileKind::Dwarf) {
                continue;
            }
            const std::string damage = lookUpDwarfIn(files_[file], unnamedCode(functions));
            if (damage.empty()) {
                return;
            }
            answer_.damage.push_back(describeDamage(sources_[file]->file, damage));
        }
    }

    /// Indexes of offsets, by address, so that each share touches few compilation units.
    std::vector<std::size_t> unnamedCode(const FunctionTable& functions) const {
        std::vector<std::size_t> indexes;
        for (std::size_t i = 0; i < request_.offsets.size(); ++i) {
            if (answer_.locations[i].frames.empty() && functions.holdsCode(offsetOf(i))) {
                indexes.push_back(i);
            }
        }
        std::ranges::sort(indexes, {}, [this](std::size_t i) { return offsetOf(i); });
        return indexes;
    }

    /// Returns the first damage that was met.
    std::string lookUpDwarfIn(const ImageContents& file, const std::vector<std::size_t>& indexes) {
        const std::uint64_t base = addressOf(origin_, file.layout);
        const std::size_t shares =
            std::clamp<std::size_t>(indexes.size() / kSmallestShare, 1, workers_);
        std::vector<std::string> damage(shares);
        parallelFor(shares, workers_, [&](std::size_t share) {
            const std::size_t first = indexes.size() * share / shares;
            const std::size_t last = indexes.size() * (share + 1) / shares;
            std::vector<std::uint64_t> addresses;
            for (std::size_t i = first; i < last; ++i) {
                addresses.push_back(base + offsetOf(indexes[i]));
            }
            DwarfAnswers answers = lookUpInDwarf(file, addresses, progress_);
            for (std::size_t i = first; i < last; ++i) {
                answer_.locations[indexes[i]].frames = std::move(answers.frames[i - first]);
            }
            damage[share] = std::move(answers.damage);
        });
        std::erase(damage, "");
        return damage.empty() ? std::string() : damage.front();
    }

    void lookUpSymbols(const FunctionTable& functions) {
        for (std::size_t i = 0; i < request_.offsets.size(); ++i) {
            Location& location = answer_.locations[i];
            std::vector<SourceFrame>& frames = location.frames;
            answer_.usedDwarf = answer_.usedDwarf || !frames.empty();
            location.isOutside = !functions.holdsCode(offsetOf(i));
            if (const FunctionTable::Function* function = functions.find(offsetOf(i))) {
                location.functionStart = function->offsets.start + codeOffset_;
                SourceFrame& outermost = frames.empty() ? frames.emplace_back() : frames.back();
                if (isFullerName(function->name, outermost.function)) {
                    outermost.function = function->name;
                }
            }
            if (!frames.empty() && frames.back().function.empty()) {
                frames.clear();
            }
            std::erase_if(frames, [](const SourceFrame& frame) { return frame.function.empty(); });
        }
    }

    const ImageRequest& request_;
    Origin origin_;
    unsigned workers_;
    const Progress& progress_;
    /// In step with each other, best first.
    std::vector<ImageContents> files_;
    std::vector<const FoundImage*> sources_;
    /// From the request's base to the origin.
    std::uint64_t codeOffset_ = 0;
    ImageAnswer answer_;
};

} // namespace

std::vector<ImageAnswer> resolve(const SymbolIndex& index, std::span<const ImageRequest> requests,
                                 unsigned workers, const Progress& progress) {
    workers = std::max(workers, 1U);
    std::vector<ImageAnswer> answers(requests.size());
    parallelFor(requests.size(), workers, [&](std::size_t i) {
        progress.throwIfCancelled();
        answers[i] = ImageResolver(requests[i], workers, progress).run(index);
    });
    return answers;
}

} // namespace corelane::symbols
