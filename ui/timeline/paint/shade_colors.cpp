#include "ui/timeline/paint/shade_colors.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <algorithm>
#include <tuple>

namespace corelane::ui {
namespace {

using Kind = Shade::Kind;

static_assert(std::tuple_size_v<decltype(Theme::hues)> == kHueCount);
static_assert(std::tuple_size_v<decltype(Theme::priorities)> == kPriorityBandCount);

QString nameOfTier(const Trace& trace, std::size_t tier) {
    for (const CoreId core : trace.cores) {
        const CoreKind& kind = trace.catalog[core].kind;
        if (indexOf(kind.tier()) == tier) {
            return kind.known() ? QObject::tr("Running on %1").arg(toQt(kind.label()))
                                : QObject::tr("Running");
        }
    }
    return trace.cores.empty() ? QObject::tr("Running") : QObject::tr("Core unknown");
}

QString nameOfHue(const std::vector<std::string>& owners) {
    const QString first = toQt(owners.front()).replace("Thread 0x", "0x");
    return owners.size() == 1 ? first : first + QString(" +%1").arg(owners.size() - 1);
}

QString nameOf(Shade shade, const Trace& trace, const TimelineStyle& style) {
    switch (shade.kind) {
    case Kind::Tier:
        return nameOfTier(trace, shade.index);
    case Kind::Hue:
        return nameOfHue(style.hueOwners(shade.index));
    case Kind::Band:
        return QObject::tr("Priority %1").arg(toQt(nameOf(static_cast<PriorityBand>(shade.index))));
    case Kind::Phase:
        return toQt(nameOf(static_cast<Phase>(shade.index)));
    case Kind::Others:
        return QObject::tr("Other processes");
    case Kind::Waiting:
        return QObject::tr("Runnable");
    case Kind::Interrupted:
        return QObject::tr("Interrupt");
    case Kind::Asleep:
        return QObject::tr("Blocked");
    case Kind::Core:
    case Kind::Span:
        break;
    }
    return {};
}

} // namespace

QColor colorOf(Shade shade) {
    const Theme& colors = theme();
    switch (shade.kind) {
    case Kind::Tier:
        return colors.tiers[shade.index];
    case Kind::Hue:
        return colors.hues[shade.index];
    case Kind::Band:
        return colors.priorities[shade.index];
    case Kind::Phase:
        return colors.phases[shade.index];
    case Kind::Waiting:
        return colors.waiting;
    case Kind::Interrupted:
        return colors.muted;
    case Kind::Asleep:
        return colors.blocked;
    case Kind::Others:
    case Kind::Core:
    case Kind::Span:
        break;
    }
    return colors.otherProcesses;
}

QColor inkOn(const QColor& fill) {
    constexpr int kLightestForWhite = 140;
    return qGray(fill.rgb()) < kLightestForWhite ? Qt::white : Qt::black;
}

Legend legendOf(const std::set<Shade>& shades, const Trace& trace, const TimelineStyle& style) {
    Legend legend;
    for (const Shade shade : shades) {
        // Kinds of core come first, and are named from the fastest down, as their lanes are.
        legend.insert(shade.kind == Kind::Tier ? legend.begin() : legend.end(),
                      {nameOf(shade, trace, style), colorOf(shade),
                       shade.kind == Kind::Asleep ? LegendShape::Line : LegendShape::Square});
    }
    return legend;
}

} // namespace corelane::ui
