#include "core/symbols/kernel_vote.h"

#include "core/symbols/demangle.h"

#include <algorithm>
#include <set>

namespace corelane::symbols {
namespace {

constexpr std::uint64_t kPageSize = 0x1000;
constexpr std::size_t kFewestVotes = 2;
/// A longer function fits so many distances that its vote means nothing.
constexpr std::uint64_t kLongestVoter = 256 * kPageSize;

/// The distances that put every one of the offsets inside the function.
std::vector<std::uint64_t> distancesFor(const AddressRange& function,
                                        const std::vector<std::uint64_t>& offsets,
                                        std::uint64_t headerAddress) {
    std::vector<std::uint64_t> distances;
    const std::uint64_t furthest =
        ((headerAddress + offsets.front() - function.start) & ~(kPageSize - 1)) - headerAddress;
    for (std::uint64_t back = 0; back < std::min(function.size, kLongestVoter); back += kPageSize) {
        const std::uint64_t distance = furthest - back;
        const auto fits = [&](std::uint64_t at) {
            return function.contains(at - distance);
        };
        if (std::ranges::all_of(offsets, fits)) {
            distances.push_back(distance);
        }
    }
    return distances;
}

} // namespace

std::optional<std::uint64_t> voteOnCodeOffset(const FunctionTable& functions,
                                              std::span<const KnownName> known,
                                              std::uint64_t headerAddress) {
    std::map<std::string, std::vector<std::uint64_t>> offsetsOfName;
    for (const KnownName& each : known) {
        offsetsOfName[readableName(each.name)].push_back(each.offset);
    }
    if (offsetsOfName.size() < kFewestVotes) {
        return std::nullopt;
    }

    std::set<std::string_view> voters;
    std::map<std::uint64_t, std::set<std::string_view>> votes;
    for (const FunctionTable::Function& function : functions.functions()) {
        const auto named = offsetsOfName.find(readableName(function.name));
        if (named != offsetsOfName.end()) {
            voters.insert(named->first);
            for (const std::uint64_t distance :
                 distancesFor(function.offsets, named->second, headerAddress)) {
                votes[distance].insert(named->first);
            }
        }
    }

    std::optional<std::uint64_t> winner;
    std::size_t most = 0;
    for (const auto& [distance, names] : votes) {
        if (names.size() >= most) {
            winner = names.size() > most ? std::optional(distance) : std::nullopt;
            most = names.size();
        }
    }
    return most >= kFewestVotes && 2 * most > voters.size() ? winner : std::nullopt;
}

} // namespace corelane::symbols
