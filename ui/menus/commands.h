#pragma once

#include "ui/state/view_state.h"

#include <functional>

class QMenuBar;

namespace corelane::ui {

/// A line of the command palette.
struct Command {
    QString text;
    /// The menu that it is in, or the kind of thing that it selects.
    QString context;
    /// Its shortcut, or a thread's tid.
    QString keys;
    std::function<void()> run;
};

/// Each menu item that can be used now.
std::vector<Command> menuCommands(const QMenuBar& bar);

/// One to select each process, busiest first; and one for each thread.
std::vector<Command> processCommands(ViewState& state);
std::vector<Command> threadCommands(ViewState& state);

/// Those that hold every word of the query, best first.
std::vector<const Command*> commandsMatching(const std::vector<Command>& commands,
                                             const QString& query);

} // namespace corelane::ui
