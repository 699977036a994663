#pragma once

#include "core/analysis/stacks/stack_profile.h"

namespace corelane {

/// A table with a function in each row.
struct FunctionTable {
    Table table{};
    /// One for each row.
    std::vector<NameId> functions{};
};

/// These need a top-down profile. A sample counts once in a row, however often a function recurs
/// in its stack. With a search, `topFunctions` has only the matches.
///
/// Highest self weight first; or in a comparison, the largest change of it.
FunctionTable topFunctions(const StackProfile& profile);
FunctionTable callersOf(const StackProfile& profile, NameId function);
FunctionTable calleesOf(const StackProfile& profile, NameId function);

/// The columns of a call tree after the function's name, and one node's cells for them.
std::vector<Table::Column> nodeColumns(const StackProfile& profile);
std::vector<Cell> nodeCells(const StackProfile& profile, NodeId node);

/// The images that the tree's samples pass through, the heaviest first.
std::vector<std::string> librariesByWeight(const CallTree& tree);

} // namespace corelane
