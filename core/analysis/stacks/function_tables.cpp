#include "core/analysis/stacks/function_tables.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace corelane {
namespace {

/// What one row is made of, from every tree of a profile.
struct Figures {
    std::uint64_t self = 0;
    std::uint64_t total = 0;
    std::uint64_t selfBefore = 0;
    std::uint64_t totalBefore = 0;
    std::array<std::uint64_t, kCoreTierCount> totalByTier{};

    void addSelf(const StackProfile& profile, NodeId node) {
        self += profile.tree.selfOf(node).weight;
        selfBefore += profile.comparison ? profile.comparison->before().selfOf(node).weight : 0;
    }

    void addTotal(const StackProfile& profile, NodeId node) {
        total += profile.tree.totalOf(node).weight;
        totalBefore += profile.comparison ? profile.comparison->before().totalOf(node).weight : 0;
        for (const TierTree& part : profile.byTier) {
            totalByTier[indexOf(part.tier)] += part.tree.totalOf(node).weight;
        }
    }
};

enum class Detail { TotalOnly, WithSelf };

/// The columns of figures, which depend on what the profile has.
class Layout {
public:
    Layout(const StackProfile& profile, Detail detail)
        : profile_(profile), hasSelf_(detail == Detail::WithSelf) {
        for (const TierTree& part : profile.byTier) {
            if (part.tree.totalOf(CallTree::kRoot).weight > 0) {
                tiers_.push_back(part.tier);
            }
        }
    }

    std::vector<Table::Column> columns() const {
        using Columns = std::vector<Table::Column>;
        if (profile_.comparison) {
            const Columns self{{"self_before", "Self before"},
                               {"self_after", "Self after"},
                               {"self_change", "Self change"},
                               {"self_margin", "Chance ±"}};
            const Columns total{{"total_before", hasSelf_ ? "Total before" : "Before"},
                                {"total_after", hasSelf_ ? "Total after" : "After"},
                                {"total_change", hasSelf_ ? "Total change" : "Change"}};
            // A share can rise while the time falls, so the weights stand beside it.
            const bool showsWeights = profile_.comparison->scaling() != Scaling::None;
            const auto weights = [showsWeights](const std::string& key, const std::string& title) {
                return Columns{{key + "_weight_before", showsWeights ? title + "was" : ""},
                               {key + "_weight_after", showsWeights ? title + "is" : ""}};
            };
            const Columns totals = joined(weights("total", "Total "), total);
            return hasSelf_ ? joined(joined(weights("self", "Self "), self), totals) : totals;
        }
        Columns columns =
            hasSelf_ ? Columns{{"self", "Self"}, {"self_share", "Self %"}} : Columns();
        columns = joined(columns, {{"total", "Total"}, {"total_share", "Total %"}});
        for (const CoreTier tier : tiers_) {
            const std::string label(labelOf(tier));
            columns.push_back({"share_" + label, "On " + label});
        }
        return columns;
    }

    std::vector<Cell> cells(const Figures& figures) const {
        return profile_.comparison ? comparedCells(*profile_.comparison, figures)
                                   : plainCells(figures);
    }

    /// Rows with the highest come first.
    std::pair<double, double> rankOf(const Figures& figures) const {
        if (const std::optional<Comparison>& comparison = profile_.comparison) {
            return {
                std::abs(comparison->changeOf(figures.selfBefore, figures.self).difference()),
                std::abs(comparison->changeOf(figures.totalBefore, figures.total).difference())};
        }
        return {static_cast<double>(figures.self), static_cast<double>(figures.total)};
    }

private:
    std::vector<Cell> plainCells(const Figures& figures) const {
        std::vector<Cell> cells;
        const auto add = [&](std::uint64_t weight) {
            cells.push_back(weightCell(weight, profile_.tree.unit()));
            cells.emplace_back(
                Share{fraction(weight, profile_.tree.totalOf(CallTree::kRoot).weight), true});
        };
        if (hasSelf_) {
            add(figures.self);
        }
        add(figures.total);
        for (const CoreTier tier : tiers_) {
            cells.emplace_back(Share{fraction(figures.totalByTier[indexOf(tier)], figures.total)});
        }
        return cells;
    }

    std::vector<Cell> comparedCells(const Comparison& comparison, const Figures& figures) const {
        std::vector<Cell> cells;
        const auto add = [&](const Change& change) {
            for (const double value : {change.before, change.after, change.difference()}) {
                cells.push_back(comparison.cellOf(value));
            }
        };
        const auto addWeights = [&](std::uint64_t before, std::uint64_t after) {
            cells.push_back(weightCell(before, comparison.before().unit()));
            cells.push_back(weightCell(after, profile_.tree.unit()));
        };
        if (hasSelf_) {
            addWeights(figures.selfBefore, figures.self);
            const Change self = comparison.changeOf(figures.selfBefore, figures.self);
            const std::optional<double> margin = comparison.marginOf(self);
            add(self);
            cells.push_back(cellIf(margin.has_value(), Share{margin.value_or(0), true}));
        }
        addWeights(figures.totalBefore, figures.total);
        add(comparison.changeOf(figures.totalBefore, figures.total));
        return cells;
    }

    const StackProfile& profile_;
    bool hasSelf_;
    /// Fastest first.
    std::vector<CoreTier> tiers_;
};

/// Adds nodes up by function. They must come in pre-order.
class RowCollector {
public:
    explicit RowCollector(const StackProfile& profile)
        : profile_(profile), rowOf_(profile.tree.shape().names().size()) {}

    void add(NameId function, NodeId node, Detail detail) {
        RowId& id = rowOf_[function];
        id = id ? id : rows_.add({function});
        Row& row = rows_[id];
        if (detail == Detail::WithSelf) {
            row.figures.addSelf(profile_, node);
        }
        if (node >= row.countedUntil) {
            row.figures.addTotal(profile_, node);
            row.countedUntil = profile_.tree.shape()[node].end;
        }
    }

    FunctionTable finish(const std::string& title, Detail detail, const std::string& ifEmpty) {
        const Layout layout(profile_, detail);
        std::ranges::sort(rows_, [&layout](const Row& a, const Row& b) {
            return std::tuple(layout.rankOf(b.figures), a.function) <
                   std::tuple(layout.rankOf(a.figures), b.function);
        });
        FunctionTable result{
            {"rows", title,
             joined(layout.columns(), {{"module", "Module"}, {"name", "Function"}})}};
        for (const Row& row : rows_) {
            const NamedFunction& function = profile_.tree.shape().names()[row.function];
            result.table.rows.push_back(
                {joined(layout.cells(row.figures),
                        {textOrNothing(function.image), std::string(function.name)})});
            result.functions.push_back(row.function);
        }
        if (rows_.empty()) {
            result.table.caption = profile_.whyEmpty.empty() ? ifEmpty : profile_.whyEmpty;
        }
        return result;
    }

private:
    using RowId = Id<struct RowTag>;

    struct Row {
        NameId function;
        Figures figures{};
        /// The nodes before this one lie under a node that the total has already.
        NodeId countedUntil{0};
    };

    const StackProfile& profile_;
    IdVector<NameId, RowId> rowOf_;
    IdVector<RowId, Row> rows_;
};

/// Calls `visit` with each node that has samples, its function, and its caller's.
template <class Visit>
void forEachCall(const StackProfile& profile, Visit visit) {
    const TreeShape& shape = profile.tree.shape();
    const NodeId end =
        profile.whyEmpty.empty() ? shape[CallTree::kRoot].end : TreeShape::after(CallTree::kRoot);
    for (NodeId id = TreeShape::after(CallTree::kRoot); id != end;) {
        if (profile.has(id)) {
            visit(id, shape[id].function, shape[shape[id].parent].function);
            id = TreeShape::after(id);
        } else {
            id = shape[id].end;
        }
    }
}

Detail detailOf(const StackProfile& profile) {
    const bool hasSelf = profile.query.shape.direction == Direction::TopDown && !profile.comparison;
    return hasSelf ? Detail::WithSelf : Detail::TotalOnly;
}

} // namespace

FunctionTable topFunctions(const StackProfile& profile) {
    RowCollector rows(profile);
    forEachCall(profile, [&](NodeId node, NameId function, NameId) {
        if (profile.query.search.empty() || profile.found.has(function)) {
            rows.add(function, node, Detail::WithSelf);
        }
    });
    FunctionTable result = rows.finish(profile.comparison ? "Changes by function" : "Functions",
                                       Detail::WithSelf, "No function matches the search.");
    if (profile.comparison && !result.functions.empty()) {
        result.table.caption = profile.comparison->method();
    }
    return result;
}

FunctionTable callersOf(const StackProfile& profile, NameId function) {
    RowCollector rows(profile);
    forEachCall(profile, [&](NodeId node, NameId callee, NameId caller) {
        if (callee == function && caller) {
            rows.add(caller, node, Detail::TotalOnly);
        }
    });
    return rows.finish("Callers", Detail::TotalOnly, "No selected sample has a caller of it.");
}

FunctionTable calleesOf(const StackProfile& profile, NameId function) {
    RowCollector rows(profile);
    forEachCall(profile, [&](NodeId node, NameId callee, NameId caller) {
        if (caller && caller == function) {
            rows.add(callee, node, Detail::TotalOnly);
        }
    });
    return rows.finish("Callees", Detail::TotalOnly, "It calls nothing in the selected samples.");
}

std::vector<Table::Column> nodeColumns(const StackProfile& profile) {
    return joined(Layout(profile, detailOf(profile)).columns(), {{"module", "Module"}});
}

std::vector<Cell> nodeCells(const StackProfile& profile, NodeId node) {
    Figures figures;
    figures.addSelf(profile, node);
    figures.addTotal(profile, node);
    return joined(Layout(profile, detailOf(profile)).cells(figures),
                  {textOrNothing(profile.tree.functionOf(node).image)});
}

std::vector<std::string> librariesByWeight(const CallTree& tree) {
    struct Library {
        std::string_view name;
        std::uint64_t weight = 0;
        NodeId countedUntil{0};
    };
    const TreeShape& shape = tree.shape();
    std::map<std::string_view, Library> byName;
    IdVector<NameId, Library*> libraryOf(shape.names().size());
    tree.forEachNode([&](NodeId node) {
        Library*& library = libraryOf[shape[node].function];
        if (library == nullptr) {
            const std::string_view name = tree.functionOf(node).image;
            library = &byName.try_emplace(name, Library{name}).first->second;
        }
        if (node >= library->countedUntil) {
            library->weight += tree.totalOf(node).weight;
            library->countedUntil = shape[node].end;
        }
    });
    byName.erase("");
    std::vector<std::string> names;
    names.reserve(byName.size());
    for (const auto& entry : byName) {
        names.emplace_back(entry.first);
    }
    std::ranges::stable_sort(names, std::greater<>(),
                             [&byName](const std::string& name) { return byName.at(name).weight; });
    return names;
}

} // namespace corelane
