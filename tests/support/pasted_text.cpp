#include "tests/support/pasted_text.h"

#include "core/analysis/reports/tool_reports.h"
#include "core/export/export.h"
#include "core/export/folded.h"

#include <sstream>

namespace corelane::test {
namespace {

std::string inUtf16(const std::string& text) {
    std::string bytes = "\xFF\xFE";
    for (const QChar character : qt(text)) {
        bytes += {static_cast<char>(character.cell()), static_cast<char>(character.row())};
    }
    return bytes;
}

std::string withLineEnds(const std::string& text, const QString& ending) {
    return qt(text).replace("\r\n", "\n").replace("\n", ending).toStdString();
}

std::string withMargin(const std::string& text, const std::string& margin) {
    const std::string lines = margin + replaced(text, "\n", "\n" + margin);
    return lines.substr(0, lines.size() - (text.ends_with('\n') ? margin.size() : 0));
}

} // namespace

std::map<std::string, std::string> pastedForms(const std::string& text) {
    const std::string unterminated = text.substr(0, text.find_last_not_of("\r\n") + 1);
    return {
        {"CRLF", withLineEnds(text, "\r\n")},
        {"byte order mark", "\xEF\xBB\xBF" + text},
        {"no-break spaces", qt(text).replace("  ", "\u00A0 ").toStdString()},
        {"UTF-16", inUtf16(withLineEnds(text, "\r\n"))},
        {"no last newline", unterminated},
        {"quoted", withMargin(text, "> ")},
        {"quoted twice, in a reply", "> > " + withMargin(text, ">> ").substr(3)},
        {"indented", withMargin(text, "    ")},
        {"indented by a tab, in a fence", "```\n" + withMargin(unterminated, "\t") + "\n```\n"},
        {"colours", "\x1b]0;title\a\x1b[1;32m" + withLineEnds(text, "\x1b[0m\n\x1b[33m")},
        {"zsh", "me@mac ~ % sudo tool a;b 10\nPassword:\n^C\n" + unterminated + "\nme@mac ~ % "},
        {"bash", "(env) me@box:~/work$ tool -n 5\n^C" + unterminated + "\n$ \n"}};
}

QString toolFingerprint(const Trace& trace) {
    std::ostringstream out;
    try {
        writeCsv(out, {trace, {}, usualSampleSet(trace)});
    } catch (const InputError& error) {
        out << error.what();
    }
    for (const ReportKind& kind : reportKinds()) {
        if (!kind.isSpecific) {
            continue;
        }
        const Report tables = kind.make(trace, {});
        for (const Table::Row& row : tables.front().rows) {
            for (const Cell& cell : row.cells) {
                out << formatCell(cell) << '\t';
            }
        }
    }
    for (const Note& note : trace.notes.all()) {
        // That one is about the file's last byte, which a paste may lack.
        if (note.code != "unterminated-line") {
            out << note.code << ' ' << note.count << '\n';
        }
    }
    return qt(out.str());
}

} // namespace corelane::test
