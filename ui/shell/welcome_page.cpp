#include "ui/shell/welcome_page.h"

#include "core/record/commands.h"
#include "ui/files/drop_handler.h"
#include "ui/shell/settings.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTimer>

namespace corelane::ui {
namespace {

constexpr int kColumnWidth = 840;
constexpr int kIconSize = 56;
constexpr int kRecentShown = 5;

struct Recipe {
    const char* purpose;
    std::string (*command)();
};

constexpr std::array kRecipes{
    Recipe{QT_TR_NOOP("Why it is slow: the scheduler, while the program is slow"),
           record::systemTraceCommand},
    Recipe{QT_TR_NOOP("Where its time goes: samples, from its launch"),
           record::launchProfileCommand},
    Recipe{QT_TR_NOOP("Without Xcode: the kernel's own events"), record::kernelEventsCommand},
};

QPushButton* makeCopyButton(const QString& command, const QString& purpose) {
    auto* copy = new QPushButton(WelcomePage::tr("Copied"));
    copy->setFixedWidth(copy->sizeHint().width() + 8);
    copy->setText(WelcomePage::tr("Copy"));
    copy->setObjectName("copyCommand");
    copy->setAccessibleName(WelcomePage::tr("Copy the command. %1").arg(purpose));
    QObject::connect(copy, &QPushButton::clicked, copy, [copy, command] {
        QApplication::clipboard()->setText(command);
        copy->setText(WelcomePage::tr("Copied"));
        QTimer::singleShot(1500ms, copy, [copy] { copy->setText(WelcomePage::tr("Copy")); });
    });
    return copy;
}

/// A label cannot wrap within a word, so a long list is continued as a shell would continue it.
QString withLongListsBroken(QString command) {
    static const QRegularExpression longRun(R"((\S{55,}?,))");
    return command.replace(longRun, "\\1\\\n");
}

QLayout* makeRecipes() {
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addWidget(
        makeLabel(WelcomePage::tr("Or record on a Mac that has no Corelane"), "heading"));
    for (const Recipe& recipe : kRecipes) {
        const QString purpose = WelcomePage::tr(recipe.purpose);
        const QString text = toQt(recipe.command());
        QLabel* command = makeLabel(withLongListsBroken(text), "command");
        command->setObjectName("command");
        command->setTextInteractionFlags(Qt::TextSelectableByMouse);
        command->setWordWrap(true);
        command->setMargin(6);
        auto* row = new QHBoxLayout;
        row->setSpacing(8);
        row->addWidget(command, 1);
        row->addWidget(makeCopyButton(text, purpose));
        column->addSpacing(4);
        column->addWidget(makeLabel(purpose, "muted"));
        column->addLayout(row);
    }
    return column;
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent)
    : QScrollArea(parent), recentSection_(new QWidget), recentList_(new QVBoxLayout) {
    auto* recent = new QVBoxLayout(recentSection_);
    recent->setContentsMargins({});
    recent->setSpacing(4);
    recent->addWidget(makeLabel(tr("Recent"), "heading"));
    recent->addLayout(recentList_);
    recentList_->setSpacing(0);

    auto* middle = new QWidget;
    middle->setMaximumWidth(kColumnWidth);
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(22);
    column->addStretch(2);
    column->addLayout(makeInvitation());
    column->addWidget(recentSection_);
    column->addLayout(makeRecipes());
    column->addStretch(3);

    auto* page = new QWidget;
    setRole(page, "canvas");
    auto* centring = new QHBoxLayout(page);
    centring->addStretch(1);
    centring->addWidget(middle, kColumnWidth);
    centring->addStretch(1);
    setAccessibleName(tr("Start"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setWidget(page);
}

QLayout* WelcomePage::makeInvitation() {
    auto* icon = new QLabel;
    icon->setPixmap(
        QIcon(":/corelane.svg").pixmap(QSize(kIconSize, kIconSize), devicePixelRatioF()));
    auto* start = new QPushButton(tr("Record…"));
    start->setObjectName("record");
    connect(start, &QPushButton::clicked, this, &WelcomePage::recordRequested);
    auto* open = new QPushButton(tr("Open…"));
    auto* demo = new QPushButton(tr("See a simulated App Nap"));
    demo->setObjectName("demo");
    connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
    connect(demo, &QPushButton::clicked, this, &WelcomePage::demoRequested);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(start);
    buttons->addWidget(open);
    buttons->addWidget(demo);
    buttons->addStretch();

    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addWidget(icon, 0, Qt::AlignHCenter);
    column->addWidget(makeLabel(tr("Drop a recording here"), "title"), 0, Qt::AlignHCenter);
    column->addWidget(makeLabel(tr("A .trace bundle, its XML exports or a ktrace capture. Or paste "
                                   "the output of sample, spindump, dtrace or perf."),
                                "muted"),
                      0, Qt::AlignHCenter);
    column->addLayout(buttons);
    return column;
}

QWidget* WelcomePage::makeRecentButton(const QStringList& paths) {
    const QString name = requestFor(paths).name();
    const auto elided = [this](const QString& text) {
        return fontMetrics().elidedText(text, Qt::ElideMiddle, kColumnWidth * 9 / 20);
    };
    auto* button = new QPushButton(toMenuText(elided(name)));
    button->setObjectName("recent");
    button->setToolTip(toToolTip(paths.join('\n')));
    button->setCursor(Qt::PointingHandCursor);
    setRole(button, "link");
    connect(button, &QPushButton::clicked, this, [this, paths] { Q_EMIT recentChosen(paths); });

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(button);
    layout->addWidget(makeLabel(elided(QFileInfo(paths.front()).path()), "muted"), 1);
    return row;
}

void WelcomePage::listRecentRecordings() {
    while (const std::unique_ptr<QLayoutItem> item{recentList_->takeAt(0)}) {
        delete item->widget();
    }
    for (const QStringList& paths : settings::recentRecordings().mid(0, kRecentShown)) {
        recentList_->addWidget(makeRecentButton(paths));
    }
    recentSection_->setVisible(recentList_->count() > 0);
}

void WelcomePage::showEvent(QShowEvent*) {
    listRecentRecordings();
}

} // namespace corelane::ui
