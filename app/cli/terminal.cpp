#include "app/cli/terminal.h"

#include "core/base/text.h"
#include "core/base/worker_thread.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>
#include <numeric>

namespace corelane::cli {
namespace {

constexpr std::string_view kColumnGap = "  ";

/// Names that start alike mostly differ at the end, so the middle goes.
std::string elided(std::string_view text, std::size_t width) {
    if (widthOf(text) <= width) {
        return std::string(text);
    }
    const std::size_t tail = (width - 1) / 3;
    return fmt::format("{}…{}", headOf(text, width - 1 - tail),
                       text.substr(headOf(text, widthOf(text) - tail).size()));
}

/// None unless standard output is a terminal that knows its size.
std::optional<std::size_t> terminalWidth() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0
               ? std::optional<std::size_t>(size.ws_col)
               : std::nullopt;
}

/// Narrows the widest columns of text. The last of them names the row, and keeps twice as much.
/// Figures are never cut.
void fitColumns(std::vector<std::size_t>& widths, std::string_view alignments, std::size_t room) {
    constexpr std::size_t kNarrowestText = 11;
    const auto narrowedTo = [&](std::size_t widestText) {
        std::vector<std::size_t> narrowed = widths;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            if (alignments[i] == '<') {
                narrowed[i] =
                    std::min(widths[i], i == alignments.rfind('<') ? 2 * widestText : widestText);
            }
        }
        return narrowed;
    };
    const auto fits = [room](const std::vector<std::size_t>& all) {
        return std::accumulate(all.begin(), all.end(), all.size() * kColumnGap.size()) <= room;
    };
    std::size_t widest = room;
    while (widest > kNarrowestText && !fits(narrowedTo(widest))) {
        --widest;
    }
    widths = narrowedTo(widest);
}

/// The columns of each block that fits. A later block starts with the text that names the row.
std::vector<std::vector<std::size_t>> blocksOf(const std::vector<std::size_t>& widths,
                                               std::string_view alignments, std::size_t room) {
    std::vector<std::vector<std::size_t>> blocks(1);
    std::size_t used = 0;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        if (i > 0 && used + kColumnGap.size() + widths[i] > room) {
            const std::size_t lastText = alignments.rfind('<', blocks.front().back());
            const std::size_t key = lastText == kNotFound ? 0 : lastText;
            blocks.push_back({key});
            used = kColumnGap.size() + widths[key];
        }
        blocks.back().push_back(i);
        used += kColumnGap.size() + widths[i];
    }
    return blocks;
}

} // namespace

void showProgressDuring(const Progress& progress, const std::function<void()>& work) {
    if (isatty(STDERR_FILENO) == 0) {
        work();
        return;
    }
    WorkerThread reader(work);
    bool shown = false;
    while (!reader.endsWithin(200ms)) {
        std::cerr << fmt::format("\rReading… {:3.0f} %", 100 * progress.fraction());
        shown = true;
    }
    std::cerr << (shown ? "\r              \r" : "");
    reader.finish();
}

void printNotes(const Trace& trace, bool isVerbose) {
    if (trace.simulated) {
        printNote("This recording is simulated.");
    }
    const auto routine = static_cast<std::uint64_t>(
        std::ranges::count(trace.notes.all(), Severity::Info, &Note::severity));
    const bool folds = !isVerbose && routine > 1 && isatty(STDERR_FILENO) != 0;
    for (const Note& note : trace.notes.all()) {
        if (note.severity == Severity::Warning) {
            std::cerr << "warning: " << note.text() << '\n';
        } else if (!folds) {
            printNote(note.text());
        }
    }
    if (folds) {
        printNote(countOf(routine, "routine note") + " on the import; see --verbose.");
    }
}

void printNote(std::string_view message) {
    std::cerr << "note: " << message << '\n';
}

bool writesToTerminal() {
    return isatty(STDOUT_FILENO) != 0;
}

void printTable(const std::vector<TableRow>& rows, std::string_view alignments) {
    std::vector<std::size_t> widths(alignments.size());
    for (const TableRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], widthOf(row[i]));
        }
    }
    const std::optional<std::size_t> room = terminalWidth();
    if (room) {
        fitColumns(widths, alignments, *room);
    }
    const auto blocks = blocksOf(widths, alignments, room.value_or(kNotFound));
    for (const std::vector<std::size_t>& columns : blocks) {
        std::cout << (&columns == &blocks.front() ? "" : "\n");
        for (const TableRow& row : rows) {
            std::string line;
            for (const std::size_t i : columns) {
                const std::string text = i < row.size() ? elided(row[i], widths[i]) : "";
                const std::string padding(widths[i] - widthOf(text), ' ');
                line.append(kColumnGap)
                    .append(alignments[i] == '>' ? padding + text : text + padding);
            }
            std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
        }
    }
}

void printWrapped(std::string_view lead, std::string_view text) {
    constexpr std::size_t kWidestLine = 92;
    const std::size_t lineWidth = std::min(kWidestLine, terminalWidth().value_or(kWidestLine));
    const std::string indent(widthOf(lead), ' ');
    std::string line(lead);
    bool lineIsEmpty = true;
    for (const std::string_view word : splitWords(text)) {
        if (!lineIsEmpty && widthOf(line) + widthOf(word) >= lineWidth) {
            std::cout << std::exchange(line, indent) << '\n';
            lineIsEmpty = true;
        }
        line.append(std::exchange(lineIsEmpty, false) ? "" : " ").append(word);
    }
    std::cout << line << '\n';
}

} // namespace corelane::cli
