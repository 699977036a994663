#include "ui/tables/sql_panel.h"

#include "core/analysis/tables/model_tables.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"
#include "core/query/sql/sql.h"
#include "ui/theme/text.h"

#include <QFontDatabase>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace corelane::ui {
namespace {

struct SqlExample {
    const char* title;
    const char* query;
};

/// They use only the model's tables, so they run on any recording.
constexpr std::array kSqlExamples{
    SqlExample{
        "The hottest functions",
        "SELECT function, sum(weight) AS weight FROM samples\nGROUP BY 1 ORDER BY 2 DESC LIMIT 20"},
    SqlExample{"Each thread's time on each kind of core",
               "SELECT thread, core_kind, sum(duration) AS ns FROM thread_states\n"
               "WHERE state = 'Running' GROUP BY thread_tid, 2 ORDER BY 3 DESC"},
    SqlExample{"The longest waits for a core", "SELECT start, duration, thread, reason FROM "
                                               "preemptions\nORDER BY duration DESC LIMIT 100"},
    SqlExample{"Calls and signposts by their slowest twentieth",
               "SELECT kind, name, count(*), median(duration), percentile(duration, 95) AS p95\n"
               "FROM spans GROUP BY 1, 2 ORDER BY p95 DESC"}};

QPushButton* makeSqlButton(const char* name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
}

} // namespace

SqlPanel::SqlPanel(ViewState& state)
    : TablePanel(state, tr("SQL")),
      editor_(new QPlainTextEdit),
      run_(makeSqlButton("runQuery", tr("Run"))),
      addLane_(makeSqlButton("addLane", tr("Add as Lane"))),
      showExamples_(makeSqlButton("queryExamples", tr("Examples"))),
      showHistory_(makeSqlButton("queryHistory", tr("History"))),
      queries_(this) {
    constexpr int kLinesShown = 4;
    editor_->setObjectName("query");
    editor_->setAccessibleName(tr("Query"));
    editor_->setPlaceholderText(tr("SELECT … FROM samples"));
    editor_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    editor_->setTabChangesFocus(true);
    editor_->setFrameShape(QFrame::NoFrame);
    editor_->setFixedHeight(kLinesShown * editor_->fontMetrics().lineSpacing());
    addAboveRows(editor_);

    addLane_->setToolTip(tr("For a result with a start, and a duration or an end"));
    for (QPushButton* button : {addLane_, showHistory_, showExamples_, run_}) {
        addControl(button);
    }

    const QString hint =
        tr("Write a query, or choose an example. The Tables tab lists the tables.");
    finish(nullptr, hint);
    connect(run_, &QPushButton::clicked, this, [this] { queries_.busy() ? cancel() : run(); });
    connect(addLane_, &QPushButton::clicked, this, &SqlPanel::addAsLane);
    connect(&queries_, &JobRunner::failed, this,
            [this](const QString& why) { finish(nullptr, why); });
    connect(&state, &ViewState::opened, this, [this, hint] {
        queries_.cancel();
        finish(nullptr, hint);
    });
}

void SqlPanel::fillMenu(QMenu& menu) {
    menu.addAction(tr("&Run the Query"), QKeySequence("Ctrl+Return"), this, &SqlPanel::run);
    QMenu* examples = menu.addMenu(tr("&Examples"));
    for (const SqlExample& example : kSqlExamples) {
        offer(*examples, tr(example.title), example.query);
    }
    history_ = menu.addMenu(tr("&History"));
    showExamples_->setMenu(examples);
    showHistory_->setMenu(history_);
}

void SqlPanel::offer(QMenu& menu, const QString& title, const QString& query) {
    auto* action = new QAction(toMenuText(title), &menu);
    action->setData(query);
    connect(action, &QAction::triggered, this, [this, query] {
        editor_->setPlainText(query);
        run();
    });
    menu.insertAction(&menu == history_ ? menu.actions().value(0) : nullptr, action);
}

void SqlPanel::remember(const QString& query) {
    constexpr qsizetype kMaxRemembered = 30;
    constexpr qsizetype kCharactersInMenu = 90;
    const QList<QAction*> earlier = history_->actions();
    for (qsizetype i = 0; i < earlier.size(); ++i) {
        if (earlier[i]->data() == query || i + 1 == kMaxRemembered) {
            history_->removeAction(earlier[i]);
            earlier[i]->deleteLater();
        }
    }
    offer(*history_, query.simplified().left(kCharactersInMenu), query);
}

void SqlPanel::run() {
    const QString query = editor_->toPlainText().trimmed();
    if (query.isEmpty() || !state().isOpen()) {
        return;
    }
    Q_EMIT wanted();
    remember(query);
    finish(nullptr, tr("Running…"));
    run_->setText(tr("Cancel"));
    queries_.start(
        [trace = state().document()->trace, text = query.toStdString()](Progress& progress) {
            return std::make_shared<const Result>(
                Result{trace, std::make_shared<const TableGrid>(
                                  runSql(*trace, tablesOf(*trace), {}, text, progress),
                                  trace->catalog, TableGrid::Naming::AsItIs)});
        },
        [this](const std::shared_ptr<const Result>& result) { finish(result, {}); });
}

void SqlPanel::cancel() {
    queries_.cancel();
    finish(nullptr, tr("The query was cancelled."));
}

void SqlPanel::finish(std::shared_ptr<const Result> result, const QString& message) {
    result_ = std::move(result);
    message_ = message;
    run_->setText(tr("Run"));
    addLane_->setEnabled(result_ && result_->grid->size() > 0 && result_->trace->duration &&
                         result_->grid->table()->roles().hasSpans());
    clearOrder();
    rearrange();
}

void SqlPanel::rearrange() {
    if (!result_) {
        jobs().cancel();
        display({}, message_.toStdString());
        return;
    }
    jobs().start(
        [result = result_, filter = filterText(), order = order()](Progress& progress) {
            const TableGrid& grid = *result->grid;
            RowSource source =
                rowSourceOf(*result->trace, result->grid,
                            std::make_shared<const RowList>(sortedRows(
                                grid, filteredRows(grid, {0, grid.size()}, filter, progress), order,
                                progress)));
            source.row = [result, row = source.row](std::size_t i) {
                return row(i);
            };
            return source;
        },
        [this](const RowSource& source) { display(source, countOf(source.rows, "row")); });
}

void SqlPanel::addAsLane() {
    addLane_->setEnabled(false);
    queries_.start(
        [result = result_](Progress&) {
            return std::make_shared<const TableLanes>(*result->trace, result->grid->table());
        },
        [this](const std::shared_ptr<const TableLanes>& lanes) { state().addLanes(lanes); });
}

} // namespace corelane::ui
