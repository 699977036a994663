#include "ui/timeline/paint/row_renderer.h"

#include "ui/theme/theme.h"
#include "ui/timeline/paint/backdrop.h"

#include <QScopeGuard>

#include <atomic>
#include <cmath>
#include <future>

namespace corelane::ui {
namespace {

/// An image takes one painter at a time, so each thread gets an image of the same pixels.
QImage viewOf(QImage& image) {
    QImage view(image.bits(), image.width(), image.height(), image.bytesPerLine(), image.format());
    view.setDevicePixelRatio(image.devicePixelRatio());
    return view;
}

/// What one thread paints with.
class RowPainter {
public:
    RowPainter(QImage& image, Sprites& sprites, const RowRenderer::Frame& frame)
        : canvas_(image, sprites, frame.state, frame.style, frame.axis),
          backdrop_(image, frame.axis, frame.findings, kRulerHeight, frame.bottom) {}

    void clear(int top, int bottom) const { backdrop_.clear(top, bottom); }

    void paint(const PlacedRow& placed) {
        constexpr int kSelectedEdge = 3;
        // Row by row, so that its pixels are still in the cache when they are painted on.
        clear(std::max(placed.top, 0), placed.bottom());
        const QRect area(0, 0, canvas_.width, placed.row->height());
        canvas_.moveTo(placed.top, placed.shortForms);
        canvas_.painter.setClipRect(area);
        if (placed.row->isIn(canvas_.state.selection())) {
            canvas_.painter.fillRect(area, withAlpha(theme().link, 0.16));
            canvas_.painter.fillRect(0, 0, kSelectedEdge, area.height(), theme().link);
        }
        placed.row->paint(canvas_);
        // On the other rows, the lines would cross words.
        if (placed.lane != nullptr) {
            backdrop_.drawEdges(canvas_.painter, area);
        }
    }

private:
    RowCanvas canvas_;
    Backdrop backdrop_;
};

} // namespace

void RowRenderer::render(QImage& image, const Frame& frame) {
    const double pixelRatio = image.devicePixelRatio();
    for (Sprites& sprites : sprites_) {
        sprites.prepare(frame.font, pixelRatio);
    }
    const std::span<const PlacedRow> scrolling = frame.scrollingRows;
    const std::span<const PlacedRow> shared = scrolling.subspan(scrolling.empty() ? 0 : 1);
    std::atomic<std::ptrdiff_t> unclaimed = std::ssize(shared);

    QImage helpersView = viewOf(image);
    const auto paintFromBottom = [&] {
        RowPainter painter(helpersView, sprites_[1], frame);
        for (auto row = shared.rbegin(); --unclaimed >= 0; ++row) {
            painter.paint(*row);
        }
    };
    // At other scales, two rows can share a line of pixels.
    std::future<void> help =
        pixelRatio == std::floor(pixelRatio) ? helper_.start(paintFromBottom) : std::future<void>();
    const auto awaitHelper = [&] {
        const bool hasStarted = help.valid() && !helper_.takeBack();
        if (hasStarted) {
            help.wait();
        }
        return hasStarted;
    };
    auto onFailure = qScopeGuard(awaitHelper);

    RowPainter painter(image, sprites_[0], frame);
    painter.clear(frame.bottom, qCeil(image.deviceIndependentSize().height()));
    if (!scrolling.empty()) {
        painter.paint(scrolling.front());
    }
    for (const PlacedRow& row : frame.fixedRows) {
        painter.paint(row);
    }
    for (auto row = shared.begin(); --unclaimed >= 0; ++row) {
        painter.paint(*row);
    }
    onFailure.dismiss();
    if (awaitHelper()) {
        help.get();
    }
}

} // namespace corelane::ui
