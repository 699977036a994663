#pragma once

#include "app/cli/command.h"

namespace corelane::cli {

Command addCompareCommand(CLI::App& app);

} // namespace corelane::cli
