#pragma once

#include <QWidget>

namespace corelane::ui {

/// What the window shows before anything is open: how to get a recording into it.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

Q_SIGNALS:
    void openRequested();
    void demoRequested();
};

} // namespace corelane::ui
