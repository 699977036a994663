#pragma once

#include "core/model/trace.h"

/// What the user added to each recording, kept beside the settings. A recording is known by its
/// content, so it may be moved or renamed. One without a timeline is not remembered.
namespace corelane::ui {

struct Remembered {
    Annotations annotations;
    /// As in LoadOptions.
    std::string coreKinds;
};

/// None also for what cannot be read any more.
std::optional<Remembered> recall(const Trace& trace);
/// False when it could not be written.
bool remember(const Trace& trace, const Remembered& what);

} // namespace corelane::ui
