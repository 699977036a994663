#include "core/analysis/reports/unfollowed.h"

#include "core/analysis/overview/summary.h"
#include "core/base/text.h"

namespace corelane {

void sayUnfollowed(Table& table, const Selection& selection, Unfollowed parts) {
    std::vector<std::string> names;
    if (parts.process && selection.process) {
        names.emplace_back("process");
    }
    if (parts.threads && !selection.threads.empty()) {
        names.emplace_back("threads");
    }
    if (parts.cores && selection.narrowsCores()) {
        names.emplace_back("cores");
    }
    if (!names.empty() && !table.rows.empty()) {
        table.caption = "These rows cannot be narrowed to the selected " + join(names, " or ") +
                        (table.caption.empty() ? "." : ". " + table.caption);
    }
}

Report withUntracedExplained(Report report, const Trace& trace, const Selection& selection) {
    for (Table& table : report) {
        if (table.rows.empty() && selectsOnlyUntraced(trace, selection)) {
            table.caption = "The selected process was not traced, so this is unknown. Record all "
                            "processes to see it.";
        }
    }
    return report;
}

} // namespace corelane
