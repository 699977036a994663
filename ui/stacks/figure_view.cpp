#include "ui/stacks/figure_view.h"

#include "core/model/catalog/short_name.h"
#include "ui/flame/frame_colors.h"
#include "ui/tables/cell_look.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>
#include <QStyledItemDelegate>

#include <algorithm>
#include <cmath>

namespace corelane::ui {
namespace {

constexpr int kWidestFigure = 150;
constexpr int kNarrowestWide = 130;
constexpr int kFiguresMeasured = 100;

bool isRise(const Cell& cell) {
    const auto isAbove = [&cell](const Cell& zero) {
        return cell.index() == zero.index() && isLess(zero, cell);
    };
    return isAbove(Share()) || isAbove(0ns) || isAbove(std::int64_t{0}) || isAbove(0.0);
}

class FigureDelegate : public QStyledItemDelegate {
public:
    explicit FigureDelegate(FigureView* view) : QStyledItemDelegate(view), view_(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {0, std::max(kTableRowHeight, option.fontMetrics.height())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const Cell cell = view_->cellAt(index);
        const auto* share = std::get_if<Share>(&cell);
        if (share == nullptr || view_->keyOf(index.column()).ends_with("_margin")) {
            return;
        }
        const QColor color = isChange(index)
                                 ? withAlpha(changeColor(share->value > 0 ? 1 : -1), 0.5)
                                 : shareBarColor();
        paintShareBar(*painter, option.rect, std::abs(share->value), color);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (view_->hasShortNames() && view_->keyOf(index.column()) == "name") {
            option->text = toQt(shortName(option->text.toStdString()));
        }
        static const QRegularExpression nonZero("[1-9]");
        if (isChange(index) && !option->text.contains(nonZero)) {
            option->text.remove('-'); // It is too small to have a direction.
        } else if (isChange(index)) {
            option->text =
                isRise(view_->cellAt(index)) ? "+" + option->text : option->text.replace('-', u'−');
        }
    }

private:
    bool isChange(const QModelIndex& index) const {
        return view_->keyOf(index.column()).ends_with("_change");
    }

    const FigureView* view_;
};

} // namespace

FigureView::FigureView(const QString& name) {
    setAccessibleName(name);
    setRole(this, "figures");
    setItemDelegate(new FigureDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
}

void FigureView::setShortNames(bool on) {
    hasShortNames_ = on;
    viewport()->update();
}

void FigureView::setWhyEmpty(const QString& text) {
    whyEmpty_ = text;
    setAccessibleDescription(text);
    setHeaderHidden(!text.isEmpty());
    viewport()->update();
}

void FigureView::fitColumns(int wide, int leastWide) {
    wide_ = wide;
    leastWide_ = leastWide;
    const QFontMetrics metrics = fontMetrics();
    for (int column = 0; column < model()->columnCount(); ++column) {
        int width =
            metrics.horizontalAdvance(model()->headerData(column, Qt::Horizontal).toString());
        QModelIndex row = model()->index(0, 0);
        for (int i = 0; i < kFiguresMeasured && row.isValid(); ++i, row = indexBelow(row)) {
            const QString text = row.siblingAtColumn(column).data().toString();
            width = std::max(width, metrics.horizontalAdvance(text));
        }
        setColumnWidth(column, std::min(width + kCellPadding, kWidestFigure));
    }
    stretch();
}

void FigureView::stretch() {
    const int others = header()->length() - columnWidth(wide_);
    // Names matter most, so the last columns scroll out of view before they are cut to stumps.
    const int narrowest = std::max({kNarrowestWide, leastWide_, viewport()->width() * 3 / 10});
    setColumnWidth(wide_, std::max(narrowest, viewport()->width() - others));
}

void FigureView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    stretch();
}

void FigureView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect().adjusted(kCellPadding, 0, -kCellPadding, 0),
                     Qt::AlignCenter | Qt::TextWordWrap, whyEmpty_);
}

} // namespace corelane::ui
