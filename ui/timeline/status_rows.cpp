#include "ui/timeline/status_rows.h"

#include "core/analysis/findings/blind_spots.h"
#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainterPath>

namespace corelane::ui {
namespace {

constexpr int kIndent = 12;

class NapRow final : public Row {
public:
    int height() const override { return 24; }

    void paint(const RowCanvas& canvas) const override {
        const std::vector<const Finding*> findings = findingsInView(canvas.state);
        const bool onlyNaps = std::ranges::all_of(
            findings, [](const Finding* f) { return f->kind == FindingKind::AppNap; });
        canvas.drawLabel(height(), kIndent,
                         onlyNaps ? QObject::tr("App Nap") : QObject::tr("Findings"));
        if (findings.empty()) {
            canvas.drawTextIn(
                canvas.rectOf(canvas.axis.range, 0, height()),
                toQt(describeLackOfNaps(canvas.state.trace(), canvas.state.processView().process)),
                theme().muted);
        }
        for (const Finding* finding : findings) {
            if (finding->range.overlaps(canvas.axis.range)) {
                paintBand(canvas, *finding);
            }
        }
    }

    std::optional<TimeRange> rangeAt(const ViewState& state, const RowPoint& point) const override {
        const Finding* finding = findingAt(state, point);
        return finding != nullptr ? std::optional(finding->range) : std::nullopt;
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        const Finding* finding = findingAt(state, point);
        return finding != nullptr
                   ? "<b>" + toHtml(finding->title) + "</b><br>" + toHtml(finding->effect)
                   : QString();
    }

private:
    static const Finding* findingAt(const ViewState& state, const RowPoint& point) {
        const Finding* topmost = nullptr;
        for (const Finding* finding : findingsInView(state)) {
            topmost =
                !point.onLabel && finding->range.overlaps(point.within(1)) ? finding : topmost;
        }
        return topmost;
    }

    /// Solid when recorded; lighter, inside a dashed edge, when inferred.
    void paintBand(const RowCanvas& canvas, const Finding& finding) const {
        const bool recorded = finding.certainty == Certainty::Recorded;
        const QRectF band = canvas.rectOf(finding.range, 2.5, height() - 5);
        QPainter& painter = canvas.painter;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colorOf(finding), 1.2, recorded ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(recorded ? colorOf(finding) : mix(theme().canvas, colorOf(finding), 0.28));
        painter.drawRoundedRect(band, 4, 4);
        painter.restore();

        std::vector<std::string> parts{std::string(headingOf(finding.kind)),
                                       std::string(nameOf(finding.certainty)),
                                       formatDuration(finding.range.length())};
        if (!canvas.state.processView().process) {
            parts.insert(parts.begin(), canvas.state.trace().catalog.nameOf(finding.process));
        }
        canvas.drawTextIn(band, toQt(join(parts, " · ")), recorded ? theme().canvas : theme().text);
    }
};

class PriorityRow final : public Row {
public:
    int height() const override { return 26; }

    void paint(const RowCanvas& canvas) const override {
        canvas.drawLabel(height(), kIndent, QObject::tr("Priority"));
        const TimeAxis& axis = canvas.axis;
        QPainterPath line;
        for (int x = axis.left; x < axis.left + axis.width;) {
            const Priority priority = priorityAt(canvas.state, axis.timeAt(x + 0.5));
            const int start = x;
            while (++x < axis.left + axis.width &&
                   priorityAt(canvas.state, axis.timeAt(x + 0.5)) == priority) {
            }
            if (priority == Priority::Unknown) {
                continue;
            }
            const double y = levelOf(priority);
            line.elementCount() == 0 ? line.moveTo(start, y) : line.lineTo(start, y);
            line.lineTo(x, y);
            const bool roomAbove = y > height() / 2.0;
            canvas.drawTextIn(QRectF(start, roomAbove ? y - 14 : y + 1, x - start, 13),
                              QString::number(numberOf(priority)), theme().muted);
        }
        canvas.painter.strokePath(line, QPen(theme().muted, 1));
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        const QString meaning = QObject::tr("The median priority of the threads that want a core");
        const Priority priority = point.onLabel ? Priority::Unknown : priorityAt(state, point.time);
        return priority == Priority::Unknown ? meaning
                                             : meaning + ": " + QString::number(numberOf(priority));
    }

private:
    static Priority priorityAt(const ViewState& state, Nanos time) {
        const std::vector<PriorityStep>& steps = state.processView().priorities;
        const auto next = std::ranges::upper_bound(
            steps, time, {}, [](const PriorityStep& step) { return step.range.start; });
        return next == steps.begin() ? Priority::Unknown : std::prev(next)->priority;
    }

    /// An app's threads stay at or below 47. Real-time ones, at 97, are drawn at the top too.
    double levelOf(Priority priority) const {
        constexpr int kHighestDrawn = 47;
        const double span = height() - 4;
        return height() - 1.5 -
               qRound(std::min(numberOf(priority), kHighestDrawn) * span / kHighestDrawn);
    }
};

class ThermalRow final : public Row {
public:
    int height() const override { return 21; }

    void paint(const RowCanvas& canvas) const override {
        canvas.drawLabel(height(), kIndent, QObject::tr("Thermal"));
        const Trace& trace = canvas.state.trace();
        if (trace.thermal.empty()) {
            canvas.drawTextIn(canvas.rectOf(canvas.axis.range, 0, height()),
                              QObject::tr("Not recorded"), theme().muted);
        }
        // An induced state overlaps the real one, and is the one in force.
        for (const bool induced : {false, true}) {
            for (const ThermalSpan& span : trace.thermal) {
                if (span.induced == induced && span.range.overlaps(canvas.axis.range)) {
                    paintSpan(canvas, span);
                }
            }
        }
    }

private:
    void paintSpan(const RowCanvas& canvas, const ThermalSpan& span) const {
        const std::string_view state = canvas.state.trace().catalog.strings[span.state];
        const bool calm = state == "Nominal" || state == "Unknown";
        const QColor heat = state == "Fair" ? theme().waiting : theme().alarm;
        const QRectF rect = canvas.rectOf(span.range, 3, height() - 6);
        canvas.painter.fillRect(rect, calm ? theme().panel : mix(theme().canvas, heat, 0.4));
        canvas.drawTextIn(rect, toQt(state) + (span.induced ? QObject::tr(" (induced)") : ""),
                          calm ? theme().muted : theme().text);
    }
};

} // namespace

std::unique_ptr<Row> makeNapRow() {
    return std::make_unique<NapRow>();
}

std::unique_ptr<Row> makePriorityRow() {
    return std::make_unique<PriorityRow>();
}

std::unique_ptr<Row> makeThermalRow() {
    return std::make_unique<ThermalRow>();
}

std::vector<const Finding*> findingsInView(const ViewState& state) {
    const ProcessId process = state.processView().process;
    const Diagnosis& diagnosis = state.document()->diagnosis;
    std::vector<const Finding*> findings;
    for (const std::vector<Finding>* list : {&diagnosis.minor, &diagnosis.findings}) {
        for (const Finding& finding : *list) {
            const bool showsForAll =
                list == &diagnosis.findings || finding.kind == FindingKind::AppNap;
            if (process ? finding.process == process : showsForAll) {
                findings.push_back(&finding);
            }
        }
    }
    std::ranges::stable_sort(findings, std::greater<>(),
                             [](const Finding* finding) { return finding->range.length(); });
    return findings;
}

QColor colorOf(const Finding& finding) {
    return limitsPriority(finding.kind) ? theme().nap : theme().warning;
}

} // namespace corelane::ui
