#include "ui/flame/frame_canvas.h"

#include "core/base/text.h"
#include "core/model/catalog/short_name.h"
#include "ui/flame/frame_colors.h"
#include "ui/flame/frame_text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>

namespace corelane::ui {
namespace {

constexpr int kTextPadding = 5;
constexpr double kNarrowestNamed = 26;
constexpr double kNarrowestWithGap = 3;
/// The room that a name keeps when a figure is written beside it.
constexpr double kMinNameWidth = 40;

void outline(QPainter& painter, const QRectF& rect, const QColor& color, double width) {
    const double inset = std::min(width / 2, rect.width() / 2);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(rect.adjusted(inset, inset, -inset, -inset));
}

} // namespace

FrameCanvas::FrameCanvas(StackState& stacks, const QString& name) : stacks_(stacks) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(name);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(this, "canvas");
    viewport()->setMouseTracking(true);
    verticalScrollBar()->setSingleStep(kRowHeight);
    connect(&stacks, &StackState::functionChanged, viewport(), qOverload<>(&QWidget::update));
}

void FrameCanvas::setProfile(std::shared_ptr<const StackProfile> profile) {
    if (!profile_ || !profile || &profile_->tree.shape() != &profile->tree.shape()) {
        chosen_.reset();
        verticalScrollBar()->setValue(0);
    }
    setHovered(nullptr);
    boxes_.clear();
    profile_ = std::move(profile);
}

void FrameCanvas::setBoxes(std::vector<Box> boxes, int contentHeight) {
    setHovered(nullptr);
    boxes_ = std::move(boxes);
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, std::max(0, contentHeight - viewport()->height()));
    viewport()->update();
}

QString FrameCanvas::labelOf(NodeId node) const {
    const std::string_view name = profile_->tree.nameOf(node);
    return stacks_.settings().hasShortNames ? toQt(shortName(name)) : toQt(name);
}

QRectF FrameCanvas::inViewport(const Box& box) const {
    return box.rect.translated(0, -verticalScrollBar()->value());
}

QRectF FrameCanvas::rectOf(NodeId node) const {
    const auto box = std::ranges::find(boxes_, node, &Box::node);
    return box == boxes_.end() ? QRectF() : inViewport(*box);
}

const FrameCanvas::Box* FrameCanvas::boxAt(QPoint position) const {
    const QPointF centre = position + QPointF(0.5, 0.5 + verticalScrollBar()->value());
    const auto box =
        std::ranges::find_if(boxes_, [centre](const Box& b) { return b.rect.contains(centre); });
    return box == boxes_.end() ? nullptr : &*box;
}

const FrameCanvas::Box* FrameCanvas::chosenBox() const {
    const auto box = std::ranges::find_if(boxes_, [this](const Box& b) {
        return chosen_ && b.node == chosen_->node && b.rect.top() == chosen_->rect.top() &&
               b.range.overlaps(chosen_->range);
    });
    return box == boxes_.end() ? nullptr : &*box;
}

void FrameCanvas::choose(const Box& box) {
    chosen_ = box;
    const QRect rect = box.rect.toRect();
    setAccessibleDescription(describe(box));
    Q_EMIT hovered(accessibleDescription());
    if (box.node != CallTree::kRoot) {
        stacks_.chooseFunction(profile_->tree.functionOf(box.node).key());
        stacks_.viewState().describe(inspectFrame(*profile_, box.node, figuresOf(box)));
    }
    // Last, since scrolling may lay the boxes out again.
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(
        std::min(std::max(bar->value(), rect.bottom() + 1 - viewport()->height()), rect.top()));
    viewport()->update();
}

void FrameCanvas::fill(QPainter& painter, const Box& box, const QRectF& rect) const {
    if (profile_->found.has(profile_->tree.shape()[box.node].function)) {
        painter.fillRect(rect, theme().match);
        return;
    }
    const bool isFaded = box.isFaded || profile_->found.share > 0;
    const auto paint = [&](const QRectF& part, const QColor& color) {
        painter.fillRect(part, isFaded ? mix(color, theme().canvas, 0.5) : color);
    };
    paint(rect, frameColor(stacks_, *profile_, box.node));
    if (stacks_.settings().coloring != FrameColoring::CoreKind || profile_->comparison) {
        return;
    }
    // The slowest at the bottom, and at least a pixel for any share.
    double bottom = rect.bottom();
    for (std::size_t tier = 1; tier < box.tiers.size(); ++tier) {
        if (box.tiers[tier] > 0) {
            const double height = std::max(1.0, std::round(rect.height() * box.tiers[tier]));
            const double top = std::max(rect.top(), bottom - height);
            paint({rect.left(), top, rect.width(), bottom - top},
                  tierColor(static_cast<CoreTier>(tier)));
            bottom = top;
        }
    }
}

/// In words, what the frame's colour says.
QString FrameCanvas::suffixOf(const Box& box) const {
    if (profile_->comparison) {
        const Change change = profile_->totalChangeOf(box.node);
        return change.difference() == 0 ? QString()
                                        : toQt(profile_->comparison->formatDifference(change));
    }
    const double slow = box.tiers[indexOf(CoreTier::Efficiency)];
    return stacks_.settings().coloring == FrameColoring::CoreKind && slow > 0
               ? "E " + toQt(formatPercent(slow))
               : QString();
}

void FrameCanvas::paintLabel(QPainter& painter, const Box& box, const QRectF& rect) const {
    QRectF inner = rect.adjusted(kTextPadding, 0, -2, 0);
    painter.setPen(theme().frameText);
    const QString suffix = suffixOf(box);
    const int suffixWidth = painter.fontMetrics().horizontalAdvance(suffix) + 2 * kTextPadding;
    if (!suffix.isEmpty() && inner.width() - suffixWidth >= kMinNameWidth) {
        painter.drawText(rect.adjusted(0, 0, -kTextPadding, 0), Qt::AlignVCenter | Qt::AlignRight,
                         suffix);
        inner.setWidth(inner.width() - suffixWidth);
    }
    painter.drawText(
        inner, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(labelOf(box.node), Qt::ElideRight, qFloor(inner.width())));
}

void FrameCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().canvas);
    if (!profile_) {
        return;
    }
    if (boxes_.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect().adjusted(kRowHeight, 0, -kRowHeight, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, whyEmpty());
        return;
    }
    painter.setFont(scaledFont(font(), 0.92));
    const TreeShape& shape = profile_->tree.shape();
    const NameId function = stacks_.function() ? shape.names().find(*stacks_.function()) : NameId();
    const Box* chosen = chosenBox();
    for (const Box& box : boxes_) {
        const double gap = box.rect.width() > kNarrowestWithGap ? 1 : 0;
        const QRectF rect = inViewport(box).adjusted(0, 0, -gap, -1);
        if (rect.bottom() < 0 || rect.top() > viewport()->height()) {
            continue;
        }
        fill(painter, box, rect);
        if (box.rect.width() >= kNarrowestNamed) {
            paintLabel(painter, box, rect);
        }
        if (&box == chosen && hasFocus()) {
            outline(painter, rect, theme().text, 2);
        } else if (&box == hovered_ || (function && shape[box.node].function == function)) {
            outline(painter, rect, theme().text, 1);
        }
    }
    paintOver(painter);
}

void FrameCanvas::resizeEvent(QResizeEvent*) {
    layOut();
}

QString FrameCanvas::describe(const Box& box) const {
    return figuresOf(box).front() + " · " + toQt(profile_->tree.nameOf(box.node));
}

void FrameCanvas::setHovered(const Box* box) {
    if (std::exchange(hovered_, box) == box) {
        return;
    }
    viewport()->setCursor(box != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
    Q_EMIT hovered(box != nullptr ? describe(*box) : QString());
}

bool FrameCanvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        setHovered(nullptr);
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const Box* box = boxAt(help->pos())) {
            QToolTip::showText(help->globalPos(),
                               frameToolTip(profile_->tree.functionOf(box->node), figuresOf(*box)),
                               viewport(), inViewport(*box).toAlignedRect());
        } else {
            QToolTip::hideText();
        }
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void FrameCanvas::mouseMoveEvent(QMouseEvent* event) {
    setHovered(boxAt(event->pos()));
}

void FrameCanvas::mousePressEvent(QMouseEvent* event) {
    if (const Box* box = boxAt(event->pos())) {
        choose(*box);
    }
}

/// The caller, the widest callee, or the next in the row.
const FrameCanvas::Box* FrameCanvas::neighbourOf(const Box& from, int key) const {
    const int rows = (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
    const double direction = key == Qt::Key_Right ? 1 : -1;
    const Box* best = nullptr;
    double bestScore = 0;
    for (const Box& box : boxes_) {
        if (box.rect.top() != from.rect.top() + rows * kRowHeight) {
            continue;
        }
        const double overlap = std::min(box.rect.right(), from.rect.right()) -
                               std::max(box.rect.left(), from.rect.left());
        const double ahead = direction * (box.rect.left() - from.rect.left());
        const double nearness = ahead > 0 ? 1 / ahead : 0;
        if (const double score = rows != 0 ? overlap : nearness; score > bestScore + 1e-9) {
            best = &box;
            bestScore = score;
        }
    }
    return best;
}

void FrameCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isArrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
    const bool isReturn = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (boxes_.empty() || (!isArrow && !isReturn)) {
        QAbstractScrollArea::keyPressEvent(event);
        return;
    }
    const Box* chosen = chosenBox();
    if (isReturn) {
        const Box box = chosen != nullptr ? *chosen : boxes_.front();
        activate(box);
    } else if (const Box* next = chosen != nullptr ? neighbourOf(*chosen, key) : &boxes_.front()) {
        choose(*next);
    }
}

} // namespace corelane::ui
