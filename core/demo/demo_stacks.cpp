#include "core/demo/demo_stacks.h"

namespace corelane::demo {
namespace {

struct Binary {
    std::string_view path;
    std::uint64_t loadAddress;
};

constexpr Binary kApp{"/Applications/Renderer.app/Contents/MacOS/Renderer", 0x1'0000'0000};
constexpr Binary kDyld{"/usr/lib/dyld", 0x1'8010'0000};
constexpr Binary kThreads{"/usr/lib/system/libsystem_pthread.dylib", 0x1'8020'0000};
constexpr Binary kMath{"/usr/lib/system/libsystem_m.dylib", 0x1'8030'0000};
constexpr Binary kPlatform{"/usr/lib/system/libsystem_platform.dylib", 0x1'8040'0000};
constexpr Binary kCalls{"/usr/lib/system/libsystem_kernel.dylib", 0x1'8050'0000};
constexpr Binary kAppKit{"/System/Library/Frameworks/AppKit.framework/AppKit", 0x1'8060'0000};
constexpr Binary kKernel{"/System/Library/Kernels/kernel.release.t6020", 0xFFFF'FE00'0700'0000};

/// One frame of a call tree that is listed depth first.
struct Call {
    std::size_t depth;
    std::string_view name;
    Binary binary;
    std::size_t selfShare;
};

std::vector<Call> callsOf(Job job) {
    if (job == Job::Render) {
        return {{0, "thread_start", kThreads, 0},
                {1, "_pthread_start", kThreads, 0},
                {2, "Worker::run()", kApp, 2},
                {3, "Tile::render(Scene const&)", kApp, 7},
                {4, "Bvh::intersect(Ray const&)", kApp, 8},
                {5, "Box::hit(Ray const&)", kApp, 25},
                {5, "Triangle::hit(Ray const&)", kApp, 16},
                {4, "Material::shade(Hit const&)", kApp, 6},
                {5, "Texture::sample(Vec2)", kApp, 10},
                {6, "_platform_memmove", kPlatform, 5},
                {5, "powf", kMath, 7},
                {3, "Queue::pop()", kApp, 5},
                {4, "__psynch_mutexwait", kCalls, 1},
                {5, "psynch_mutexwait", kKernel, 4},
                {6, "thread_block", kKernel, 4}};
    }
    if (job == Job::EventLoop) {
        return {{0, "start", kDyld, 0},
                {1, "main", kApp, 0},
                {2, "-[NSApplication run]", kAppKit, 1},
                {3, "Progress::update()", kApp, 2},
                {3, "mach_msg2_trap", kCalls, 1}};
    }
    if (job == Job::HoldLock) {
        return {{0, "thread_start", kThreads, 0},
                {1, "_pthread_start", kThreads, 0},
                {2, "Worker::run()", kApp, 0},
                {3, "Scene::rebuild()", kApp, 3},
                {4, "_platform_memmove", kPlatform, 1}};
    }
    if (job == Job::AwaitLock) {
        return {{0, "start", kDyld, 0},
                {1, "main", kApp, 0},
                {2, "-[NSApplication run]", kAppKit, 0},
                {3, "Progress::update()", kApp, 0},
                {4, "__psynch_mutexwait", kCalls, 1}};
    }
    return {{0, "start", kDyld, 1}, {1, job == Job::Index ? "read" : "mach_msg2_trap", kCalls, 2}};
}

} // namespace

StackPicker::StackPicker() {
    constexpr std::uint64_t kFunctionSize = 0x100;
    std::uint64_t offset = 0;
    for (const Job job :
         {Job::Render, Job::EventLoop, Job::Composite, Job::Index, Job::HoldLock, Job::AwaitLock}) {
        std::vector<ExportCell> rootFirst;
        for (const Call& call : callsOf(job)) {
            offset += kFunctionSize;
            rootFirst.resize(call.depth);
            rootFirst.push_back(frameCell(call.name, call.binary.loadAddress + offset,
                                          binaryCell(call.binary.path, call.binary.loadAddress)));
            const ExportCell stack =
                parentCell("backtrace", {rootFirst.rbegin(), rootFirst.rend()});
            stacks_[job].insert(stacks_[job].end(), call.selfShare, stack);
        }
    }
}

const ExportCell& StackPicker::pick(Job job) {
    const std::vector<ExportCell>& stacks = stacks_.at(job);
    return stacks[random_() % stacks.size()];
}

} // namespace corelane::demo
