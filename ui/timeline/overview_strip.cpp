#include "ui/timeline/overview_strip.h"

#include "ui/state/headroom.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/input/lane_input.h"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>
#include <numeric>

namespace corelane::ui {
namespace {

constexpr int kChartTop = 6;
constexpr int kChartHeight = 32;

constexpr std::array kTiersFromBottom{CoreTier::Efficiency, CoreTier::Performance, CoreTier::Super,
                                      CoreTier::Unknown};

/// A round number of cores for the top of the chart. A hair more is not worth a step.
double scaleFor(double cores) {
    constexpr double kSlack = 0.1;
    for (const double fraction : {0.1, 0.2, 0.5}) {
        if (cores <= fraction) {
            return fraction;
        }
    }
    return std::ceil(cores - kSlack);
}

} // namespace

OverviewStrip::OverviewStrip(ViewState& state, const TimelineStyle& look, QWidget* parent)
    : QWidget(parent), state_(state), style_(look) {
    setFixedHeight(kChartHeight + 2 * kChartTop - 2);
    setAccessibleName(tr("Cores in use"));
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&state, &ViewState::opened, this, &OverviewStrip::refresh);
    connect(&state, &ViewState::diagnosed, this, &OverviewStrip::refresh);
    connect(&state, &ViewState::processViewChanged, this, &OverviewStrip::refresh);
    connect(&state, &ViewState::nameWidthChanged, this, &OverviewStrip::redraw);
    onThemeChange(this, [this] { redraw(); });
    connect(&state, &ViewState::visibleChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
}

TimeAxis OverviewStrip::axis() const {
    return trackAxis(state_.extent(), width(), state_.nameWidth());
}

void OverviewStrip::refresh() {
    setVisible(state_.trace().coreLaneSource != LaneSource::None);
    redraw();
}

void OverviewStrip::redraw() {
    rendered_ = {};
    update();
}

void OverviewStrip::renderChart() {
    rendered_ = allocateImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    rendered_.setDevicePixelRatio(devicePixelRatioF());
    rendered_.fill(theme().canvas);
    sprites_.prepare(font(), devicePixelRatioF());
    RowCanvas canvas(rendered_, sprites_, state_, style_, axis());

    const auto columns = state_.processView().coreUse.coresInUse(
        canvas.axis.edges(static_cast<int>(canvas.grid.columns())));
    double highest = 0;
    for (const CoreUse::CoresByTier& cores : columns) {
        highest = std::max(highest, std::accumulate(cores.begin(), cores.end(), 0.0));
    }
    const double peak = scaleFor(highest);
    std::array<std::vector<Portion>, kCoreTierCount> shares;
    Bars bars;
    for (const CoreTier tier : kTiersFromBottom) {
        for (const CoreUse::CoresByTier& cores : columns) {
            shares[indexOf(tier)].push_back(portionOf(cores[indexOf(tier)] / peak));
        }
        bars.layers.push_back({shares[indexOf(tier)], theme().of(tier).rgb()});
    }
    const TimeRange covered = state_.trace().scheduled;
    canvas.hatchUnknown({0ns, covered.start}, kChartTop, kChartHeight);
    canvas.hatchUnknown({covered.end, kMaxTime}, kChartTop, kChartHeight);
    canvas.drawBars(bars, kChartTop, kChartHeight);
    canvas.painter.fillRect(0, height() - 1, width(), 1, theme().line);
    paintLegend(canvas, peak);
}

void OverviewStrip::paintLegend(RowCanvas& canvas, double peak) const {
    constexpr int kLeft = 12;
    constexpr int kLine = 17;
    QPainter& painter = canvas.painter;
    const Trace& trace = state_.trace();
    painter.setFont(sprites_.font(Face::Bold));
    painter.setPen(theme().text);
    painter.drawText(QRect(kLeft, kChartTop - 2, state_.nameWidth(), kLine), Qt::AlignVCenter,
                     tr("Cores in use"));
    painter.setFont(sprites_.font(Face::Small));
    painter.setPen(theme().muted);
    const QRect scale(0, kChartTop - 2, state_.nameWidth() - 10, kChartHeight + 4);
    painter.drawText(scale, Qt::AlignRight | Qt::AlignTop, QString::number(peak));
    painter.drawText(scale, Qt::AlignRight | Qt::AlignBottom, "0");
    int x = kLeft;
    for (const CoreGroup& group : coreGroups(trace)) {
        if (group.kind.known()) {
            const QRect entry(x, kChartTop + kLine - 1, 36, kLine);
            painter.fillRect(x, entry.center().y() - 3, 8, 8, theme().of(group.kind.tier()));
            painter.drawText(entry.adjusted(13, 0, 0, 0), Qt::AlignVCenter,
                             toQt(group.kind.label()));
            x += entry.width();
        }
    }
    if (trace.coreLaneSource == LaneSource::Samples) {
        painter.drawText(QRect(x, kChartTop + kLine - 1, state_.nameWidth(), kLine),
                         Qt::AlignVCenter, tr("Sampled"));
    }
}

void OverviewStrip::paintEvent(QPaintEvent*) {
    if (state_.document() == nullptr) {
        return;
    }
    if (rendered_.size() != size() * devicePixelRatioF()) {
        renderChart();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, rendered_);
    const TimeAxis time = axis();
    const auto rectOf = [&](TimeRange range) {
        const double left = time.xOf(range.start);
        return QRectF(left, kChartTop - 3, std::max(time.xOf(range.end) - left, 1.0),
                      kChartHeight + 6);
    };
    if (state_.selection().hasRange()) {
        const QRectF selected = rectOf(state_.selection().range);
        painter.fillRect(selected, withAlpha(theme().link, 0.18));
        // The bars may be of the same blue.
        for (const double x : {selected.left(), selected.right() - 1}) {
            painter.fillRect(QRectF(x, selected.top(), 1, selected.height()), theme().text);
        }
    }
    if (const TimeRange visible = state_.visible(); visible != time.range) {
        painter.fillRect(rectOf({time.range.start, visible.start}), withAlpha(theme().canvas, 0.6));
        painter.fillRect(rectOf({visible.end, time.range.end}), withAlpha(theme().canvas, 0.6));
        painter.setPen(theme().text);
        const QRectF frame = rectOf(visible);
        painter.drawRect(frame);
        for (const double x : {frame.left(), frame.right()}) {
            painter.fillRect(QRectF(x - 1.5, frame.center().y() - 8, 4, 16), theme().text);
        }
    }
}

QString OverviewStrip::describe(int x) const {
    const TimeAxis time = axis();
    const std::array edges{time.timeAt(x), time.timeAt(x + 1)};
    const CoreUse::CoresByTier cores = state_.processView().coreUse.coresInUse(edges).front();
    QStringList lines{toQt(formatTime(edges[0]))};
    for (const CoreGroup& group : coreGroups(state_.trace())) {
        lines << QString("%1: %2")
                     .arg(toQt(group.kind.title()))
                     .arg(cores[indexOf(group.kind.tier())], 0, 'f', 1);
    }
    return lines.join('\n');
}

bool OverviewStrip::event(QEvent* event) {
    if (state_.document() != nullptr && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(),
                           help->x() >= state_.nameWidth() ? describe(help->x()) : QString());
        return true;
    }
    return (state_.document() != nullptr && navigateByWheel(event, axis(), state_)) ||
           QWidget::event(event);
}

OverviewStrip::Grip OverviewStrip::gripAt(int x) const {
    constexpr int kReach = 5;
    const TimeRange visible = state_.visible();
    if (visible == state_.extent()) {
        return Grip::Range;
    }
    // The inside of a narrow frame is all for moving it.
    const double left = axis().xOf(visible.start);
    const double right = axis().xOf(visible.end);
    const int inward = right - left > 4 * kReach ? kReach : -2;
    if (x >= left - kReach && x <= left + inward) {
        return Grip::Start;
    }
    return x <= right + kReach && x >= right - inward ? Grip::End : Grip::Frame;
}

void OverviewStrip::mousePressEvent(QMouseEvent* event) {
    const int x = event->pos().x();
    grip_ = gripAt(x);
    dragOrigin_ = axis().timeAt(x);
    if (grip_ != Grip::Frame) {
        return;
    }
    const TimeRange visible = state_.visible();
    const Nanos reach = axis().lengthOf(2);
    if (!TimeRange{visible.start - reach, visible.end + reach}.contains(dragOrigin_) &&
        x >= state_.nameWidth()) {
        state_.pan(dragOrigin_ - visible.middle());
    }
    dragOrigin_ -= state_.visible().start;
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        constexpr std::array kCursors{Qt::ArrowCursor, Qt::OpenHandCursor, Qt::SizeHorCursor,
                                      Qt::SizeHorCursor};
        setCursor(kCursors[indexOf(gripAt(event->pos().x()))]);
        return;
    }
    const Nanos time = axis().timeAt(event->pos().x());
    const Nanos least = std::max(axis().lengthOf(1), 1ns);
    const TimeRange visible = state_.visible();
    switch (grip_) {
    case Grip::Range:
        state_.selectRange({std::min(time, dragOrigin_), std::max(time, dragOrigin_)});
        break;
    case Grip::Frame:
        state_.pan(time - dragOrigin_ - visible.start);
        break;
    case Grip::Start:
        state_.show(
            TimeRange{std::min(time, visible.end - least), visible.end}.clippedTo(state_.extent()));
        break;
    case Grip::End:
        state_.show(TimeRange{visible.start, std::max(time, visible.start + least)}.clippedTo(
            state_.extent()));
        break;
    }
}

void OverviewStrip::mouseDoubleClickEvent(QMouseEvent* event) {
    state_.show(state_.extent());
    mousePressEvent(event);
}

} // namespace corelane::ui
