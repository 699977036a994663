#include "ui/shell/load_indicator.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace corelane::ui {

LoadIndicator::LoadIndicator(Loader& loader, QWidget* parent) : QWidget(parent) {
    constexpr int kSteps = 1000;
    setRole(this, "canvas");
    QLabel* label = makeLabel({});
    auto* bar = new QProgressBar;
    bar->setRange(0, kSteps);
    bar->setTextVisible(false);
    bar->setAccessibleName(tr("Progress of the load"));
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setObjectName("cancelLoad");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 12, 8);
    layout->setSpacing(12);
    layout->addWidget(label);
    layout->addWidget(bar, 1);
    layout->addWidget(cancel);
    hide();

    auto* timer = new QTimer(this);
    timer->setInterval(50ms);
    connect(timer, &QTimer::timeout, this,
            [bar, &loader] { bar->setValue(qRound(kSteps * loader.fractionDone())); });
    connect(cancel, &QPushButton::clicked, &loader, &Loader::cancel);
    connect(&loader, &Loader::started, this, [=, this](const QString& name) {
        label->setText(tr("Opening %1").arg(name));
        bar->setValue(0);
        timer->start();
        show();
    });
    connect(&loader, &Loader::ended, this, [timer, this] {
        timer->stop();
        hide();
    });
}

} // namespace corelane::ui
