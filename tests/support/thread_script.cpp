#include "tests/support/thread_script.h"

#include "core/analysis/reports/table.h"

namespace corelane::test {

void ThreadScript::run(Actor& actor, Nanos end, const std::vector<std::string>& leafFirst) {
    states_.push_back({actor.thread, {actor.now, end}, "Running", core(4), actor.priority});
    for (Nanos time = actor.now + 1ms; !leafFirst.empty() && time <= end; time += 1ms) {
        samples_.push_back({time, stack(leafFirst), actor.thread});
    }
    actor.now = end;
}

void ThreadScript::queue(Actor& actor, Nanos end) {
    states_.push_back(
        {actor.thread, {std::exchange(actor.now, end), end}, "Preempted", {}, actor.priority});
}

void ThreadScript::wait(Actor& actor, Nanos end, const Actor* waker, const std::string& call) {
    states_.push_back({actor.thread, {actor.now, end}, "Blocked", {}, actor.priority});
    if (!call.empty()) {
        calls_.rows.push_back({demo::timeCell("start-time", actor.now), actor.thread,
                               demo::textCell("syscall", call),
                               demo::durationCell("duration", end - actor.now)});
    }
    actor.now = end + 1us;
    states_.push_back({actor.thread,
                       {end, actor.now},
                       "Runnable",
                       {},
                       actor.priority,
                       waker != nullptr
                           ? demo::narrativeCell({demo::words("made runnable by "), waker->thread})
                           : demo::narrativeCell({demo::words("made runnable by a timer")})});
}

std::shared_ptr<const Trace> ThreadScript::load(const std::vector<MadeUpTable>& others) const {
    std::vector<std::string> files;
    for (const MadeUpTable& table :
         joined({threadStates(states_), timeProfile(samples_), calls_}, others)) {
        if (!table.rows.empty()) {
            files.push_back(exportOf(table));
        }
    }
    return loadFiles(files);
}

} // namespace corelane::test
