#include "core/import/bundle/unread_instruments.h"

#include "core/base/text.h"
#include "core/import/bundle/run_details.h"

#include <fmt/format.h>

#include <array>

namespace corelane::bundle {
namespace {

constexpr std::string_view kInstrumentPrefix = "com.apple.xray.instrument-type.";

struct UnreadInstrument {
    std::string_view type;
    std::string_view name;
    /// How the name of its data file ends, which tells of it when the form does not.
    std::string_view fileEnding{};
};

constexpr std::array kUnreadInstruments{UnreadInstrument{"oa", "Allocations", ".oa"},
                                        UnreadInstrument{"homeleaks", "Leaks"},
                                        UnreadInstrument{"vmtrack", "VM Tracker"},
                                        UnreadInstrument{"sampler", "Sampler", "-sampler.data"},
                                        UnreadInstrument{"coresampler", "Xcode 7 Time Profiler"}};

/// The form's unnamed roots are each instrument's identifier, followed by its settings.
std::vector<std::string> instrumentTypesIn(const Archived& form) {
    std::vector<std::string> types;
    for (const Archived& root : form.unnamedFields()) {
        if (const std::string type = printable(root.text()); contains(type, ".")) {
            types.push_back(
                type.substr(type.starts_with(kInstrumentPrefix) ? kInstrumentPrefix.size() : 0));
        }
    }
    return types;
}

std::vector<std::string> instrumentsWithFilesIn(const Members& members) {
    const std::vector<std::string> files = members.below("Trace");
    std::vector<std::string> names;
    for (const UnreadInstrument& instrument : kUnreadInstruments) {
        const auto isItsFile = [&instrument](const std::string& file) {
            return !instrument.fileEnding.empty() && file.ends_with(instrument.fileEnding);
        };
        if (std::ranges::any_of(files, isItsFile)) {
            names.emplace_back(instrument.name);
        }
    }
    return names;
}

struct Makers {
    std::vector<std::string> unread;
    std::vector<std::string> types;
    std::string version;
};

Makers makersOf(Members& members) {
    Makers makers;
    try {
        members.prepare({kFormMember});
        const std::string bytes = members.read(kFormMember);
        const Archived form = Archived::topOf(bytes);
        makers.unread = unreadInstrumentsIn(form);
        makers.types = instrumentTypesIn(form);
        if (const std::vector<int> runs = runsIn(form); !runs.empty()) {
            makers.version = instrumentsVersionIn(runDataIn(form, std::ranges::max(runs)));
        }
    } catch (const DamagedData&) {
        makers = {};
    }
    if (makers.unread.empty()) {
        makers.unread = instrumentsWithFilesIn(members);
    }
    return makers;
}

} // namespace

std::vector<std::string> unreadInstrumentsIn(const Archived& form) {
    const std::vector<std::string> types = instrumentTypesIn(form);
    std::vector<std::string> names;
    for (const UnreadInstrument& instrument : kUnreadInstruments) {
        if (std::ranges::find(types, instrument.type) != types.end()) {
            names.emplace_back(instrument.name);
        }
    }
    return names;
}

std::string describeInstruments(const std::vector<std::string>& names) {
    if (names.size() == 1) {
        return fmt::format("the {} instrument", names.front());
    }
    return fmt::format("the {} and {} instruments", join({names.begin(), names.end() - 1}, ", "),
                       names.back());
}

std::string explainLackOfStores(Members& members, const BundlePlace& place,
                                std::optional<int> run) {
    const Makers makers = makersOf(members);
    const std::string savedBy =
        makers.version.empty() ? "" : ", saved by Instruments " + makers.version;
    if (!makers.unread.empty()) {
        return fmt::format("a recording of {}{}. Corelane does not read that data. Record with the "
                           "System Trace or Time Profiler template of Xcode 8 or later.",
                           describeInstruments(makers.unread), savedBy);
    }
    if (!members.has(kFormMember) && members.below("corespace/").empty()) {
        return "an interrupted recording: Instruments or xctrace stopped before it had saved any "
               "table. Record again, and let it finish saving.";
    }
    const std::string madeBy =
        makers.types.empty() ? "" : " of " + describeInstruments(makers.types);
    return fmt::format("a recording{}{}, with no tables that Corelane can find. It is empty, "
                       "incomplete, or in a format that Corelane does not know. {}",
                       madeBy, savedBy, fetchOrAdvise(place, run.value_or(1), mainTables()));
}

} // namespace corelane::bundle
