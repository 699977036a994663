#include "ui/tables/report_panel.h"

#include "core/base/text.h"
#include "ui/theme/text.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace corelane::ui {
namespace {

std::vector<const Table::Row*> rowsMatching(const Table& table, const std::string& filter) {
    std::vector<const Table::Row*> rows;
    for (const Table::Row& row : table.rows) {
        const auto hasWord = [&row](std::string_view word) {
            return std::ranges::any_of(row.cells, [word](const Cell& cell) {
                return containsIgnoringCase(formatCell(cell), word);
            });
        };
        if (std::ranges::all_of(splitWords(filter), hasWord)) {
            rows.push_back(&row);
        }
    }
    return rows;
}

} // namespace

ReportPanel::ReportPanel(ViewState& state, const ReportKind& kind)
    : TablePanel(state, toQt(kind.title)), kind_(kind), picker_(new QComboBox) {
    picker_->setAccessibleName(tr("Table"));
    picker_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addControl(picker_);
    picker_->hide();
    QHeaderView* header = view().horizontalHeader();
    header->setSortIndicator(-1, Qt::DescendingOrder);
    header->setSortIndicatorShown(true);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &ReportPanel::showTable);
    connect(&filter(), &QLineEdit::textChanged, this, &ReportPanel::showTable);
    connect(picker_, &QComboBox::currentIndexChanged, this, [this, header] {
        header->setSortIndicator(-1, Qt::DescendingOrder);
        showTable();
    });
    connect(&state, &ViewState::opened, this, [this] { report_.reset(); });
}

void ReportPanel::compute() {
    jobs().start(
        [trace = state().document()->trace, selection = state().selection(), make = kind_.make](
            Progress&) { return std::make_shared<const Report>(make(*trace, selection)); },
        [this](const std::shared_ptr<const Report>& report) { setReport(report); });
}

void ReportPanel::setReport(std::shared_ptr<const Report> report) {
    report_ = std::move(report);
    // A report has the same tables whatever is selected.
    if (picker_->count() == 0) {
        const QSignalBlocker quiet(picker_);
        for (const Table& table : *report_) {
            picker_->addItem(toQt(table.title));
        }
        picker_->setVisible(picker_->count() > 1);
    }
    showTable();
}

void ReportPanel::showTable() {
    if (!report_) {
        return;
    }
    const Table& table = report_->at(static_cast<std::size_t>(picker_->currentIndex()));
    std::vector<const Table::Row*> rows = rowsMatching(table, filter().text().toStdString());
    const QHeaderView* header = view().horizontalHeader();
    if (const auto column = static_cast<std::size_t>(header->sortIndicatorSection());
        column < table.columns.size()) {
        const bool rising = header->sortIndicatorOrder() == Qt::AscendingOrder;
        std::ranges::stable_sort(rows, [&](const Table::Row* a, const Table::Row* b) {
            return isLess((rising ? a : b)->cells[column], (rising ? b : a)->cells[column]);
        });
    }
    const bool filteredOut = rows.empty() && !table.rows.empty();
    const std::size_t count = rows.size();
    display({table.columns, count,
             [report = report_, rows = std::move(rows)](std::size_t row) {
                 return *rows[row];
             }},
            filteredOut ? "No row matches the filter." : table.caption);
}

} // namespace corelane::ui
