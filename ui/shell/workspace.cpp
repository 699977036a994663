#include "ui/shell/workspace.h"

#include "ui/panels/findings_panel.h"
#include "ui/panels/import_panel.h"
#include "ui/panels/inspector_panel.h"
#include "ui/panels/overview_section.h"
#include "ui/panels/selection_bar.h"
#include "ui/shell/first_screen.h"
#include "ui/timeline/input/lane_commands.h"
#include "ui/timeline/input/lane_input.h"
#include "ui/timeline/overview_strip.h"

namespace corelane::ui {
namespace {

QWidget* stacked(QWidget* strip, QWidget* body) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(strip);
    layout->addWidget(body, 1);
    return both;
}

/// The main view of a panel, or failing that its first control.
void focusInside(QWidget& panel) {
    QList<QWidget*> candidates = panel.findChildren<QWidget*>();
    candidates.prepend(&panel);
    candidates.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() ||
               (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    const auto areaOf = [](const QWidget* widget) {
        return widget->width() * widget->height();
    };
    if (!candidates.isEmpty()) {
        std::ranges::max(candidates, {}, areaOf)->setFocus(Qt::TabFocusReason);
    }
}

/// The first of the splitter's two parts gets its share, or else the usual size.
void divideAt(QSplitter& splitter, int length, std::optional<double> share, int usual) {
    const int first = share ? qRound(length * *share) : usual;
    splitter.setSizes({first, length - first});
}

} // namespace

Workspace::Workspace(ViewState& state, QWidget* parent)
    : QSplitter(Qt::Horizontal, parent),
      state_(state),
      lanes_(new LaneView(state)),
      details_(new DetailTabs(state)),
      main_(new QSplitter(Qt::Vertical)),
      side_(new QSplitter(Qt::Vertical)) {
    new LaneInput(*lanes_, state);
    main_->addWidget(stacked(new OverviewStrip(state, lanes_->timelineStyle()), lanes_));
    main_->addWidget(stacked(new SelectionBar(state), details_));
    main_->setMinimumWidth(2 * kUsualNameWidth);
    side_->addWidget(new FindingsPanel(state));
    side_->addWidget(new InspectorPanel(state));
    side_->setMinimumWidth(260);
    addWidget(main_);
    addWidget(side_);
    setStretchFactor(0, 1);
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), main_, side_}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    followDrags(*this, division_.timelineWidth);
    followDrags(*main_, division_.timelineHeight);
    followDrags(*side_, division_.findingsHeight);

    connect(side_->findChild<OverviewSection*>(), &OverviewSection::followed, details_,
            &DetailTabs::showTabOf);
    connect(details_, &DetailTabs::wanted, this, &Workspace::giveTabsRoom);
    connect(&state, &ViewState::momentChanged, this, &Workspace::divideSide);
    connect(&state, &ViewState::describedChanged, this, &Workspace::divideSide);
    connect(&state, &ViewState::opened, this, [this] { firstTab_ = nullptr; });
    // The diagnosis adds rows to the timeline, and may find something better to open on.
    const auto rearrange = [this] {
        if (std::exchange(firstTab_, nullptr) == details_->currentWidget() && !state_.canGoBack() &&
            !state_.moment()) {
            arrange();
        }
    };
    connect(&state, &ViewState::diagnosed, this, rearrange);
}

QWidget& Workspace::widgetOf(Pane panel) const {
    const auto index = static_cast<int>(panel);
    return *(panel <= Pane::Tabs ? main_ : side_)->widget(index % 2);
}

void Workspace::followDrags(QSplitter& splitter, std::optional<double>& share) {
    connect(&splitter, &QSplitter::splitterMoved, this, [this, &splitter, &share] {
        const QList<int> sizes = splitter.sizes();
        share = static_cast<double>(sizes.front()) / (sizes.front() + sizes.back());
        Q_EMIT divided(division_);
    });
}

void Workspace::setDivision(const Division& division) {
    division_ = division;
    beforeFilling_.reset();
    showOnly({true, true, true, true});
    if (state_.isOpen()) {
        divide();
        Q_EMIT divided(division_);
    }
}

Workspace::ShownPanels Workspace::shownPanels() const {
    return {isShown(Pane::Timeline), isShown(Pane::Tabs), isShown(Pane::Findings),
            isShown(Pane::Selected)};
}

void Workspace::showOnly(const ShownPanels& shown) {
    const std::optional<Pane> focused = focusedPanel();
    for (std::size_t i = 0; i < kPanelCount; ++i) {
        widgetOf(static_cast<Pane>(i)).setVisible(shown[i]);
    }
    main_->setVisible(isShown(Pane::Timeline) || isShown(Pane::Tabs));
    side_->setVisible(isShown(Pane::Findings) || isShown(Pane::Selected));
    if (focused && !isShown(*focused)) {
        focus(static_cast<Pane>(std::ranges::find(shown, true) - shown.begin()));
    }
    Q_EMIT panelsChanged();
}

void Workspace::setShown(Pane panel, bool shown) {
    ShownPanels next = shownPanels();
    next[corelane::indexOf(panel)] = shown;
    beforeFilling_ = next == shownPanels() ? beforeFilling_ : std::nullopt;
    showOnly(std::ranges::count(next, true) > 0 ? next : shownPanels());
}

void Workspace::toggleFilling() {
    if (const std::optional<ShownPanels> before = std::exchange(beforeFilling_, std::nullopt)) {
        showOnly(*before);
        return;
    }
    ShownPanels only{};
    only[corelane::indexOf(focusedPanel().value_or(Pane::Timeline))] = true;
    beforeFilling_ = shownPanels();
    showOnly(only);
}

void Workspace::showTab(QWidget& panel) {
    setShown(Pane::Tabs, true);
    details_->setCurrentWidget(&panel);
    focusInside(panel);
}

void Workspace::showImportMessages() {
    showTab(*details_->findChild<ImportPanel*>());
}

void Workspace::finishSearch() {
    if (!details_->focusMatches()) {
        lanes_->setFocus();
    }
}

std::optional<Pane> Workspace::focusedPanel() const {
    for (std::size_t i = 0; i < kPanelCount; ++i) {
        if (widgetOf(static_cast<Pane>(i)).isAncestorOf(window()->focusWidget())) {
            return static_cast<Pane>(i);
        }
    }
    return std::nullopt;
}

void Workspace::focus(Pane panel) {
    focusInside(panel == Pane::Tabs ? *details_->currentWidget() : widgetOf(panel));
}

void Workspace::stepFocus(int direction) {
    const std::size_t step = direction > 0 ? 1 : kPanelCount - 1;
    const std::optional<Pane> current = focusedPanel();
    std::size_t next = current ? corelane::indexOf(*current) + step : 0;
    while (!isShown(static_cast<Pane>(next % kPanelCount))) {
        next += step;
    }
    focus(static_cast<Pane>(next % kPanelCount));
}

/// Unless the user has divided the room.
void Workspace::giveTabsRoom() {
    constexpr int kComfortableHeight = 380;
    setShown(Pane::Tabs, true);
    const int wanted = std::min(kComfortableHeight, height() / 2);
    if (!division_.timelineHeight && main_->sizes().back() < wanted) {
        main_->setSizes({height() - wanted, wanted});
    }
}

void Workspace::arrange() {
    firstTab_ = details_->tabTitled(firstScreenOf(state_).tab);
    details_->setCurrentWidget(firstTab_);
    details_->hideEmptyTabs();
    divide();
    // The lanes know their new height only once the layout has run.
    timeline().layout()->activate();
    if (foldCoresForThreads(*lanes_)) {
        divide();
    }
}

void Workspace::divide() {
    constexpr int kSideWidth = 350;
    constexpr int kSlack = 8;
    const auto* overview = timeline().findChild<OverviewStrip*>();
    const int wanted =
        lanes_->rows().totalHeight() + (overview->isHidden() ? 0 : overview->height()) + kSlack;
    divideAt(*this, width(), division_.timelineWidth, width() - std::min(kSideWidth, width() / 3));
    divideAt(*main_, height(), division_.timelineHeight,
             std::min(wanted, qRound(height() * firstScreenOf(state_).timelineShare)));
    divideSide();
}

/// Selected has little to say until something is clicked.
void Workspace::divideSide() {
    const bool isInspecting = state_.moment() || state_.described();
    const int selected =
        isInspecting ? std::min(460, height() * 6 / 10) : std::min(230, height() * 3 / 10);
    divideAt(*side_, height(), division_.findingsHeight, height() - selected);
}

} // namespace corelane::ui
