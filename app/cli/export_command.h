#pragma once

#include "app/cli/command.h"

namespace corelane::cli {

Command addExportCommand(CLI::App& app);

} // namespace corelane::cli
