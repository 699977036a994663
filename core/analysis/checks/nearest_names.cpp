#include "core/analysis/checks/nearest_names.h"

#include "core/base/text.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

namespace corelane {
namespace {

/// The fewest edits that make the text asked for a part of the name.
std::size_t editsToFind(std::string_view asked, std::string_view name) {
    std::vector<std::size_t> edits(name.size() + 1);
    for (std::size_t i = 0; i < asked.size(); ++i) {
        std::size_t diagonal = std::exchange(edits[0], i + 1);
        for (std::size_t j = 0; j < name.size(); ++j) {
            const std::size_t replacing = diagonal + (asked[i] == name[j] ? 0 : 1);
            diagonal = edits[j + 1];
            edits[j + 1] = std::min({replacing, edits[j] + 1, diagonal + 1});
        }
    }
    return std::ranges::min(edits);
}

} // namespace

std::string suggestNames(const std::string& asked, const std::set<std::string>& names) {
    constexpr std::size_t kMaxSuggested = 4;
    constexpr std::size_t kMaxCompared = 200;
    const std::string wanted = lowerCase(asked.substr(0, kMaxCompared));
    std::vector<std::tuple<std::size_t, std::size_t, std::string_view>> ranked;
    ranked.reserve(names.size());
    for (const std::string& name : names) {
        ranked.emplace_back(editsToFind(wanted, lowerCase(name.substr(0, kMaxCompared))),
                            name.size(), name);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), kMaxSuggested));
    std::vector<std::string> quoted;
    quoted.reserve(ranked.size());
    for (const auto& entry : ranked) {
        quoted.push_back('"' + std::string(std::get<std::string_view>(entry)) + '"');
    }
    return quoted.empty() ? "" : " The nearest names are " + join(quoted, ", ") + ".";
}

} // namespace corelane
