#include "ui/timeline/paint/row_canvas.h"

#include "ui/theme/theme.h"
#include "ui/timeline/paint/shade_colors.h"

#include <algorithm>
#include <numeric>

namespace corelane::ui {
namespace {

constexpr int kNarrowestNamed = 36;

int inDevicePixels(const QImage& image, int length) {
    return qRound(length * image.devicePixelRatio());
}

} // namespace

RowCanvas::RowCanvas(QImage& image, Sprites& pictures, const ViewState& shown,
                     const TimelineStyle& look, const TimeAxis& timeAxis)
    : painter(&image),
      sprites(pictures),
      state(shown),
      style(look),
      axis(timeAxis),
      width(qCeil(image.deviceIndependentSize().width())),
      grid(axis.range, static_cast<std::size_t>(std::max(1, inDevicePixels(image, axis.width)))),
      image_(image),
      narrowestNamed_(std::max(axis.lengthOf(kNarrowestNamed), 1ns)) {}

void RowCanvas::moveTo(int top, std::span<const QString> shortForms) {
    shortForms_ = shortForms;
    top_ = top;
    painter.setTransform(QTransform::fromTranslate(0, top));
}

const ColumnShares& RowCanvas::read(const SharePyramid& lane) {
    lane.read(grid, shares_);
    return shares_;
}

std::span<const Portion> RowCanvas::litShares(CoreId core) {
    if (!lit_) {
        lit_.emplace();
        ColumnShares shares;
        for (const auto& entry : style.lit()) {
            entry.second.read(grid, shares);
            for (std::size_t i = 0; i < shares.shades().size(); ++i) {
                std::vector<Portion>& sum = (*lit_)[CoreId(shares.shades()[i].index)];
                sum.resize(grid.columns());
                std::ranges::transform(sum, shares.sharesAt(i), sum.begin(), std::plus<>());
            }
        }
    }
    return (*lit_)[core];
}

Bars RowCanvas::barsOf(const ColumnShares& shares) const {
    // A lone sample is all that there is to see of a quiet thread, so it must not get lost.
    constexpr double kMinSampled = 0.2;
    const bool sampled = state.trace().threadLaneSource == LaneSource::Samples;
    Bars bars{.minShare = sampled ? kMinSampled : 0};

    const std::span<const Shade> shades = shares.shades();
    std::vector<std::size_t> order(shades.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [shades](std::size_t i) { return shades[i]; });
    for (const std::size_t i : order) {
        const BarLayer layer{shares.sharesAt(i), colorOf(shades[i]).rgb()};
        if (shades[i].kind == Shade::Kind::Asleep) {
            bars.line = layer;
        } else {
            bars.layers.push_back(layer);
        }
    }
    return bars;
}

void RowCanvas::drawBars(const Bars& bars, int top, int height) {
    paintBars(image_,
              QRect(inDevicePixels(image_, axis.left), inDevicePixels(image_, top_ + top),
                    static_cast<int>(grid.columns()), inDevicePixels(image_, height)),
              bars);
}

void RowCanvas::addSeams(const ColumnShares& shares, std::vector<QRgb>& tints) const {
    constexpr std::size_t kNarrowestSeamed = 6;
    if (state.trace().threadLaneSource == LaneSource::Samples) {
        return; // Its edges are only where samples fell.
    }
    for (const auto& [index, range, shade] : shares.distinct()) {
        const auto [first, end] = grid.columnsOf(range);
        if (shade && shade->kind != Shade::Kind::Asleep && first > 0 &&
            end >= first + kNarrowestSeamed) {
            tints.resize(grid.columns());
            tints[first] = mix(colorOf(*shade), theme().canvas, 0.75).rgb();
        }
    }
}

void RowCanvas::hatchUnknown(TimeRange range, int top, int height) {
    if (range.clippedTo(axis.range).length() > axis.lengthOf(2)) {
        painter.fillRect(rectOf(range, top, height), QBrush(theme().blocked, Qt::BDiagPattern));
    }
}

void RowCanvas::hatchLost(int top, int height) {
    for (const TimeRange gap : state.trace().lost) {
        hatchUnknown(gap, top, height);
    }
}

void RowCanvas::stripeAsSampled(int top, int height) {
    painter.fillRect(rectOf(axis.range, top, height),
                     QBrush(withAlpha(theme().canvas, 0.45), Qt::BDiagPattern));
}

void RowCanvas::drawLabel(int height, int indent, const QString& name, const QString& figure,
                          const QColor& color, Face face) {
    constexpr int kGapToTrack = 10;
    constexpr int kGapToFigure = 4;
    int right = axis.left - kGapToTrack;
    if (!figure.isEmpty()) {
        const int figureWidth = sprites.widthOf(figure, Face::Small);
        sprites.drawText(painter, QRect(right - figureWidth, 0, figureWidth, height), figure,
                         Face::Small, theme().muted);
        right -= figureWidth + kGapToFigure;
    }
    const QString* shown = &name;
    for (const QString& form : shortForms_) {
        shown = sprites.widthOf(*shown, face) > right - indent ? &form : shown;
    }
    sprites.drawText(painter, QRect(indent, 0, right - indent, height), *shown, face,
                     color.isValid() ? color : theme().text, Qt::ElideMiddle);
}

QRectF RowCanvas::rectOf(TimeRange range, double top, double height) const {
    range = range.clippedTo(axis.range);
    const double left = axis.xOf(range.start);
    return {left, top, std::max(axis.xOf(range.end) - left, 1.0), height};
}

void RowCanvas::drawTextIn(const QRectF& rect, const QString& text, const QColor& color) {
    constexpr int kPadding = 5;
    // Thread ids differ at the end.
    const Qt::TextElideMode cut = text.startsWith(u"0x") ? Qt::ElideLeft : Qt::ElideRight;
    sprites.drawText(painter, rect.adjusted(kPadding, 0, -kPadding, 0), text, Face::Small, color,
                     cut);
}

} // namespace corelane::ui
