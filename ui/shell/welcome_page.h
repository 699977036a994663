#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace corelane::ui {

/// What the window shows while nothing is open: how to get a recording into it.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    void listRecentRecordings();

Q_SIGNALS:
    void recordRequested();
    void openRequested();
    void demoRequested();
    void recentChosen(const QStringList& paths);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeInvitation();
    QWidget* makeRecentButton(const QStringList& paths);

    QWidget* recentSection_;
    QVBoxLayout* recentList_;
};

} // namespace corelane::ui
