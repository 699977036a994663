#include "ui/timeline/rows/mark_row.h"

#include "ui/panels/inspection_html.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace corelane::ui {
namespace {

class MarkRow final : public Row {
public:
    int height() const override { return 20; }

    void paint(RowCanvas& canvas) const override {
        canvas.drawLabel(height(), 12, QObject::tr("Marks"));
        const std::vector<Mark>& marks = canvas.state.marks().all();
        for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
            const TimeRange range = mark->range;
            if (range.end < canvas.axis.range.start || range.start > canvas.axis.range.end) {
                continue;
            }
            const QRectF band = canvas.rectOf(range, 2, height() - 4);
            canvas.painter.fillRect(band, withAlpha(theme().link, 0.25));
            canvas.painter.fillRect(QRectF(band.left(), band.top(), 2, band.height()),
                                    theme().link);
            const Nanos next = mark + 1 == marks.end() ? kMaxTime : mark[1].range.start;
            canvas.drawTextIn(canvas.rectOf({range.start, next}, 2, height() - 4), toQt(mark->name),
                              theme().text);
        }
    }

    bool follow(ViewState& state, const RowPoint& point) const override {
        const std::optional<Mark> mark = markAt(state, point);
        if (mark) {
            state.showMark(*mark);
        }
        return mark.has_value();
    }

    QString toolTip(const ViewState& state, const RowPoint& point) const override {
        const std::optional<Mark> mark = markAt(state, point);
        return mark ? fieldsHtml(inspectMark(*mark), Wrapping::None) : QString();
    }

private:
    /// The last that starts there or before. The name of a short one counts as part of it.
    static std::optional<Mark> markAt(const ViewState& state, const RowPoint& point) {
        constexpr int kPixelsPerLetter = 7;
        std::optional<Mark> found;
        for (const Mark& mark : state.marks().all()) {
            const Nanos endOfName = mark.range.start + (std::ssize(mark.name) + 1) *
                                                           kPixelsPerLetter * point.pixelLength;
            if (!point.onLabel &&
                point.within(3).overlaps(
                    {mark.range.start, std::max(mark.range.end, endOfName) + 1ns})) {
                found = mark;
            }
        }
        return found;
    }
};

} // namespace

std::unique_ptr<Row> makeMarkRow(const ViewState& state) {
    return state.marks().all().empty() ? nullptr : std::make_unique<MarkRow>();
}

} // namespace corelane::ui
