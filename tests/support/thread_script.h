#pragma once

#include "tests/support/made_up.h"

namespace corelane::test {

/// Made-up thread states, written one stretch after another for each thread.
class ThreadScript {
public:
    struct Actor {
        ExportCell thread;
        int priority = 31;
        Nanos now{};
    };

    /// These last from the actor's present time until `end`.
    void run(Actor& actor, Nanos end, const std::vector<std::string>& leafFirst = {});
    void queue(Actor& actor, Nanos end);
    /// With `call`, it is in that system call. Without `waker`, a timer ends the wait.
    void wait(Actor& actor, Nanos end, const Actor* waker, const std::string& call = {});

    /// `others` are opened with the states, the calls and the samples.
    std::shared_ptr<const Trace> load(const std::vector<MadeUpTable>& others = {}) const;

private:
    std::vector<StateRow> states_;
    std::vector<SampleRow> samples_;
    MadeUpTable calls_{"syscall", "start:start-time thread call:syscall duration"};
};

} // namespace corelane::test
