#include "app/cli/terminal.h"

#include "core/base/text.h"
#include "core/base/worker_thread.h"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace corelane::cli {
namespace {

/// In characters, not bytes.
std::size_t widthOf(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(
        text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; }));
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

void printNotes(const Trace& trace) {
    if (trace.simulated) {
        printNote("This recording is simulated.");
    }
    for (const Note& note : trace.notes.all()) {
        std::cerr << (note.severity == Severity::Warning ? "warning: " : "note: ") << note.text()
                  << '\n';
    }
}

void printNote(std::string_view message) {
    std::cerr << "note: " << message << '\n';
}

void printTable(const std::vector<TableRow>& rows, std::string_view alignments) {
    std::vector<std::size_t> widths(alignments.size());
    for (const TableRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], widthOf(row[i]));
        }
    }
    for (const TableRow& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - widthOf(row[i]), ' ');
            line += "  " + (alignments[i] == '>' ? padding + row[i] : row[i] + padding);
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

void printWrapped(std::string_view lead, std::string_view text) {
    constexpr std::size_t kLineWidth = 92;
    const std::string indent(widthOf(lead), ' ');
    std::string line(lead);
    bool lineIsEmpty = true;
    for (const std::string_view word : splitWords(text)) {
        if (!lineIsEmpty && widthOf(line) + widthOf(word) >= kLineWidth) {
            std::cout << std::exchange(line, indent) << '\n';
            lineIsEmpty = true;
        }
        line.append(std::exchange(lineIsEmpty, false) ? "" : " ").append(word);
    }
    std::cout << line << '\n';
}

} // namespace corelane::cli
