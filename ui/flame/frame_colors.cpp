#include "ui/flame/frame_colors.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <algorithm>
#include <cmath>

namespace corelane::ui {
namespace {

/// Okabe and Ito's colours, which stay apart with colour blindness.
constexpr std::array<QRgb, 7> kLibraryColors{0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442,
                                             0x0072B2, 0xD55E00, 0xCC79A7};
constexpr QRgb kMore = 0xE8590C;
constexpr QRgb kLess = 0x1C7ED6;

QColor neutral() {
    return theme().of(CodeOrigin::System);
}

QColor libraryColor(std::size_t index) {
    const bool isDark = theme().canvas.lightness() < theme().text.lightness();
    return mix(QColor(kLibraryColors[index]), theme().canvas, isDark ? 0.52 : 0.42);
}

std::vector<Swatch> libraryLegend(const ColoredLibraries& libraries) {
    std::vector<Swatch> entries;
    for (std::size_t i = 0; i < libraries.size(); ++i) {
        if (!libraries[i].empty()) {
            entries.push_back({libraryColor(i), toQt(libraries[i])});
        }
    }
    entries.push_back({neutral(), QObject::tr("Other")});
    return entries;
}

std::vector<Swatch> tierLegend(const Trace& trace) {
    std::vector<Swatch> entries;
    for (const CoreGroup& group : coreGroups(trace)) {
        if (group.kind.tier() != CoreTier::Unknown) {
            entries.push_back({tierColor(group.kind.tier()), toQt(group.kind.title())});
        }
    }
    const QString remark = entries.empty()
                               ? QObject::tr("The recording gives no kinds of core.")
                               : QObject::tr("A colour's height is its share of the frame.");
    entries.push_back({tierColor(CoreTier::Unknown), QObject::tr("Kind unknown")});
    entries.push_back({{}, remark});
    return entries;
}

std::vector<Swatch> coloringLegend(const StackState& stacks) {
    if (stacks.isComparing()) {
        return {{changeColor(-1), QObject::tr("− Less")},
                {changeColor(0), QObject::tr("Same")},
                {changeColor(1), QObject::tr("+ More")}};
    }
    if (stacks.settings().coloring == FrameColoring::Library) {
        return libraryLegend(stacks.libraries());
    }
    if (stacks.settings().coloring == FrameColoring::CoreKind) {
        return tierLegend(stacks.viewState().trace());
    }
    return {{theme().of(CodeOrigin::Program), QObject::tr("Program")},
            {theme().of(CodeOrigin::System), QObject::tr("System library")},
            {theme().of(CodeOrigin::Kernel), QObject::tr("Kernel")},
            {theme().of(CodeOrigin::Unknown), QObject::tr("Unknown binary")}};
}

} // namespace

QColor frameColor(const StackState& stacks, const StackProfile& profile, NodeId node) {
    if (profile.comparison) {
        return changeColor(profile.totalChangeOf(node).strength());
    }
    const NamedFunction& function = profile.tree.functionOf(node);
    if (stacks.settings().coloring == FrameColoring::Origin) {
        return theme().of(function.origin);
    }
    const ColoredLibraries& libraries = stacks.libraries();
    const auto found = std::ranges::find(libraries, function.image);
    const bool hasColor = stacks.settings().coloring == FrameColoring::Library &&
                          !function.image.empty() && found != libraries.end();
    return hasColor ? libraryColor(static_cast<std::size_t>(found - libraries.begin())) : neutral();
}

QColor tierColor(CoreTier tier) {
    // The slow cores are the stronger tint, so that they differ from the rest in more than hue.
    return tier == CoreTier::Unknown
               ? neutral()
               : mix(theme().of(tier), theme().canvas, tier == CoreTier::Efficiency ? 0.3 : 0.66);
}

QColor changeColor(double strength) {
    constexpr double kStrongest = 0.68;
    return mix(neutral(), QColor(strength > 0 ? kMore : kLess), kStrongest * std::abs(strength));
}

std::vector<Swatch> legendOf(const StackState& stacks) {
    if (!stacks.profile()) {
        return {};
    }
    std::vector<Swatch> entries = coloringLegend(stacks);
    if (stacks.profile()->found.share > 0) {
        entries.insert(entries.begin(), {theme().match, QObject::tr("Match")});
    }
    return entries;
}

} // namespace corelane::ui
