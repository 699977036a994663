#pragma once

#include "core/analysis/stacks/flame_chart.h"
#include "ui/flame/frame_canvas.h"
#include "ui/timeline/time_axis.h"

namespace corelane::ui {

/// Each selected thread's stacks in time order, on the timeline's axis.
class FlameChartView : public FrameCanvas {
    Q_OBJECT

public:
    explicit FlameChartView(StackState& stacks);

    void display(std::shared_ptr<const StackProfile> profile) override;

    TimeAxis axis() const;

Q_SIGNALS:
    /// What the chart leaves out. Empty when it shows every sample in view.
    void remarkChanged(const QString& remark);

protected:
    void layOut() override;
    QStringList figuresOf(const Box& box) const override;
    void activate(const Box& box) override;
    QString whyEmpty() const override;
    void paintOver(QPainter& painter) const override;

    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    static int heightOf(const ChartThread& thread);
    void compute();
    void addBoxes(const ChartThread& thread, int top, std::vector<Box>& laidOut) const;

    ViewState& state_;
    /// The newest, which the canvas takes only together with its chart.
    std::shared_ptr<const StackProfile> wanted_;
    std::shared_ptr<const FlameChart> chart_;
    JobRunner jobs_;
};

} // namespace corelane::ui
