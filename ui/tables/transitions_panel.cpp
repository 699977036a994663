#include "ui/tables/transitions_panel.h"

#include "core/analysis/tables/table_rows.h"
#include "core/analysis/transitions/before_and_after.h"
#include "ui/stacks/stack_state.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QTableView>
#include <QTextBrowser>

namespace corelane::ui {
namespace {

QString rowsHtml(const Table& table, bool hasHeadings) {
    const auto lineOf = [&table](const auto& textOf) {
        QString line;
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            if (!table.columns[i].title.empty()) {
                line +=
                    QString(i == 0 ? "<td>%1</td>"
                                   : "<td style='white-space:nowrap; padding-left:12px'>%1</td>")
                        .arg(textOf(i));
            }
        }
        return "<tr>" + line + "</tr>";
    };
    QString html = hasHeadings ? lineOf([&table](std::size_t i) {
        return colored(i == 0 ? QString() : toHtml(table.columns[i].title), theme().muted);
    })
                               : QString();
    for (const Table::Row& row : table.rows) {
        html += lineOf([&row](std::size_t i) {
            const std::string text = formatCell(row.cells[i]);
            return text.empty() ? QString("–") : toHtml(text);
        });
    }
    return table.rows.empty() ? QString()
                              : "<table cellspacing=0 cellpadding=1>" + html + "</table>";
}

QString figuresHtml(const Report& report) {
    const auto heading = [](const Table& table, int spaceAbove) {
        return QString("<p style='margin:%1px 0 0 0'><b>%2</b> %3</p>")
            .arg(QString::number(spaceAbove), toHtml(table.title),
                 colored(toHtml(table.caption), theme().muted));
    };
    const Table& functions = report.back();
    QString html = heading(report.front(), 0) + rowsHtml(report.front(), true);
    if (!functions.caption.empty()) {
        html += heading(functions, 8) + rowsHtml(functions, true) +
                QString("<p style='margin:2px 0 0 0'><a href='compare' "
                        "style='text-decoration:none; color:%1'>%2</a></p>")
                    .arg(theme().link.name(), QObject::tr("Compare the flame graphs"));
    }
    return report[1].rows.empty() ? html : html + heading(report[1], 8) + rowsHtml(report[1], true);
}

bool holdsBackAProcess(std::span<const Transition> transitions) {
    return std::ranges::any_of(transitions, [](const Transition& change) {
        return change.process && !change.isRoutine();
    });
}

} // namespace

TransitionsPanel::TransitionsPanel(ViewState& state, StackState& stacks)
    : TablePanel(state, tr("Transitions")), figures_(new QTextBrowser) {
    figures_->setObjectName("beforeAndAfter");
    figures_->setAccessibleName(tr("Before and after"));
    figures_->setFrameShape(QFrame::NoFrame);
    figures_->setOpenLinks(false);
    figures_->document()->setDocumentMargin(8);
    figures_->hide();
    setRole(figures_, "beside");
    addBesideRows(figures_);

    connect(&state, &ViewState::diagnosed, this, &TransitionsPanel::invalidate);
    connect(&state, &ViewState::opened, this, &TransitionsPanel::explain);
    connect(&state, &ViewState::transitionChanged, this, &TransitionsPanel::explain);
    connect(this, &TablePanel::displayed, this, &TransitionsPanel::markChosenRow);
    connect(&figureJobs_, &JobRunner::failed, figures_, &QTextBrowser::setPlainText);
    connect(figures_, &QTextBrowser::anchorClicked, this, [&state, &stacks] {
        if (const std::optional<Transition> change = state.transition()) {
            state.select({.range = change->after, .process = change->process});
            stacks.compareWith({.range = change->before, .process = change->process});
        }
    });
    onThemeChange(this, [this] { showFigures(); });
}

void TransitionsPanel::compute() {
    const Trace& trace = state().trace();
    const StateHistory& history = state().stateHistory();
    listed_ = selectedTransitions(trace, history, state().selection());
    // A recording of the whole machine opens on a guess, which must not hide who napped.
    const std::vector<Transition> ofAll =
        selectedTransitions(trace, history, {.range = state().selection().range});
    const bool listsAll = !holdsBackAProcess(listed_) && holdsBackAProcess(ofAll);
    listed_ = listsAll ? ofAll : listed_;
    jobs().start(
        [shown = state().document()->trace, listed = listed_, filter = filterText(),
         order = order()](Progress& progress) {
            auto table = std::make_shared<Table>(transitionTable(*shown, listed));
            table->columns.front().title.clear();
            return std::pair(arrangedRows(table, filter, order, progress), table->caption);
        },
        [this, listsAll](const std::pair<RowSource, std::string>& result) {
            std::string caption = listsAll
                                      ? "The chosen process has none, so those of all are listed."
                                      : result.second;
            display(result.first, result.first.rows == 0 && !listed_.empty()
                                      ? "No row matches the filter."
                                      : caption);
        });
}

void TransitionsPanel::choose(const Table::Row& row, bool) {
    const auto number = static_cast<std::size_t>(std::get<std::int64_t>(row.cells.front()));
    if (number <= listed_.size()) {
        state().showTransition(Transition(listed_[number - 1]));
    }
}

void TransitionsPanel::markChosenRow() {
    const std::int64_t number =
        std::ranges::find(listed_, state().transition()) - listed_.begin() + 1;
    const RowSource rows = allRows();
    for (std::size_t row = 0; row < rows.rows && state().transition(); ++row) {
        if (std::get<std::int64_t>(rows.row(row).cells.front()) == number) {
            view().selectRow(static_cast<int>(row));
        }
    }
}

void TransitionsPanel::explain() {
    figureJobs_.cancel();
    report_.clear();
    showFigures();
    if (const std::optional<Transition>& change = state().transition()) {
        markChosenRow();
        figureJobs_.start([trace = state().document()->trace,
                           change](Progress&) { return beforeAndAfter(trace, *change); },
                          [this](const Report& report) {
                              report_ = report;
                              showFigures();
                          });
    }
}

void TransitionsPanel::showFigures() {
    figures_->setHtml(report_.empty() ? QString() : figuresHtml(report_));
    figures_->setVisible(state().transition().has_value());
}

} // namespace corelane::ui
