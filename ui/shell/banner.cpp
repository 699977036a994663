#include "ui/shell/banner.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace corelane::ui {

Banner::Banner(QWidget* parent)
    : QFrame(parent),
      message_(makeParagraph()),
      choices_(new QHBoxLayout),
      dismiss_(new QPushButton(tr("Dismiss"))) {
    // Plain, so that a command in the message can be selected and pasted as it is.
    message_->setTextFormat(Qt::PlainText);
    message_->setObjectName("bannerMessage");
    message_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    dismiss_->setAutoDefault(true);
    connect(dismiss_, &QPushButton::clicked, this, &Banner::dismiss);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 3, 12, 3);
    layout->addWidget(message_, 1);
    layout->addLayout(choices_);
    layout->addWidget(dismiss_, 0, Qt::AlignTop);
    hide();
}

void Banner::display(const QString& problem) {
    present(problem, "banner", {});
}

void Banner::warn(const QString& problem, const Choice& details) {
    present(problem, "banner", {details});
}

void Banner::offer(const QString& question, const std::vector<Choice>& choices) {
    present(question, "offer", choices);
    choices_->itemAt(0)->widget()->setFocus();
}

void Banner::dismiss() {
    present({}, "banner", {});
}

void Banner::present(const QString& message, const char* role, const std::vector<Choice>& choices) {
    // Not deleted at once: one of them may just have been clicked.
    while (const std::unique_ptr<QLayoutItem> item{choices_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    QWidget* before = message_;
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.text);
        button->setAutoDefault(true); // Only then does Return press it.
        choices_->addWidget(button, 0, Qt::AlignTop);
        button->show();
        setTabOrder(std::exchange(before, button), button);
        connect(button, &QPushButton::clicked, this, [this, take = choice.take] {
            dismiss();
            take();
        });
    }
    setRole(this, role);
    message_->setText(message);
    setVisible(!message.isEmpty());
}

bool Banner::event(QEvent* event) {
    const bool isKey =
        event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) {
        return QFrame::event(event);
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        dismiss();
    }
    return true;
}

} // namespace corelane::ui
