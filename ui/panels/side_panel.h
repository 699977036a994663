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
    /// A section of its own, above the title. It stays when the panel is cleared.
    void setCompanion(QWidget* widget);
    /// Puts the companion below everything else, or back.
    void setTitleFirst(bool isFirst);
    /// Removes all but the title.
    void clear();

private:
    QVBoxLayout* column_;
    QWidget* companion_ = nullptr;
};

} // namespace corelane::ui
