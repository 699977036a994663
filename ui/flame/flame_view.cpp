#include "ui/flame/flame_view.h"

#include "ui/flame/frame_text.h"
#include "ui/theme/text.h"

#include <QMouseEvent>
#include <QScrollBar>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kMargin = 12;

} // namespace

FlameView::FlameView(StackState& stacks) : FrameCanvas(stacks, tr("Flame graph")) {
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { skipsTrunk_ = false; });
}

void FlameView::display(std::shared_ptr<const StackProfile> profile) {
    const StackProfile* last = flameData();
    if (last == nullptr || !profile ||
        last->query.shape.direction != profile->query.shape.direction) {
        zoomPath_.clear();
    }
    if (last == nullptr || !profile || &last->tree.shape() != &profile->tree.shape()) {
        skipsTrunk_ = true;
    }
    setProfile(std::move(profile));
    layOut();
}

void FlameView::zoomTo(NodeId node) {
    zoomPath_ =
        flameData() != nullptr && node ? flameData()->pathOf(node) : std::vector<FunctionName>();
    layOut();
}

void FlameView::layOut() {
    const StackProfile* profile = flameData();
    zoomed_ = profile != nullptr ? profile->follow(zoomPath_) : CallTree::kRoot;
    if (profile == nullptr) {
        setBoxes({}, 0);
        return;
    }
    const TreeShape& shape = profile->tree.shape();
    const double fullWidth = std::max(1, width() - 2 * kMargin);
    std::vector<Box> laidOut;
    int height = 0;
    for (const FlameBox& box : layOutFlame(*profile, zoomed_, 1 / fullWidth)) {
        const int top = static_cast<int>(shape[box.node].depth) * kRowHeight;
        height = std::max(height, top + kRowHeight);
        laidOut.push_back(
            {.node = box.node,
             .rect = QRectF(kMargin + box.left * fullWidth, top, box.width * fullWidth, kRowHeight),
             .tiers = profile->tierSharesOf(box.node),
             .isFaded = shape[box.node].depth < shape[zoomed_].depth});
    }
    setBoxes(std::move(laidOut), height);
    if (skipsTrunk_) {
        scrollPastTrunk();
    }
}

/// Many programs start with a dozen calls that most samples share, and that would fill the view.
void FlameView::scrollPastTrunk() {
    constexpr double kTrunkShare = 0.6;
    double lastShared = 0;
    std::optional<double> lastOwn;
    for (const Box& box : boxes()) {
        if (box.rect.width() >= kTrunkShare * boxes().front().rect.width()) {
            lastShared = box.rect.top();
            const bool isOwn = box.node != CallTree::kRoot &&
                               flameData()->tree.functionOf(box.node).origin == CodeOrigin::Program;
            lastOwn = isOwn ? lastShared : lastOwn;
        }
    }
    // A trunk that ends in a library makes more sense under the program's call of it.
    const bool isOwnNear = lastOwn && lastShared - *lastOwn <= viewport()->height() / 2.0;
    // Where everything fits, the scroll bar has no range, and the trunk stays.
    verticalScrollBar()->setValue(qRound(isOwnNear ? *lastOwn : lastShared));
}

QStringList FlameView::figuresOf(const Box& box) const {
    return ui::figuresOf(*flameData(), box.node);
}

QString FlameView::whyEmpty() const {
    return toQt(flameData()->whyEmpty);
}

void FlameView::zoomAndChoose(NodeId node) {
    skipsTrunk_ = false;
    zoomTo(node);
    if (const auto box = std::ranges::find(boxes(), zoomed_, &Box::node); box != boxes().end()) {
        choose(*box);
    }
}

/// On the frame that is zoomed into already, it goes on to the heaviest callee.
void FlameView::activate(const Box& box) {
    if (box.node != zoomed_) {
        zoomAndChoose(box.node);
        return;
    }
    const StackProfile& profile = *flameData();
    NodeId heaviest = zoomed_;
    double widest = 0;
    for (const NodeId child : profile.tree.shape().childrenOf(zoomed_)) {
        if (const double width = profile.widthOf(child); width > widest) {
            heaviest = child;
            widest = width;
        }
    }
    zoomAndChoose(heaviest);
}

void FlameView::mousePressEvent(QMouseEvent* event) {
    const Box* box = boxAt(event->pos());
    if (box != nullptr && event->button() == Qt::LeftButton) {
        zoomAndChoose(box->node);
    } else {
        FrameCanvas::mousePressEvent(event);
    }
}

void FlameView::keyPressEvent(QKeyEvent* event) {
    skipsTrunk_ = false;
    if (event->key() == Qt::Key_Backspace && flameData() != nullptr) {
        zoomAndChoose(flameData()->tree.shape()[zoomed_].parent);
    } else {
        FrameCanvas::keyPressEvent(event);
    }
}

} // namespace corelane::ui
