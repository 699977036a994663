#include "ui/timeline/lane_view.h"

#include "core/analysis/timeline/table_lanes.h"
#include "ui/state/headroom.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/paint/arrows.h"
#include "ui/timeline/paint/screen_pixels.h"
#include "ui/timeline/rows/status_rows.h"

#include <QLineEdit>
#include <QScrollBar>

#include <algorithm>

namespace corelane::ui {
namespace {

QLineEdit* makeFilterField(QWidget* parent) {

    auto* field = new QLineEdit(parent);
    field->setObjectName("laneFilter");
    field->setAccessibleName(QObject::tr("Filter lanes"));
    field->setPlaceholderText(QObject::tr("Filter lanes"));
    field->setClearButtonEnabled(true);
    field->setStyleSheet("QLineEdit { padding: 0 2px; border-radius: 4px; }");
    field->setFont(scaledFont(field->font(), 0.92));

    return field;
}

QString keyOfFirstLaneIn(const Selection& selection) {
    if (!selection.threads.empty()) {
        return laneKeyOf(*selection.threads.begin());
    }
    return selection.cores.empty() ? QString() : laneKeyOf(*selection.cores.begin());
}

} // namespace

LaneView::LaneView(ViewState& state, QWidget* parent)
    : QAbstractScrollArea(parent),
      state_(state),
      style_(state, this),
      filter_(makeFilterField(this)) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Timeline"));
    // Always there, so that the tracks stay in line with the overview above them.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(this, "canvas");
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);

    connect(&state, &ViewState::opened, this, &LaneView::reset);
    connect(&state, &ViewState::processViewChanged, this, &LaneView::reload);
    connect(&state, &ViewState::diagnosed, this, &LaneView::reload);
    connect(&state, &ViewState::lanesAdded, this, &LaneView::reload);
    connect(&state, &ViewState::pathFound, this, [this] {
        const auto& [path, lanes] = state_.explained();
        if (const PlacedRow* row = rows_.find(RowMoment{lanes->table, 0, path->range.start})) {
            scrollTo(*row);
        }
    });
    connect(&state, &ViewState::searchChanged, this, &LaneView::rearrange);
    connect(&state, &ViewState::selectionChanged, this, &LaneView::followSelection);
    connect(&state.marks(), &MarkList::changed, this, &LaneView::reload);
    connect(&state, &ViewState::revealWanted, this, &LaneView::revealMoment);
    connect(&state, &ViewState::nameWidthChanged, this, &LaneView::followNameWidth);
    connect(&state, &ViewState::transitionChanged, viewport(), qOverload<>(&QWidget::update));
    followNameWidth();
    connect(&state, &ViewState::momentChanged, this, &LaneView::followMoment);
    connect(&state, &ViewState::visibleChanged, this, [this] {
        guides_.notice.clear();
        invalidate();
    });
    connect(&style_, &TimelineStyle::changed, this, &LaneView::invalidate);
    onThemeChange(this, [this] { reload(); });
    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        arrangement_.filter = text.trimmed();
        rearrange();
        verticalScrollBar()->setValue(0);
    });
}

TimeAxis LaneView::axis() const {
    return trackAxis(state_.visible(), width(), state_.nameWidth());
}

std::vector<PlacedRow> LaneView::scrollingRowsInView() const {
    return rows_.scrollingRowsIn(verticalScrollBar()->value(), viewport()->height());
}

PlacedRow LaneView::rowAt(int y) const {
    const std::vector<PlacedRow> scrolling = scrollingRowsInView();
    for (const PlacedRow& placed : y < rows_.fixedHeight() ? rows_.fixedRows() : scrolling) {
        if (y >= placed.top && y < placed.bottom()) {
            return placed;
        }
    }
    return {};
}

QRect LaneView::rectOf(const PlacedRow& placed) const {
    const int scroll = placed.top < rows_.fixedHeight() ? 0 : verticalScrollBar()->value();
    return {0, placed.top - scroll, viewport()->width(), placed.row->height()};
}

QRect LaneView::rectOfRow(const Moment& moment) const {
    const PlacedRow* placed = rows_.find(moment);
    if (placed == nullptr) {
        return {};
    }
    const auto [top, height] = placed->row->bandOf(moment);
    const int covered = placed->top < rows_.fixedHeight() ? 0 : rows_.fixedHeight();
    return QRect(0, rectOf(*placed).top() + top, viewport()->width(), height) &
           viewport()->rect().adjusted(0, covered, 0, 0);
}

std::optional<double> LaneView::levelOf(const Moment& moment) const {
    const PlacedRow* placed = rows_.find(moment);
    if (placed == nullptr) {
        return std::nullopt;
    }
    const int top = placed->top < rows_.fixedHeight() ? 0 : rows_.fixedHeight();
    return std::max<double>(
        top, std::min<double>(QRectF(rectOf(*placed)).center().y(), viewport()->height()));
}

void LaneView::scrollTo(const PlacedRow& placed) {
    if (const int highest = placed.top - rows_.fixedHeight(); highest >= 0) {
        const int lowest = placed.bottom() - viewport()->height();
        QScrollBar* bar = verticalScrollBar();
        bar->setValue(std::min(std::max(bar->value(), lowest), highest));
    }
}

void LaneView::arrange(LaneArrangement arrangement) {
    arrangement_ = std::move(arrangement);
    if (filter_->text().trimmed() != arrangement_.filter) {
        const QSignalBlocker quiet(filter_);
        filter_->setText(arrangement_.filter);
    }
    rearrange();
}

void LaneView::focusFilter() {
    filter_->setFocus(Qt::ShortcutFocusReason);
    filter_->selectAll();
}

void LaneView::setCurrentRow(const QString& key) {
    currentKey_ = key;
    isCurrentRevealed_ = false;
    const PlacedRow* current = currentRow();
    setAccessibleDescription(current != nullptr ? current->name() : QString());
    viewport()->update();
    Q_EMIT rowsChanged();
}

Guides& LaneView::editGuides() {
    viewport()->update();
    return guides_;
}

/// The keys of lanes, and the times, were those of the trace before.
void LaneView::reset() {
    arrangement_ = {.order = arrangement_.order,
                    .showsSpansOfThreads = arrangement_.showsSpansOfThreads};
    const QSignalBlocker quiet(filter_);
    filter_->clear();
    currentKey_.clear();
    selection_ = state_.selection();
    guides_ = {.isMeasuring = guides_.isMeasuring};
    reload();
    verticalScrollBar()->setValue(0);
}

void LaneView::reload() {
    if (state_.document() == nullptr) {
        return;
    }
    findings_ =
        state_.processView().process ? findingsInView(state_) : std::vector<const Finding*>();
    filter_->setVisible(state_.trace().duration.has_value());
    rows_.load(state_, style_);
    rearrange();
}

void LaneView::rearrange() {
    if (state_.document() != nullptr) {
        rows_.arrange(state_, arrangement_);
        fitRows();
        Q_EMIT rowsChanged();
    }
}

void LaneView::invalidate() {
    rowsState_ = Rows::Changed;
    viewport()->update();
}

void LaneView::followSelection() {
    const Selection before = std::exchange(selection_, state_.selection());
    if (before.range != selection_.range && arrangement_.followsRange()) {
        rearrange();
    }
    const PlacedRow* current = currentRow();
    if ((before.threads != selection_.threads || before.cores != selection_.cores) &&
        (current == nullptr || !current->row->isIn(selection_))) {
        setCurrentRow(keyOfFirstLaneIn(selection_));
    }
    guides_.notice.clear();
    invalidate();
}

void LaneView::followMoment() {
    const std::optional<Moment>& moment = state_.moment();
    Guides& guides = editGuides();
    if (!moment || !guides.marker || guides.marker->time != timeOf(*moment)) {
        guides.marker.reset();
        guides.notice.clear();
    }
    if (!moment) {
        return;
    }
    if (guides.isMeasuring) {
        guides.measureTo(inspect(state_.trace(), *moment).range);
    }
    // A click on a mark inspects a thread, and must not pull the lanes from under the pointer.
    if (const PlacedRow* row = guides.pointer ? nullptr : rows_.find(*moment)) {
        scrollTo(*row);
    }
}

void LaneView::revealMoment() {
    const std::optional<Moment> moment = state_.moment();
    const auto [group, lane] = moment ? rows_.ownerOf(state_.trace(), *moment)
                                      : std::pair<const LaneGroup*, const LaneEntry*>();
    if (!moment || lane == nullptr) {
        return;
    }
    if (rows_.find(*moment) == nullptr) {
        arrange(revealing(arrangement_, *group, *lane));
    }
    for (const PlacedRow* row : {rows_.find(lane->key), rows_.find(*moment)}) {
        if (row != nullptr) {
            scrollTo(*row);
        }
    }
    setCurrentRow(lane->key);
    isCurrentRevealed_ = true;
}

void LaneView::followNameWidth() {
    constexpr int kMargin = 7;
    filter_->setGeometry(kMargin, 2, state_.nameWidth() - 2 * kMargin, kRulerHeight - 3);
    invalidate();
}

void LaneView::fitRows() {
    constexpr int kLineHeight = 16;
    rows_.fitTo(viewport()->height());
    QScrollBar* bar = verticalScrollBar();
    bar->setRange(0, std::max(0, rows_.totalHeight() - viewport()->height()));
    bar->setPageStep(std::max(kLineHeight, viewport()->height() - rows_.fixedHeight()));
    bar->setSingleStep(kLineHeight);
    bar->setEnabled(bar->maximum() > 0);
    invalidate();
}

void LaneView::resizeEvent(QResizeEvent*) {
    fitRows();
}

void LaneView::scrollContentsBy(int, int) {
    invalidate();
}

void LaneView::renderRows(QImage& image) {
    const TimeAxis time = axis();
    const int fixed = rows_.fixedHeight();
    const int bottom = std::min(viewport()->height(), rows_.totalHeight());
    renderer_.render(image, {state_, style_, time, font(), findings_, bottom, rows_.fixedRows(),
                             scrollingRowsInView()});

    QPainter painter(&image);
    painter.setFont(font());
    if (verticalScrollBar()->value() > 0 || !arrangement_.pinned.isEmpty()) {
        painter.fillRect(0, fixed, viewport()->width(), 1, theme().line);
    }
    const QRect tracks(time.left, 0, time.width, bottom);
    painter.setClipRect(tracks);
    if (!paintMoves(painter, *this, state_.trace(), style_.followed())) {
        paintTag(painter, tr("Zoom in to see the moves between cores"),
                 {tracks.right(), fixed - kRulerHeight / 2}, tracks, theme().muted);
    }
}

const QImage& LaneView::keptRows() {
    const double pixelRatio = devicePixelRatioF();
    if (rowsState_ != Rows::Kept || kept_.devicePixelRatio() != pixelRatio) {
        if (kept_.size() != viewport()->size() * pixelRatio) {
            kept_ = allocateImage(viewport()->size() * pixelRatio, QImage::Format_RGB32);
        }
        kept_.setDevicePixelRatio(pixelRatio);
        renderRows(kept_);
        rowsState_ = Rows::Kept;
    }
    return kept_;
}

void LaneView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    if (state_.document() == nullptr) {
        painter.fillRect(viewport()->rect(), theme().canvas);
        return;
    }
    // Rows that have only just changed are likely to change again, and not worth keeping.
    QImage screen = rowsState_ == Rows::Changed ? pixelsOf(painter, *viewport()) : QImage();
    if (screen.isNull()) {
        painter.drawImage(0, 0, keptRows());
    } else {
        renderRows(screen);
        rowsState_ = Rows::Shown;
    }
    paintOverlays(painter);
}

void LaneView::paintOverlays(QPainter& painter) const {
    if (const PlacedRow* current = hasFocus() || isCurrentRevealed_ ? currentRow() : nullptr) {
        const QRect row = rectOf(*current);
        if (current->top < rows_.fixedHeight() || row.top() >= rows_.fixedHeight()) {
            const int width =
                current->isHeading() || isCurrentRevealed_ ? row.width() : state_.nameWidth() - 4;
            painter.setPen(theme().link);
            painter.drawRect(0, row.top(), width - 1, row.height() - 1);
        }
    }
    const TimeAxis time = axis();
    const QRect tracks(time.left, 0, time.width,
                       std::min(viewport()->height(), rows_.totalHeight()));
    painter.setClipRect(tracks);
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
    paintTrail(painter, *this, state_.trace(), state_.trail());
    if (state_.explained().path) {
        paintHandOvers(painter, *this, *state_.explained().path);
    }
    if (state_.trace().duration) {
        paintGuides(painter, guides_, state_, time, tracks, rows_.fixedHeight());
    }
}

} // namespace corelane::ui
