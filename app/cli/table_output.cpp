#include "app/cli/table_output.h"

#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"

namespace corelane::cli {
namespace {

struct ToJson {
    Json operator()(std::monostate) const { return {}; }
    Json operator()(const std::string& text) const { return text; }
    Json operator()(std::int64_t number) const { return number; }
    Json operator()(Count count) const { return count.value; }
    Json operator()(Nanos length) const { return length.count(); }
    Json operator()(Instant time) const { return time.value.count(); }
    Json operator()(Share share) const { return share.value; }
    Json operator()(double number) const { return number; }
};

void printRows(const Table& table, std::size_t count) {
    const auto rows = std::span(table.rows).first(count);
    std::vector<TableRow> lines(count + 1);
    std::string alignments;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const auto isRecorded = [column](const Table::Row& row) {
            return !std::holds_alternative<std::monostate>(row.cells[column]);
        };
        const auto recorded = std::ranges::find_if(rows, isRecorded);
        if (table.columns[column].title.empty() || recorded == rows.end()) {
            continue;
        }
        alignments += isNumber(recorded->cells[column]) ? '>' : '<';
        lines.front().push_back(table.columns[column].title);
        for (std::size_t row = 0; row < count; ++row) {
            lines[row + 1].push_back(formatCell(rows[row].cells[column]));
        }
    }
    printTable(lines, alignments);
}

} // namespace

void printReportJson(const Trace& trace, const Report& report, const Json& more) {
    Json json = jsonAbout(trace, {{"unit", nameOf(trace.weightUnit)}});
    json.update(more);
    for (const Table& table : report) {
        Json& rows = json[table.key] = Json::array();
        for (const Table::Row& row : table.rows) {
            Json& object = rows.emplace_back(Json::object());
            for (std::size_t column = 0; column < table.columns.size(); ++column) {
                object[table.columns[column].key] = std::visit(ToJson(), row.cells[column]);
            }
        }
    }
    print(json);
    if (report.front().rows.empty()) {
        printNote(report.front().caption);
    }
}

void printReportText(const Report& report, std::size_t limit) {
    bool first = true;
    for (const Table& table : report) {
        if (table.rows.empty()) {
            if (&table == &report.front()) {
                printNote(table.caption);
            }
            continue;
        }
        std::cout << (std::exchange(first, false) ? "" : "\n") << table.title << '\n';
        const std::size_t shown = std::min(table.rows.size(), limit);
        printRows(table, shown);
        if (shown < table.rows.size()) {
            std::cout << "  " << countOf(table.rows.size() - shown, "more row") << "; see --all.\n";
        }
        if (!table.caption.empty()) {
            printWrapped("  ", table.caption);
        }
    }
}

} // namespace corelane::cli
