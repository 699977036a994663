#include "ui/files/finder_events.h"

#include <QCoreApplication>
#include <QFileOpenEvent>

#include <utility>

namespace corelane::ui {

FinderEvents::FinderEvents(QObject* parent) : QObject(parent) {
    constexpr int kLullMs = 50;
    lull_.setSingleShot(true);
    lull_.setInterval(kLullMs);
    connect(&lull_, &QTimer::timeout, this, [this] { Q_EMIT opened(std::exchange(paths_, {})); });
    QCoreApplication::instance()->installEventFilter(this);
}

bool FinderEvents::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::FileOpen) {
        return false;
    }
    paths_ << static_cast<QFileOpenEvent*>(event)->file();
    lull_.start();
    return true;
}

} // namespace corelane::ui
