#include "ui/stacks/stack_state.h"

#include "core/analysis/reports/intervals.h"
#include "core/analysis/stacks/function_tables.h"
#include "core/base/workers.h"
#include "core/export/export.h"
#include "ui/theme/text.h"

#include <algorithm>

namespace corelane::ui {
namespace {

struct Result {
    std::shared_ptr<const StackProfile> profile;
    std::vector<std::string> libraries{};
};

std::vector<SampleSet> setsOfSamples() {
    return {SampleSet::OnCpu, SampleSet::Waiting, SampleSet::WallClock, SampleSet::CriticalPath};
}

bool canCompareIn(StackView view) {
    return view != StackView::FlameChart && view != StackView::Source;
}

} // namespace

StackState::StackState(ViewState& state, QObject* parent)
    : QObject(parent), state_(state), sampleSets_(setsOfSamples()), jobs_(this), loads_(this) {
    connect(&state, &ViewState::opened, this, &StackState::reset);
    connect(&state, &ViewState::selectionChanged, this, &StackState::refresh);
    connect(&state, &ViewState::searchChanged, this, &StackState::refresh);
    connect(&jobs_, &JobRunner::failed, this, &StackState::failed);
    connect(&loads_, &JobRunner::failed, this, [this](const QString& message) {
        loading_.clear();
        Q_EMIT changed();
        Q_EMIT failed(message);
    });
}

void StackState::reset() {
    const Trace& trace = state_.trace();
    const bool onlyWaits =
        !hasSamplesIn(trace, SampleSet::OnCpu) && hasSamplesIn(trace, SampleSet::Waiting);
    settings_.samples = onlyWaits ? SampleSet::Waiting : usualSampleSet(trace);
    const std::vector<SampleSet> ofTables = sampleSetsOfTables(trace);
    if (!hasSamplesIn(trace, settings_.samples) && !ofTables.empty()) {
        settings_.samples = ofTables.front();
    }
    sampleSets_ = joined(setsOfSamples(), ofTables);
    Q_EMIT sampleSetsChanged();
    function_.reset();
    history_ = {Transforms()};
    historyAt_ = 0;
    shapes_ = std::make_shared<ShapeCache>();
    profile_.reset();
    libraries_ = {};
    Q_EMIT profileChanged();
    Q_EMIT functionChanged();
    stopComparing();
}

QStringList StackState::sampleSetNames() const {
    QStringList names{tr("&On CPU"), tr("O&ff CPU"), tr("&Wall Clock"), tr("&Critical Path")};
    for (const SampleSet& set : sampleSets_) {
        if (set.isOfTable()) {
            names << toMenuText(toQt(titleOf(state_.trace(), set)));
        }
    }
    return names;
}

void StackState::apply(const StackSettings& settings) {
    if (std::exchange(settings_, settings) != settings) {
        announce();
    }
}

void StackState::announce() {
    refresh();
    Q_EMIT changed();
}

void StackState::chooseFunction(const FunctionName& function) {
    if (std::exchange(function_, function) != function) {
        Q_EMIT functionChanged();
    }
}

void StackState::addTransform(TransformKind kind) {
    Transform transform{kind};
    if (needsFunction(kind)) {
        if (!function_) {
            return;
        }
        transform = {kind, function_->name, function_->image};
    }
    Transforms next = transforms();
    if (std::ranges::count(next, transform) == 0) {
        next.push_back(transform);
    }
    setTransforms(next);
}

void StackState::removeTransform(const Transform& transform) {
    Transforms next = transforms();
    std::erase(next, transform);
    setTransforms(next);
}

void StackState::setTransforms(const Transforms& transforms) {
    if (transforms != this->transforms()) {
        history_.resize(++historyAt_);
        history_.push_back(transforms);
        announce();
    }
}

void StackState::undo() {
    if (canUndo()) {
        --historyAt_;
        announce();
    }
}

void StackState::redo() {
    if (canRedo()) {
        ++historyAt_;
        announce();
    }
}

bool StackState::isComparing() const {
    return baseline_ && canCompareIn(settings_.view);
}

void StackState::compareWith(const Selection& baseline) {
    setBaseline(Side{state_.document()->trace, baseline}, {});
}

void StackState::compareWith(const LoadTrace& load, const QString& itsName,
                             const QString& ownName) {
    loads_.start(load, [this, itsName, ownName](const std::shared_ptr<const Trace>& trace) {
        const bool sameFile = itsName == ownName;
        setBaseline(Side{trace, {}, nameOfSide(*trace, sameFile ? "" : itsName.toStdString())},
                    nameOfSide(state_.trace(), sameFile ? "" : ownName.toStdString()));
    });
    loading_ = itsName;
    Q_EMIT changed();
    Q_EMIT wanted();
}

void StackState::compareWithBefore(const Finding& finding) {
    state_.select({.range = finding.range, .process = finding.process});
    compareWith({.range = rangeBefore(finding, state_.diagnosis()), .process = finding.process});
}

void StackState::compareSlowWithUsual(const std::string& name) {
    const Selection everywhere{.process = state_.selection().process};
    state_.select(everywhere);
    loads_.start(
        [trace = state_.document()->trace, everywhere, name](Progress&) {
            return slowAndUsual(signpostIntervals(*trace, everywhere), name);
        },
        [this, everywhere](const SlowAndUsual& sides) {
            setBaseline(Side{state_.document()->trace, everywhere, sides.usualName, sides.usual},
                        sides.slowName, sides.slow);
        });
}

void StackState::stopComparing() {
    setBaseline(std::nullopt, {});
}

void StackState::setBaseline(std::optional<Side> baseline, std::string subjectName,
                             std::vector<TimeRange> subjectParts) {
    loads_.cancel();
    loading_.clear();
    baseline_ = std::move(baseline);
    settings_.swapsSides = false;
    subjectName_ = std::move(subjectName);
    subjectParts_ = std::move(subjectParts);
    if (baseline_ && !canCompareIn(settings_.view)) {
        settings_.view = StackView::FlameGraph;
    }
    announce();
    if (baseline_) {
        Q_EMIT wanted();
    }
}

StackQuery StackState::query() const {
    const StackView view = settings_.view;
    const bool isInverted =
        view == StackView::BottomUp || (view == StackView::CallTree && settings_.invertsCallTree);
    const bool isGraph = view == StackView::FlameGraph || view == StackView::BottomUp;
    const bool showsTiers = isGraph ? settings_.coloring == FrameColoring::CoreKind
                                    : view == StackView::CallTree || view == StackView::Functions;
    return {.subject = {state_.document()->trace, state_.selection(), subjectName_,
                        isComparing() ? subjectParts_ : std::vector<TimeRange>()},
            .baseline = isComparing() ? baseline_ : std::nullopt,
            .scaling = settings_.scaling,
            .shape = {settings_.samples, transforms(),
                      isInverted ? Direction::BottomUp : Direction::TopDown},
            .search = state_.search().toStdString(),
            .splitsByTier = showsTiers && !isComparing(),
            .workers = defaultWorkerCount()};
}

void StackState::refresh() {
    if (state_.document() == nullptr) {
        return;
    }
    jobs_.start(
        [asked = query(), shapes = shapes_, swaps = settings_.swapsSides,
         ranksLibraries = settings_.coloring == FrameColoring::Library](Progress&) {
            const StackQuery query = withSidesSettled(asked, swaps);
            Result result{std::make_shared<const StackProfile>(profileStacks(query, *shapes))};
            if (ranksLibraries) {
                result.libraries = librariesByWeight(result.profile->tree);
            }
            return result;
        },
        [this](const Result& result) {
            profile_ = result.profile;
            assignColors(result.libraries);
            Q_EMIT profileChanged();
        });
}

/// A library keeps its colour for as long as it stays among the heaviest.
void StackState::assignColors(const std::vector<std::string>& heaviestFirst) {
    const auto heaviest =
        std::span(heaviestFirst).first(std::min(heaviestFirst.size(), libraries_.size()));
    for (std::string& name : libraries_) {
        if (std::ranges::count(heaviest, name) == 0) {
            name.clear();
        }
    }
    for (const std::string& name : heaviest) {
        if (std::ranges::count(libraries_, name) == 0) {
            *std::ranges::find(libraries_, "") = name;
        }
    }
}

StackQuery withSidesSettled(StackQuery query, bool swaps) {
    const Side& subject = query.subject;
    if (query.baseline && query.baseline->trace != subject.trace) {
        query.baseline->selection =
            selectionLike(*subject.trace, subject.selection, *query.baseline->trace);
    }
    if (query.baseline && swaps) {
        std::swap(query.subject, *query.baseline);
    }
    return query;
}

QStringList viewNames() {
    return {QObject::tr("&Flame Graph"),   QObject::tr("&Bottom-Up Graph"),
            QObject::tr("Flame C&hart"),   QObject::tr("Call T&ree"),
            QObject::tr("Top F&unctions"), QObject::tr("C&allers and Callees"),
            QObject::tr("S&ource")};
}

QStringList coloringNames() {
    return {QObject::tr("By &User or Kernel"), QObject::tr("By &Library"),
            QObject::tr("By &Kind of Core")};
}

QStringList scalingNames() {
    return {QObject::tr("As &Shares"), QObject::tr("&Per Second"), QObject::tr("As Recor&ded")};
}

} // namespace corelane::ui
