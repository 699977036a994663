#include "ui/timeline/lane_arrangement.h"

#include <algorithm>
#include <set>

namespace corelane::ui {
namespace {

bool has(const QString& text, const QString& part) {
    return text.contains(part, Qt::CaseInsensitive);
}

/// Sorts as people count: "worker-2" comes before "worker-10".
QString sortableName(const QString& name) {
    constexpr int kDigits = 20;
    QString sortable;
    QString number;
    for (const QChar c : name.toCaseFolded() + ' ') {
        if (c.isDigit()) {
            number += c;
            continue;
        }
        sortable += number.isEmpty() ? number : number.rightJustified(kDigits, '0');
        sortable += c;
        number.clear();
    }
    return sortable;
}

/// Works out each key once.
template <class Iterator, class KeyOf>
void sortBy(Iterator first, Iterator last, KeyOf keyOf) {
    using Item = std::iter_value_t<Iterator>;
    std::vector<std::pair<decltype(keyOf(*first)), Item>> keyed;
    for (Iterator item = first; item != last; ++item) {
        keyed.emplace_back(keyOf(*item), *item);
    }
    std::ranges::stable_sort(keyed, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::ranges::transform(keyed, first, [](const auto& entry) { return entry.second; });
}

class Arranger {
public:
    Arranger(const std::vector<LaneGroup>& groups, const LaneArrangement& arrangement,
             const ViewState& state)
        : groups_(groups),
          arrangement_(arrangement),
          search_(state.search()),
          times_(state.trace(), Selection{.range = state.selection().range}) {
        // A search that matches no lane is meant for functions, and leaves the lanes alone.
        for (const LaneGroup& group : groups) {
            const auto isFound = [this](const LaneEntry& lane) {
                return matchesSearch(lane);
            };
            if (!search_.isEmpty() && (std::ranges::any_of(group.lanes, isFound) ||
                                       (group.process && has(group.heading.title, search_)))) {
                searched_.insert(group.section);
            }
        }
    }

    ArrangedLanes arrange() const {
        ArrangedLanes result;
        for (const LaneGroup* group : sortedGroups()) {
            collectPinned(group->lanes, result.pinned);
            const bool narrowed =
                !arrangement_.filter.isEmpty() || searched_.contains(group->section);
            if (group->isDormant && !narrowed && !arrangement_.revealed.contains(group->key)) {
                ++result.dormantProcesses;
                continue;
            }
            ArrangedGroup arranged = arrangeGroup(*group, narrowed);
            if ((!arranged.lanes.empty() || showsBare(*group)) &&
                !arrangement_.hidden.contains(group->key)) {
                result.groups.push_back(std::move(arranged));
            }
        }
        return result;
    }

private:
    bool matchesSearch(const LaneEntry& lane) const {
        return !lane.owner.isEmpty() && (has(lane.name, search_) || has(lane.owner, search_));
    }

    bool matchesFilter(const LaneGroup& group, const LaneEntry& lane) const {
        const QString& filter = arrangement_.filter;
        return has(lane.name, filter) || has(lane.owner, filter) ||
               has(group.heading.title, filter);
    }

    /// A process with no lanes is there for the strip in its heading.
    bool showsBare(const LaneGroup& group) const {
        const QString& title = group.heading.title;
        return group.lanes.empty() && has(title, arrangement_.filter) &&
               (!searched_.contains(group.section) || has(title, search_));
    }

    bool staysInGroup(const LaneEntry& lane) const {
        return !arrangement_.hidden.contains(lane.key) && !arrangement_.pinned.contains(lane.key);
    }

    void collectPinned(const std::vector<LaneEntry>& lanes,
                       std::vector<const LaneEntry*>& pinned) const {
        for (const LaneEntry& lane : lanes) {
            if (arrangement_.pinned.contains(lane.key)) {
                pinned.push_back(&lane);
            }
            if (!arrangement_.pinned.contains(lane.key) || !arrangement_.showsSpansOfThreads) {
                collectPinned(lane.tracks, pinned);
                continue;
            }
            // Left behind, a thread's tracks would look like those of the thread above them.
            for (const LaneEntry& track : lane.tracks) {
                if (!arrangement_.hidden.contains(track.key)) {
                    pinned.push_back(&track);
                }
            }
        }
    }

    /// The lane and its tracks, as far as they show.
    std::vector<const LaneEntry*> partsOf(const LaneGroup& group, const LaneEntry& lane) const {
        const bool missed = searched_.contains(group.section) && !matchesSearch(lane);
        if (missed || !staysInGroup(lane) || (lane.isBlank && arrangement_.filter.isEmpty()) ||
            (arrangement_.onlyThreadsThatRan && lane.thread &&
             times_.timesOf(lane.thread).onCore() == 0ns)) {
            return {};
        }
        const bool matches = matchesFilter(group, lane);
        std::vector<const LaneEntry*> parts{&lane};
        for (const LaneEntry& track : lane.tracks) {
            if (arrangement_.showsSpansOfThreads && staysInGroup(track) &&
                (matches || matchesFilter(group, track))) {
                parts.push_back(&track);
            }
        }
        return matches || parts.size() > 1 ? parts : std::vector<const LaneEntry*>();
    }

    ArrangedGroup arrangeGroup(const LaneGroup& group, bool narrowed) const {
        ArrangedGroup arranged{&group};
        const bool startsOpen = group.startsOpen || narrowed;
        arranged.foldKey = group.key + (narrowed ? " found" : "") + (startsOpen ? " open" : "");
        arranged.open = arrangement_.folds.value(
            arranged.foldKey, startsOpen || arrangement_.revealed.contains(group.key));
        for (const LaneEntry* lane : sortedLanes(group)) {
            const std::vector<const LaneEntry*> parts = partsOf(group, *lane);
            if (!parts.empty() && arranged.shown < group.maxShown) {
                ++arranged.shown;
                arranged.lanes.insert(arranged.lanes.end(), parts.begin(), parts.end());
            }
        }
        return arranged;
    }

    /// The most comes first.
    Nanos rankOf(const ThreadTimes& times) const {
        return -(arrangement_.order == ThreadOrder::CpuTime ? times.onCore()
                                                            : times.waitingForCore());
    }

    std::vector<const LaneEntry*> sortedLanes(const LaneGroup& group) const {
        std::vector<const LaneEntry*> lanes;
        lanes.reserve(group.lanes.size());
        for (const LaneEntry& lane : group.lanes) {
            lanes.push_back(&lane);
        }
        const auto threads = std::ranges::find_if(
            lanes, [](const LaneEntry* lane) { return static_cast<bool>(lane->thread); });
        if (arrangement_.order == ThreadOrder::Name) {
            sortBy(threads, lanes.end(),
                   [](const LaneEntry* lane) { return sortableName(lane->name); });
        } else if (arrangement_.order != ThreadOrder::Usual) {
            sortBy(threads, lanes.end(),
                   [this](const LaneEntry* lane) { return rankOf(times_.timesOf(lane->thread)); });
        }
        return lanes;
    }

    /// The first process stays first, and the others take the order of the threads.
    std::vector<const LaneGroup*> sortedGroups() const {
        std::vector<const LaneGroup*> groups;
        groups.reserve(groups_.size());
        for (const LaneGroup& group : groups_) {
            groups.push_back(&group);
        }
        const auto isOtherProcess = [](const LaneGroup* group) {
            return group->process && !group->startsOpen;
        };
        const auto first = std::ranges::find_if(groups, isOtherProcess);
        const auto last = std::find_if_not(first, groups.end(), isOtherProcess);
        if (arrangement_.order == ThreadOrder::Name) {
            sortBy(first, last,
                   [](const LaneGroup* group) { return sortableName(group->heading.title); });
        } else if (arrangement_.order != ThreadOrder::Usual) {
            sortBy(first, last, [this](const LaneGroup* group) {
                return rankOf(times_.timesOf(group->process));
            });
        }
        return groups;
    }

    const std::vector<LaneGroup>& groups_;
    const LaneArrangement& arrangement_;
    QString search_;
    SelectionFilter times_;
    std::set<LaneSection> searched_;
};

} // namespace

LaneArrangement revealing(LaneArrangement arrangement, const LaneGroup& group,
                          const LaneEntry& lane) {
    arrangement.filter.clear();
    arrangement.onlyThreadsThatRan = false;
    arrangement.revealed.insert(group.key);
    arrangement.folds.removeIf(
        [&group](const auto& fold) { return (fold.key() + ' ').startsWith(group.key + ' '); });
    arrangement.hidden.subtract({group.key, lane.key});
    for (const LaneEntry& track : lane.tracks) {
        arrangement.hidden.remove(track.key);
    }
    return arrangement;
}

ArrangedLanes arrangeLanes(const std::vector<LaneGroup>& groups, const LaneArrangement& arrangement,
                           const ViewState& state) {
    return Arranger(groups, arrangement, state).arrange();
}

} // namespace corelane::ui
