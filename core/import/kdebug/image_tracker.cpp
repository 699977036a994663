#include "core/import/kdebug/image_tracker.h"

#include "core/base/format_uuid.h"
#include "core/base/text.h"

#include <bit>

namespace corelane::kdebug {
namespace {

constexpr std::uint32_t kDyldClass = 0x1f;

std::string uuidIn(const RawEvent& event) {
    const auto bytes = std::bit_cast<std::array<char, 16>>(std::array{event.arg1, event.arg2});
    return formatUuid(Bytes({bytes.data(), bytes.size()}));
}

} // namespace

void ImageTracker::add(const RawEvent& event) {
    const EventId id = event.id();
    if (event.eventClass() != kDyldClass && id != kExec && id != kExecName) {
        return;
    }
    const ProcessId process = context_.catalog[event.thread].process;
    if (!process) {
        withoutProcess_ += id == kImageMapA || id == kSharedCacheA ? 1 : 0;
    } else if (id == kImageMapA || id == kSharedCacheA) {
        map(event, process, id == kSharedCacheA);
    } else if (id == kImageUnmapA) {
        awaitingPath_.ensure(event.thread).reset();
        unmap(event.arg3, programs_[process], event.time);
    } else if (id == kImageMapB || id == kSharedCacheB) {
        addPath(event);
    } else if (id == kLaunch && event.isStart()) {
        programs_[process].mainAddress = event.arg2;
    } else if (id == kExec) {
        end(process, event.time);
        programs_[process].clearSince = event.time;
    } else if (id == kExecName) {
        programs_[process].name = packedText(event);
    }
}

void ImageTracker::map(const RawEvent& event, ProcessId process, bool isSharedCache) {
    std::vector<ImageLoad>& images = context_.facts.images;
    Program& program = programs_[process];
    const StringId uuid = context_.catalog.strings.intern(uuidIn(event));
    std::optional<std::size_t> known = isSharedCache ? program.sharedCache : std::nullopt;
    if (const auto at = program.images.find(event.arg3);
        !isSharedCache && at != program.images.end()) {
        known = at->second;
    }
    // An image can be announced twice.
    if (known && images[*known].uuid == uuid) {
        awaitingPath_.ensure(event.thread) = known;
        return;
    }
    if (isSharedCache) {
        // Only an exec, here an unrecorded one, brings another cache.
        if (known) {
            end(process, event.time);
            programs_[process].clearSince = event.time;
        }
        programs_[process].sharedCache = images.size();
    } else {
        unmap(event.arg3, program, event.time);
        program.images[event.arg3] = images.size();
    }
    awaitingPath_.ensure(event.thread) = images.size();
    images.push_back({.process = process,
                      .uuid = uuid,
                      .address = event.arg3,
                      .announced = event.time,
                      .valid = {programs_[process].clearSince, TimeRange::everything().end},
                      .isSharedCache = isSharedCache});
}

void ImageTracker::unmap(std::uint64_t address, Program& program, Nanos time) {
    if (const auto at = program.images.find(address); at != program.images.end()) {
        ImageLoad& image = context_.facts.images[at->second];
        image.valid.end = time;
        name(image, program);
        program.clearSince = time;
        program.images.erase(at);
    }
}

void ImageTracker::addPath(const RawEvent& event) {
    const auto image = std::exchange(awaitingPath_.ensure(event.thread), std::nullopt);
    const auto path = context_.facts.raw.strings.find(event.arg2);
    if (image && event.arg2 != 0 && path != context_.facts.raw.strings.end()) {
        context_.facts.images[*image].path = path->second;
    }
}

void ImageTracker::end(ProcessId process, Nanos time) {
    const Program program = std::exchange(programs_[process], {});
    const auto close = [&](std::size_t index) {
        context_.facts.images[index].valid.end = time;
        name(context_.facts.images[index], program);
    };
    for (const auto& entry : program.images) {
        close(entry.second);
    }
    if (program.sharedCache) {
        close(*program.sharedCache);
    }
}

void ImageTracker::name(ImageLoad& image, const Program& program) const {
    constexpr std::size_t kUuidPrefix = 8;
    Catalog& catalog = context_.catalog;
    std::string name(catalog.strings[image.uuid].substr(0, kUuidPrefix));
    if (image.path) {
        name = baseName(catalog.strings[image.path]);
    } else if (image.isSharedCache) {
        name = "shared cache";
    } else if (image.address == program.mainAddress) {
        name = program.name.empty() ? catalog.nameOf(image.process) : program.name;
    }
    image.name = catalog.strings.intern(name);
}

void ImageTracker::finish() {
    for (const auto& entry : programs_) {
        end(entry.first, TimeRange::everything().end);
    }
    context_.facts.notes.warn("image-without-process",
                              "An image was announced by a thread whose process is not known, and "
                              "is left out.",
                              withoutProcess_);
}

} // namespace corelane::kdebug
