#include "core/base/text.h"
#include "core/export/escape.h"
#include "core/export/report/document.h"

#include <fmt/format.h>

namespace corelane::report {
namespace {

constexpr std::string_view kPageStyle =
#include <report.css.inc>
    ;

std::string htmlText(std::string_view text) {
    return xmlText(abridged(text));
}

struct HtmlWriter {
    std::ostream& out;

    void operator()(const Heading& heading) const {
        out << fmt::format("<h{0}>{1}</h{0}>\n", heading.level, htmlText(heading.text));
    }

    void operator()(const Paragraph& paragraph) const {
        out << (paragraph.isAside ? "<p class=\"aside\">" : "<p>") << htmlText(paragraph.text)
            << "</p>\n";
    }

    void operator()(const List& list) const {
        out << "<ul>\n";
        for (const Advice& item : list.items) {
            out << "<li>" << htmlText(item.text)
                << (item.code.empty() ? "" : "<pre>" + xmlText(item.code) + "</pre>") << "</li>\n";
        }
        out << "</ul>\n";
    }

    void operator()(const Table& table) const {
        constexpr std::size_t kLongestUnbroken = 28;
        const std::vector<std::size_t> columns = shownColumnsOf(table);
        out << "<div class=\"rows\"><table>\n<thead><tr>";
        for (const std::size_t i : columns) {
            const bool isOfNumbers = std::ranges::any_of(table.rows, [i](const Table::Row& row) {
                return !formatCell(row.cells[i]).empty() && isNumber(row.cells[i]);
            });
            out << (isOfNumbers ? "<th class=\"number\">" : "<th>")
                << htmlText(table.columns[i].title) << "</th>";
        }
        out << "</tr></thead>\n";
        for (const Table::Row& row : table.rows) {
            out << "<tr>";
            for (const std::size_t i : columns) {
                const std::string text = formatCell(row.cells[i]);
                const char* style = text.size() <= kLongestUnbroken ? "short" : "long";
                out << fmt::format(R"(<td class="{}">{}</td>)",
                                   isNumber(row.cells[i]) ? "number" : style, htmlText(text));
            }
            out << "</tr>\n";
        }
        out << "</table></div>\n";
    }

    void operator()(const Picture& picture) const { out << picture.svg; }

    void operator()(const FlameFrames& frames) const {
        out << R"(<p class="controls"><input id="query" class="hidden" type="search" placeholder="Search functions" )"
               R"(aria-label="Search functions"><button id="reset" class="hidden">Reset zoom</button><span id="search"></span></p>)"
            << fmt::format("\n<div class=\"flame\"><svg id=\"frames\" height=\"{}\">\n",
                           frames.height)
            << frames.svg << "</svg></div>\n<div id=\"details\"></div>\n<script>\n"
            << flameScript() << "</script>\n";
        if (!frames.omission.empty()) {
            (*this)(Paragraph{frames.omission + ", or searched.", true});
        }
    }
};

} // namespace

void writeHtml(std::ostream& out, const Document& document) {
    out << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
           "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>"
        << htmlText(std::get<Heading>(document.front()).text) << "</title>\n<style>\n"
        << kPageStyle << flameStyle() << "\n</style>\n</head>\n<body>\n";
    for (const Block& block : document) {
        std::visit(HtmlWriter{out}, block);
    }
    out << "</body>\n</html>\n";
}

} // namespace corelane::report
