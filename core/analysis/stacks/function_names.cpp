#include "core/analysis/stacks/function_names.h"

#include <algorithm>
#include <utility>

namespace corelane {
namespace {

std::pair<std::string_view, std::string_view> orderOf(const NamedFunction& function) {
    return {function.name, function.image};
}

/// The result does not depend on the order of the frames, which varies from load to load.
void absorb(NamedFunction& into, const NamedFunction& other) {
    if (into.name.empty()) {
        into = other;
        return;
    }
    into.file = std::max(into.file, other.file);
    into.origin = std::max(into.origin, other.origin);
    into.isFromLinkRegister = into.isFromLinkRegister && other.isFromLinkRegister;
}

IdVector<FunctionId, NamedFunction> describeFunctions(const Catalog& catalog, bool poolsUnnamed) {
    const StackTable& stacks = catalog.stacks;
    const StringPool& strings = catalog.strings;
    IdVector<FunctionId, NamedFunction> functions(stacks.functionCount());
    for (const FrameId id : IdRange<FrameId>(stacks.frameCount())) {
        const Frame& frame = stacks[id];
        const Function& function = stacks[stacks.functionOf(id)];
        const bool isPooled = poolsUnnamed && !hasName(frame, strings);
        absorb(functions[stacks.functionOf(id)],
               {isPooled ? FunctionNames::kUnnamed : strings[function.name],
                strings[function.imageName], strings[frame.file], stacks.originOf(id, strings),
                frame.role == FrameRole::LinkRegister});
    }
    return functions;
}

struct Candidate {
    NamedFunction function;
    std::size_t source = 0;
    /// None for a stand-in.
    FunctionId id{};
};

} // namespace

FunctionNames::FunctionNames(std::span<const Catalog* const> catalogs) {
    std::vector<Candidate> candidates{{{kNoStack}}, {{kNoFramesLeft}}};
    std::vector<IdVector<FunctionId, NameId>> ofFunction;
    for (std::size_t source = 0; source < catalogs.size(); ++source) {
        const auto functions = describeFunctions(*catalogs[source], catalogs.size() > 1);
        for (const FunctionId id : functions.ids()) {
            candidates.push_back({functions[id], source, id});
        }
        ofFunction.emplace_back(functions.size());
    }
    std::ranges::sort(candidates, {}, [](const Candidate& c) { return orderOf(c.function); });

    NameId last;
    for (const Candidate& candidate : candidates) {
        if (last && orderOf(functions_[last]) == orderOf(candidate.function)) {
            absorb(functions_[last], candidate.function);
        } else {
            last = functions_.add(candidate.function);
        }
        if (candidate.id) {
            ofFunction[candidate.source][candidate.id] = last;
        }
    }

    for (std::size_t source = 0; source < catalogs.size(); ++source) {
        const StackTable& stacks = catalogs[source]->stacks;
        IdVector<FrameId, NameId>& names = ofFrame_.emplace_back(stacks.frameCount());
        for (const FrameId frame : names.ids()) {
            names[frame] = ofFunction[source][stacks.functionOf(frame)];
        }
    }
}

NameId FunctionNames::find(const FunctionName& function) const {
    const auto wanted = orderOf({function.name, function.image});
    const auto found = std::ranges::lower_bound(functions_, wanted, {}, orderOf);
    return found != functions_.end() && orderOf(*found) == wanted
               ? NameId(static_cast<std::size_t>(found - functions_.begin()))
               : NameId();
}

} // namespace corelane
