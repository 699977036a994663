#include "core/analysis/reports/images.h"

#include "core/analysis/findings/linux_advice.h"
#include "core/analysis/reports/image_advice.h"
#include "core/base/text.h"

namespace corelane {
namespace {

struct ImageKey {
    ProcessId process;
    std::uint64_t address = 0;
    StringId uuid;

    auto operator<=>(const ImageKey&) const = default;
};

struct ImageUse {
    /// None for the kernel frames that lie in no known image.
    ImageId image;
    /// With the image anywhere in the stack.
    std::uint64_t samples = 0;
    /// Those in which one of its frames has no name.
    std::uint64_t unnamedSamples = 0;
    bool hasRecordedNames = false;
    bool hasNamesFromFile = false;
};

using ImageUses = std::map<ImageKey, ImageUse>;

void addStack(const Catalog& catalog, ProcessId process, StackId stack, std::uint64_t samples,
              ImageUses& uses) {
    std::map<ImageUse*, bool> lacksName;
    for (const FrameId id : catalog.stacks.framesOf(stack)) {
        const Frame& frame = catalog.stacks[id];
        if (!frame.image && !isKernelAddress(frame.address)) {
            continue;
        }
        const Image image = frame.image ? catalog.stacks[frame.image] : Image();
        ImageUse& use = uses[{process, image.loadAddress, image.uuid}];
        const bool named = hasName(frame, catalog.strings);
        use.image = frame.image;
        use.hasNamesFromFile |= frame.isFromSymbolFile;
        use.hasRecordedNames |= named && !frame.isFromSymbolFile;
        lacksName[&use] |= !named;
    }
    for (const auto& [use, isUnnamed] : lacksName) {
        use->samples += samples;
        use->unnamedSamples += isUnnamed ? samples : 0;
    }
}

ImageUses imagesInSamples(const Trace& trace, const SelectionFilter& filter) {
    std::map<std::pair<ProcessId, StackId>, std::uint64_t> counts;
    filter.forEachSample([&](const Sample& sample) {
        ++counts[{sample.thread ? trace.catalog[sample.thread].process : ProcessId(),
                  sample.stack}];
    });
    ImageUses uses;
    for (const auto& [owner, count] : counts) {
        addStack(trace.catalog, owner.first, owner.second, count, uses);
    }
    return uses;
}

std::string sourceOfNames(const ImageUse& use, SymbolFileKind kind) {
    if (!use.hasNamesFromFile) {
        return use.hasRecordedNames ? "recording" : (use.samples > 0 ? "none" : "not needed");
    }
    switch (kind) {
    case SymbolFileKind::Dwarf:
        return "dSYM";
    case SymbolFileKind::SharedCache:
        return "shared cache";
    case SymbolFileKind::KernelCollection:
        return "kernel collection";
    case SymbolFileKind::SymbolTable:
    case SymbolFileKind::None:
        break;
    }
    return "symbol table";
}

/// How it is known where a kernel image's __TEXT_EXEC lay. Empty when it is not.
std::string_view kernelBaseOf(const Image& image, const ImageSymbols& symbols) {
    if (image.codeAddress != 0) {
        return image.isGiven ? "given" : nameOf(Certainty::Recorded);
    }
    return symbols.codeBaseEvidence.empty() ? "" : nameOf(Certainty::Inferred);
}

std::string remarksOn(const Image& image, const ImageUse& use, const ImageSymbols& symbols) {
    std::vector<std::string> remarks = symbols.problems;
    if (image.isGiven) {
        remarks.emplace_back("Its address was given, not recorded.");
    } else if (!symbols.codeBaseEvidence.empty()) {
        remarks.push_back("Where its code lay was inferred from " + symbols.codeBaseEvidence + ".");
    }
    if (symbols.problems.empty() && use.unnamedSamples > 0 && image.uuid) {
        remarks.emplace_back(symbols.kind == SymbolFileKind::None
                                 ? "No file with its UUID was found."
                                 : "Its symbol file lacks some names.");
    }
    return join(remarks, " ");
}

Table::Row rowOf(const Trace& trace, const ImageLoad& load, const ImageUse& use, bool announced) {
    const StringPool& strings = trace.catalog.strings;
    const Image image = use.image ? trace.catalog.stacks[use.image]
                                  : Image{load.name, load.path, load.uuid, load.address};
    const bool isUnplacedKernel = !announced && !use.image;
    const bool isKernel = isUnplacedKernel || isKernelAddress(load.address);
    const ImageSymbols& symbols = trace.catalog.stacks.symbolsOf(image.uuid);
    const auto count = [&trace](std::uint64_t samples) {
        return trace.samples.empty() ? Cell() : Count{samples};
    };
    return {
        joined(processCells(trace.catalog, load.process),
               {textOrNothing(isUnplacedKernel ? "kernel" : strings[image.name]),
                count(use.samples), count(use.unnamedSamples), sourceOfNames(use, symbols.kind),
                textOrNothing(use.unnamedSamples > 0 ? whatToFetch(trace, image, isKernel) : ""),
                textOrNothing(remarksOn(image, use, symbols)),
                load.address == 0 ? Cell() : formatHex(load.address),
                announced ? Instant{load.announced} : Cell(),
                load.wasUnloaded() ? Instant{load.valid.end} : Cell(),
                textOrNothing(strings[image.uuid]), textOrNothing(strings[image.path]),
                textOrNothing(symbols.file), textOrNothing(kernelBaseOf(image, symbols))}),
        {.process = load.process}};
}

bool hasUnplacedFrames(const Trace& trace) {
    const StackTable& stacks = trace.catalog.stacks;
    IdVector<StackId, char> seen(stacks.stackCount());
    for (const Sample& sample : trace.samples) {
        for (StackId id = sample.stack; id && std::exchange(seen[id], 1) == 0;
             id = stacks[id].parent) {
            const Frame& frame = stacks[stacks[id].frame];
            const bool isPlaced = frame.image && !stacks[frame.image].isGiven;
            if (!isPlaced && (frame.image || !hasName(frame, trace.catalog.strings))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

bool needsLoadAddress(const Trace& trace, std::string_view name, std::string_view uuid) {
    const Catalog& catalog = trace.catalog;
    const auto isSame = [&](const auto& image) {
        return catalog.strings[image.name] == name || catalog.strings[image.uuid] == uuid;
    };
    for (const ImageId id : IdRange<ImageId>(catalog.stacks.imageCount())) {
        if (!catalog.stacks[id].isGiven && isSame(catalog.stacks[id])) {
            return false;
        }
    }
    return std::ranges::none_of(trace.images, isSame) && hasUnplacedFrames(trace);
}

Report imagesReport(const Trace& trace, const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    Table table{"rows", "Images",
                joined(processColumns(), {{"name", "Image"},
                                          {"samples", "Samples"},
                                          {"unnamed_samples", "Unnamed"},
                                          {"symbols", "Names"},
                                          {"fetch", "To fetch"},
                                          {"remarks", "Remarks"},
                                          {"load_address", "Address"},
                                          {"loaded_ns", "Loaded"},
                                          {"unloaded_ns", "Unloaded"},
                                          {"uuid", "UUID"},
                                          {"path", "Path"},
                                          {"symbol_file", "Symbol file"},
                                          {"kernel_base", ""}})};
    ImageUses uses = imagesInSamples(trace, filter);
    for (const ImageLoad& load : trace.images) {
        if (filter.has(load.process) && load.valid.overlaps(selection.range)) {
            const auto use = uses.extract({load.process, load.address, load.uuid});
            table.rows.push_back(rowOf(trace, load, use ? use.mapped() : ImageUse(), true));
        }
    }
    const auto announced = std::ssize(table.rows);
    for (const auto& [key, use] : uses) {
        table.rows.push_back(
            rowOf(trace, {.process = key.process, .address = key.address}, use, false));
    }
    // Ids vary from load to load, so they must not decide the order.
    std::stable_sort(table.rows.begin() + announced, table.rows.end(),
                     [](const Table::Row& a, const Table::Row& b) {
                         return std::ranges::lexicographical_compare(a.cells, b.cells, isLess);
                     });
    table.sortBy("samples");
    if (table.rows.empty()) {
        table.caption =
            "No image is known here. " +
            adviceFor(trace,
                      "dyld announces them as a program starts: record its launch, with S0x1f05 in "
                      "ktrace's filter, or export the kdebug and kdebug-strings tables too.",
                      "`perf record -g` names the binary of each frame.");
    } else if (!selection.threads.empty() || selection.narrowsCores()) {
        table.caption = "The selected threads and cores narrow the samples. The images that were "
                        "announced are those of the whole process.";
    }
    return {table};
}

} // namespace corelane
