#include "ui/timeline/rows/status_rows.h"

#include "core/analysis/overview/thermal.h"
#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/rows/state_rows.h"

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kStatusIndent = 12;

/// Findings that do not overlap, in time order.
using Shelf = std::vector<const Finding*>;

/// Each finding goes on the first shelf that has room for it, or else is left out.
std::vector<Shelf> shelve(const std::vector<const Finding*>& findings, std::size_t maxShelves) {
    std::vector<Shelf> shelves;
    for (const Finding* finding : findings) {
        const auto placeOn = [finding](Shelf& shelf) {
            return std::ranges::partition_point(shelf, [finding](const Finding* other) {
                return other->range.end <= finding->range.start;
            });
        };
        const auto hasRoom = [&](Shelf& shelf) {
            const auto next = placeOn(shelf);
            return next == shelf.end() || (*next)->range.start >= finding->range.end;
        };
        const auto free = std::ranges::find_if(shelves, hasRoom);
        if (free == shelves.end() && shelves.size() == maxShelves) {
            continue;
        }
        Shelf& shelf = free == shelves.end() ? shelves.emplace_back() : *free;
        shelf.insert(placeOn(shelf), finding);
    }
    return shelves;
}

class FindingsRow final : public Row {
public:
    explicit FindingsRow(const std::vector<const Finding*>& findings)
        : shelves_(shelve(findings, kMaxShelves)), leftOut_(findings.size()) {
        for (const Shelf& shelf : shelves_) {
            leftOut_ -= shelf.size();
        }
    }

    int height() const override {
        return kShelfHeight * static_cast<int>(shelves_.size()) + 2 * kMargin;
    }

    void paint(RowCanvas& canvas) const override {
        canvas.drawLabel(kShelfHeight + 2 * kMargin, kStatusIndent, QObject::tr("Findings"),
                         leftOut_ > 0 ? QObject::tr("+%1 not drawn").arg(leftOut_) : QString());
        for (std::size_t i = 0; i < shelves_.size(); ++i) {
            paintShelf(canvas, shelves_[i], kMargin + static_cast<int>(i) * kShelfHeight);
        }
    }

    std::optional<TimeRange> rangeAt(const ViewState&, const RowPoint& point) const override {
        const Finding* finding = findingAt(point);
        return finding != nullptr ? std::optional(finding->range) : std::nullopt;
    }

    QString toolTip(const ViewState&, const RowPoint& point) const override {
        const Finding* finding = findingAt(point);
        return finding != nullptr
                   ? "<b>" + toHtml(finding->title) + "</b><br>" + toHtml(finding->effect)
                   : QString();
    }

private:
    static constexpr std::size_t kMaxShelves = 4;
    static constexpr int kShelfHeight = 20;
    static constexpr int kMargin = 2;

    static Shelf::const_iterator firstEndingAfter(const Shelf& shelf, Nanos time) {
        return std::ranges::partition_point(
            shelf, [time](const Finding* finding) { return finding->range.end <= time; });
    }

    const Finding* findingAt(const RowPoint& point) const {
        if (point.onLabel) {
            return nullptr;
        }
        const auto depth = static_cast<std::size_t>(std::max(point.y - kMargin, 0) / kShelfHeight);
        const Shelf& shelf = shelves_[std::min(depth, shelves_.size() - 1)];
        const TimeRange near = point.within(1);
        const auto found = firstEndingAfter(shelf, near.start);
        return found != shelf.end() && (*found)->range.start < near.end ? *found : nullptr;
    }

    static void paintShelf(RowCanvas& canvas, const Shelf& shelf, int top) {
        const TimeRange visible = canvas.axis.range;
        const Nanos pixel = canvas.axis.lengthOf(1);
        Nanos painted = -pixel;
        auto next = firstEndingAfter(shelf, visible.start);
        for (; next != shelf.end() && (*next)->range.start < visible.end; ++next) {
            if ((*next)->range.end >= painted + pixel) {
                painted = (*next)->range.end;
                paintFinding(canvas, **next, top);
            }
        }
    }

    static void paintFinding(RowCanvas& canvas, const Finding& finding, int top) {
        paintBand(
            canvas, canvas.rectOf(finding.range, top + 1.5, kShelfHeight - 3), colorOf(finding),
            finding.certainty, [&] {
                const bool isOfAll = !canvas.state.processView().process;
                return toQt(joinWithDots(
                    {isOfAll ? canvas.state.trace().catalog.nameOf(finding.process) : "",
                     std::string(headingOf(finding.kind)), std::string(nameOf(finding.certainty)),
                     formatDuration(finding.range.length())}));
            });
    }

    std::vector<Shelf> shelves_;

    std::size_t leftOut_;
};

class PriorityRow final : public Row {
public:
    int height() const override { return 26; }

    void paint(RowCanvas& canvas) const override {
        canvas.drawLabel(height(), kStatusIndent, QObject::tr("Priority"));
        const TimeAxis& axis = canvas.axis;
        const int right = axis.left + axis.width;
        std::optional<int> before;
        for (int x = axis.left; x < right;) {
            const Priority priority = priorityAt(canvas.state, axis.timeAt(x + 0.5));
            const int start = x++;
            while (x < right && priorityAt(canvas.state, axis.timeAt(x + 0.5)) == priority) {
                ++x;
            }
            if (priority != Priority::Unknown) {
                paintStep(canvas, priority, start, x, std::exchange(before, levelOf(priority)));
            }
        }
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        const QString meaning = QObject::tr("The median priority of the threads that want a core");
        const Priority priority = point.onLabel ? Priority::Unknown : priorityAt(state, point.time);
        return priority == Priority::Unknown ? meaning
                                             : meaning + ": " + QString::number(numberOf(priority));
    }

private:
    void paintStep(RowCanvas& canvas, Priority priority, int left, int right,
                   std::optional<int> levelBefore) const {
        constexpr int kNarrowestNumbered = 24;
        const int y = levelOf(priority);
        const int from = levelBefore.value_or(y);
        canvas.painter.fillRect(left, std::min(from, y), 1, std::abs(from - y) + 1, theme().muted);
        if (right - left > 1) {
            canvas.painter.fillRect(left, y, right - left, 1, theme().muted);
        }
        if (right - left >= kNarrowestNumbered) {
            const bool roomAbove = y > height() / 2;
            canvas.drawTextIn(QRectF(left, roomAbove ? y - 13 : y + 2, right - left, 13),
                              QString::number(numberOf(priority)), theme().muted);
        }
    }

    static Priority priorityAt(const ViewState& state, Nanos time) {
        const std::vector<PriorityStep>& steps = state.processView().priorities;
        const auto next = std::ranges::upper_bound(
            steps, time, {}, [](const PriorityStep& step) { return step.range.start; });
        return next == steps.begin() ? Priority::Unknown : std::prev(next)->priority;
    }

    /// An app's threads stay at or below 47. Real-time ones, at 97, are drawn at the top too.
    int levelOf(Priority priority) const {
        constexpr int kHighestDrawn = 47;
        const double span = height() - 4;
        return height() - 2 -
               qRound(std::min(numberOf(priority), kHighestDrawn) * span / kHighestDrawn);
    }
};

class ThermalRow final : public Row {
public:
    int height() const override { return 21; }

    void paint(RowCanvas& canvas) const override {
        canvas.drawLabel(height(), kStatusIndent, QObject::tr("Thermal"));
        const Trace& trace = canvas.state.trace();
        const std::vector<ThermalPeriod> periods = thermalPeriods(trace);
        // An induced state overlaps the real one, and is the one in force.
        for (const bool induced : {false, true}) {
            for (const ThermalPeriod& span : periods) {
                if (span.induced == induced && span.range.overlaps(canvas.axis.range)) {
                    paintSpan(canvas, span);
                }
            }
        }
    }

private:
    void paintSpan(RowCanvas& canvas, const ThermalPeriod& span) const {
        const std::string_view state = canvas.state.trace().catalog.strings[span.state];
        const bool calm = isCalm(state);
        const QColor heat = state == "Fair" ? theme().waiting : theme().alarm;
        const QRectF rect = canvas.rectOf(span.range, 3, height() - 6);
        canvas.painter.fillRect(rect, calm ? theme().panel : mix(theme().canvas, heat, 0.4));
        canvas.drawTextIn(rect, toQt(state) + (span.induced ? QObject::tr(" (induced)") : ""),
                          calm ? theme().muted : theme().text);
    }
};

} // namespace

std::unique_ptr<Row> makeFindingsRow(const ViewState& state) {
    std::vector<const Finding*> findings = findingsInView(state);
    // The State row has these.
    std::erase_if(findings, [&state](const Finding* finding) {
        return state.processView().process && stateOf(finding->kind);
    });
    return findings.empty() ? nullptr : std::make_unique<FindingsRow>(findings);
}

std::unique_ptr<Row> makePriorityRow(const ViewState& state) {
    return state.processView().priorities.size() > 1 ? std::make_unique<PriorityRow>() : nullptr;
}

std::unique_ptr<Row> makeThermalRow(const Trace& trace) {
    const bool wasWarm =
        std::ranges::any_of(thermalPeriods(trace), [&trace](const ThermalPeriod& period) {
            return !isCalm(trace.catalog.strings[period.state]);
        });
    return wasWarm ? std::make_unique<ThermalRow>() : nullptr;
}

std::vector<const Finding*> findingsInView(const ViewState& state) {
    const ProcessId process = state.processView().process;
    const Diagnosis& diagnosis = state.diagnosis();
    std::vector<const Finding*> findings;
    for (const std::vector<Finding>* list : {&diagnosis.minor, &diagnosis.findings}) {
        for (const Finding& finding : *list) {
            const bool showsForAll = list == &diagnosis.findings;
            if (!finding.range.empty() && (process ? finding.process == process : showsForAll)) {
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
