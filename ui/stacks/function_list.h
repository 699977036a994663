#pragma once

#include "core/analysis/stacks/function_tables.h"
#include "ui/stacks/figure_view.h"
#include "ui/state/job_runner.h"
#include "ui/tables/table_model.h"

namespace corelane::ui {

/// A table of functions, which it works out and sorts in the background.
class FunctionList : public FigureView {
    Q_OBJECT

public:
    using Make = std::function<FunctionTable(const StackProfile&)>;

    /// The title heads the functions' names. With keys, only those other columns are shown.
    FunctionList(const QString& title, std::vector<std::string> keys = {});

    /// A null profile empties it.
    void display(const std::shared_ptr<const StackProfile>& profile, Make make);
    /// Makes its row current, now and whenever the rows change.
    void mark(const std::optional<FunctionName>& function);
    /// That of the first row, if there is one.
    std::optional<FunctionName> first() const;

    /// As they are shown. Any thread may read them.
    const RowSource& rows() const { return model_->source(); }

    Cell cellAt(const QModelIndex& index) const override;
    std::string keyOf(int column) const override { return model_->keyOf(column); }

Q_SIGNALS:
    void filled();
    /// By the user alone.
    void chosen(const FunctionName& function);
    void opened(const FunctionName& function);
    /// Just before the context menu of its row opens.
    void pointedAt(const FunctionName& function);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Rows;

    void compute();
    void setRows(std::shared_ptr<const Rows> rows);
    FunctionName functionAt(int row) const;

    std::string title_;
    std::vector<std::string> keys_;
    TableModel* model_;
    std::shared_ptr<const StackProfile> profile_;
    Make make_;
    std::shared_ptr<const Rows> rows_;
    /// Empty for the table's own order.
    std::string sortKey_;
    std::optional<FunctionName> marked_;
    bool isMarking_ = false;
    JobRunner jobs_;
};

} // namespace corelane::ui
