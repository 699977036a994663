#pragma once

#include "core/model/tool_facts.h"

/// Analyses turn readings into whole numbers and times, so whatever reads them from a file must
/// hold them to these limits.
namespace corelane {

/// For a rate, a share, a frequency, a power or a load. False for what is not a number.
bool isPossibleFigure(double value);

/// Admits task readings for as long as each is possible and their CPU time can be added up.
class TaskReadingLimit {
public:
    bool admit(const TaskReading& reading);

private:
    double cpuSeconds_ = 0;
};

} // namespace corelane
