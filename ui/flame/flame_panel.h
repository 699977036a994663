#pragma once

#include "ui/flame/flame_view.h"

class QBoxLayout;
class QComboBox;
class QLabel;
class QMenu;
class QStackedWidget;

namespace corelane::ui {

/// The stacks of whatever is selected, in one of several views, with their controls.
class FlamePanel : public QWidget {
    Q_OBJECT

public:
    explicit FlamePanel(ViewState& state, QWidget* parent = nullptr);
    ~FlamePanel() override;

    FlameView& view() const { return *view_; }
    StackState& stackState() { return stacks_; }
    SampleSet samples() const { return stacks_.settings().samples; }

    /// Gives the menu a button among the controls.
    void addMenuButton(QMenu* menu, const char* name);
    /// The menu of a frame or a row, which is about the chosen function.
    void setFunctionMenu(QMenu* menu) { functionMenu_ = menu; }
    void focusView();

Q_SIGNALS:
    /// The user asked for something that this panel shows, so it should come to the front.
    void wanted();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    template <class Value>
    QComboBox* addList(const char* name, const QString& purpose, const QStringList& items,
                       Value StackSettings::*member);
    QComboBox* addEmptyList(const char* name, const QString& purpose);
    void addSampleSets();
    void addPages();
    QWidget* currentPage() const;
    void showSettings();
    void showProfile();
    void showFooter();

    StackState stacks_;
    FlameView* view_;
    QStackedWidget* pages_;
    /// In the order of StackView.
    std::vector<QWidget*> pageOfView_;
    QBoxLayout* controls_;
    QComboBox* coloring_ = nullptr;
    QComboBox* scaling_ = nullptr;
    QLabel* caption_;
    QWidget* legend_;
    QLabel* remark_;
    QString chartRemark_;
    QMenu* functionMenu_ = nullptr;
};

} // namespace corelane::ui
