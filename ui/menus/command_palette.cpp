#include "ui/menus/command_palette.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace corelane::ui {
namespace {

constexpr QSize kPaletteSize(720, 400);
constexpr int kPaletteMargin = 64;
constexpr int kKeysWidth = 120;
constexpr std::size_t kMaxListed = 300;

enum Column { Text, Context, Keys, ColumnCount };

} // namespace

CommandPalette::CommandPalette(QWidget* window)
    : QFrame(window),
      query_(new QLineEdit),
      list_(new QTreeWidget),
      remark_(makeLabel({}, "muted")) {
    setRole(this, "palette");
    query_->setObjectName("paletteQuery");
    query_->setAccessibleName(tr("Command"));
    query_->setContextMenuPolicy(Qt::NoContextMenu);
    query_->installEventFilter(this);
    list_->setObjectName("paletteList");
    list_->setAccessibleName(tr("Matching commands"));
    list_->setColumnCount(ColumnCount);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setMinimumHeight(1);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(Text, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(Context, QHeaderView::Stretch);
    list_->header()->resizeSection(Keys, kKeysWidth);
    remark_->setObjectName("paletteRemark");

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(query_);
    layout->addWidget(list_, 1);
    layout->addWidget(remark_);
    hide();
    connect(query_, &QLineEdit::textEdited, this, &CommandPalette::listMatches);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
}

void CommandPalette::open(const QString& prompt, std::vector<Command> commands) {
    if (isHidden()) {
        focusBefore_ = window()->focusWidget();
    }
    commands_ = std::move(commands);
    query_->setPlaceholderText(prompt);
    query_->clear();
    show();
    listMatches();
    raise();
    query_->setFocus();
}

void CommandPalette::dismiss() {
    if (query_->hasFocus() && focusBefore_) {
        focusBefore_->setFocus();
    }
    hide();
}

bool CommandPalette::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride: // Every key is for the query, and none for the window behind.
        event->accept();
        return true;
    case QEvent::KeyPress:
        return pressKey(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
        hide();
        return false;
    default:
        return false;
    }
}

bool CommandPalette::pressKey(QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Escape:
        dismiss();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        runCurrent();
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        QApplication::sendEvent(list_, &event);
        return true;
    default:
        return false;
    }
}

void CommandPalette::listMatches() {
    listed_ = commandsMatching(commands_, query_->text());
    const std::size_t leftOut = listed_.size() - std::min(listed_.size(), kMaxListed);
    listed_.resize(listed_.size() - leftOut);
    list_->clear();
    for (const Command* command : listed_) {
        auto* item = new QTreeWidgetItem(list_, {command->text, command->context, command->keys});
        item->setForeground(Context, theme().muted);
        item->setForeground(Keys, theme().muted);
        item->setTextAlignment(Keys, Qt::AlignRight | Qt::AlignVCenter);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
    remark_->setText(
        listed_.empty() ? tr("Nothing matches.")
                        : tr("%1 more. Type to narrow them down.").arg(toQt(formatCount(leftOut))));
    remark_->setVisible(listed_.empty() || leftOut > 0);
    fitToMatches();
}

void CommandPalette::fitToMatches() {
    const QSize room =
        kPaletteSize.boundedTo(window()->size() - QSize(kPaletteMargin, 2 * kPaletteMargin));
    const int rows = list_->topLevelItemCount();
    list_->setVisible(rows > 0);
    // What lies around the rows depends on the style, so it is measured at the full size.
    setGeometry((window()->width() - room.width()) / 2, kPaletteMargin, room.width(),
                room.height());
    layout()->activate();
    const int spare = list_->height() - 2 * list_->frameWidth() - rows * list_->sizeHintForRow(0);
    resize(room.width(), rows > 0 ? room.height() - std::max(spare, 0) : sizeHint().height());
}

void CommandPalette::runCurrent() {
    const int row = list_->currentIndex().row();
    if (row < 0) {
        return;
    }
    // A copy, since the command may open the palette anew. It acts on what had the focus.
    const std::function<void()> run = listed_[static_cast<std::size_t>(row)]->run;
    dismiss();
    run();
}

} // namespace corelane::ui
