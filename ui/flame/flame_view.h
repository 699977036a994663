#pragma once

#include "ui/flame/frame_canvas.h"

namespace corelane::ui {

/// Draws a call tree with its root at the top. A click zooms into a frame, and a click above it
/// zooms out again.
class FlameView : public FrameCanvas {
    Q_OBJECT

public:
    explicit FlameView(StackState& stacks);

    /// Stays zoomed into the same function while the trace and the direction stay the same.
    void display(std::shared_ptr<const StackProfile> profile) override;

    NodeId zoomedNode() const { return zoomed_; }
    /// None zooms out all the way.
    void zoomTo(NodeId node);

protected:
    void layOut() override;
    QStringList figuresOf(const Box& box) const override;
    void activate(const Box& box) override;
    QString whyEmpty() const override;

    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void scrollPastTrunk();
    void zoomAndChoose(NodeId node);

    std::vector<FunctionName> zoomPath_;
    NodeId zoomed_ = CallTree::kRoot;
    /// Until the user moves about in this tree.
    bool skipsTrunk_ = true;
};

} // namespace corelane::ui
