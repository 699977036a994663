#pragma once

#include "ui/flame/frame_colors.h"

#include <QWidget>

namespace corelane::ui {

/// One line of swatches with their names, which shorten to fit.
class FrameLegend : public QWidget {
    Q_OBJECT

public:
    explicit FrameLegend(const StackState& stacks);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    int widthOf(const Swatch& entry, int widestLabel) const;
    int widthOfAll(int widestLabel) const;

    const StackState& stacks_;
    std::vector<Swatch> entries_;
};

} // namespace corelane::ui
