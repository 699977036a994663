#include "ui/flame/flame_chart_view.h"

#include "core/base/text.h"
#include "ui/flame/frame_text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/input/lane_input.h"
#include "ui/timeline/rows/row.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <cmath>

namespace corelane::ui {
namespace {

constexpr int kBetweenThreads = 8;
constexpr int kLabelIndent = 12;

QString remarkOn(const FlameChart& chart) {
    QStringList remarks;
    if (chart.isThinned) {
        remarks << QObject::tr("A pixel shows the first of its samples; zoom in for all.");
    }
    if (chart.threadsLeftOut > 0) {
        remarks << QObject::tr("Not shown: %1.")
                       .arg(toQt(countOf(chart.threadsLeftOut, "less busy thread")));
    }
    return remarks.join(' ');
}

} // namespace

FlameChartView::FlameChartView(StackState& stacks)
    : FrameCanvas(stacks, tr("Flame chart")), state_(stacks.viewState()), jobs_(this) {
    connect(&state_, &ViewState::visibleChanged, this, [this] {
        layOut(); // The last chart moves with the lanes until the next is there.
        compute();
    });
    connect(&state_, &ViewState::nameWidthChanged, this, &FlameChartView::layOut);
    connect(&jobs_, &JobRunner::failed, &stacks, &StackState::failed);
}

TimeAxis FlameChartView::axis() const {
    return trackAxis(state_.visible(), width(), state_.nameWidth());
}

void FlameChartView::display(std::shared_ptr<const StackProfile> profile) {
    wanted_ = std::move(profile);
    if (wanted_) {
        compute();
        return;
    }
    jobs_.cancel();
    chart_.reset();
    setProfile(nullptr);
    layOut();
}

void FlameChartView::compute() {
    if (!wanted_) {
        return;
    }
    jobs_.start(
        [profile = wanted_, shown = axis()](Progress&) {
            return std::make_shared<const FlameChart>(
                flameChart(*profile, shown.range, shown.width));
        },
        [this, profile = wanted_](const std::shared_ptr<const FlameChart>& chart) {
            chart_.reset();
            setProfile(profile);
            chart_ = chart;
            layOut();
            Q_EMIT remarkChanged(remarkOn(*chart));
        });
}

int FlameChartView::heightOf(const ChartThread& thread) {
    return static_cast<int>(std::max(thread.depth, 1U)) * kRowHeight + kBetweenThreads;
}

void FlameChartView::layOut() {
    std::vector<Box> laidOut;
    int top = 0;
    if (chart_) {
        const int scrolled = verticalScrollBar()->value();
        for (const ChartThread& thread : chart_->threads) {
            if (top + heightOf(thread) >= scrolled && top <= scrolled + viewport()->height()) {
                addBoxes(thread, top, laidOut);
            }
            top += heightOf(thread);
        }
    }
    setBoxes(std::move(laidOut), top);
}

void FlameChartView::addBoxes(const ChartThread& thread, int top, std::vector<Box>& laidOut) const {
    const TimeAxis shown = axis();
    const TreeShape& shape = flameData()->tree.shape();
    for (const ChartBox& box : thread.boxes) {
        const TimeRange inView = box.range.clippedTo(shown.range);
        if (inView.empty()) {
            continue;
        }
        const double left = shown.xOf(inView.start);
        const int row = static_cast<int>(shape[box.node].depth) - 1;
        laidOut.push_back({box.node,
                           QRectF(left, top + row * kRowHeight,
                                  std::max(1.0, shown.xOf(inView.end) - left), kRowHeight),
                           box.tiers, box.range});
    }
}

void FlameChartView::paintOver(QPainter& painter) const {
    const Catalog& catalog = flameData()->query.subject.trace->catalog;
    const bool isOfOneProcess = bool(flameData()->query.subject.selection.process);
    int top = -verticalScrollBar()->value();
    for (const ChartThread& thread : chart_->threads) {
        const int bottom = top + heightOf(thread) - kBetweenThreads;
        const QString name =
            toQt(isOfOneProcess ? catalog.nameOf(thread.thread) : catalog.labelOf(thread.thread));
        // The name stays in view for as long as its thread does.
        const QRect label(kLabelIndent, std::min(std::max(top, 0), bottom - kRowHeight),
                          state_.nameWidth() - 2 * kLabelIndent, kRowHeight);
        painter.setPen(theme().text);
        painter.drawText(label, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, label.width()));
        painter.fillRect(0, bottom + kBetweenThreads / 2 - 1, width(), 1, theme().line);
        top += heightOf(thread);
    }
    if (const Selection& selection = state_.selection(); selection.hasRange()) {
        for (const Nanos edge : {selection.range.start, selection.range.end}) {
            if (edge >= state_.visible().start && edge <= state_.visible().end) {
                painter.fillRect(QRectF(axis().xOf(edge), 0, 1, height()), theme().link);
            }
        }
    }
}

QStringList FlameChartView::figuresOf(const Box& box) const {
    QStringList lines{
        tr("About %1, from %2")
            .arg(toQt(formatDuration(box.range.length())), toQt(formatRange(box.range)))};
    if (const QString tiers = describeTiers(box.tiers); !tiers.isEmpty()) {
        lines << tr("Ran on: %1").arg(tiers);
    }
    return lines;
}

QString FlameChartView::whyEmpty() const {
    return chart_ ? toQt(chart_->whyEmpty) : QString();
}

void FlameChartView::activate(const Box& box) {
    state_.showWithMargin(box.range);
}

void FlameChartView::resizeEvent(QResizeEvent* event) {
    FrameCanvas::resizeEvent(event);
    compute();
}

void FlameChartView::scrollContentsBy(int, int) {
    layOut();
}

void FlameChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Box* box = boxAt(event->pos())) {
        state_.showWithMargin(box->range);
    }
}

bool FlameChartView::viewportEvent(QEvent* event) {
    return navigateByWheel(event, axis(), state_) || FrameCanvas::viewportEvent(event);
}

} // namespace corelane::ui
