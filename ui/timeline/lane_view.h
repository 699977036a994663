#pragma once

#include "ui/timeline/row_layout.h"

#include <QAbstractScrollArea>

namespace corelane::ui {

/// Paints every row of the timeline. LaneInput handles the mouse and the keys.
class LaneView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit LaneView(ViewState& state, QWidget* parent = nullptr);

    TimeAxis axis() const;
    const RowLayout& rows() const { return rows_; }
    TimelineStyle& timelineStyle() { return style_; }

    /// In the viewport's coordinates. Null where there is no row.
    PlacedRow rowAt(int y) const;
    /// Where the row that holds the moment is in the viewport. Empty when it is not in view.
    QRect rectOfRow(const Moment& moment) const;
    /// Null when its group is folded.
    const PlacedRow* scrollingRowOf(const Moment& moment) const;

    void toggleGroup(const QString& key);
    void scrollTo(const PlacedRow& scrollingRow);

    /// The time under the pointer, which gets a guide line.
    void setPointerTime(std::optional<Nanos> time);
    std::optional<Nanos> pointerTime() const { return pointerTime_; }

    /// A range that is being dragged out to zoom into.
    void setZoomBand(TimeRange range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void rebuild();
    void invalidate();
    void revealMoment();
    void updateScrollBar();
    std::vector<PlacedRow> visibleRows() const;
    void renderRows();
    void paintOverlays(QPainter& painter) const;

    ViewState& state_;
    TimelineStyle style_;
    RowLayout rows_;
    /// Null when out of date. Hovering only paints over it.
    QImage rendered_;
    std::optional<Nanos> pointerTime_;
    TimeRange zoomBand_;
};

} // namespace corelane::ui
