#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace corelane::ui {

/// Tells of a failed or partial load, or asks what to do, without blocking the window.
class Banner : public QFrame {
    Q_OBJECT

public:
    struct Choice {
        QString text;
        std::function<void()> take;
    };

    explicit Banner(QWidget* parent = nullptr);

    void display(const QString& problem);
    void warn(const QString& problem, const Choice& details);
    /// The first choice gets the focus, so that Return takes it.
    void offer(const QString& question, const std::vector<Choice>& choices);
    void dismiss();

protected:
    bool event(QEvent* event) override;

private:
    void present(const QString& message, const char* role, const std::vector<Choice>& choices);

    QLabel* message_;
    QHBoxLayout* choices_;
    QPushButton* dismiss_;
};

} // namespace corelane::ui
