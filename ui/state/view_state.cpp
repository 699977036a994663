#include "ui/state/view_state.h"

#include "core/analysis/reports/explanation.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/query/saved_selection.h"
#include "ui/state/counterpart.h"

namespace corelane::ui {
namespace {

constexpr Nanos kNarrowestView = 10ns;

template <class Part>
Selection with(Selection selection, Part Selection::*member, Part part) {
    selection.*member = std::move(part);
    return selection;
}

} // namespace

ViewState::ViewState(QObject* parent) : QObject(parent), jobs_(this), diagnosisJobs_(this) {
    connect(&diagnosisJobs_, &JobRunner::failed, this, [this](const QString& message) {
        diagnosisError_ = message;
        Q_EMIT diagnosed();
    });
}

TimeRange ViewState::extent() const {
    const Nanos duration = document_ ? trace().duration.value_or(0ns) : 0ns;
    return {0ns, duration > 0ns ? std::max(duration, kNarrowestView) : 1s};
}

void ViewState::open(std::shared_ptr<const Document> document) {
    search_.clear();
    marks_.reset(document->annotations.marks);
    setDocument(std::move(document), true);
}

void ViewState::close() {
    search_.clear();
    marks_.reset({});
    setDocument(std::make_shared<const Document>(std::make_shared<const Trace>(), std::nullopt),
                false);
}

void ViewState::explain(ThreadId thread, TimeRange range) {
    inspectMoment(std::nullopt);
    range = range.clippedTo(extent());
    select({.range = range, .process = trace().catalog[thread].process, .threads = {thread}});
    showWithMargin(range);
    Q_EMIT explanationWanted();
    pathJobs_.start(
        [trace = document_->trace, thread, range](Progress& progress) {
            const auto path =
                std::make_shared<const CriticalPath>(criticalPath(*trace, thread, range, progress));
            return Explained{
                path, std::make_shared<const TableLanes>(*trace, tableOfPath(*trace, *path))};
        },
        [this](const Explained& explained) {
            // The lanes that are on the timeline point into the old one until they are made anew.
            const Explained previous = std::exchange(explained_, explained);
            Q_EMIT lanesAdded();
            Q_EMIT pathFound();
        });
}

void ViewState::addLanes(std::shared_ptr<const TableLanes> lanes) {
    addedLanes_.push_back(std::move(lanes));
    Q_EMIT lanesAdded();
}

void ViewState::setDocument(std::shared_ptr<const Document> document, bool isOpen) {

    transition_.reset();
    described_.reset();
    trail_.clear();
    stateHistory_ = std::make_shared<const StateHistory>();
    addedLanes_.clear();
    explained_ = {};
    pathJobs_.cancel();
    jobs_.cancel();
    isOpen_ = isOpen;
    isReplacement_ = false;
    history_ = {};
    // The old trace lives until every panel has let go of what points into it.
    const auto previous = std::exchange(document_, std::move(document));
    const auto previousDiagnosis = std::exchange(diagnosis_, std::make_shared<const Diagnosis>());
    verdict_.reset();
    diagnosisError_.clear();
    diagnosisJobs_.cancel();
    processView_ = document_->firstView;
    selection_ = {.process = processView_->process};
    moment_.reset();
    visible_ = extent();
    Q_EMIT opened();
    if (const std::optional<SavedView>& view = document_->annotations.view) {
        setSelection(restoredSelection(trace(), view->selection));
        show(view->visible);
    }
    if (isOpen) {
        startDiagnosis();
    }
}

bool ViewState::isUntouched() const {
    return !canGoBack() && !canGoForward() && !moment_ && !isReplacement_;
}

void ViewState::startDiagnosis() {
    diagnosisJobs_.start(
        [trace = document_->trace](Progress& progress) {
            auto diagnosis =
                std::make_shared<const Diagnosis>(diagnose(*trace, {}, {.progress = &progress}));
            return std::pair(diagnosis, std::make_shared<const StateHistory>(
                                            stateHistoryOf(*trace, *diagnosis, progress)));
        },
        [this](const auto& result) {
            const auto& [diagnosis, history] = result;
            stateHistory_ = history;
            setDiagnosis(diagnosis);
            if (document_->firstViewIsGuess && isUntouched() && !diagnosis->findings.empty()) {
                setSelection({.process = diagnosis->findings.front().process});
            }
        });
}

void ViewState::setDiagnosis(std::shared_ptr<const Diagnosis> diagnosis) {
    // The old one lives until every panel has let go of its findings.
    const auto previous = std::exchange(diagnosis_, std::move(diagnosis));
    updateVerdict();
    Q_EMIT diagnosed();
}

void ViewState::updateVerdict() {
    verdict_ = processView_->process
                   ? verdictOn(trace(), *diagnosis_, processView_->process, TimeRange::everything())
                   : diagnosis_->verdict;
}

void ViewState::replace(std::shared_ptr<const Document> document) {
    const Trace& next = *document->trace;
    const Selection selection = restoredSelection(next, savedFormOf(trace(), selection_));
    const auto moment = moment_ ? counterpartOf(*moment_, trace(), next) : std::nullopt;
    const TimeRange visible = visible_;
    setDocument(std::move(document), true);
    isReplacement_ = true;
    setSelection(selection);
    inspectMoment(moment);
    show(visible);
}

void ViewState::select(const Selection& selection) {
    if (document_ && selection != selection_) {
        history_.recordChange({selection_, visible_}, selection);
        endStepSoon();
        setSelection(selection);
    }
}

void ViewState::setSelection(const Selection& selection) {
    const bool isOtherProcess = selection.process != selection_.process;
    selection_ = selection;
    forgetDescribed();
    if (isOtherProcess) {
        inspectMoment(std::nullopt);
        prepareProcessView();
    }
    Q_EMIT selectionChanged();
}

void ViewState::beginGesture() {
    history_.endStep();
    isInGesture_ = true;
}

void ViewState::endGesture() {
    isInGesture_ = false;
    endStepSoon();
}

void ViewState::endStepSoon() {
    const auto endStep = [this] {
        if (!isInGesture_) {
            history_.endStep();
        }
    };
    QMetaObject::invokeMethod(this, endStep, Qt::QueuedConnection);
}

void ViewState::goBack() {
    if (canGoBack()) {
        restore(history_.goBack({selection_, visible_}));
    }
}

void ViewState::goForward() {
    if (canGoForward()) {
        restore(history_.goForward({selection_, visible_}));
    }
}

void ViewState::restore(const SelectionHistory::Entry& entry) {
    inspectMoment(std::nullopt);
    setSelection(entry.selection);
    show(entry.visible);
}

void ViewState::prepareProcessView() {
    jobs_.start([trace = document_->trace, process = selection_.process](
                    Progress&) { return std::make_shared<const ProcessView>(trace, process); },
                [this](const std::shared_ptr<const ProcessView>& view) {
                    processView_ = view;
                    if (verdict_) {
                        updateVerdict();
                    }
                    Q_EMIT processViewChanged();
                });
}

void ViewState::selectProcess(ProcessId process) {
    if (process != selection_.process) {
        Selection next = selection_;
        next.process = process;
        next.threads.clear();
        select(next);
    }
}

void ViewState::selectThread(ThreadId thread) {
    selectThreads(thread ? std::set{thread} : std::set<ThreadId>());
}

void ViewState::selectThreads(std::set<ThreadId> threads) {
    select(with(selection_, &Selection::threads, std::move(threads)));
}

void ViewState::selectCores(std::set<CoreId> cores) {
    select(with(selection_, &Selection::cores, std::move(cores)));
}

void ViewState::selectRange(TimeRange range) {
    inspectMoment(std::nullopt);
    range = range.clippedTo(extent());
    select(with(selection_, &Selection::range, range.empty() ? TimeRange::everything() : range));
}

void ViewState::selectCoreKind(const std::optional<CoreKind>& kind) {
    select(with(selection_, &Selection::coreKind, kind));
}

void ViewState::inspectMoment(const std::optional<Moment>& moment) {
    if (moment != moment_) {
        forgetDescribed();
        if (std::ranges::count(trail_, moment) == 0) {
            trail_.clear();
        }
        moment_ = moment;
        Q_EMIT momentChanged();
    }
    // A request belongs to no thread. What matters is what the threads did meanwhile.
    const auto* span = moment ? std::get_if<SpanMoment>(&*moment) : nullptr;
    if (span != nullptr && trace().tracks[span->track].key.kind == SpanKind::Request) {
        if (const TimeRange range = inspect(trace(), *moment).range; !range.empty()) {
            select(with(selection_, &Selection::range, range));
        }
    }
}

void ViewState::reveal(const Moment& moment) {
    inspectMoment(moment);
    Q_EMIT revealWanted();
}

void ViewState::followWaker(const Moment& waker) {
    trail_.erase(std::ranges::find(trail_, moment_), trail_.end());
    if (moment_) {
        trail_.push_back(*moment_);
    }
    trail_.push_back(waker);
    if (const Nanos time = timeOf(waker); !visible_.contains(time)) {
        showWithMargin({time, timeOf(trail_.front()) + 1ns});
    }
    reveal(waker);
}

void ViewState::describe(Inspection inspection) {
    inspectMoment(std::nullopt);
    described_ = std::move(inspection);
    Q_EMIT describedChanged();
}

void ViewState::forgetDescribed() {
    if (std::exchange(described_, std::nullopt)) {
        Q_EMIT describedChanged();
    }
}

void ViewState::showTransition(const Transition& transition) {
    transition_ = transition;
    inspectMoment(std::nullopt);
    selectProcess(transition.process ? transition.process : selection_.process);
    showWithMargin(transition.surroundings());
    Q_EMIT transitionChanged();
}

void ViewState::showMark(const Mark& mark) {
    selectRange(mark.range);
    mark.range.empty() ? bringIntoView(mark.range.start) : showWithMargin(mark.range);
    describe(inspectMark(mark));
}

Annotations ViewState::annotations() const {
    Annotations all{marks_.all()};
    if (!isUntouched() || visible_ != extent() || document_->annotations.view) {
        all.view = {visible_, savedFormOf(trace(), selection_)};
    }
    return all;
}

void ViewState::setNameWidth(int width) {
    constexpr int kNarrowest = 120;
    constexpr int kWidest = 600;
    width = std::clamp(width, kNarrowest, kWidest);
    if (std::exchange(nameWidth_, width) != width) {
        Q_EMIT nameWidthChanged();
    }
}

void ViewState::bringIntoView(Nanos time) {
    if (!visible_.contains(time)) {
        pan(time - visible_.middle());
    }
}

void ViewState::clearSelection() {
    inspectMoment(std::nullopt);
    forgetDescribed();
    if (std::exchange(transition_, std::nullopt)) {
        Q_EMIT transitionChanged();
    }
    pathJobs_.cancel();
    if (const Explained previous = std::exchange(explained_, {}); previous.path) {
        Q_EMIT lanesAdded();
    }
    select({.process = selection_.process, .coreKind = selection_.coreKind});
}

void ViewState::setSearch(const QString& text) {
    if (text.trimmed() != search_) {
        search_ = text.trimmed();
        Q_EMIT searchChanged();
    }
}

void ViewState::show(TimeRange range) {
    const Nanos length = std::clamp(range.length(), kNarrowestView, extent().length());
    const Nanos start = std::clamp(range.start, 0ns, extent().end - length);
    if (const TimeRange next{start, start + length}; next != visible_) {
        visible_ = next;
        Q_EMIT visibleChanged();
    }
}

void ViewState::showWithMargin(TimeRange range) {
    range = range.clippedTo(extent());
    const Nanos margin = range.length() / 10;
    show({range.start - margin, range.end + margin});
}

void ViewState::zoom(double factor, Nanos anchor) {
    const double widest = ratio(extent().length(), visible_.length());
    const double narrowest = ratio(kNarrowestView, visible_.length());
    const double scale = std::clamp(1 / factor, narrowest, widest);
    // A trackpad zooms in steps so small that, among nanoseconds, they would round to none.
    Nanos length = scaled(visible_.length(), scale);
    if (length == visible_.length() && scale != 1) {
        length += scale > 1 ? 1ns : -1ns;
    }
    const Nanos start = anchor - scaled(length, ratio(anchor - visible_.start, visible_.length()));
    show({start, start + length});
}

void ViewState::pan(Nanos distance) {
    show({visible_.start + distance, visible_.end + distance});
}

} // namespace corelane::ui
