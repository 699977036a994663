#include "core/import/bundle/bundle_reader.h"

#include "core/import/bundle/run_reader.h"
#include "core/import/bundle/unread_instruments.h"
#include "core/import/instruments/table_registry.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

/// In the order in which runs are preferred.
enum class Content { Nothing, OtherTables, AnalysedTables };

Content contentOf(const std::vector<Store>& stores) {
    Content best = Content::Nothing;
    for (const Store& store : stores) {
        const std::string& name = store.schema.name;
        // Even a run that recorded nothing has a few raw events.
        if (store.rowCount <= 0U || name.starts_with("kdebug")) {
            continue;
        }
        if (instruments::findKnownTable(name) != nullptr) {
            return Content::AnalysedTables;
        }
        best = isReadOnDemand(name) ? best : Content::OtherTables;
    }
    return best;
}

} // namespace

void readBundle(Members& members, const BundleRequest& request, TraceBuilder& builder) {
    std::set<int> runs = members.numberedFolders("corespace/run");
    std::erase_if(runs, [&members](int run) {
        return members.below(folderOfRun(run) + "/stores/indexed-store-").empty();
    });
    if (runs.empty()) {
        throw InputError(request.place.name,
                         explainLackOfStores(members, request.place, request.run));
    }
    if (request.run && !runs.contains(*request.run)) {
        throw InputError(request.place.name, describeMissingRun(*request.run, runs));
    }

    int chosen = request.run.value_or(*runs.rbegin());
    std::vector<Store> stores = describeStores(members, chosen);
    for (auto earlier = std::next(runs.rbegin());
         !request.run && contentOf(stores) != Content::AnalysedTables && earlier != runs.rend();
         ++earlier) {
        if (std::vector<Store> candidate = describeStores(members, *earlier);
            contentOf(candidate) > contentOf(stores)) {
            if (std::ranges::any_of(stores, [](const Store& store) { return !store.rowCount; })) {
                builder.notes.warn(
                    "damaged-run",
                    fmt::format("{}: the stores of run {} cannot be read, so run {} is shown.",
                                request.place.name, chosen, *earlier));
            }
            chosen = *earlier;
            stores = std::move(candidate);
        }
    }
    for (const int run : runs) {
        builder.runs.try_emplace(run);
    }
    readRun(members, chosen, std::move(stores), request, builder);
}

} // namespace corelane::bundle
