#pragma once

#include "core/analysis/tables/table_rows.h"
#include "ui/tables/table_panel.h"

class QMenu;
class QPlainTextEdit;

namespace corelane::ui {

/// Runs a query over the whole recording, and can put its result on the timeline.
class SqlPanel : public TablePanel {
    Q_OBJECT

public:
    explicit SqlPanel(ViewState& state);

    QString fileName() const override { return "query"; }

    /// Adds the panel's commands, which its buttons then share. Call it once, before any query.
    void fillMenu(QMenu& menu);

Q_SIGNALS:
    /// A query was started, perhaps from the menu.
    void wanted();

private:
    struct Result {
        std::shared_ptr<const Trace> trace;
        std::shared_ptr<const TableGrid> grid;
    };

    void compute() override { rearrange(); }
    void rearrange() override;
    void forget() override {}

    void run();
    void cancel();
    void finish(std::shared_ptr<const Result> result, const QString& message);
    void remember(const QString& query);
    void offer(QMenu& menu, const QString& title, const QString& query);
    void addAsLane();

    QPlainTextEdit* editor_;
    QPushButton* run_;
    QPushButton* addLane_;
    QPushButton* showExamples_;
    QPushButton* showHistory_;
    QMenu* history_ = nullptr;
    JobRunner queries_;
    std::shared_ptr<const Result> result_;
    /// Shown while there is no result.
    QString message_;
};

} // namespace corelane::ui
