#include "ui/tables/search_panel.h"

#include "core/analysis/tables/table_rows.h"

namespace corelane::ui {

SearchPanel::SearchPanel(ViewState& state) : TablePanel(state, tr("Found")), searches_(this) {
    connect(&state, &ViewState::searchChanged, this, &SearchPanel::search);
    connect(&state, &ViewState::opened, this, [this] {
        setFound(nullptr);
        search();
    });
}

void SearchPanel::search() {
    const std::string text = state().search().trimmed().toStdString();
    if (text.empty() || state().document() == nullptr) {
        searches_.cancel();
        setFound(nullptr);
        return;
    }
    searches_.start(
        [trace = state().document()->trace, text](Progress& progress) {
            return std::make_shared<const Found>(Found{trace, searchText(*trace, text, progress)});
        },
        [this](const std::shared_ptr<const Found>& found) { setFound(found); });
}

void SearchPanel::setFound(std::shared_ptr<const Found> found) {
    found_ = std::move(found);
    invalidate();
    Q_EMIT searched();
}

void SearchPanel::compute() {
    if (!found_) {
        display({}, {});
        return;
    }
    jobs().start(
        [found = found_, filter = filterText(), order = order()](Progress& progress) {
            return arrangedRows({found, &found->matches.listed}, filter, order, progress);
        },
        [this](const RowSource& rows) {
            display(rows, rows.rows > 0 ? found_->matches.listed.caption
                                        : tr("No row matches the filter.").toStdString());
        });
}

} // namespace corelane::ui
