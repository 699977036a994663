#pragma once

#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

/// Made-up exports whose stacks are addresses in made-up binaries.
namespace corelane::test {

/// A stack as Xcode wrote it before 14.3, with the arm64 leaf one past its instruction.
ExportCell addressStack(std::uint64_t leaf, std::uint64_t linkRegister,
                        const std::vector<std::uint64_t>& callers,
                        const std::string& leafName = {});

/// A frame as Xcode writes it from 14.3 on. Without a name, it is called by its address.
ExportCell placedFrame(std::uint64_t address, const symbols::Uuid& uuid, std::uint64_t loadAddress,
                       const std::string& path, const std::string& name = {});

/// One sample a millisecond, of the main thread.
MadeUpTable samplesOf(const std::vector<ExportCell>& stacks);

struct Announcement {
    symbols::Uuid uuid;
    std::uint64_t address = 0;
    bool isSharedCache = false;
};

/// The kdebug table of dyld's events, without paths.
MadeUpTable dyldEvents(const std::vector<Announcement>& images);

/// The program of tileSource(), run at a slide, with the samples that each kind of link register
/// gives.
struct TileRun {
    static constexpr std::uint64_t kSlide = 0xdd8000;

    explicit TileRun(const std::filesystem::path& folder);

    std::uint64_t loadAddress() const { return app.header() + kSlide; }
    /// The names in the samples, as `fold` must give them.
    static QString expectedStacks();

    MadeUpBinary app;
    std::filesystem::path samples;
    std::filesystem::path events;
};

} // namespace corelane::test
