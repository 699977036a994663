#pragma once

#include "core/analysis/threads/phase.h"
#include "core/model/catalog/core_kind.h"
#include "core/model/catalog/stacks.h"

#include <QColor>

#include <array>
#include <functional>

class QObject;
class QWidget;

namespace corelane::ui {

/// Every colour that the window uses.
struct Theme {
    QColor canvas;
    QColor panel;
    QColor line;
    QColor text;
    QColor muted;
    QColor link;
    QColor warning;
    QColor alarm;
    QColor nap;
    QColor waiting;
    QColor blocked;
    QColor otherProcesses;
    QColor frameText;
    QColor match;
    std::array<QColor, kCoreTierCount> tiers;
    /// In the order of CodeOrigin.
    std::array<QColor, 4> frames;
    /// In the order of Phase.
    std::array<QColor, kPhaseCount> phases;
    /// For processes and threads. They differ in lightness too, and none is near `waiting`.
    std::array<QColor, 7> hues;
    /// In the order of PriorityBand: the higher, the further from the canvas.
    std::array<QColor, 6> priorities;

    QColor of(Phase phase) const { return phases[indexOf(phase)]; }
    QColor of(CoreTier tier) const { return tiers[indexOf(tier)]; }
    QColor of(CodeOrigin origin) const { return frames[indexOf(origin)]; }
};

enum class ThemeChoice { System, Light, Dark };

/// Styles the whole application. Call it before making a window, and again at any time.
void applyTheme(ThemeChoice choice);
ThemeChoice themeChoice();

/// For whatever keeps colours, in a picture or in rich text. It ends when `receiver` does.
void onThemeChange(QObject* receiver, std::function<void()> handler);

const Theme& theme();

/// `from`, moved this share of the way towards `to`.
QColor mix(const QColor& from, const QColor& to, double share);

QColor withAlpha(QColor color, double alpha);

/// Gives the widget one of the looks that resources/style.qss defines.
void setRole(QWidget* widget, const char* role);

} // namespace corelane::ui
