#include "ui/flame/frame_legend.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace corelane::ui {
namespace {

constexpr int kSwatch = 10;
constexpr int kAfterSwatch = 5;
constexpr int kBetweenEntries = 14;
constexpr int kWidestLabel = 320;

} // namespace

FrameLegend::FrameLegend(const StackState& stacks) : stacks_(stacks) {
    setObjectName("frameLegend");
    setAccessibleName(tr("Legend"));
    connect(&stacks, &StackState::profileChanged, this, &FrameLegend::refresh);
    onThemeChange(this, [this] { refresh(); });
}

void FrameLegend::refresh() {
    entries_ = legendOf(stacks_);
    QStringList labels;
    for (const Swatch& entry : entries_) {
        labels << entry.label;
    }
    setAccessibleDescription(labels.join(", "));
    updateGeometry();
    update();
}

int FrameLegend::widthOf(const Swatch& entry, int widestLabel) const {
    return (entry.color.isValid() ? kSwatch + kAfterSwatch : 0) +
           std::min(fontMetrics().horizontalAdvance(entry.label) + 1, widestLabel) +
           kBetweenEntries;
}

int FrameLegend::widthOfAll(int widestLabel) const {
    int sum = 0;
    for (const Swatch& entry : entries_) {
        sum += widthOf(entry, widestLabel);
    }
    return sum;
}

QSize FrameLegend::sizeHint() const {
    return {widthOfAll(kWidestLabel), fontMetrics().height()};
}

void FrameLegend::paintEvent(QPaintEvent*) {
    constexpr int kStep = 4;
    int widestLabel = kWidestLabel;
    while (widestLabel > kStep && widthOfAll(widestLabel) > width()) {
        widestLabel -= kStep;
    }
    QPainter painter(this);
    painter.setPen(theme().muted);
    int x = 0;
    for (const Swatch& entry : entries_) {
        int textLeft = x;
        if (entry.color.isValid()) {
            painter.fillRect(x, (height() - kSwatch) / 2, kSwatch, kSwatch, entry.color);
            textLeft += kSwatch + kAfterSwatch;
        }
        painter.drawText(QRect(textLeft, 0, widestLabel, height()), Qt::AlignVCenter,
                         fontMetrics().elidedText(entry.label, Qt::ElideMiddle, widestLabel));
        x += widthOf(entry, widestLabel);
    }
}

} // namespace corelane::ui
