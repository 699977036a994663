#pragma once

#include "core/analysis/reports/table.h"
#include "ui/state/view_state.h"
#include "ui/tables/table_model.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;

namespace corelane::ui {

/// A table that follows the selection, with a filter and sorting. A row leads to its place on the
/// timeline. It works only while it is in view.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    QTableView& view() const { return *view_; }
    bool hasRows() const { return model_->rowCount() > 0; }
    /// Filtered and sorted as they are shown.
    virtual RowSource allRows() const { return model_->source(); }
    /// A button that acts on the current row, or else on the first.
    QPushButton* addRowButton(const QString& text, std::function<void(const Table::Row&)> act);
    /// Brings a row's place into view.
    void goTo(const Place& place, bool zoom);
    /// For an export, without an extension.
    virtual QString fileName() const { return objectName().toLower(); }

Q_SIGNALS:
    void displayed();
    void copyRequested();
    void exportRequested();

protected:
    TablePanel(ViewState& state, const QString& title);

    /// Works the rows out anew, and then calls `display`.
    virtual void compute() = 0;
    /// The same after the filter or the order has changed.
    virtual void rearrange() = 0;
    /// Drops what was worked out for another selection or trace.
    virtual void forget() = 0;

    /// On a click, and with `zoom` on a double-click or Return. By default it goes to the row's
    /// place.
    virtual void choose(const Table::Row& row, bool zoom) { goTo(row.place, zoom); }

    /// Marks the rows as out of date.
    void invalidate();
    void display(RowSource source, const std::string& caption);
    /// Above the bar.
    void addAboveRows(QWidget* widget);
    void addBesideRows(QWidget* widget);
    /// That column is shown second, and wider than the others. None restores their order.
    void setLeadingColumn(std::optional<std::size_t> column) { leadingColumn_ = column; }
    /// At the left of the bar.
    void addControl(QWidget* control);
    std::string filterText() const;
    /// None until a heading is clicked.
    std::optional<RowOrder> order() const;
    void clearOrder();

    ViewState& state() const { return state_; }
    JobRunner& jobs() { return jobs_; }
    QLineEdit& filter() const { return *filter_; }

    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void showContextMenu(QPoint position);
    bool namesOnlyTheSelectedProcess() const;
    void fitColumns();

    ViewState& state_;
    TableModel* model_;
    QTableView* view_;
    QLineEdit* filter_;
    QPushButton* export_;
    QLabel* caption_;
    QLabel* empty_;
    QHBoxLayout* controls_;
    QHBoxLayout* body_;
    std::optional<std::size_t> leadingColumn_;
    JobRunner jobs_;
    bool stale_ = true;
};

} // namespace corelane::ui
