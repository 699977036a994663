#include "ui/timeline/lane_view.h"

#include "ui/theme/theme.h"
#include "ui/timeline/header_rows.h"
#include "ui/timeline/status_rows.h"
#include "ui/timeline/wake_arrow.h"

#include <QScrollBar>

namespace corelane::ui {
namespace {

void shade(QPainter& painter, const TimeAxis& axis, TimeRange range, const QRect& area,
           const QColor& color, double alpha) {
    if (!range.overlaps(axis.range)) {
        return;
    }
    const int left = qFloor(axis.xOf(range.start));
    const int right = std::max(qRound(axis.xOf(range.end)), left + 1);
    painter.fillRect(QRect(left, area.top(), right - left, area.height()), withAlpha(color, alpha));
    for (const int edge : {left, right - 1}) {
        painter.fillRect(edge, area.top(), 1, area.height(), withAlpha(color, 0.8));
    }
}

} // namespace

LaneView::LaneView(ViewState& state, QWidget* parent)
    : QAbstractScrollArea(parent), state_(state), style_(state, this) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Timeline"));
    // Always there, so that the tracks stay in line with the overview above them.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(this, "canvas");

    connect(&state, &ViewState::opened, this, [this] {
        rows_.forgetToggles();
        rebuild();
        verticalScrollBar()->setValue(0);
    });
    connect(&state, &ViewState::processViewChanged, this, &LaneView::rebuild);
    connect(&state, &ViewState::searchChanged, this, &LaneView::rebuild);
    connect(&state, &ViewState::selectionChanged, this, &LaneView::invalidate);
    connect(&style_, &TimelineStyle::changed, this, &LaneView::invalidate);
    connect(&state, &ViewState::visibleChanged, this, &LaneView::invalidate);
    connect(&state, &ViewState::momentChanged, this, &LaneView::revealMoment);
}

TimeAxis LaneView::axis() const {
    return {state_.visible(), kLabelWidth, std::max(1, width() - kLabelWidth - kRightMargin)};
}

std::vector<PlacedRow> LaneView::visibleRows() const {
    return rows_.visibleRows(verticalScrollBar()->value(), viewport()->height());
}

PlacedRow LaneView::rowAt(int y) const {
    PlacedRow found;
    for (const PlacedRow& placed : visibleRows()) {
        found = y >= placed.top && y < placed.top + placed.row->height() ? placed : found;
    }
    return found;
}

QRect LaneView::rectOfRow(const Moment& moment) const {
    const QRect unpinned = viewport()->rect().adjusted(0, rows_.pinnedHeight(), 0, 0);
    for (const PlacedRow& placed : visibleRows()) {
        if (placed.row->holds(moment)) {
            const auto [top, height] = placed.row->bandOf(moment);
            return QRect(0, placed.top + top, viewport()->width(), height) & unpinned;
        }
    }
    return {};
}

void LaneView::toggleGroup(const QString& key) {
    rows_.toggle(key);
    rebuild();
}

void LaneView::scrollTo(const PlacedRow& scrollingRow) {
    const int highest = scrollingRow.top - rows_.pinnedHeight();
    const int lowest = scrollingRow.top + scrollingRow.row->height() - viewport()->height();
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(std::max(bar->value(), lowest), highest));
}

const PlacedRow* LaneView::scrollingRowOf(const Moment& moment) const {
    const auto row =
        std::ranges::find_if(rows_.scrollingRows(), [&moment](const PlacedRow& placed) {
            return placed.row->holds(moment);
        });
    return row == rows_.scrollingRows().end() ? nullptr : &*row;
}

void LaneView::revealMoment() {
    const std::optional<Moment>& moment = state_.moment();
    // A click on a mark inspects a thread, and must not pull the lanes from under the pointer.
    if (const PlacedRow* row = moment && !pointerTime_ ? scrollingRowOf(*moment) : nullptr) {
        scrollTo(*row);
    }
    viewport()->update();
}

void LaneView::setPointerTime(std::optional<Nanos> time) {
    pointerTime_ = time;
    viewport()->update();
}

void LaneView::setZoomBand(TimeRange range) {
    zoomBand_ = range;
    viewport()->update();
}

void LaneView::rebuild() {
    rows_.rebuild(state_);
    updateScrollBar();
    invalidate();
}

void LaneView::invalidate() {
    rendered_ = {};
    viewport()->update();
}

void LaneView::updateScrollBar() {
    constexpr int kLineHeight = 16;
    QScrollBar* bar = verticalScrollBar();
    bar->setRange(0, std::max(0, rows_.totalHeight() - viewport()->height()));
    bar->setPageStep(std::max(kLineHeight, viewport()->height() - rows_.pinnedHeight()));
    bar->setSingleStep(kLineHeight);
    bar->setEnabled(bar->maximum() > 0);
}

void LaneView::resizeEvent(QResizeEvent*) {
    updateScrollBar();
    invalidate();
}

void LaneView::scrollContentsBy(int, int) {
    invalidate();
}

void LaneView::renderRows() {
    rendered_ = QImage(viewport()->size() * devicePixelRatioF(), QImage::Format_RGB32);
    rendered_.setDevicePixelRatio(devicePixelRatioF());
    rendered_.fill(theme().canvas);

    QPainter painter(&rendered_);
    painter.setFont(font());
    const RowCanvas canvas(painter, state_, style_, axis(), viewport()->width());
    for (const PlacedRow& placed : visibleRows()) {
        painter.setTransform(QTransform::fromTranslate(0, placed.top));
        painter.fillRect(0, 0, canvas.width, placed.row->height(), theme().canvas);
        placed.row->paint(canvas);
    }
    painter.resetTransform();
    if (verticalScrollBar()->value() > 0) {
        painter.fillRect(0, rows_.pinnedHeight(), canvas.width, 1, theme().line);
    }
}

void LaneView::paintEvent(QPaintEvent*) {
    if (state_.document() == nullptr || viewport()->size().isEmpty()) {
        return;
    }
    if (rendered_.isNull() || rendered_.devicePixelRatio() != devicePixelRatioF()) {
        renderRows();
    }
    QPainter painter(viewport());
    painter.drawImage(0, 0, rendered_);
    paintOverlays(painter);
}

void LaneView::paintOverlays(QPainter& painter) const {
    const TimeAxis time = axis();
    const QRect tracks(time.left, 0, time.width,
                       std::min(viewport()->height(), rows_.totalHeight()));
    painter.setClipRect(tracks);

    if (state_.processView().process) {
        const QRect belowRuler = tracks.adjusted(0, kRulerHeight, 0, 0);
        for (const Finding* finding : findingsInView(state_)) {
            shade(painter, time, finding->range, belowRuler, colorOf(*finding), 0.06);
        }
    }
    if (state_.selection().hasRange()) {
        shade(painter, time, state_.selection().range, tracks, theme().link, 0.12);
    }
    shade(painter, time, zoomBand_, tracks, theme().text, 0.12);

    if (const std::optional<Moment>& moment = state_.moment()) {
        const QRect row = rectOfRow(*moment);
        const TimeRange range = inspect(state_.trace(), *moment).range;
        const double left = time.xOf(range.start);
        if (!row.isEmpty()) {
            painter.setPen(QPen(theme().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.drawRect(
                QRectF(left - 1, row.top(), time.xOf(range.end) - left + 2, row.height()));
        }
        paintWakeArrow(painter, *this, state_.trace(), *moment);
    }
    if (pointerTime_) {
        painter.fillRect(qRound(time.xOf(*pointerTime_)), 0, 1, tracks.height(),
                         withAlpha(theme().text, 0.35));
    }
}

} // namespace corelane::ui
