#pragma once

#include "ui/stacks/stack_page.h"
#include "ui/stacks/stack_state.h"

#include <QAbstractScrollArea>

namespace corelane::ui {

/// Rows of frames that can be pointed at, chosen, and walked with the arrow keys: what the flame
/// graph and the flame chart share.
class FrameCanvas : public QAbstractScrollArea, public StackPage {
    Q_OBJECT

public:
    const StackProfile* flameData() const { return profile_.get(); }

    /// Leaves template arguments and parameters out of the labels, but not out of the tool tips.
    void setShortNames(bool on) { stacks_.set(&StackSettings::hasShortNames, on); }
    QString labelOf(NodeId node) const;

    /// Of the node's first frame, in the viewport's coordinates. Empty when it is not drawn.
    QRectF rectOf(NodeId node) const;

Q_SIGNALS:
    /// Empty when the pointer is on no frame.
    void hovered(const QString& description);

protected:
    static constexpr int kRowHeight = 20;

    struct Box {
        NodeId node;
        /// From the top of the content.
        QRectF rect;
        TierShares tiers{};
        /// Tells the frames of one node apart, where there are several.
        TimeRange range = TimeRange::everything();
        bool isFaded = false;
    };

    FrameCanvas(StackState& stacks, const QString& name);

    /// Works the boxes out for the present size, and calls `setBoxes`.
    virtual void layOut() = 0;
    virtual QStringList figuresOf(const Box& box) const = 0;
    /// On Return.
    virtual void activate(const Box& box) = 0;
    /// Shown when there are no boxes.
    virtual QString whyEmpty() const = 0;
    virtual void paintOver(QPainter&) const {}

    StackState& stacks() const { return stacks_; }
    void setProfile(std::shared_ptr<const StackProfile> profile);
    void setBoxes(std::vector<Box> boxes, int contentHeight);
    const std::vector<Box>& boxes() const { return boxes_; }
    const Box* boxAt(QPoint position) const;
    /// Null until a frame is chosen, and while it is not laid out.
    const Box* chosenBox() const;
    void choose(const Box& box);

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF inViewport(const Box& box) const;
    void fill(QPainter& painter, const Box& box, const QRectF& rect) const;
    void paintLabel(QPainter& painter, const Box& box, const QRectF& rect) const;
    QString suffixOf(const Box& box) const;
    QString describe(const Box& box) const;
    void setHovered(const Box* box);
    const Box* neighbourOf(const Box& from, int key) const;

    StackState& stacks_;
    std::shared_ptr<const StackProfile> profile_;
    /// Only frames about a pixel wide or more, so painting costs by the pixel.
    std::vector<Box> boxes_;
    const Box* hovered_ = nullptr;
    std::optional<Box> chosen_;
};

} // namespace corelane::ui
