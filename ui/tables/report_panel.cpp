#include "ui/tables/report_panel.h"

#include "core/analysis/tables/table_rows.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QTabBar>

namespace corelane::ui {
namespace {

struct Arranged {
    RowSource source;
    std::string caption;
};

Arranged arrange(const std::shared_ptr<const Report>& report, const Table& table,
                 const std::string& filter, std::optional<RowOrder> order,
                 const Progress& progress) {
    RowSource rows = arrangedRows({report, &table}, filter, order, progress);
    const bool filteredOut = rows.rows == 0 && !table.rows.empty();
    return {std::move(rows), filteredOut ? "No row matches the filter." : table.caption};
}

} // namespace

ReportPanel::ReportPanel(ViewState& state, const ReportKind& kind)
    : TablePanel(state, toQt(kind.title)), kind_(kind), picker_(new QTabBar) {
    picker_->setAccessibleName(tr("Table"));
    picker_->setDrawBase(false);
    picker_->setExpanding(false);
    picker_->setAutoHide(true);
    setRole(picker_, "segments");
    addControl(picker_);
    connect(&state, &ViewState::opened, this, [this] { isNewTrace_ = true; });
    connect(picker_, &QTabBar::currentChanged, this, [this] {
        clearOrder();
        rearrange();
    });
}

QString ReportPanel::fileName() const {
    const QString table =
        picker_->count() > 1 ? " " + picker_->tabText(picker_->currentIndex()) : "";
    return (objectName() + table).toLower().replace(' ', '-');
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
            picker_->addTab(toQt(table.title));
        }
    }
    // A report of several sources opens on the first that the recording has.
    if (std::exchange(isNewTrace_, false) && kind_.isSpecific) {
        const auto filled =
            std::ranges::find_if(*report_, [](const Table& t) { return !t.rows.empty(); });
        const QSignalBlocker quiet(picker_);
        picker_->setCurrentIndex(
            filled == report_->end() ? 0 : static_cast<int>(filled - report_->begin()));
    }
    rearrange();
}

void ReportPanel::rearrange() {
    if (!report_) {
        return;
    }
    jobs().start(
        [report = report_, table = static_cast<std::size_t>(picker_->currentIndex()),
         filter = filterText(), order = order()](Progress& progress) {
            return arrange(report, report->at(table), filter, order, progress);
        },
        [this](const Arranged& arranged) { display(arranged.source, arranged.caption); });
}

} // namespace corelane::ui
