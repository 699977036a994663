#pragma once

#include "core/analysis/reports/table.h"

#include <QTreeView>

namespace corelane::ui {

/// Rows of figures, flat or nested: bars behind shares, signs on changes, and a sentence in place
/// of no rows.
class FigureView : public QTreeView {
    Q_OBJECT

public:
    virtual Cell cellAt(const QModelIndex& index) const = 0;
    /// That of Table::Column.
    virtual std::string keyOf(int column) const = 0;

    /// Whether functions are drawn without templates and parameters.
    bool hasShortNames() const { return hasShortNames_; }
    void setShortNames(bool on);

    /// Empty while there are rows.
    const QString& whyEmpty() const { return whyEmpty_; }

protected:
    explicit FigureView(const QString& name);

    void setWhyEmpty(const QString& text);
    /// Fits the columns to the first rows, and gives `wide` all the room that is left, and no less
    /// than `leastWide`.
    void fitColumns(int wide, int leastWide = 0);

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void stretch();

    QString whyEmpty_;
    int wide_ = 0;
    int leastWide_ = 0;
    bool hasShortNames_ = false;
};

} // namespace corelane::ui
