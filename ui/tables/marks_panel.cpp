#include "ui/tables/marks_panel.h"

#include "core/analysis/reports/marks.h"
#include "core/analysis/tables/table_rows.h"
#include "ui/dialogs/mark_dialog.h"

#include <QTableView>

namespace corelane::ui {
namespace {

Mark markIn(const Table::Row& row) {
    return {row.place.range, std::get<std::string>(row.cells[2]),
            std::get<std::string>(row.cells[3])};
}

} // namespace

MarksPanel::MarksPanel(ViewState& state) : TablePanel(state, tr("Marks")) {
    addRowButton(tr("Edit…"), [this, &state](const Table::Row& row) {
        (new MarkDialog(markIn(row), state.marks(), window()))->open();
    })->setObjectName("editMark");
    addRowButton(tr("Delete"), [&state](const Table::Row& row) {
        state.marks().remove(markIn(row));
    })->setObjectName("deleteMark");
    connect(&state.marks(), &MarkList::changed, this, &MarksPanel::invalidate);
}

void MarksPanel::compute() {
    const int current = view().currentIndex().row();
    const std::vector<Mark>& marks = state().marks().all();
    display(arrangedRows(std::make_shared<const Table>(markTable(marks)), filterText(), order(),
                         Progress()),
            marks.empty() ? "Press I to mark the selected range, or the moment under the pointer."
                          : "");
    view().selectRow(current);
}

void MarksPanel::choose(const Table::Row& row, bool) {
    state().showMark(markIn(row));
}

} // namespace corelane::ui
