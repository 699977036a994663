#include "ui/tables/browser_panel.h"

#include "core/analysis/tables/model_tables.h"
#include "core/base/text.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QTableView>

namespace corelane::ui {
namespace {

QComboBox* makeChoice(const char* name, const QString& meaning) {
    constexpr int kCharactersShown = 14;
    auto* choice = new QComboBox;
    choice->setObjectName(name);
    choice->setAccessibleName(meaning);
    choice->setToolTip(meaning);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(kCharactersShown);
    return choice;
}

std::optional<std::size_t> columnChosenIn(const QComboBox& choice) {
    const QVariant column = choice.currentData();
    return column.isValid() ? std::optional<std::size_t>(column.toULongLong()) : std::nullopt;
}

/// What names a row, such as a log's message, often stands behind a dozen columns of detail.
std::optional<std::size_t> labelColumnOf(const TableGrid& grid) {
    const std::vector<ColumnId>& labels = grid.table()->roles().labels;
    for (std::size_t i = 0; i < grid.fields().size() && !labels.empty(); ++i) {
        if (grid.fields()[i].column == labels.front()) {
            return i;
        }
    }
    return std::nullopt;
}

/// The browser opens on the log, or else on the largest table that no other tab shows. 0 for those
/// that another does.
std::size_t interestOf(const TableView& table) {
    if (table.name() == kLogTable && table.size() > 0) {
        return std::numeric_limits<std::size_t>::max();
    }
    return isReadOnDemand(table.name()) || table.name() == kThermalStateTable ? 0 : table.size();
}

} // namespace

bool hasTableToBrowse(const Trace& trace) {
    return !trace.isFromOtherTools && std::ranges::any_of(trace.data, [](const auto& entry) {
        return interestOf(entry.second) > 0;
    });
}

BrowserPanel::BrowserPanel(ViewState& state)
    : TablePanel(state, tr("Tables")),
      picker_(makeChoice("tablePicker", tr("Table"))),
      groupBy_(makeChoice("groupBy", tr("Group the rows by a column"))),
      groupOf_(makeChoice("groupOf", tr("The column to add up in each group"))) {
    picker_->setMinimumContentsLength(2 * picker_->minimumContentsLength());
    groupOf_->hide();
    for (QComboBox* choice : {groupOf_, groupBy_, picker_}) {
        addControl(choice);
    }
    connect(picker_, &QComboBox::currentIndexChanged, this, &BrowserPanel::chooseTable);
    connect(groupBy_, &QComboBox::currentIndexChanged, this, [this] {
        groupOf_->setVisible(columnChosenIn(*groupBy_) && groupOf_->count() > 0);
        clearOrder();
        invalidate();
    });
    connect(groupOf_, &QComboBox::currentIndexChanged, this, &BrowserPanel::invalidate);
    connect(&state, &ViewState::momentChanged, this, &BrowserPanel::followMoment);
    connect(&state, &ViewState::opened, this, [this] {
        tables_.reset();
        invalidate();
    });
}

QString BrowserPanel::fileName() const {
    const std::shared_ptr<const TableGrid> grid = chosenGrid();
    return grid ? toQt(sqlNameOf(grid->table()->name())) : TablePanel::fileName();
}

std::shared_ptr<const TableGrid> BrowserPanel::chosenGrid() const {
    return tables_ && picker_->currentIndex() >= 0
               ? tables_->entries[static_cast<std::size_t>(picker_->currentIndex())].grid
               : nullptr;
}

void BrowserPanel::compute() {
    const std::shared_ptr<const Trace>& trace = state().document()->trace;
    if (!tables_ || tables_->trace != trace) {
        jobs().start(
            [trace](Progress& progress) {
                Tables tables{trace, {}, tablesWithoutRows(*trace)};
                for (const NamedTable& table : tablesOf(*trace)) {
                    tables.entries.push_back(
                        {toQt(table.name),
                         std::make_shared<const TableGrid>(table.make(progress), trace->catalog)});
                }
                return std::make_shared<const Tables>(std::move(tables));
            },
            [this](const std::shared_ptr<const Tables>& tables) { setTables(tables); });
        return;
    }
    jobs().start(
        [tables = tables_, grid = chosenGrid(), selection = state().selection(),
         filter = filterText(), order = order(), by = columnChosenIn(*groupBy_),
         of = columnChosenIn(*groupOf_)](Progress& progress) {
            const Trace& source = *tables->trace;
            RowList rows = filteredRows(
                *grid, selectedRows(source, selection, *grid->table(), progress), filter, progress);
            const std::string all = countOf(grid->size(), "row");
            Listing listing{{},
                            rows.size() == grid->size()
                                ? all
                                : formatCount(rows.size()) + " of " + all +
                                      " match the selection and the filter"};
            if (!tables->withoutRows.empty()) {
                listing.caption +=
                    ". The input does not hold the rows of: " + join(tables->withoutRows, ", ");
            }
            if (by) {
                listing.source = arrangedRows(std::make_shared<const Table>(groupedRows(
                                                  source, *grid, rows, *by, of, progress)),
                                              "", order, progress);
            } else {
                listing.rows = std::make_shared<const RowList>(
                    sortedRows(*grid, std::move(rows), order, progress));
                listing.source = rowSourceOf(source, grid, listing.rows);
            }
            listing.source.row = [tables, row = listing.source.row](std::size_t i) {
                return row(i);
            };
            return listing;
        },
        [this](const Listing& listing) {
            rows_ = listing.rows;
            setLeadingColumn(rows_ ? labelColumnOf(*chosenGrid()) : std::nullopt);
            display(listing.source, listing.caption);
            followMoment();
        });
}

void BrowserPanel::setTables(std::shared_ptr<const Tables> tables) {
    tables_ = std::move(tables);
    {
        const QSignalBlocker quiet(picker_);
        picker_->clear();
        std::size_t best = 0;
        for (const auto& [name, grid] : tables_->entries) {
            picker_->addItem(name + toQt(" (" + formatCount(grid->size()) + ")"));
            const TableView& table = *grid->table();
            const std::size_t interest =
                tables_->trace->findTable(table.name()) == &table ? interestOf(table) : 0;
            if (interest > std::exchange(best, std::max(best, interest))) {
                picker_->setCurrentIndex(picker_->count() - 1);
            }
        }
    }
    chooseTable();
}

void BrowserPanel::chooseTable() {
    const std::shared_ptr<const TableGrid> grid = chosenGrid();
    if (!grid) {
        return;
    }
    {
        const QSignalBlocker quietBy(groupBy_);
        const QSignalBlocker quietOf(groupOf_);
        groupBy_->clear();
        groupOf_->clear();
        groupBy_->addItem(tr("Not grouped"));
        for (std::size_t i = 0; i < grid->columns().size(); ++i) {
            const QString name = toQt(grid->columns()[i].key);
            groupBy_->addItem(tr("By %1").arg(name), QVariant::fromValue<qulonglong>(i));
            if (canBeAdded(grid->fields()[i])) {
                groupOf_->addItem(tr("Of %1").arg(name), QVariant::fromValue<qulonglong>(i));
            }
        }
    }
    groupOf_->hide();
    clearOrder();
    invalidate();
}

void BrowserPanel::showEvent(QShowEvent* event) {
    TablePanel::showEvent(event);
    followMoment();
}

void BrowserPanel::followMoment() {
    const auto* moment = state().moment() ? std::get_if<RowMoment>(&*state().moment()) : nullptr;
    if (moment == nullptr || !tables_ || !isVisible() || view().hasFocus()) {
        return;
    }
    const auto entry = std::ranges::find(tables_->entries, moment->table,
                                         [](const Tables::Entry& e) { return e.grid->table(); });
    if (entry == tables_->entries.end()) {
        return;
    }
    if (entry->grid != chosenGrid()) {
        // Only a new moment changes the table, or the user could never leave it.
        if (sender() == &state()) {
            picker_->setCurrentIndex(static_cast<int>(entry - tables_->entries.begin()));
        }
    } else if (const auto place = rows_ ? rows_->placeOf(moment->row) : std::nullopt) {
        const QModelIndex index = view().model()->index(static_cast<int>(*place), 0);
        view().setCurrentIndex(index);
        view().scrollTo(index, QAbstractItemView::PositionAtCenter);
    }
}

} // namespace corelane::ui
