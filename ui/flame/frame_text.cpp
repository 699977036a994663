#include "ui/flame/frame_text.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QObject>

namespace corelane::ui {
namespace {

QString describe(const StackProfile& profile, SampleTotals amount) {
    const CallTree& tree = profile.tree;
    return toQt(formatPercent(fraction(amount.weight, tree.totalOf(CallTree::kRoot).weight)) +
                " · " + describeAmount(amount, tree.unit(), profile.query.shape.samples));
}

QString describe(const Comparison& comparison, const Change& change) {
    return toQt(comparison.format(change.before) + " → " + comparison.format(change.after) + " (" +
                comparison.formatDifference(change) + ")");
}

} // namespace

QString describeTiers(const TierShares& shares) {
    std::vector<std::string> parts;
    for (std::size_t tier = shares.size(); tier-- > 1;) {
        if (shares[tier] > 0) {
            parts.push_back(std::string(labelOf(static_cast<CoreTier>(tier))) + " " +
                            formatPercent(shares[tier]));
        }
    }
    return toQt(join(parts, " · "));
}

QStringList figuresOf(const StackProfile& profile, NodeId node) {
    const std::optional<Comparison>& comparison = profile.comparison;
    QStringList lines{QObject::tr("Total: %1")
                          .arg(comparison ? describe(*comparison, profile.totalChangeOf(node))
                                          : describe(profile, profile.tree.totalOf(node)))};
    // Upside down, what ends in a frame is the outermost call, which is nobody's own weight.
    if (profile.query.shape.direction == Direction::TopDown) {
        lines << QObject::tr("Self: %1")
                     .arg(comparison ? describe(*comparison, profile.selfChangeOf(node))
                                     : describe(profile, profile.tree.selfOf(node)));
    }
    if (const QString tiers = describeTiers(profile.tierSharesOf(node)); !tiers.isEmpty()) {
        lines << QObject::tr("Ran on: %1").arg(tiers);
    }
    return lines;
}

Inspection inspectFrame(const StackProfile& profile, NodeId node, const QStringList& figures) {
    const NamedFunction& function = profile.tree.functionOf(node);
    Inspection inspection;
    inspection.add("Function", std::string(function.name));
    inspection.add("Module", std::string(function.image));
    inspection.add("File", std::string(baseName(function.file)));
    for (const QString& line : figures) {
        const qsizetype colon = line.indexOf(": ");
        inspection.add(colon < 0 ? "" : line.left(colon).toStdString(),
                       line.mid(colon < 0 ? 0 : colon + 2).toStdString());
    }
    const TreeShape& shape = profile.tree.shape();
    for (NodeId at = node; at != CallTree::kRoot; at = shape[at].parent) {
        inspection.stack.emplace_back(profile.tree.nameOf(at));
    }
    if (profile.query.shape.direction != Direction::TopDown) {
        std::ranges::reverse(inspection.stack);
    }
    return inspection;
}

QString frameToolTip(const NamedFunction& function, const QStringList& figures) {
    std::vector<std::string> where{std::string(function.image),
                                   std::string(baseName(function.file)),
                                   function.origin == CodeOrigin::Kernel ? "kernel" : "",
                                   function.isFromLinkRegister ? "from the link register" : ""};
    std::erase(where, "");
    QStringList lines{"<b>" + toHtml(function.name) + "</b>"};
    if (!where.empty()) {
        lines << colored(toHtml(join(where, " · ")), theme().muted);
    }
    for (const QString& line : figures) {
        lines << "<nobr>" + line.toHtmlEscaped() + "</nobr>";
    }
    return lines.join("<br>");
}

} // namespace corelane::ui
