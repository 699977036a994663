#include "app/cli/table_output.h"

#include "app/cli/terminal.h"
#include "core/analysis/tables/table_rows.h"
#include "core/base/text.h"
#include "core/export/table_csv.h"
#include "core/model/catalog/short_name.h"

#include <ranges>

namespace corelane::cli {
namespace {

struct ToJson {
    Json operator()(std::monostate) const { return {}; }
    Json operator()(Nanos length) const { return length.count(); }

    template <class T>
    Json operator()(const T& cell) const {
        if constexpr (requires { cell.value; }) {
            return (*this)(cell.value);
        } else {
            return cell;
        }
    }
};

/// The names of functions are under the heading Function, and in stacks.
Cell withShortNames(const Cell& cell, const Table::Column& column) {
    if (const auto* stack = std::get_if<CallStack>(&cell)) {
        std::vector<std::string> names;
        for (const auto name : std::views::split(stack->value, ';')) {
            names.push_back(shortName(std::string(name.begin(), name.end())));
        }
        return CallStack{join(names, ";")};
    }
    const auto* text = std::get_if<std::string>(&cell);
    return text != nullptr && lowerCase(column.title) == "function" ? shortName(*text) : cell;
}

void printRows(const Output& table, std::size_t count, bool hasShortNames) {
    std::vector<std::vector<Cell>> rows;
    rows.reserve(count);
    for (std::size_t row = 0; row < count; ++row) {
        rows.push_back(table.rows.row(row).cells);
    }
    std::vector<TableRow> lines(count + 1);
    std::string alignments;
    for (std::size_t column = 0; column < table.rows.columns.size(); ++column) {
        const auto recorded = std::ranges::find_if(rows, [column](const std::vector<Cell>& cells) {
            return !std::holds_alternative<std::monostate>(cells[column]);
        });
        const std::string& title = table.rows.columns[column].title;
        if (title.empty() || (recorded == rows.end() && !table.keepsBlankColumns)) {
            continue;
        }
        alignments += recorded != rows.end() && isNumber((*recorded)[column]) ? '>' : '<';
        lines.front().push_back(title);
        for (std::size_t row = 0; row < count; ++row) {
            const Cell& cell = rows[row][column];
            lines[row + 1].push_back(formatCell(
                hasShortNames ? withShortNames(cell, table.rows.columns[column]) : cell));
        }
    }
    printTable(lines, alignments);
}

std::string dumped(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

/// Row by row, since a document of a million rows would take gigabytes.
void printJson(const Trace& trace, const std::vector<Output>& tables, const Json& more) {
    Json head = jsonAbout(trace, {{"unit", nameOf(trace.weightUnit)}});
    head.update(more);
    const std::string opening = dumped(head);
    std::cout << std::string_view(opening).substr(0, opening.rfind('\n'));
    for (const Output& table : tables) {
        std::cout << ",\n  " << dumped(table.key) << ": [";
        std::vector<std::string> keys;
        keys.reserve(table.rows.columns.size());
        for (const Table::Column& column : table.rows.columns) {
            keys.push_back("\n      " + dumped(column.key) + ": ");
        }
        for (std::size_t row = 0; row < table.rows.rows && std::cout; ++row) {
            const std::vector<Cell> cells = table.rows.row(row).cells;
            std::string text = row == 0 ? "\n    {" : ",\n    {";
            for (std::size_t i = 0; i < keys.size(); ++i) {
                text += (i == 0 ? "" : ",") + keys[i] + dumped(jsonOf(cells[i]));
            }
            std::cout << text << "\n    }";
        }
        std::cout << (table.rows.rows == 0 ? "]" : "\n  ]");
    }
    std::cout << "\n}\n";
}

void printText(const std::vector<Output>& tables, std::size_t limit, bool hasShortNames) {
    bool first = true;
    for (const Output& table : tables) {
        if (table.rows.rows == 0) {
            continue;
        }
        std::cout << (std::exchange(first, false) ? "" : "\n")
                  << (table.title.empty() ? "" : table.title + '\n');
        const std::size_t shown = std::min(table.rows.rows, limit);
        printRows(table, shown, hasShortNames);
        if (shown < table.rows.rows) {
            std::cout << "  " << countOf(table.rows.rows - shown, "more row") << "; see --all.\n";
        }
        if (!table.caption.empty()) {
            printWrapped("  ", table.caption);
        }
    }
}

} // namespace

Json jsonOf(const Cell& cell) {
    return std::visit(ToJson(), cell);
}

void OutputFlags::addTo(CLI::App& command, bool listsAllRows) {
    all_ = listsAllRows;
    if (!listsAllRows) {
        command.add_flag("--all", all_, "List every row, as JSON and CSV always do");
    }
    CLI::Option* json = command.add_flag("--json", json_, "Print JSON");
    command.add_flag("--csv", csv_, "Print the first table as CSV")->excludes(json);
    command.add_flag("--short-names", hasShortNames_,
                     "Print functions without templates and parameters. JSON and CSV keep them");
    CLI::Option* sort =
        command.add_option("--sort", sort_, "Sort by this key or heading, largest first")
            ->type_name("COLUMN");
    command.add_flag("--ascending", ascending_, "Sort smallest first")->needs(sort);
}

std::optional<RowOrder> OutputFlags::findOrder(const std::vector<Table::Column>& columns) const {
    const auto plain = [](std::string_view name) {
        return lowerCase(sqlNameOf(name));
    };
    auto found = std::ranges::find(columns, sort_, &Table::Column::key);
    if (found == columns.end()) {
        found = std::ranges::find_if(columns, [&](const Table::Column& column) {
            return plain(column.key) == plain(sort_) || plain(column.title) == plain(sort_);
        });
    }
    if (sort_.empty() || found == columns.end()) {
        return std::nullopt;
    }
    return RowOrder{static_cast<std::size_t>(found - columns.begin()), ascending_};
}

std::optional<RowOrder> OutputFlags::orderOf(const std::vector<Table::Column>& columns) const {
    const std::optional<RowOrder> order = findOrder(columns);
    if (!order && !sort_.empty()) {
        std::vector<std::string> keys(columns.size());
        std::ranges::transform(columns, keys.begin(), &Table::Column::key);
        throw UsageError("There is no column " + quoteExcerpt(sort_) +
                         " to sort by. There are: " + join(keys, ", ") + ".");
    }
    return order;
}

std::vector<Output> OutputFlags::arrange(Report report) const {
    std::vector<Output> tables;
    for (Table& each : report) {
        const auto order = tables.empty() ? orderOf(each.columns) : findOrder(each.columns);
        const auto table = std::make_shared<const Table>(std::move(each));
        tables.push_back(
            {table->key, table->title, arrangedRows(table, "", order, Progress()), table->caption});
    }
    return tables;
}

void OutputFlags::print(const Trace& trace, const std::vector<Output>& tables,
                        const Json& more) const {
    if (tables.front().rows.rows == 0) {
        printNote(tables.front().caption);
    }
    if (json_) {
        printJson(trace, tables, more);
    } else if (csv_) {
        writeTableCsv(std::cout, tables.front().rows, Progress());
    } else {
        printText(tables, all_ ? std::numeric_limits<std::size_t>::max() : kUsualRows,
                  hasShortNames_);
    }
}

} // namespace corelane::cli
