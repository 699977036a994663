#include "ui/panels/side_panel.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QLabel>
#include <QVBoxLayout>

namespace corelane::ui {

SidePanel::SidePanel(const QString& title, QWidget* parent)
    : QScrollArea(parent), column_(new QVBoxLayout) {
    column_->setSpacing(8);
    auto* content = new QWidget;
    setRole(content, "panel");
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 12, 12, 12);
    layout->setSpacing(8);
    layout->addWidget(makeLabel(title, "heading"));
    layout->addLayout(column_);
    layout->addStretch(1);

    setAccessibleName(title);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);
    setWidget(content);
}

void SidePanel::add(QWidget* widget) {
    column_->addWidget(widget);
}

void SidePanel::setCompanion(QWidget* widget) {
    companion_ = widget;
    setTitleFirst(false);
}

void SidePanel::setTitleFirst(bool isFirst) {
    auto* layout = static_cast<QVBoxLayout*>(widget()->layout());
    layout->removeWidget(companion_);
    layout->insertWidget(isFirst ? layout->count() - 1 : 0, companion_);
}

void SidePanel::clear() {
    // Not deleted at once: the link that was just clicked may be in one of them.
    while (const std::unique_ptr<QLayoutItem> item{column_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

} // namespace corelane::ui
