#pragma once

#include "ui/state/view_state.h"

namespace corelane::ui {

/// How the workspace opens on a recording.
struct FirstScreen {
    /// Its title.
    QString tab;
    /// The most of the height that the timeline takes.
    double timelineShare = 0;
};

/// It follows what the recording was made to show. It may change once the diagnosis has come.
FirstScreen firstScreenOf(const ViewState& state);

} // namespace corelane::ui
