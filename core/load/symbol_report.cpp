#include "core/load/symbol_report.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane {
namespace {

using namespace symbols;

SymbolFileKind kindOf(const ImageAnswer& answer) {
    if (answer.source == nullptr) {
        return SymbolFileKind::None;
    }
    if (answer.usedDwarf) {
        return SymbolFileKind::Dwarf;
    }
    if (answer.source->kind == FileKind::SharedCache) {
        return SymbolFileKind::SharedCache;
    }
    return answer.source->kind == FileKind::KernelCollection ? SymbolFileKind::KernelCollection
                                                             : SymbolFileKind::SymbolTable;
}

class Report {
public:
    Report(const ImageRequest& request, const ImageAnswer& answer, Notes& notes)
        : request_(request), answer_(answer), notes_(notes) {}

    ImageSymbols run() && {
        result_.kind = kindOf(answer_);
        if (answer_.source != nullptr) {
            result_.file = printable(answer_.source->file.string());
        }
        for (const std::string& sentence : answer_.damage) {
            problem("damaged-symbols", sentence);
        }
        if (answer_.lacksFunctionStarts) {
            problem("stripped-symbols",
                    result_.file + " is stripped and does not say where its functions start, so "
                                   "its names could be wrong and are not used.");
        }
        reportOtherBuilds();
        reportCodeBase();
        return std::move(result_);
    }

private:
    void problem(std::string_view code, const std::string& sentence) {
        notes_.warn(code, sentence);
        result_.problems.push_back(sentence);
    }

    void reportOtherBuilds() {
        if (answer_.otherBuilds.empty()) {
            return;
        }
        const FoundImage& other = *answer_.otherBuilds.front();
        const std::string sentence = printable(fmt::format(
            "{} is another build of {}, and is not used: its UUID is {}, and the "
            "recording's is {}.",
            other.file.string(), request_.name, other.uuid.text(), request_.uuid.text()));
        if (other.wasGiven) {
            problem("wrong-uuid", sentence);
            return;
        }
        // A trace from another Mac differs in every system library.
        result_.problems.push_back(sentence);
        notes_.info("wrong-uuid", "A file on this computer has an image's name but another UUID, "
                                  "and is not used. The table of images lists it.");
    }

    void inferCodeBase(std::string_view evidence) {
        result_.codeBaseEvidence = evidence;
        notes_.info("kernel-base-inferred",
                    fmt::format("The recording does not say where the code of {} lay. That was "
                                "inferred from {}.",
                                request_.name, evidence));
    }

    void reportCodeBase() {
        switch (answer_.placement) {
        case CodePlacement::NotNeeded:
            break;
        case CodePlacement::ByCollection:
            inferCodeBase("the kernel collection");
            break;
        case CodePlacement::ByVote:
            inferCodeBase("the frames that the recording names");
            break;
        case CodePlacement::Failed:
            problem("kernel-base-unknown",
                    fmt::format("The symbols of {} are not used, because nothing says where its "
                                "__TEXT_EXEC lay. Open the .trace bundle itself, or add the kernel "
                                "collection or that segment's load address.",
                                request_.name));
            break;
        }
    }

    const ImageRequest& request_;
    const ImageAnswer& answer_;
    Notes& notes_;
    ImageSymbols result_;
};

} // namespace

ImageSymbols reportSymbols(const ImageRequest& request, const ImageAnswer& answer, Notes& notes) {
    return Report(request, answer, notes).run();
}

void reportIfUnused(const std::filesystem::path& path, const std::vector<const FoundImage*>& images,
                    const std::set<Uuid>& recorded, Notes& notes) {
    const auto isRecorded = [&](const FoundImage* image) {
        return recorded.contains(image->uuid);
    };
    if (images.empty() || !holdsSymbols(path) || std::ranges::any_of(images, isRecorded)) {
        return;
    }
    const std::string_view advice =
        recorded.empty() ? "The recording has no load addresses: open its kdebug table with it, or "
                           "give this binary's load address."
                         : "It is of another build or program.";
    notes.warn(
        "unused-symbols",
        printable(fmt::format("{} is not used: no image in the recording has its UUID, {}. {}",
                              path.string(), images.front()->uuid.text(), advice)));
}

} // namespace corelane
