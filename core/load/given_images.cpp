#include "core/load/given_images.h"

#include "core/base/text.h"
#include "core/load/stack_rewriter.h"

#include <fmt/format.h>

namespace corelane {
namespace {

using symbols::FoundImage;

class GivenImage {
public:
    GivenImage(TraceBuilder& builder, const LoadAddress& given)
        : builder_(builder), catalog_(builder.catalog), stacks_(catalog_.stacks), given_(given) {}

    void place(symbols::SymbolIndex& index) {
        const FoundImage* binary = chooseBinary(index);
        if (binary == nullptr) {
            return;
        }
        code_ = {given_.address, binary->codeSize};
        uuid_ = catalog_.strings.intern(binary->uuid.text());
        findStacksInside();
        const std::set<ProcessId> processes = chooseProcesses();
        if (processes.empty()) {
            return;
        }
        const ImageId image = stacks_.intern(
            Image{.name = catalog_.strings.intern(binary->name),
                  .path = {},
                  .uuid = uuid_,
                  .loadAddress = given_.address,
                  .isAnnounced = true,
                  .isGiven = true,
                  .codeAddress = isKernelAddress(given_.address) ? given_.address : 0});
        IdVector<StackId, StackId> placed(reaches_.size());
        forEachStack(builder_, [&](StackId& stack, ThreadId thread) {
            if (reaches_[stack] != 0 && processes.contains(processOf(thread))) {
                StackId& result = placed[stack];
                stack = result = result ? result : withImage(stack, image);
            }
        });
    }

private:
    void refuse(const std::string& reason) {
        builder_.notes.warn("load-address-unused",
                            fmt::format("The load address {} for {} is not used: {}.",
                                        formatHex(given_.address), printable(given_.binary),
                                        reason));
    }

    const FoundImage* chooseBinary(symbols::SymbolIndex& index) {
        const std::optional<symbols::Uuid> uuid = symbols::Uuid::parse(given_.binary);
        const std::vector<const FoundImage*> builds =
            symbols::oneOfEachBuild(uuid ? index.find(*uuid) : index.addGiven(given_.binary));
        if (builds.size() == 1) {
            return builds.front();
        }
        constexpr std::size_t kMaxListed = 4;
        std::vector<std::string> choices;
        for (std::size_t i = 0; i < std::min(builds.size(), kMaxListed); ++i) {
            choices.push_back(builds[i]->uuid.text() + " for " + builds[i]->architecture);
        }
        refuse(builds.empty() ? "no such binary was found"
                              : fmt::format("it holds {} builds. Give a UUID in place of the path, "
                                            "such as {}",
                                            builds.size(), join(choices, " or ")));
        return nullptr;
    }

    /// An export places a kernel's header, which does not say where its code lay.
    bool isInside(const Frame& frame) const {
        const bool isUnplaced =
            !frame.image || (isKernelAddress(frame.address) && stacks_[frame.image].uuid == uuid_ &&
                             stacks_[frame.image].codeAddress == 0);
        return isUnplaced && code_.contains(frame.address);
    }

    void findStacksInside() {
        reaches_.resize(stacks_.stackCount());
        for (const StackId id : reaches_.ids()) {
            const auto [parent, frame] = stacks_[id];
            reaches_[id] = isInside(stacks_[frame]) || (parent && reaches_[parent] != 0) ? 1 : 0;
        }
    }

    ProcessId processOf(ThreadId thread) const {
        return thread ? catalog_[thread].process : ProcessId();
    }

    /// Every process has the same kernel, but its own binaries.
    std::set<ProcessId> chooseProcesses() {
        const bool isKernel = isKernelAddress(given_.address);
        std::set<ProcessId> processes;
        forEachStack(builder_, [&](StackId stack, ThreadId thread) {
            const ProcessId process = processOf(thread);
            const bool wanted =
                isKernel || !given_.pid || (process && catalog_[process].pid == given_.pid);
            if (wanted && reaches_[stack] != 0) {
                processes.insert(process);
            }
        });
        if (processes.empty()) {
            refuse("no frame that lacks an image lies there");
        } else if (processes.size() > 1 && !isKernel) {
            refuse(fmt::format("{} processes have frames there. Choose one, with --pid or in the "
                               "window",
                               processes.size()));
            processes.clear();
        }
        return processes;
    }

    StackId withImage(StackId stack, ImageId image) {
        std::vector<FrameId> frames = stacks_.framesOf(stack);
        for (FrameId& id : frames) {
            if (Frame frame = stacks_[id]; isInside(frame)) {
                frame.image = image;
                id = stacks_.intern(frame);
            }
        }
        return stacks_.intern(frames);
    }

    TraceBuilder& builder_;
    Catalog& catalog_;
    StackTable& stacks_;
    const LoadAddress& given_;
    symbols::AddressRange code_;
    StringId uuid_;
    /// Whether a stack has a frame inside the binary.
    IdVector<StackId, char> reaches_;
};

} // namespace

void placeGivenImage(TraceBuilder& builder, symbols::SymbolIndex& index, const LoadAddress& given) {
    GivenImage(builder, given).place(index);
}

} // namespace corelane
