#pragma once

#include "ui/timeline/paint/guides.h"
#include "ui/timeline/paint/row_renderer.h"

#include <QAbstractScrollArea>

class QLineEdit;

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
    /// Where one of `rows()` is in the viewport, or would be if it were in view.
    QRect rectOf(const PlacedRow& placed) const;
    /// Where the row that holds the moment is in the viewport. Empty when it is not in view.
    QRect rectOfRow(const Moment& moment) const;
    /// The height at which an arrow meets the moment's row, or the edge behind which that has
    /// scrolled. None when it has no row.
    std::optional<double> levelOf(const Moment& moment) const;
    /// Takes one of `rows()`.
    void scrollTo(const PlacedRow& placed);

    const LaneArrangement& arrangement() const { return arrangement_; }
    void arrange(LaneArrangement arrangement);
    void focusFilter();

    /// The lane or heading that keys and menus act on. May be null.
    const PlacedRow* currentRow() const { return rows_.find(currentKey_); }
    void setCurrentRow(const QString& key);

    const Guides& guides() const { return guides_; }
    /// Whatever the caller changes is painted next.
    Guides& editGuides();
    std::optional<Nanos> pointerTime() const { return guides_.pointer; }

Q_SIGNALS:
    /// The rows, their arrangement or the current one changed.
    void rowsChanged();
    /// For the current row.
    void contextMenuRequested(QPoint globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    enum class Rows { Changed, Shown, Kept };

    void reset();
    void reload();
    void rearrange();
    void invalidate();
    void followSelection();
    void followMoment();
    void revealMoment();
    void followNameWidth();
    void fitRows();
    std::vector<PlacedRow> scrollingRowsInView() const;
    void renderRows(QImage& image);
    const QImage& keptRows();
    void paintOverlays(QPainter& painter) const;

    ViewState& state_;
    TimelineStyle style_;
    LaneArrangement arrangement_;
    RowLayout rows_;
    /// Those that tint the lanes.
    std::vector<const Finding*> findings_;
    QLineEdit* filter_;
    QString currentKey_;
    /// The current row is outlined without the focus too, after another panel has led to it.
    bool isCurrentRevealed_ = false;
    /// As it was last followed.
    Selection selection_;
    Guides guides_;
    RowRenderer renderer_;
    /// Moving the pointer only paints over this.
    QImage kept_;
    Rows rowsState_ = Rows::Changed;
};

} // namespace corelane::ui
