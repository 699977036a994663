#pragma once

#include "app/cli/command.h"

namespace corelane::cli {

/// A command for each table that the window has.
std::vector<Command> addTableCommands(CLI::App& app);

} // namespace corelane::cli
