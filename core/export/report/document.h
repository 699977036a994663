#pragma once

#include "core/analysis/findings/finding.h"
#include "core/analysis/reports/table.h"
#include "core/export/flame_frames.h"

#include <ostream>

/// A report before it has a format. All its text is plain, and the writers escape it.
namespace corelane::report {

struct Heading {
    /// From 1.
    int level = 2;
    std::string text;
};

struct Paragraph {
    std::string text;
    bool isAside = false;
};

/// An item may have code under its text.
struct List {
    std::vector<Advice> items;
};

/// Markup, whose own text is escaped already. Only HTML shows it.
struct Picture {
    std::string svg;
};

using Block = std::variant<Heading, Paragraph, List, Table, Picture, FlameFrames>;

/// The first block is its title.
using Document = std::vector<Block>;

/// One file that needs no other, and no network.
void writeHtml(std::ostream& out, const Document& document);
/// As GitHub and GitLab read it.
void writeMarkdown(std::ostream& out, const Document& document);

/// The columns that have a heading, and a value in some row.
std::vector<std::size_t> shownColumnsOf(const Table& table);
/// A name can run to thousands of letters, so a long text loses its end.
std::string abridged(std::string_view text);

} // namespace corelane::report
