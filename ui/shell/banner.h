#pragma once

#include <QFrame>

class QLabel;

namespace corelane::ui {

/// Tells of a failed or partial load, without blocking the window.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void display(const QString& message);

private:
    QLabel* message_;
};

} // namespace corelane::ui
