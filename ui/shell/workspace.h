#pragma once

#include "ui/shell/detail_tabs.h"
#include "ui/shell/division.h"
#include "ui/timeline/lane_view.h"

#include <QSplitter>

namespace corelane::ui {

enum class Pane : std::uint8_t { Timeline, Tabs, Findings, Selected };
inline constexpr std::size_t kPanelCount = indexOf(Pane::Selected) + 1;

/// The panels of an open trace, side by side.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(ViewState& state, QWidget* parent = nullptr);

    LaneView& lanes() const { return *lanes_; }
    FlamePanel& stacks() const { return details_->stacks(); }
    FlameView& flame() const { return stacks().view(); }
    SampleSet flameSamples() const { return stacks().samples(); }
    /// The overview and the lanes.
    QWidget& timeline() const { return widgetOf(Pane::Timeline); }
    QTabWidget& tabs() const { return *details_; }

    /// Chooses the tab and divides the room to suit the open trace.
    void arrange();
    /// Also shows every panel.
    void setDivision(const Division& division);

    bool isShown(Pane panel) const { return !widgetOf(panel).isHidden(); }
    /// The last one that shows cannot be hidden.
    void setShown(Pane panel, bool shown);
    /// The panel with the focus fills the workspace; or if one does, the others come back.
    void toggleFilling();

    /// Also gives it the focus.
    void showTab(QWidget& panel);
    void showImportMessages();
    /// Moves the focus to what the search found.
    void finishSearch();
    /// To the next (+1) or previous (-1) of the panels that show.
    void stepFocus(int direction);

Q_SIGNALS:
    void divided(const corelane::ui::Division& division);
    void panelsChanged();

private:
    using ShownPanels = std::array<bool, kPanelCount>;

    QWidget& widgetOf(Pane panel) const;
    std::optional<Pane> focusedPanel() const;
    void focus(Pane panel);
    ShownPanels shownPanels() const;
    void showOnly(const ShownPanels& shown);
    void divide();
    void divideSide();
    void followDrags(QSplitter& splitter, std::optional<double>& share);
    void giveTabsRoom();

    ViewState& state_;
    LaneView* lanes_;
    DetailTabs* details_;
    QSplitter* main_;
    QSplitter* side_;
    Division division_;
    /// The tab that `arrange` chose, until the user does anything that it must not undo.
    QWidget* firstTab_ = nullptr;
    std::optional<ShownPanels> beforeFilling_;
};

} // namespace corelane::ui
