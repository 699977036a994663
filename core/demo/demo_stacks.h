#pragma once

#include "core/demo/export_writer.h"
#include "core/demo/simulation.h"

#include <map>
#include <random>

namespace corelane::demo {

/// Made-up call stacks for the simulated threads.
class StackPicker {
public:
    StackPicker();

    /// A backtrace cell, drawn by how much time the job spends in each.
    const ExportCell& pick(Job job);

private:
    /// Each stack stands as often as its share of the time.
    std::map<Job, std::vector<ExportCell>> stacks_;
    std::minstd_rand random_;
};

} // namespace corelane::demo
