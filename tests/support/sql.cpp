#include "tests/support/sql.h"

#include "core/analysis/tables/model_tables.h"
#include "core/query/sql/sql.h"
#include "core/query/table_grid.h"

namespace corelane::test {

QString queried(const Trace& trace, const std::string& query, const Selection& selection) {
    try {
        const TableGrid grid(runSql(trace, tablesOf(trace), selection, query, Progress()),
                             trace.catalog, TableGrid::Naming::AsItIs);
        QStringList lines;
        for (std::size_t row = 0; row < grid.size(); ++row) {
            QStringList cells;
            for (const Cell& cell : grid.cellsOf(row)) {
                const auto* text = std::get_if<std::string>(&cell);
                cells << (cell.index() == 0 ? "NULL"
                                            : qt(text != nullptr ? *text : formatCell(cell)));
            }
            lines << cells.join(" | ");
        }
        return lines.join('\n');
    } catch (const QueryError& error) {
        return QString("error: ") + error.what();
    }
}

} // namespace corelane::test
