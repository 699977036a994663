#pragma once

#include "core/analysis/stacks/stack_profile.h"
#include "ui/state/view_state.h"

#include <array>
#include <functional>

namespace corelane::ui {

enum class StackView { FlameGraph, BottomUp, FlameChart, CallTree, Functions, Callers, Source };
enum class FrameColoring { Origin, Library, CoreKind };

/// What the user chose, other than transforms and a baseline.
struct StackSettings {
    StackView view = StackView::FlameGraph;
    SampleSet samples = SampleSet::OnCpu;
    FrameColoring coloring = FrameColoring::Origin;
    Scaling scaling = Scaling::Shares;
    /// Makes the selection the side before, and the baseline the side after.
    bool swapsSides = false;
    bool invertsCallTree = false;
    bool hasShortNames = false;

    bool operator==(const StackSettings&) const = default;
};

/// The libraries that have colours of their own. An unused colour has an empty name.
using ColoredLibraries = std::array<std::string, 7>;

/// How the selection's stacks are looked at, and the profile that results. The panel's views and
/// the menu follow this, as the panels follow ViewState.
class StackState : public QObject {
    Q_OBJECT

public:
    using LoadTrace = std::function<std::shared_ptr<const Trace>(Progress&)>;

    StackState(ViewState& state, QObject* parent);

    ViewState& viewState() const { return state_; }
    /// Null until the first is worked out. It lags behind the rest while a job runs.
    const std::shared_ptr<const StackProfile>& profile() const { return profile_; }
    const ColoredLibraries& libraries() const { return libraries_; }

    /// What the open trace offers: the sets of samples, and then those of its tables.
    const std::vector<SampleSet>& sampleSets() const { return sampleSets_; }
    /// One for each of them. An & marks the mnemonic.
    QStringList sampleSetNames() const;

    const StackSettings& settings() const { return settings_; }
    template <class Value>
    void set(Value StackSettings::*member, Value value) {
        StackSettings next = settings_;
        next.*member = std::move(value);
        apply(next);
    }

    /// Its sides are yet to be settled.
    StackQuery query() const;

    /// The function that transforms, callers and source are of.
    const std::optional<FunctionName>& function() const { return function_; }
    void chooseFunction(const FunctionName& function);

    const Transforms& transforms() const { return history_[historyAt_]; }
    /// Of the chosen function, if the kind needs one.
    void addTransform(TransformKind kind);
    void removeTransform(const Transform& transform);
    void clearTransforms() { setTransforms({}); }
    bool canUndo() const { return historyAt_ > 0; }
    bool canRedo() const { return historyAt_ + 1 < history_.size(); }
    void undo();
    void redo();

    bool hasBaseline() const { return baseline_.has_value(); }
    /// The flame chart and the source show the selection alone.
    bool isComparing() const;
    /// What is being read to become the baseline; or empty.
    const QString& loading() const { return loading_; }
    /// From now on, whatever is selected is compared with this part of the open trace.
    void compareWith(const Selection& baseline);
    /// The same with another trace, which is read in the background. The names are of the files.
    void compareWith(const LoadTrace& load, const QString& itsName, const QString& ownName);
    /// Selects the finding, and compares it with the stretch before it.
    void compareWithBefore(const Finding& finding);
    /// The stacks in the slowest signposts of that name, against those in the usual ones.
    void compareSlowWithUsual(const std::string& name);
    void stopComparing();

Q_SIGNALS:
    /// The settings, the transforms or the baseline.
    void changed();
    void sampleSetsChanged();
    void functionChanged();
    void profileChanged();
    /// The user asked for something that the panel shows.
    void wanted();
    void failed(const QString& message);

private:
    void reset();
    void apply(const StackSettings& settings);
    void setTransforms(const Transforms& transforms);
    void setBaseline(std::optional<Side> baseline, std::string subjectName,
                     std::vector<TimeRange> subjectParts = {});
    void announce();
    void refresh();
    void assignColors(const std::vector<std::string>& heaviestFirst);

    ViewState& state_;
    StackSettings settings_;
    std::vector<SampleSet> sampleSets_;
    std::optional<FunctionName> function_;
    /// Each state of the transforms that undo and redo can reach.
    std::vector<Transforms> history_{1};
    std::size_t historyAt_ = 0;
    std::optional<Side> baseline_;
    std::string subjectName_;
    std::vector<TimeRange> subjectParts_;
    QString loading_;
    std::shared_ptr<ShapeCache> shapes_;
    std::shared_ptr<const StackProfile> profile_;
    ColoredLibraries libraries_;
    JobRunner jobs_;
    JobRunner loads_;
};

/// Finds what stands for the selection in a baseline of another trace, and swaps the sides if
/// asked. It belongs in a job.
StackQuery withSidesSettled(StackQuery query, bool swaps);

/// For the menu and the panel's lists, in the order of their enums. An & marks the mnemonic.
QStringList viewNames();
QStringList coloringNames();
QStringList scalingNames();

} // namespace corelane::ui
