#pragma once

#include "tests/support/made_up.h"

namespace corelane::test {

/// Samples in a row with one made-up stack.
struct StackRun {
    /// Root first: "main;draw:12;sys_write". A name that starts with "sys_" is in a system library,
    /// with "lib_" in a library of the program, and with "kern_" in the kernel. A number is a line.
    /// "?" has only an address. Empty for no stack.
    std::string frames;
    int count = 1;
    /// 0 to 3 are E cores.
    int core = 4;
    /// 1 is the main thread.
    std::uint64_t tid = 1;
};

struct StackFixture {
    std::vector<StackRun> runs;
    /// Of every frame with a line.
    std::string sourceFile = "/made/up/app.c";
    /// Moves every address, as another launch does.
    std::uint64_t slide = 0;
    int pid = kAppPid;

    /// The samples weigh 1 ms each, and are taken at 1 ms, 2 ms and so on.
    MadeUpTable table(int run = 1) const;
    std::shared_ptr<const Trace> load() const { return loadTables({table()}); }
};

} // namespace corelane::test
