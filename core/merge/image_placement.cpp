#include "core/merge/image_placement.h"

namespace corelane {
namespace {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20U;

/// An image ends at the next one, but no further from its start than this.
constexpr std::uint64_t kImageReach = 1024 * kMegabyte;
constexpr std::uint64_t kSharedCacheReach = 8192 * kMegabyte;
/// Where the launch was not recorded, the next image is most likely one that was never announced.
constexpr std::uint64_t kReachWithoutLaunch = 4 * kMegabyte;

/// The images of one process in a stretch in which none is unloaded, by address.
class AddressSpace {
public:
    AddressSpace(const std::vector<const ImageLoad*>& loads, Nanos time) {
        for (const ImageLoad* load : loads) {
            if (load->valid.contains(time) && load->isSharedCache) {
                cache_ = load;
            } else if (load->valid.contains(time)) {
                images_.push_back(load);
            }
        }
        std::ranges::stable_sort(images_, {}, &ImageLoad::address);
    }

    const ImageLoad* imageAt(std::uint64_t address) const {
        const auto next = std::ranges::upper_bound(images_, address, {}, &ImageLoad::address);
        const ImageLoad* below = next == images_.begin() ? nullptr : *std::prev(next);
        const bool inCache = reaches(cache_, address, kSharedCacheReach);
        // Every launch announces the shared cache, and then each image.
        const bool inImage =
            reaches(below, address, cache_ != nullptr ? kImageReach : kReachWithoutLaunch);
        if (inImage && (!inCache || below->address >= cache_->address)) {
            return below;
        }
        return inCache ? cache_ : nullptr;
    }

private:
    static bool reaches(const ImageLoad* load, std::uint64_t address, std::uint64_t reach) {
        return load != nullptr && address >= load->address && address - load->address < reach;
    }

    std::vector<const ImageLoad*> images_;
    const ImageLoad* cache_ = nullptr;
};

class Placer {
public:
    Placer(Catalog& catalog, std::span<const ImageLoad> loads, StrayLinkRegister stray)
        : catalog_(catalog), stray_(stray), processes_(catalog.processes().size()) {
        for (const ImageLoad& load : loads) {
            History& history = processes_[load.process];
            history.loads.push_back(&load);
            history.epochs[load.valid.start];
            history.epochs[load.valid.end];
        }
    }

    std::uint64_t placedStacks = 0;

    StackId place(StackId stack, ThreadId thread, Nanos time) {
        const ProcessId process = thread ? catalog_[thread].process : ProcessId();
        History& history = process ? processes_[process] : unknownProcess_;
        if (!stack || (history.loads.empty() && stray_ == StrayLinkRegister::Keep)) {
            return stack;
        }
        history.epochs[0ns];
        Epoch& epoch = std::prev(history.epochs.upper_bound(time))->second;
        if (!epoch.space) {
            epoch.space.emplace(history.loads, time);
        }
        StackId& placed = epoch.placed[stack];
        placed = placed ? placed : placeFrames(stack, *epoch.space);
        return placed;
    }

    void report(Notes& notes) const {
        notes.info(
            "placed-address",
            "A stack's addresses were put down to the images that dyld announced below them. "
            "dyld gives no sizes, so generated code can be taken for the image before it.",
            placedStacks);
    }

private:
    struct Epoch {
        std::optional<AddressSpace> space;
        std::map<StackId, StackId> placed;
    };

    struct History {
        std::vector<const ImageLoad*> loads;
        std::map<Nanos, Epoch> epochs;
    };

    StackId placeFrames(StackId stack, const AddressSpace& space) {
        StackTable& stacks = catalog_.stacks;
        const std::vector<FrameId> recorded = stacks.framesOf(stack);
        // A recording that places some frames has also failed to place the rest, knowing more.
        if (std::ranges::any_of(recorded, [&](FrameId id) { return bool(stacks[id].image); })) {
            return stack;
        }
        std::vector<FrameId> frames;
        bool placedAny = false;
        for (const FrameId id : recorded) {
            Frame frame = stacks[id];
            if (const ImageLoad* load = space.imageAt(frame.address)) {
                frame.image =
                    stacks.intern(Image{load->name, load->path, load->uuid, load->address, true});
                placedAny = true;
            }
            if (frame.image || frame.role != FrameRole::LinkRegister ||
                stray_ == StrayLinkRegister::Keep) {
                frames.push_back(stacks.intern(frame));
            }
        }
        placedStacks += placedAny ? 1 : 0;
        return stacks.intern(frames);
    }

    Catalog& catalog_;
    StrayLinkRegister stray_;
    IdVector<ProcessId, History> processes_;
    History unknownProcess_;
};

void placeRows(Placer& placer, DataTable& rows) {
    const ColumnId start = rows.roles().start;
    const ColumnId owner = rows.schema().find("thread");
    if (!start || !owner || !rows.holds(ValueKind::Stack)) {
        return;
    }
    const std::uint64_t counted = placer.placedStacks;
    rows.rewrite([&](std::span<Value> cells) {
        const std::optional<TimeRange> range = rangeOfCells(cells[start.index()], {}, {});
        for (Value& cell : cells) {
            if (range && cell.stack()) {
                cell = Value::of(
                    ValueKind::Stack,
                    placer.place(cell.stack(), cells[owner.index()].thread(), range->start));
            }
        }
        return true;
    });
    // The note must not depend on which tables were asked for.
    placer.placedStacks = counted;
}

} // namespace

void placeAddresses(Catalog& catalog, std::span<const ImageLoad> loads, Facts& table,
                    StrayLinkRegister stray) {
    if (loads.empty() && stray == StrayLinkRegister::Keep) {
        return;
    }
    Placer placer(catalog, loads, stray);
    for (Sample& sample : table.samples) {
        sample.stack = placer.place(sample.stack, sample.thread, sample.time);
    }
    for (auto& track : table.spans) {
        for (Span& span : track.second) {
            span.stack = placer.place(span.stack, span.thread, span.start);
        }
    }
    for (auto& entry : table.data) {
        placeRows(placer, entry.second);
    }
    placer.report(table.notes);
}

} // namespace corelane
