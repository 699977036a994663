#include "ui/shell/application.h"

namespace corelane::ui {

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::bad_alloc&) {
        QMetaObject::invokeMethod(this, &Application::ranOutOfMemory, Qt::QueuedConnection);
        return true;
    }
}

} // namespace corelane::ui
