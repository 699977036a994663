#include "ui/shell/banner.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace corelane::ui {

Banner::Banner(QWidget* parent) : QFrame(parent), message_(makeParagraph()) {
    setRole(this, "banner");
    // Plain, so that a command in the message can be selected and pasted as it is.
    message_->setTextFormat(Qt::PlainText);
    message_->setObjectName("bannerMessage");
    message_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    auto* dismiss = new QPushButton(tr("Dismiss"));
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 12, 8);
    layout->addWidget(message_, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    hide();
}

void Banner::display(const QString& message) {
    message_->setText(message);
    show();
}

} // namespace corelane::ui
