#pragma once

#include "core/analysis/timeline/lane_shares.h"
#include "ui/state/view_state.h"

#include <map>
#include <memory>
#include <set>

namespace corelane::ui {

enum class MarkColoring { Reason, Preemptor, Move };

/// What the timeline's colours stand for. A change is worked out in the background, and the lanes
/// keep their look until it is ready.
class TimelineStyle : public QObject {
    Q_OBJECT

public:
    /// More selected threads than this are neither lit nor followed from core to core.
    static constexpr std::size_t kMaxFollowed = 8;

    TimelineStyle(ViewState& state, QObject* parent);

    Coloring coloring() const { return coloring_; }
    void colorBy(Coloring coloring);

    const SharePyramid& sharesOf(CoreId core) const;
    const SharePyramid& sharesOf(ThreadId thread) const;
    /// Only for a hue that those shares have.
    const std::vector<std::string>& hueOwners(std::size_t hue) const;

    MarkColoring marks() const { return marks_; }
    void colorMarksBy(MarkColoring coloring);

    using LitThreads = std::map<ThreadId, SharePyramid>;
    /// The thread under the pointer, or else the followed ones, each with its time on each core.
    const LitThreads& lit() const { return *lit_; }
    void hover(ThreadId thread);
    /// The selected threads, unless they are too many.
    std::set<ThreadId> followed() const;

Q_SIGNALS:
    void changed();

private:
    void reset();
    void recolor();
    void relight();

    ViewState& state_;
    Coloring coloring_ = Coloring::CoreKind;
    /// Null for the colouring by kind of core, which the document has ready.
    std::shared_ptr<const ColoredLanes> recolored_;
    MarkColoring marks_ = MarkColoring::Reason;
    ThreadId hovered_;
    std::set<ThreadId> toLight_;
    std::shared_ptr<const LitThreads> lit_ = std::make_shared<LitThreads>();
    JobRunner coloringJobs_;
    JobRunner lightingJobs_;
};

} // namespace corelane::ui
