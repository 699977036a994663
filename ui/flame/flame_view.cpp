#include "ui/flame/flame_view.h"

#include "core/base/text.h"
#include "core/model/short_name.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace corelane::ui {
namespace {

constexpr int kRowHeight = 20;
constexpr int kMargin = 12;
constexpr int kTextPadding = 5;
constexpr double kNarrowestNamed = 26;

} // namespace

FlameView::FlameView(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Flame graph"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(this, "canvas");
    viewport()->setMouseTracking(true);
    verticalScrollBar()->setSingleStep(kRowHeight);
}

void FlameView::setData(std::shared_ptr<const FlameData> flame) {
    if (!data_ || !flame || data_->trace != flame->trace) {
        zoomPath_.clear();
        verticalScrollBar()->setValue(0);
    }
    setHovered({});
    data_ = std::move(flame);
    layOut();
}

void FlameView::setShortNames(bool on) {
    shortNames_ = on;
    viewport()->update();
}

QString FlameView::labelOf(NodeId node) const {
    const std::string_view name = data_->tree.nameOf(node);
    return shortNames_ ? toQt(shortName(name)) : toQt(name);
}

void FlameView::zoomTo(NodeId node) {
    zoomPath_ = data_ && node ? data_->tree.pathOf(node) : std::vector<FunctionId>();
    layOut();
}

void FlameView::layOut() {
    boxes_.clear();
    viewport()->update();
    zoomed_ = data_ ? data_->tree.follow(zoomPath_) : CallTree::kRoot;
    if (!data_ || data_->tree[zoomed_].total.count == 0) {
        verticalScrollBar()->setRange(0, 0);
        return;
    }
    const CallTree& tree = data_->tree;
    const double fullWidth = std::max(1, width() - 2 * kMargin);
    for (NodeId node = tree[zoomed_].parent; node; node = tree[node].parent) {
        boxes_.push_back({node, kMargin, fullWidth});
    }
    std::uint32_t deepest = 0;
    std::size_t next = boxes_.size();
    for (boxes_.push_back({zoomed_, kMargin, fullWidth}); next < boxes_.size(); ++next) {
        const Box parent = boxes_[next];
        deepest = std::max(deepest, tree[parent.node].depth);
        double left = parent.left;
        for (const NodeId child : tree[parent.node].children) {
            const double width =
                fullWidth * fraction(tree[child].total.weight, tree[zoomed_].total.weight);
            if (width >= 1) {
                boxes_.push_back({child, left, width});
            }
            left += width;
        }
    }
    const int height = (static_cast<int>(deepest) + 1) * kRowHeight + kMargin;
    verticalScrollBar()->setRange(0, std::max(0, height - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
}

QRectF FlameView::rectOf(const Box& box) const {
    const int top =
        static_cast<int>(data_->tree[box.node].depth) * kRowHeight - verticalScrollBar()->value();
    return {box.left, static_cast<double>(top), box.width, kRowHeight};
}

QRectF FlameView::rectOf(NodeId node) const {
    const auto box = std::ranges::find(boxes_, node, &Box::node);
    return box == boxes_.end() ? QRectF() : rectOf(*box);
}

NodeId FlameView::nodeAt(QPoint position) const {
    const QPointF centre = position + QPointF(0.5, 0.5);
    const auto box =
        std::ranges::find_if(boxes_, [&](const Box& b) { return rectOf(b).contains(centre); });
    return box == boxes_.end() ? NodeId() : box->node;
}

QColor FlameView::colorOf(NodeId node) const {
    const CallTree& tree = data_->tree;
    if (data_->found.matches[node] != 0) {
        return theme().match;
    }
    const Catalog& catalog = data_->trace->catalog;
    const FrameId frame = tree[node].frame;
    const QColor color =
        theme().of(frame ? catalog.stacks.originOf(frame, catalog.strings) : CodeOrigin::System);
    const bool faded = tree[node].depth < tree[zoomed_].depth || data_->found.share > 0;
    return faded ? mix(color, theme().canvas, 0.5) : color;
}

void FlameView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().canvas);
    painter.setFont(scaledFont(font(), 0.92));
    if (data_ && boxes_.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         toQt(data_->whyEmpty));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Box& box : boxes_) {
        const QRectF rect = rectOf(box).adjusted(0, 0, box.width > 3 ? -1 : 0, -1);
        if (rect.bottom() < 0 || rect.top() > viewport()->height()) {
            continue;
        }
        if (box.width < kNarrowestNamed && box.node != hovered_) {
            painter.fillRect(rect, colorOf(box.node));
            continue;
        }
        painter.setPen(box.node == hovered_ ? QPen(theme().text) : QPen(Qt::NoPen));
        painter.setBrush(colorOf(box.node));
        painter.drawRoundedRect(rect, 3, 3);
        const QRectF inner = rect.adjusted(kTextPadding, 0, -2, 0);
        painter.setPen(theme().frameText);
        painter.drawText(inner, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(labelOf(box.node), Qt::ElideRight,
                                                          qFloor(inner.width())));
    }
}

void FlameView::resizeEvent(QResizeEvent*) {
    layOut();
}

QString FlameView::amountOf(const SampleTotals& amount) const {
    const WeightUnit unit = data_->tree.unit();
    std::vector<std::string> parts{
        formatPercent(fraction(amount.weight, data_->tree[CallTree::kRoot].total.weight)),
        countOf(amount.count, "sample")};
    if (unit != WeightUnit::Samples) {
        parts.push_back(formatWeight(amount.weight, unit));
    }
    return toQt(join(parts, " · "));
}

QString FlameView::toolTipOf(NodeId node) const {
    const CallNode& call = data_->tree[node];
    const Catalog& catalog = data_->trace->catalog;
    std::vector<std::string> where;
    if (call.frame) {
        const Frame& frame = catalog.stacks[call.frame];
        where = {std::string(catalog.strings[catalog.stacks[call.function].imageName]),
                 std::string(baseName(catalog.strings[frame.file])),
                 frame.role == FrameRole::LinkRegister ? "from the link register" : ""};
        std::erase(where, "");
    }
    QStringList lines{"<b>" + toHtml(data_->tree.nameOf(node)) + "</b>"};
    if (!where.empty()) {
        lines << colored(toHtml(join(where, " · ")), theme().muted);
    }
    lines << "<nobr>" + tr("Total: %1").arg(amountOf(call.total)).toHtmlEscaped() + "</nobr>"
          << "<nobr>" + tr("Self: %1").arg(amountOf(call.self)).toHtmlEscaped() + "</nobr>";
    return lines.join("<br>");
}

void FlameView::setHovered(NodeId node) {
    if (std::exchange(hovered_, node) == node) {
        return;
    }
    viewport()->setCursor(node ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
    Q_EMIT hovered(node ? amountOf(data_->tree[node].total) + " · " + toQt(data_->tree.nameOf(node))
                        : QString());
}

bool FlameView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        setHovered({});
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const NodeId node = nodeAt(help->pos());
        QToolTip::showText(help->globalPos(), node ? toolTipOf(node) : QString(), viewport(),
                           rectOf(node).toAlignedRect());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void FlameView::mouseMoveEvent(QMouseEvent* event) {
    setHovered(nodeAt(event->pos()));
}

void FlameView::mousePressEvent(QMouseEvent* event) {
    if (const NodeId node = nodeAt(event->pos()); node && event->button() == Qt::LeftButton) {
        zoomTo(node);
    }
}

void FlameView::keyPressEvent(QKeyEvent* event) {
    if (!data_) {
        return;
    }
    const CallTree& tree = data_->tree;
    const std::vector<NodeId>& children = tree[zoomed_].children;
    if (event->key() == Qt::Key_Backspace) {
        zoomTo(tree[zoomed_].parent);
    } else if (event->key() == Qt::Key_Return && !children.empty()) {
        zoomTo(std::ranges::max(children, {},
                                [&tree](NodeId child) { return tree[child].total.weight; }));
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace corelane::ui
