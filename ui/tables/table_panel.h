#pragma once

#include "ui/state/view_state.h"
#include "ui/tables/table_model.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QTableView;

namespace corelane::ui {

/// A table that follows the selection, with a filter. A row leads to its place on the timeline.
/// It works only while it is in view.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    QTableView& view() const { return *view_; }

protected:
    TablePanel(ViewState& state, const QString& title);

    /// Works the rows out anew, and then calls `display`.
    virtual void compute() = 0;

    /// Marks the rows as out of date.
    void invalidate();
    void display(TableModel::Source source, const std::string& caption);
    /// At the left of the bar.
    void addControl(QWidget* control);

    ViewState& state() const { return state_; }
    JobRunner& jobs() { return jobs_; }
    QLineEdit& filter() const { return *filter_; }

    void showEvent(QShowEvent* event) override;

private:
    bool namesOnlyTheSelectedProcess() const;
    void fitColumns();
    void goTo(const QModelIndex& index, bool zoom);
    void copySelectedRows() const;

    ViewState& state_;
    TableModel* model_;
    QTableView* view_;
    QLineEdit* filter_;
    QLabel* caption_;
    QLabel* empty_;
    QHBoxLayout* controls_;
    JobRunner jobs_;
    bool stale_ = true;
};

} // namespace corelane::ui
