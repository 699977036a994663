#include "core/import/bundle/bundle_reader.h"

#include "core/import/bundle/run_reader.h"
#include "core/import/bundle/unread_instruments.h"
#include "core/import/instruments/table_registry.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

bool hasData(const std::vector<Store>& stores) {
    return std::ranges::any_of(stores, [](const Store& store) {
        // Even a run that recorded nothing has a few raw events.
        return store.rowCount > 0U && !store.schema.name.starts_with("kdebug") &&
               instruments::findKnownTable(store.schema.name) != nullptr;
    });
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
         !request.run && !hasData(stores) && earlier != runs.rend(); ++earlier) {
        if (std::vector<Store> candidate = describeStores(members, *earlier); hasData(candidate)) {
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
