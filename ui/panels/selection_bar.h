#pragma once

#include "ui/state/view_state.h"

#include <QWidget>

#include <functional>

class QComboBox;
class QLabel;
class QPushButton;

namespace corelane::ui {

/// What every panel is narrowed to: a chip for each part of the selection, with back and forward.
/// The workspace has the only one, above the tabs.
class SelectionBar : public QWidget {
    Q_OBJECT

public:
    explicit SelectionBar(ViewState& state);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Chip {
        QPushButton* button;
        /// Empty while the selection lacks this part.
        std::function<std::string(const Selection&)> describe;
    };

    void addChip(const char* name, std::function<std::string(const Selection&)> describe,
                 const std::function<void()>& remove);
    void listCoreKinds();
    void refresh();
    void showChips();

    ViewState& state_;
    QPushButton* back_;
    QPushButton* forward_;
    QComboBox* coreKind_;
    QWidget* chipRow_;
    QLabel* hint_;
    std::vector<Chip> chips_;
};

} // namespace corelane::ui
