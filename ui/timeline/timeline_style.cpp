#include "ui/timeline/timeline_style.h"

namespace corelane::ui {

TimelineStyle::TimelineStyle(ViewState& state, QObject* parent)
    : QObject(parent), state_(state), coloringJobs_(this), lightingJobs_(this) {
    connect(&state, &ViewState::opened, this, &TimelineStyle::reset);
    connect(&state, &ViewState::selectionChanged, this, &TimelineStyle::relight);
    connect(&state, &ViewState::processViewChanged, this, [this] {
        if (coloring_ == Coloring::Process || coloring_ == Coloring::Thread) {
            recolor();
        }
    });
}

void TimelineStyle::colorBy(Coloring coloring) {
    if (std::exchange(coloring_, coloring) != coloring) {
        recolor();
    }
}

const SharePyramid& TimelineStyle::sharesOf(CoreId core) const {
    return (recolored_ ? recolored_->cores : *state_.processView().coreShares).ofCore[core];
}

const SharePyramid& TimelineStyle::sharesOf(ThreadId thread) const {
    return (recolored_ ? recolored_->threads : *state_.document()->threadShares).ofThread[thread];
}

const std::vector<std::string>& TimelineStyle::hueOwners(std::size_t hue) const {
    return recolored_->hueOwners[hue];
}

void TimelineStyle::colorMarksBy(MarkColoring coloring) {
    marks_ = coloring;
    Q_EMIT changed();
}

void TimelineStyle::hover(ThreadId thread) {
    hovered_ = thread;
    relight();
}

std::set<ThreadId> TimelineStyle::followed() const {
    const std::set<ThreadId>& selected = state_.selection().threads;
    return selected.size() <= kMaxFollowed ? selected : std::set<ThreadId>();
}

/// All that is kept points into the trace before.
void TimelineStyle::reset() {
    recolored_.reset();
    lit_ = std::make_shared<LitThreads>();
    lightingJobs_.cancel();
    toLight_.clear();
    hovered_ = {};
    recolor();
}

void TimelineStyle::recolor() {
    coloringJobs_.cancel();
    if (coloring_ == Coloring::CoreKind || state_.document() == nullptr) {
        recolored_.reset();
    } else {
        std::vector<ProcessId> busiest;
        for (const ProcessSummary& entry : state_.document()->summary.processes) {
            busiest.push_back(entry.process);
        }
        coloringJobs_.start(
            [trace = state_.document()->trace, coloring = coloring_,
             process = state_.processView().process, busiest](Progress& progress) {
                return std::make_shared<const ColoredLanes>(
                    colorLanes(*trace, coloring, process, busiest, progress));
            },
            [this](const std::shared_ptr<const ColoredLanes>& lanes) {
                recolored_ = lanes;
                Q_EMIT changed();
            });
    }
    Q_EMIT changed();
}

void TimelineStyle::relight() {
    const std::set<ThreadId> threads = hovered_ ? std::set{hovered_} : followed();
    if (std::exchange(toLight_, threads) == threads) {
        return;
    }
    lightingJobs_.start(
        [trace = state_.document()->trace, threads](Progress& progress) {
            auto lit = std::make_shared<LitThreads>();
            for (const ThreadId thread : threads) {
                progress.throwIfCancelled();
                lit->emplace(thread, sharesByCore(*trace, thread));
            }
            return lit;
        },
        [this](const std::shared_ptr<LitThreads>& lit) {
            lit_ = lit;
            Q_EMIT changed();
        });
}

} // namespace corelane::ui
