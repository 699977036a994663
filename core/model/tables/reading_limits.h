#pragma once

#include "core/model/tables/tool_tables.h"

/// Analyses turn other tools' readings into whole numbers and times, so whatever reads them from a
/// file must hold them to these limits.
namespace corelane {

/// For a rate, a share, a frequency or a power. False for what is not a number.
bool isPossibleFigure(double value);

/// Admits rows of kPowerTasks for as long as each is possible and their CPU time can be added up.
class TaskReadingLimit {
public:
    bool admit(std::span<const Value> row);

private:
    double cpuSeconds_ = 0;
};

/// Whether each of the tools' tables among these has its columns, and only possible readings.
bool toolTablesArePossible(const DataTables& tables);

} // namespace corelane
