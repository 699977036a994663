#pragma once

#include "ui/timeline/rows/row.h"
#include "ui/timeline/timeline_style.h"

#include <QWidget>

namespace corelane::ui {

/// How many cores of each kind the process used, over the whole recording. It frames the part that
/// the lanes show. Dragging selects a range; when the lanes are zoomed in, it moves the frame or
/// one of its edges.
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
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    /// What a drag takes hold of.
    enum class Grip { Range, Frame, Start, End };

    Grip gripAt(int x) const;
    void refresh();
    void redraw();
    void renderChart();
    void paintLegend(RowCanvas& canvas, double peak) const;
    QString describe(int x) const;

    ViewState& state_;
    const TimelineStyle& style_;
    Sprites sprites_;
    QImage rendered_;
    Grip grip_ = Grip::Range;
    /// Where the drag began; for the frame, counted from its start.
    Nanos dragOrigin_{};
};

} // namespace corelane::ui
