#pragma once

#include "ui/state/view_state.h"
#include "ui/timeline/paint/bars.h"
#include "ui/timeline/paint/sprites.h"
#include "ui/timeline/time_axis.h"
#include "ui/timeline/timeline_style.h"

#include <QPainter>

#include <map>
#include <optional>
#include <vector>

namespace corelane::ui {

/// The gap to the right of the tracks.
inline constexpr int kRightMargin = 12;

/// The axis of the tracks in a widget of that width. Widgets of one width then line up.
inline TimeAxis trackAxis(TimeRange range, int widgetWidth, int nameWidth) {
    return {range, nameWidth, std::max(1, widgetWidth - nameWidth - kRightMargin)};
}

/// What the rows of one frame paint with. Each is laid out from y = 0.
class RowCanvas {
public:
    /// The image has 32 bits a pixel, and the widget's pixel ratio.
    RowCanvas(QImage& image, Sprites& pictures, const ViewState& shown, const TimelineStyle& look,
              const TimeAxis& timeAxis);

    QPainter painter;
    Sprites& sprites;
    const ViewState& state;
    const TimelineStyle& style;
    const TimeAxis axis;
    const int width;
    /// A column for each device pixel of a track.
    const ColumnGrid grid;

    /// The short forms are for a name that does not fit, longest first, and must outlive the row's
    /// painting.
    void moveTo(int top, std::span<const QString> shortForms = {});

    /// Good until the next call.
    const ColumnShares& read(const SharePyramid& lane);
    /// The lit threads' share of each column of the core. Empty where they never ran.
    std::span<const Portion> litShares(CoreId core);

    /// Each shade in its colour.
    Bars barsOf(const ColumnShares& shares) const;
    void drawBars(const Bars& bars, int top, int height);

    /// Gives the first column of each interval that is wide enough a pale tint, which parts it from
    /// the one before.
    void addSeams(const ColumnShares& shares, std::vector<QRgb>& tints) const;
    /// Marks time that was not recorded, unless it is too short to see.
    void hatchUnknown(TimeRange range, int top, int height);
    /// Marks where the kernel lost events.
    void hatchLost(int top, int height);
    /// Fine stripes, which mark a lane as estimated from samples.
    void stripeAsSampled(int top, int height);

    /// The name at the left, and an optional figure right-aligned beside it.
    void drawLabel(int height, int indent, const QString& name, const QString& figure = {},
                   const QColor& color = {}, Face face = Face::Normal);

    /// The part of the track that a range covers, at least one pixel wide.
    QRectF rectOf(TimeRange range, double top, double height) const;

    /// Whether enough of the range is in view to write a name on it.
    bool hasRoomForName(TimeRange range) const {
        return range.clippedTo(axis.range).length() >= narrowestNamed_;
    }

    /// Left-aligned inside the rectangle and elided, or not at all where too little would fit.
    void drawTextIn(const QRectF& rect, const QString& text, const QColor& color);

    /// What `make` gives, which is asked only once a frame for each thread or core.
    template <class IdType, class Make>
    const QString& nameOf(IdType id, Make make) {
        QString& name = std::get<std::map<IdType, QString>>(names_)[id];
        if (name.isNull()) {
            name = make();
        }
        return name;
    }

private:
    QImage& image_;
    int top_ = 0;
    std::span<const QString> shortForms_;
    Nanos narrowestNamed_;
    ColumnShares shares_;
    std::optional<std::map<CoreId, std::vector<Portion>>> lit_;
    std::tuple<std::map<ThreadId, QString>, std::map<CoreId, QString>> names_;
};

} // namespace corelane::ui
