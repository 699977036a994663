#include "ui/timeline/row_layout.h"

#include "core/base/text.h"
#include "ui/theme/text.h"
#include "ui/timeline/rows/mark_row.h"
#include "ui/timeline/rows/state_rows.h"
#include "ui/timeline/rows/status_rows.h"
#include "ui/timeline/short_forms.h"

#include <algorithm>

namespace corelane::ui {
namespace {

QString describeLackOfLanes(const Trace& trace) {
    if (!trace.duration && trace.isFromOtherTools) {
        return QObject::tr("This file has totals and no times, so there is no timeline.");
    }
    return QObject::tr(
        "There are no cores or threads to draw. They are in the thread-state, "
        "cpu-state and time-profile tables, which the System Trace template records.");
}

} // namespace

QString PlacedRow::key() const {
    if (lane != nullptr) {
        return lane->key;
    }
    return group != nullptr ? group->group->key : QString();
}

QString PlacedRow::name() const {
    if (lane != nullptr) {
        return lane->name;
    }
    return group != nullptr ? group->group->heading.title : QString();
}

void RowLayout::load(const ViewState& state, const TimelineStyle& style) {
    placed_.clear();
    fixedCount_ = 0;
    shortForms_.clear();
    groups_ = laneGroups(state, style);
    status_.clear();
    if (state.trace().duration) {
        status_.push_back(makeRulerRow());
        status_.push_back(makeMarkRow(state));
        status_.push_back(makeStateRow(state));
        status_.push_back(makeFindingsRow(state));
        status_.push_back(makePriorityRow(state));
        status_.push_back(makeThermalRow(state.trace()));
        std::erase(status_, nullptr);
    }
}

void RowLayout::arrange(const ViewState& state, const LaneArrangement& arrangement) {
    placed_.clear();
    headings_.clear();
    arranged_ = arrangeLanes(groups_, arrangement, state);
    for (const std::unique_ptr<Row>& row : status_) {
        place(*row);
    }
    for (const LaneEntry* lane : arranged_.pinned) {
        place(lane->row(), lane);
    }
    for (const ArrangedGroup& group : arranged_.groups) {
        placeGroup(group);
    }
    placeFootnotes(state, arrangement);
    fitTo(viewportHeight_);
}

void RowLayout::fitTo(int viewportHeight) {
    constexpr double kMaxFixed = 0.7;
    viewportHeight_ = viewportHeight;
    fixedCount_ = status_.size();
    while (fixedCount_ < status_.size() + arranged_.pinned.size() &&
           placed_[fixedCount_].bottom() <= viewportHeight * kMaxFixed) {
        ++fixedCount_;
    }
    fixedHeight_ = fixedCount_ == 0 ? 0 : placed_[fixedCount_ - 1].bottom();
}

void RowLayout::place(const Row& row, const LaneEntry* lane, const ArrangedGroup* group) {
    placed_.push_back({&row, totalHeight(), lane, group});
}

void RowLayout::placeNew(std::unique_ptr<Row> row, const ArrangedGroup* group) {
    place(*headings_.emplace_back(std::move(row)), nullptr, group);
}

void RowLayout::placeGroup(const ArrangedGroup& group) {
    if (!group.open && group.group->makeFolded) {
        placeNew(group.group->makeFolded(), &group);
        return;
    }
    GroupHeading heading = group.group->heading;
    if (const auto lanes = static_cast<std::size_t>(
            std::ranges::count(group.group->lanes, false, &LaneEntry::isBlank));
        group.shown < lanes) {
        heading.detail +=
            toQt(" · " + formatCount(group.shown) + " of " + countOf(lanes, "lane") + " here");
    }
    placeNew(makeHeadingRow(std::move(heading), group.open), &group);
    if (group.open) {
        for (const LaneEntry* lane : group.lanes) {
            place(lane->row(), lane, &group);
        }
    }
}

void RowLayout::placeFootnotes(const ViewState& state, const LaneArrangement& arrangement) {
    if (groups_.empty()) {
        placeNew(makeMessageRow(describeLackOfLanes(state.trace())));
    } else if (arranged_.groups.empty() && !arrangement.filter.isEmpty()) {
        placeNew(
            makeMessageRow(QObject::tr("No lane has “%1” in its name.").arg(arrangement.filter)));
    }
    if (!arrangement.hidden.isEmpty()) {
        placeNew(
            makeFootnoteRow(QObject::tr("%1 hidden. Timeline > Show Hidden Lanes brings them back.")
                                .arg(arrangement.hidden.size())));
    }
    if (arranged_.dormantProcesses > 0) {
        placeNew(makeFootnoteRow(
            QObject::tr("%1 never ran. The filter finds their lanes by name.")
                .arg(toQt(countOf(arranged_.dormantProcesses, "more process", "more processes")))));
    }
}

std::vector<PlacedRow> RowLayout::scrollingRowsIn(int scroll, int viewportHeight) const {
    const auto scrolling = std::span(placed_).subspan(fixedCount_);
    auto next = std::ranges::partition_point(scrolling, [&](const PlacedRow& placed) {
        return placed.bottom() - scroll <= fixedHeight_;
    });
    std::vector<PlacedRow> rows;
    for (; next != scrolling.end() && next->top - scroll < viewportHeight; ++next) {
        rows.push_back(
            {next->row, next->top - scroll, next->lane, next->group, shortFormsOf(*next)});
    }
    return rows;
}

std::span<const QString> RowLayout::shortFormsOf(const PlacedRow& placed) const {
    constexpr qsizetype kAlwaysFits = 8;
    constexpr std::ptrdiff_t kNeighbours = 100;
    if (placed.lane == nullptr || placed.group == nullptr ||
        placed.lane->name.size() <= kAlwaysFits) {
        return {};
    }
    const auto [entry, isNew] = shortForms_.try_emplace(placed.lane);
    if (isNew) {
        const std::vector<const LaneEntry*>& lanes = placed.group->lanes;
        const std::ptrdiff_t own = std::ranges::find(lanes, placed.lane) - lanes.begin();
        QStringList names;
        for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(own - kNeighbours, 0);
             i < std::min(own + kNeighbours, std::ssize(lanes)); ++i) {
            names << lanes[static_cast<std::size_t>(i)]->name;
        }
        entry->second = ui::shortFormsOf(placed.lane->name, names);
    }
    return entry->second;
}

std::pair<const LaneGroup*, const LaneEntry*> RowLayout::ownerOf(const Trace& trace,
                                                                 const Moment& moment) const {
    const ThreadId thread = threadAt(trace, moment);
    for (const LaneGroup& group : groups_) {
        for (const LaneEntry& lane : group.lanes) {
            const bool isOwner =
                lane.thread ? lane.thread == thread && !std::holds_alternative<CoreMoment>(moment)
                            : group.section <= LaneSection::Threads && lane.row().holds(moment);
            if (isOwner) {
                return {&group, &lane};
            }
        }
    }
    return {};
}

const PlacedRow* RowLayout::find(const QString& key) const {
    const auto found = std::ranges::find(placed_, key, &PlacedRow::key);
    return key.isEmpty() || found == placed_.end() ? nullptr : &*found;
}

const PlacedRow* RowLayout::find(const Moment& moment) const {
    const auto found = std::ranges::find_if(
        placed_, [&moment](const PlacedRow& placed) { return placed.row->holds(moment); });
    return found == placed_.end() ? nullptr : &*found;
}

} // namespace corelane::ui
