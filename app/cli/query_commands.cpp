#include "app/cli/command.h"
#include "app/cli/table_output.h"
#include "app/cli/terminal.h"
#include "core/analysis/tables/model_tables.h"
#include "core/analysis/tables/table_rows.h"
#include "core/base/text.h"
#include "core/load/text_file.h"
#include "core/query/sql/sql.h"

namespace corelane::cli {
namespace {

struct QueryFlags {
    InputFlags input;
    OutputFlags output;
    std::string name;
    std::string filter;
    std::string groupBy;
    std::string groupOf;
    std::string query;
    std::string queryFile;
};

void printGrid(const Trace& trace, const std::shared_ptr<const TableGrid>& grid, RowList rows,
               const OutputFlags& output, Output table) {
    rows = sortedRows(*grid, std::move(rows), output.orderOf(grid->columns()), Progress());
    table.rows = rowSourceOf(trace, grid, std::make_shared<const RowList>(std::move(rows)));
    table.caption = table.rows.rows == 0 ? table.caption : "";
    output.print(trace, {table});
}

std::size_t columnNamed(const TableGrid& grid, const std::string& name) {
    const auto found = std::ranges::find(grid.columns(), sqlNameOf(name), &GridColumn::key);
    if (found == grid.columns().end()) {
        throw UsageError("The table has no column " + quoteExcerpt(name) + ".");
    }
    return static_cast<std::size_t>(found - grid.columns().begin());
}

void printOneTable(const Trace& trace, const Selection& selection, const QueryFlags& flags) {
    const TableSet tables = tablesOf(trace);
    const NamedTable* named = findTable(tables, flags.name);
    if (named == nullptr) {
        throw InputError("The input has no table " + quoteExcerpt(flags.name) +
                         ". Without --name, `corelane-cli tables` lists those that it has.");
    }
    const Progress progress;
    const auto grid = std::make_shared<const TableGrid>(named->make(progress), trace.catalog);
    RowList rows = filteredRows(*grid, selectedRows(trace, selection, *grid->table(), progress),
                                flags.filter, progress);
    const std::string whyEmpty = grid->size() == 0 ? "The table has no rows."
                                                   : "No row matches the selection and the filter.";
    if (flags.groupBy.empty()) {
        printGrid(trace, grid, std::move(rows), flags.output, {"rows", named->name, {}, whyEmpty});
        return;
    }
    const std::string of = flags.groupOf.empty() && grid->table()->schema().find("duration")
                               ? "duration"
                               : flags.groupOf;
    Table groups =
        groupedRows(trace, *grid, rows, columnNamed(*grid, flags.groupBy),
                    of.empty() ? std::nullopt : std::optional(columnNamed(*grid, of)), progress);
    groups.title = named->name + (of.empty() ? "" : ": " + of);
    groups.caption = groups.rows.empty() ? whyEmpty : "";
    flags.output.print(trace, flags.output.arrange({groups}));
}

void printTableList(const Trace& trace, const OutputFlags& output) {
    Table list{"rows",
               "Tables",
               {{"name", "Table"},
                {"sql_name", "In SQL"},
                {"rows", "Rows"},
                {"source", "Of the"},
                {"columns", ""}}};
    std::map<std::string, Json> columnsOf;
    for (const NamedTable& table : tablesOf(trace)) {
        const TableGrid grid(table.make(Progress()), trace.catalog);
        std::vector<std::string> keys;
        for (std::size_t i = 0; i < grid.columns().size(); ++i) {
            keys.push_back(grid.columns()[i].key);
            columnsOf[table.sqlName].push_back({{"name", keys.back()},
                                                {"type", grid.fields()[i].type},
                                                {"unit", orNull(symbolOf(grid.fields()[i].unit))}});
        }
        list.rows.push_back(
            {{table.name, table.sqlName, Count{grid.size()},
              std::string(table.isOfModel ? "model" : "recording"), join(keys, " ")}});
    }
    const std::vector<Output> arranged = output.arrange({list});
    if (!output.isJson()) {
        output.print(trace, arranged);
        return;
    }
    Json rows = Json::array();
    for (std::size_t i = 0; i < arranged.front().rows.rows; ++i) {
        const std::vector<Cell> cells = arranged.front().rows.row(i).cells;
        const auto& sqlName = std::get<std::string>(cells[1]);
        rows.push_back({{"name", std::get<std::string>(cells[0])},
                        {"sql_name", sqlName},
                        {"rows", std::get<Count>(cells[2]).value},
                        {"source", std::get<std::string>(cells[3])},
                        {"columns", columnsOf[sqlName]}});
    }
    print(jsonAbout(trace, {{"rows", rows}}));
}

ExitStatus runTables(const QueryFlags& flags) {
    const auto [trace, selection] = flags.input.load(
        flags.name.empty() ? TableDemand::all() : TableDemand::namedIn(flags.name));
    if (!flags.name.empty()) {
        printOneTable(*trace, selection, flags);
        return ExitStatus::Done;
    }
    if (const std::vector<std::string> lacking = tablesWithoutRows(*trace); !lacking.empty()) {
        printNote("The input does not hold the rows of: " + join(lacking, ", ") + ".");
    }
    printTableList(*trace, flags.output);
    return ExitStatus::Done;
}

ExitStatus runQuery(const QueryFlags& flags) {
    if (flags.queryFile == "-" && std::ranges::count(flags.input.paths(), "-") > 0) {
        throw UsageError("Standard input cannot hold both the recording and the query.");
    }
    const std::string query = flags.queryFile.empty() ? flags.query : readTextFile(flags.queryFile);
    const auto [trace, selection] = flags.input.load(TableDemand::namedIn(query));
    try {
        const auto grid = std::make_shared<const TableGrid>(
            runSql(*trace, tablesOf(*trace), selection, query, Progress()), trace->catalog,
            TableGrid::Naming::AsItIs);
        printGrid(*trace, grid, {0, grid->size()}, flags.output,
                  {"rows", "", {}, "The query gave no rows.", true});
    } catch (const QueryError& error) {
        throw UsageError(error.what());
    }
    return ExitStatus::Done;
}

} // namespace

Command addTablesCommand(CLI::App& app) {
    const auto flags = std::make_shared<QueryFlags>();
    CLI::App* command =
        app.add_subcommand("tables", "Every table of the input, or the rows of one");
    flags->input.addTo(*command);
    flags->output.addTo(*command, false);
    CLI::Option* name =
        command->add_option("--name", flags->name, "Print this table's rows")->type_name("NAME");
    command->add_option("--filter", flags->filter, "Only rows that have all these words")
        ->type_name("TEXT")
        ->needs(name);
    CLI::Option* group =
        command->add_option("--group-by", flags->groupBy, "Count the rows for each value of this")
            ->type_name("COLUMN")
            ->needs(name);
    command->add_option("--of", flags->groupOf, "What to add up in each group (default: duration)")
        ->type_name("COLUMN")
        ->needs(group);
    return {command, [flags] {
                return runTables(*flags);
            }};
}

Command addSqlCommand(CLI::App& app) {
    const auto flags = std::make_shared<QueryFlags>();
    CLI::App* command = app.add_subcommand("sql", "Run a query over the tables, in SQLite's SQL");
    flags->input.addTo(*command);
    flags->output.addTo(*command, false);
    CLI::Option_group* source = command->add_option_group("Query");
    source->add_option("-e,--execute", flags->query, "The query")->type_name("QUERY");
    source->add_option("-f,--file", flags->queryFile, "A file that holds it; - is standard input")
        ->type_name("FILE");
    source->require_option(1);
    return {command, [flags] {
                return runQuery(*flags);
            }};
}

} // namespace corelane::cli
