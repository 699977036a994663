#pragma once

#include <QApplication>

namespace corelane::ui {

/// Survives running out of memory on the window's thread, at the cost of that one event.
class Application : public QApplication {
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

Q_SIGNALS:
    void ranOutOfMemory();
};

} // namespace corelane::ui
