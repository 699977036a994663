#include "ui/menus/commands.h"

#include "ui/menus/menu_items.h"
#include "ui/theme/text.h"

#include <QAction>
#include <QPointer>

namespace corelane::ui {
namespace {

enum class Match { Whole, Start, InText, InContext, None };

Match matchOf(const Command& command, const QString& query, const QStringList& words) {
    const auto allIn = [&words](const QString& text) {
        return std::ranges::all_of(words, [&text](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive);
        });
    };
    if (command.text.startsWith(query, Qt::CaseInsensitive)) {
        return command.text.size() == query.size() ? Match::Whole : Match::Start;
    }
    if (allIn(command.text)) {
        return Match::InText;
    }
    return allIn(command.context + ' ' + command.text + ' ' + command.keys) ? Match::InContext
                                                                            : Match::None;
}

} // namespace

std::vector<Command> menuCommands(const QMenuBar& bar) {
    std::vector<Command> commands;
    for (const MenuItem& item : menuItemsOf(bar)) {
        // A menu that fills itself deletes its items.
        const auto run = [action = QPointer(item.action)] {
            if (action) {
                action->trigger();
            }
        };
        if (item.isEnabled) {
            commands.push_back({item.text,
                                item.menus.join(" › ") + (item.action->isChecked() ? "  ✓" : ""),
                                keysOf(*item.action).value(0), run});
        }
    }
    return commands;
}

std::vector<Command> processCommands(ViewState& state) {
    std::vector<Command> commands;
    for (const ProcessSummary& entry : state.document()->summary.processes) {
        commands.push_back({toQt(state.trace().catalog.labelOf(entry.process)),
                            QObject::tr("Process"),
                            {},
                            [&state, process = entry.process] {
                                state.selectProcess(process);
                            }});
    }
    return commands;
}

std::vector<Command> threadCommands(ViewState& state) {
    const Trace& trace = state.trace();
    std::vector<Command> commands;
    for (const ProcessSummary& entry : state.document()->summary.processes) {
        const ProcessId process = entry.process;
        const QString context =
            QObject::tr("Thread of %1").arg(toQt(trace.catalog.labelOf(process)));
        for (const ThreadId thread : trace.threadsOf[process]) {
            const auto select = [&state, process, thread] {
                state.inspectMoment(std::nullopt);
                state.selectProcess(process);
                state.selectThread(thread);
            };
            commands.push_back({toQt(trace.catalog.nameOf(thread)), context,
                                QString("0x%1").arg(numberOf(trace.catalog[thread].tid), 0, 16),
                                select});
        }
    }
    return commands;
}

std::vector<const Command*> commandsMatching(const std::vector<Command>& commands,
                                             const QString& query) {
    const QString tidied = query.simplified();
    const QStringList words = tidied.split(' ', Qt::SkipEmptyParts);
    std::map<Match, std::vector<const Command*>> byMatch;
    for (const Command& command : commands) {
        byMatch[matchOf(command, tidied, words)].push_back(&command);
    }
    byMatch.erase(Match::None);
    std::vector<const Command*> matching;
    for (const auto& entry : byMatch) {
        std::ranges::copy(entry.second, std::back_inserter(matching));
    }
    return matching;
}

} // namespace corelane::ui
