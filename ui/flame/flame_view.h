#pragma once

#include "core/analysis/call_tree.h"

#include <QAbstractScrollArea>

#include <memory>

namespace corelane::ui {

/// A call tree with the trace that it points into. Made off the window's thread.
struct FlameData {
    std::shared_ptr<const Trace> trace;
    CallTree tree;
    SearchResult found;
    /// Shown when the tree is empty.
    std::string whyEmpty;
};

/// Draws a call tree top-down. A click zooms into a frame, and a click above it zooms out again.
class FlameView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit FlameView(QWidget* parent = nullptr);

    /// Stays zoomed into the same function when the data is of the same trace.
    void setData(std::shared_ptr<const FlameData> flame);
    const FlameData* flameData() const { return data_.get(); }

    /// Leaves template arguments and parameters out of the labels, but not out of the tool tips.
    void setShortNames(bool on);
    QString labelOf(NodeId node) const;

    NodeId zoomedNode() const { return zoomed_; }
    void zoomTo(NodeId node);

    /// In the viewport's coordinates. Empty for a frame that is not drawn.
    QRectF rectOf(NodeId node) const;

Q_SIGNALS:
    /// Empty when the pointer is on no frame.
    void hovered(const QString& description);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Box {
        NodeId node;
        double left = 0;
        double width = 0;
    };

    void layOut();
    QRectF rectOf(const Box& box) const;
    NodeId nodeAt(QPoint position) const;
    QColor colorOf(NodeId node) const;
    void setHovered(NodeId node);
    QString amountOf(const SampleTotals& amount) const;
    QString toolTipOf(NodeId node) const;

    std::shared_ptr<const FlameData> data_;
    std::vector<FunctionId> zoomPath_;
    NodeId zoomed_ = CallTree::kRoot;
    NodeId hovered_;
    bool shortNames_ = false;
    /// Only frames at least a pixel wide, so painting costs by the pixel.
    std::vector<Box> boxes_;
};

} // namespace corelane::ui
