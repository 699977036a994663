#pragma once

#include "app/cli/command.h"
#include "app/cli/json.h"

namespace corelane::cli {

/// How a diagnosis is printed, by `diagnose` and by `record`.
struct DiagnoseFlags {
    bool json = false;
    bool all = false;
    bool checks = false;
    bool isVerbose = false;
    /// Like findings are grouped even without --all.
    bool groupsAlike = false;
    std::string failOn;

    /// All but --verbose. The object must stay where it is until the flags are parsed.
    void addTo(CLI::App& command);
};

/// The keys of `more` are added to the JSON.
ExitStatus printDiagnosis(const Trace& trace, const Selection& selection,
                          const DiagnoseFlags& flags, const Json& more = Json::object());

} // namespace corelane::cli
