#include "core/base/text.h"
#include "core/export/report/document.h"

namespace corelane::report {
namespace {

/// Whether the word could be markup, a link, a mention, an emoji or the number of an issue. A
/// backslash stops only the first of these, so such a word goes into a code span.
bool couldBeMarkup(std::string_view word) {
    const std::size_t colon = word.find(':');
    for (std::size_t i = 0; i < word.size(); ++i) {
        const bool isComparison =
            (word[i] == '<' || word[i] == '>') && i + 1 < word.size() && isDigit(word[i + 1]);
        if (!isComparison && contains("\\`*_[]<>#|~$@&{}^", word.substr(i, 1))) {
            return true;
        }
    }
    return (colon != kNotFound && colon + 1 < word.size()) || containsIgnoringCase(word, "www.");
}

std::string backticksAround(std::string_view code, std::size_t fewest) {
    std::string fence(fewest, '`');
    while (contains(code, fence)) {
        fence += '`';
    }
    return fence;
}

std::string codeSpan(std::string_view code) {
    const std::string fence = backticksAround(code, 1);
    const char* padding = fence.size() > 1 ? " " : "";
    return fence + padding + std::string(code) + padding + fence;
}

/// One line, which may start a block.
std::string markdownText(std::string_view whole) {
    const std::string text = printable(abridged(whole));
    const std::vector<std::string_view> words = splitWords(text);
    std::vector<std::string> parts;
    for (auto word = words.begin(); word != words.end();) {
        const auto end = std::find_if_not(word, words.end(), couldBeMarkup);
        if (end == word) {
            parts.emplace_back(*word++);
            continue;
        }
        // The punctuation of the sentence stays outside.
        std::string code = join({word, end}, " ");
        const std::size_t length =
            code.size() -
            (code.size() > 1 && contains(".,;", code.substr(code.size() - 1)) ? 1 : 0);
        parts.push_back(codeSpan(code.substr(0, length)) + code.substr(length));
        word = end;
    }
    std::string line = join(parts, " ");
    // What would start a list, a rule or a quotation.
    const std::size_t lead = std::min(line.find_first_not_of("0123456789"), line.size());
    const bool isNumbered = lead > 0 && lead < line.size() &&
                            contains(".)", line.substr(lead, 1)) &&
                            (lead + 1 == line.size() || line[lead + 1] == ' ');
    if (isNumbered || (!line.empty() && contains("-+=>", line.substr(0, 1)))) {
        line.insert(lead, "\\");
    }
    return line;
}

std::string markdownCell(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    const std::string_view head = headOf(text, kLongest);
    std::string cell;
    for (const char c : markdownText(std::string(head) + (head.size() < text.size() ? "…" : ""))) {
        cell += c == '|' ? std::string("\\|") : std::string(1, c);
    }
    return cell;
}

struct MarkdownWriter {
    std::ostream& out;

    void operator()(const Heading& heading) const {
        out << std::string(static_cast<std::size_t>(heading.level), '#') << ' '
            << markdownText(heading.text) << "\n\n";
    }

    void operator()(const Paragraph& paragraph) const {
        out << markdownText(paragraph.text) << "\n\n";
    }

    void operator()(const List& list) const {
        for (const Advice& item : list.items) {
            out << "- " << markdownText(item.text) << '\n';
            if (!item.code.empty()) {
                const std::string fence = backticksAround(item.code, 3);
                out << "  " << fence << "\n  ";
                for (const char c : item.code) {
                    out << c << (c == '\n' ? "  " : "");
                }
                out << "\n  " << fence << '\n';
            }
        }
        out << '\n';
    }

    void operator()(const Table& table) const {
        const std::vector<std::size_t> columns = shownColumnsOf(table);
        const auto writeRow = [&](const auto& textOf) {
            for (const std::size_t i : columns) {
                out << "| " << textOf(i) << ' ';
            }
            out << "|\n";
        };
        writeRow([&table](std::size_t i) { return markdownCell(table.columns[i].title); });
        writeRow([&table](std::size_t i) {
            return isNumber(table.rows.front().cells[i]) ? "--:" : "---";
        });
        for (const Table::Row& row : table.rows) {
            writeRow([&row](std::size_t i) { return markdownCell(formatCell(row.cells[i])); });
        }
        out << '\n';
    }

    void operator()(const Picture&) const {}
    void operator()(const FlameFrames&) const {}
};

} // namespace

void writeMarkdown(std::ostream& out, const Document& document) {
    for (const Block& block : document) {
        std::visit(MarkdownWriter{out}, block);
    }
}

} // namespace corelane::report
