#include "ui/shell/welcome_page.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace corelane::ui {
namespace {

constexpr const char* kCommand =
    "xcrun xctrace record --template 'System Trace' --time-limit 5s --attach PID";

} // namespace

WelcomePage::WelcomePage(QWidget* parent) : QWidget(parent) {
    setRole(this, "canvas");
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/corelane.svg").pixmap(QSize(72, 72), devicePixelRatioF()));
    QLabel* title = makeLabel(tr("Drop a recording here"), "title");

    auto* open = new QPushButton(tr("Open…"));
    auto* demo = new QPushButton(tr("See a simulated App Nap"));
    connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
    connect(demo, &QPushButton::clicked, this, &WelcomePage::demoRequested);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(demo);
    buttons->addStretch();

    QLabel* commands = makeLabel(kCommand, "command");
    commands->setTextInteractionFlags(Qt::TextSelectableByMouse);
    commands->setMargin(12);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(14);
    layout->addStretch(2);
    layout->addWidget(icon, 0, Qt::AlignHCenter);
    layout->addWidget(title, 0, Qt::AlignHCenter);
    layout->addWidget(
        makeLabel(tr("A .trace bundle, zipped or not, or the XML that xctrace exported from one"),
                  "muted"),
        0, Qt::AlignHCenter);
    layout->addLayout(buttons);
    layout->addSpacing(20);
    layout->addWidget(makeLabel(tr("To make one, on the Mac, while the program is slow:"), "muted"),
                      0, Qt::AlignHCenter);
    layout->addWidget(commands, 0, Qt::AlignHCenter);
    layout->addStretch(3);
}

} // namespace corelane::ui
