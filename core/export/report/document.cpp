#include "core/export/report/document.h"

#include "core/base/text.h"

namespace corelane::report {

std::vector<std::size_t> shownColumnsOf(const Table& table) {
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const auto hasValue = [i](const Table::Row& row) {
            return !formatCell(row.cells[i]).empty();
        };
        if (!table.columns[i].title.empty() && std::ranges::any_of(table.rows, hasValue)) {
            shown.push_back(i);
        }
    }
    return shown;
}

std::string abridged(std::string_view text) {
    constexpr std::size_t kLongest = 1500;
    const std::string_view head = headOf(text, kLongest);
    return std::string(head) + (head.size() < text.size() ? "…" : "");
}

} // namespace corelane::report
