#pragma once

#include "core/base/progress.h"
#include "core/model/trace.h"

#include <functional>

namespace corelane::cli {

/// Runs the work, with a percentage on standard error if that is a terminal and the work is slow.
void showProgressDuring(const Progress& progress, const std::function<void()>& work);

/// These write to standard error. On a terminal, the routine notes are only counted unless verbose.
void printNotes(const Trace& trace, bool isVerbose);
void printNote(std::string_view message);

bool writesToTerminal();

using TableRow = std::vector<std::string>;

/// Prints rows in aligned columns, which on a terminal fit its width. `alignments` has '<' or '>'
/// for each column.
void printTable(const std::vector<TableRow>& rows, std::string_view alignments);

/// Prints a paragraph, wrapped, with `lead` before its first line and as many spaces before others.
void printWrapped(std::string_view lead, std::string_view text);

} // namespace corelane::cli
