#include "core/analysis/images.h"

#include "core/base/text.h"

#include <set>

namespace corelane {
namespace {

struct ImageKey {
    ProcessId process;
    std::uint64_t address = 0;
    StringId uuid;

    auto operator<=>(const ImageKey&) const = default;
};

struct ImageUse {
    ImageId image;
    /// With the image anywhere in the stack.
    std::uint64_t samples = 0;
    bool hasNames = false;
};

std::map<ImageKey, ImageUse> imagesInSamples(const Trace& trace, const SelectionFilter& filter) {
    std::map<std::pair<ProcessId, StackId>, std::uint64_t> counts;
    filter.forEachSample([&](const Sample& sample) {
        ++counts[{sample.thread ? trace.catalog[sample.thread].process : ProcessId(),
                  sample.stack}];
    });
    const StackTable& stacks = trace.catalog.stacks;
    std::map<ImageKey, ImageUse> uses;
    for (const auto& [owner, count] : counts) {
        std::set<const ImageUse*> counted;
        for (const FrameId id : stacks.framesOf(owner.second)) {
            if (const Frame& frame = stacks[id]; frame.image) {
                const Image& image = stacks[frame.image];
                ImageUse& use = uses[{owner.first, image.loadAddress, image.uuid}];
                use.image = frame.image;
                use.samples += counted.insert(&use).second ? count : 0;
                use.hasNames = use.hasNames || frame.symbol;
            }
        }
    }
    return uses;
}

Table::Row rowOf(const Trace& trace, const ImageLoad& load, const ImageUse& use, bool announced) {
    const StringPool& strings = trace.catalog.strings;
    const std::string symbols =
        use.hasNames ? "recording" : (use.samples > 0 ? "none" : "not needed");
    return {joined(processCells(trace.catalog, load.process),
                   {textOrNothing(strings[load.name]),
                    trace.samples.empty() ? Cell() : Count{use.samples}, symbols,
                    load.address == 0 ? Cell() : formatHex(load.address),
                    announced ? Instant{load.announced} : Cell(),
                    load.wasUnloaded() ? Instant{load.valid.end} : Cell(),
                    textOrNothing(strings[load.uuid]), textOrNothing(strings[load.path])}),
            {.process = load.process}};
}

} // namespace

Report imagesReport(const Trace& trace, const Selection& selection) {
    const SelectionFilter filter(trace, selection);
    Table table{"rows", "Images",
                joined(processColumns(), {{"name", "Image"},
                                          {"samples", "Samples"},
                                          {"symbols", "Names"},
                                          {"load_address", "Address"},
                                          {"loaded_ns", "Loaded"},
                                          {"unloaded_ns", "Unloaded"},
                                          {"uuid", "UUID"},
                                          {"path", "Path"}})};
    std::map<ImageKey, ImageUse> uses = imagesInSamples(trace, filter);
    for (const ImageLoad& load : trace.images) {
        if (filter.has(load.process) && load.valid.overlaps(selection.range)) {
            const auto use = uses.extract({load.process, load.address, load.uuid});
            table.rows.push_back(rowOf(trace, load, use ? use.mapped() : ImageUse(), true));
        }
    }
    const auto announced = std::ssize(table.rows);
    for (const auto& [key, use] : uses) {
        const Image& image = trace.catalog.stacks[use.image];
        table.rows.push_back(
            rowOf(trace, {key.process, image.name, image.path, image.uuid, image.loadAddress}, use,
                  false));
    }
    // Ids vary from load to load, so they must not decide the order.
    std::stable_sort(table.rows.begin() + announced, table.rows.end(),
                     [](const Table::Row& a, const Table::Row& b) {
                         return std::ranges::lexicographical_compare(a.cells, b.cells, isLess);
                     });
    table.sortBy("samples");
    if (table.rows.empty()) {
        table.caption = "No image is known here. dyld announces them as a program starts: record "
                        "its launch, with S0x1f05 in ktrace's filter, or export the kdebug and "
                        "kdebug-strings tables too.";
    }
    return {table};
}

} // namespace corelane
