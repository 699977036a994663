#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace corelane::ui {

/// A titled column of widgets that scrolls.
class SidePanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SidePanel(const QString& title, QWidget* parent = nullptr);

protected:
    void add(QWidget* widget);
    /// It stays when the panel is cleared.
    void addAboveTitle(QWidget* widget);
    /// Removes all but the title.
    void clear();

private:
    QVBoxLayout* column_;
};

} // namespace corelane::ui
