#pragma once

#include "ui/timeline/row.h"
#include "ui/timeline/timeline_style.h"

#include <QWidget>

namespace corelane::ui {

/// How many cores of each kind the process used, over the whole recording. It frames the part that
/// the lanes show. Dragging selects a range, or moves the frame when the lanes are zoomed in.
class OverviewStrip : public QWidget {
    Q_OBJECT

public:
    OverviewStrip(ViewState& state, const TimelineStyle& look, QWidget* parent = nullptr);

    TimeAxis axis() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    void renderChart();
    void paintLegend(const RowCanvas& canvas, double peak) const;
    QString describe(int x) const;

    ViewState& state_;
    const TimelineStyle& style_;
    QImage rendered_;
    Nanos dragOrigin_{};
};

} // namespace corelane::ui
