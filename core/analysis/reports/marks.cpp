#include "core/analysis/reports/marks.h"

namespace corelane {

Table markTable(std::span<const Mark> marks) {
    Table table{
        "rows",
        "Marks",
        {{"start_ns", "Start"}, {"duration_ns", "Length"}, {"name", "Name"}, {"note", "Note"}}};
    for (const Mark& mark : marks) {
        table.rows.push_back(
            {{Instant{mark.range.start}, cellIf(!mark.range.empty(), mark.range.length()),
              mark.name, mark.note},
             {.range = mark.range}});
    }
    return table;
}

} // namespace corelane
