#include "ui/timeline/rows/state_rows.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/paint/shade_colors.h"

namespace corelane::ui {
namespace {

constexpr int kLabelledStripHeight = 16;

QColor colorOfState(ProcessState state) {
    switch (state) {
    case ProcessState::AppNap:
    case ProcessState::Capped:
        return theme().nap;
    case ProcessState::Background:
        return theme().warning;
    case ProcessState::Clamped:
        return theme().link;
    case ProcessState::Suspended:
        return theme().muted;
    case ProcessState::Normal:
        break;
    }
    return mix(theme().canvas, theme().of(CoreTier::Efficiency), 0.45);
}

StateStrip::const_iterator firstStateEndingAfter(const StateStrip& strip, Nanos time) {
    return std::ranges::partition_point(
        strip, [time](const StateSpan& span) { return span.range.end <= time; });
}

const StateSpan* stateSpanAt(const ViewState& state, ProcessId process, const RowPoint& point) {
    const StateStrip& strip = state.stateHistory().stripOf(process);
    const auto found = firstStateEndingAfter(strip, point.time);
    return !point.onLabel && found != strip.end() && found->range.start < point.within(1).end
               ? &*found
               : nullptr;
}

class StateRow final : public Row {
public:
    StateRow(ProcessId process, std::vector<Transition> transitions, bool isRestricted)
        : process_(process), transitions_(std::move(transitions)), isRestricted_(isRestricted) {}

    int height() const override { return 24; }

    void paint(RowCanvas& canvas) const override {
        canvas.drawLabel(height(), 12, QObject::tr("State"));
        isRestricted_ ? paintStateStrip(canvas, process_, 4, height() - 6)
                      : paintStateStrip(canvas, process_, height() - 5, 4);
        // One marker stands for all the transitions that it would cover.
        const Nanos reach = std::max(canvas.axis.lengthOf(kReach), 1ns);
        auto next = firstFrom(canvas.axis.range.start);
        while (next != transitions_.end() && next->time < canvas.axis.range.end) {
            const Transition& change = *next;
            next = firstFrom(change.time + reach);
            const double x = canvas.axis.xOf(change.time);
            canvas.painter.fillRect(QRectF(x - 1, 2, 2, height() - 4), theme().text);
            canvas.sprites.drawMark(canvas.painter, x, 0, theme().text, LegendShape::Down);
            if (!isRestricted_) {
                canvas.drawTextIn(
                    canvas.rectOf({change.time, next == transitions_.end() ? kMaxTime : next->time},
                                  0, height() - 4),
                    toQt(describeTransition(change)), theme().text);
            }
        }
    }

    bool follow(ViewState& state, const RowPoint& point) const override {
        const std::span<const Transition> near = transitionsAt(point);
        if (!near.empty()) {
            state.showTransition(
                Transition(*std::ranges::min_element(near, {}, &Transition::kind)));
        }
        return !near.empty();
    }

    std::optional<TimeRange> rangeAt(const ViewState& state, const RowPoint& point) const override {
        const StateSpan* span = stateSpanAt(state, process_, point);
        return span != nullptr ? std::optional(span->range) : std::nullopt;
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        constexpr qsizetype kMaxListed = 6;
        QStringList lines;
        for (const Transition& change : transitionsAt(point)) {
            if (lines.size() < kMaxListed) {
                lines << "<nobr>" +
                             toHtml(formatTime(change.time) + " · " + describeTransition(change)) +
                             "</nobr>";
            }
        }
        return lines.isEmpty()
                   ? describeStateAt(state, process_, point)
                   : lines.join("<br>") + "<br>" + QObject::tr("Click to see before beside after.");
    }

private:
    static constexpr int kReach = 6;

    std::vector<Transition>::const_iterator firstFrom(Nanos time) const {
        return std::ranges::lower_bound(transitions_, time, {}, &Transition::time);
    }

    std::span<const Transition> transitionsAt(const RowPoint& point) const {
        const TimeRange near = point.onLabel ? TimeRange() : point.within(kReach);
        return {firstFrom(near.start), firstFrom(near.end)};
    }

    ProcessId process_;
    std::vector<Transition> transitions_;
    bool isRestricted_;
};

} // namespace

void paintBand(RowCanvas& canvas, const QRectF& band, const QColor& color, Certainty certainty,
               const std::function<QString()>& label) {
    constexpr int kNarrowestOutlined = 36;
    constexpr int kNarrowestRounded = 120;
    const bool recorded = certainty == Certainty::Recorded;
    QPainter& painter = canvas.painter;
    if (band.width() < kNarrowestOutlined || band.height() < kLabelledStripHeight - 3) {
        painter.fillRect(band, recorded ? color : mix(theme().canvas, color, 0.55));
        if (!recorded && band.width() >= kNarrowestOutlined) {
            painter.fillRect(band, QBrush(theme().canvas, Qt::BDiagPattern));
        }
        return;
    }
    // Smooth outlines are slow, and only a few wide bands fit in view.
    const bool rounded = band.width() >= kNarrowestRounded;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, rounded);
    painter.setPen(QPen(color, 1, recorded ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(recorded ? color : mix(theme().canvas, color, 0.28));
    painter.drawRoundedRect(band, rounded ? 4 : 0, rounded ? 4 : 0);
    painter.restore();
    canvas.drawTextIn(band, label(), recorded ? inkOn(color) : theme().text);
}

int heightOfStateStrip(const StateStrip& strip) {
    constexpr int kThin = 4;
    if (isEverRestricted(strip)) {
        return kLabelledStripHeight;
    }
    return strip.empty() ? 0 : kThin;
}

void paintStateStrip(RowCanvas& canvas, ProcessId process, int top, int height) {
    const StateStrip& strip = canvas.state.stateHistory().stripOf(process);
    const Nanos pixel = canvas.axis.lengthOf(1);
    auto span = firstStateEndingAfter(strip, canvas.axis.range.start);
    while (span != strip.end() && span->range.start < canvas.axis.range.end) {
        paintBand(canvas, canvas.rectOf(span->range, top + 0.5, height - 1),
                  colorOfState(span->state), span->certainty, [span] {
                      return toQt(joinWithDots({span->name, std::string(nameOf(span->certainty)),
                                                formatDuration(span->range.length())}));
                  });
        span = firstStateEndingAfter(strip, std::max(span->range.end, span->range.start + pixel));
    }
}

QString describeStateAt(const ViewState& state, ProcessId process, const RowPoint& point) {
    const StateSpan* span = stateSpanAt(state, process, point);
    if (span == nullptr) {
        return {};
    }
    const QString how = span->certainty == Certainty::Recorded ? QObject::tr("Recorded by %1")
                                                               : QObject::tr("Inferred from %1");
    return "<nobr><b>" + toHtml(span->name) + "</b> " + toHtml(formatRange(span->range)) +
           "</nobr><br>" + how.arg(toHtml(span->source));
}

std::unique_ptr<Row> makeStateRow(const ViewState& state) {
    const ProcessId process = state.processView().process;
    std::vector<Transition> transitions;
    std::ranges::copy_if(state.stateHistory().transitions, std::back_inserter(transitions),
                         [process](const Transition& change) {
                             return process && (change.process == process || !change.process) &&
                                    !change.isRoutine();
                         });
    const bool isRestricted = isEverRestricted(state.stateHistory().stripOf(process));
    if (transitions.empty() && !isRestricted) {
        return nullptr;
    }
    return std::make_unique<StateRow>(process, std::move(transitions), isRestricted);
}

} // namespace corelane::ui
