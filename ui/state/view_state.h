#pragma once

#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/threads/critical_path.h"
#include "core/analysis/timeline/inspection.h"
#include "core/analysis/transitions/transitions.h"
#include "ui/state/document.h"
#include "ui/state/job_runner.h"
#include "ui/state/mark_list.h"
#include "ui/state/selection_history.h"

namespace corelane::ui {

inline constexpr int kUsualNameWidth = 180;

/// What is open, selected and in view. Every panel follows this, and none talks to another.
class ViewState : public QObject {
    Q_OBJECT

public:
    explicit ViewState(QObject* parent = nullptr);

    bool isOpen() const { return isOpen_; }
    /// Null until something has been opened. The other getters need it not to be. After `close` it
    /// is a recording with nothing in it.
    const Document* document() const { return document_.get(); }
    const Trace& trace() const { return *document_->trace; }
    /// Lags behind the selected process while the new one is worked out.
    const ProcessView& processView() const { return *processView_; }
    /// It is worked out after the trace is shown, and is empty until then.
    const Diagnosis& diagnosis() const { return *diagnosis_; }
    /// It comes with the diagnosis, and is empty until then.
    const StateHistory& stateHistory() const { return *stateHistory_; }
    /// On the process of `processView`. None until the diagnosis has come.
    const std::optional<Verdict>& verdict() const { return verdict_; }
    /// Why no diagnosis will come. Usually empty.
    const QString& diagnosisError() const { return diagnosisError_; }
    const Selection& selection() const { return selection_; }
    const std::optional<Moment>& moment() const { return moment_; }
    /// The transition that was last chosen, until the selection is cleared.
    const std::optional<Transition>& transition() const { return transition_; }
    /// What was last chosen other than a moment, such as a frame or a mark, until that or the
    /// selection changes.
    const std::optional<Inspection>& described() const { return described_; }
    /// The moments of a chain of wakers, from the one that was woken last. The inspected moment is
    /// among them, or else there are none.
    const std::vector<Moment>& trail() const { return trail_; }
    MarkList& marks() { return marks_; }
    const MarkList& marks() const { return marks_; }
    /// The marks, and the view unless it is still the first.
    Annotations annotations() const;
    /// Of the column of names beside every time axis.
    int nameWidth() const { return nameWidth_; }
    void setNameWidth(int width);
    TimeRange visible() const { return visible_; }
    /// All that can come into view.
    TimeRange extent() const;
    const QString& search() const { return search_; }

    /// The results of queries that the user put on the timeline. Opening anything drops them.
    const std::vector<std::shared_ptr<const TableLanes>>& addedLanes() const { return addedLanes_; }

    /// The stretch that the user last asked to have explained.
    struct Explained {
        std::shared_ptr<const CriticalPath> path;
        std::shared_ptr<const TableLanes> lanes;
    };
    /// Both are null while there is none.
    const Explained& explained() const { return explained_; }

    /// Selects that stretch of the thread, and puts its critical path on the timeline.
    void explain(ThreadId thread, TimeRange range);
    void addLanes(std::shared_ptr<const TableLanes> lanes);
    void open(std::shared_ptr<const Document> document);
    /// Opens another load of the same recording, and keeps what is selected and in view.
    void replace(std::shared_ptr<const Document> document);
    /// Emits `opened` too, so that every panel lets go of the trace in the one way that it knows.
    void close();
    /// Takes the place of the open trace's diagnosis.
    void setDiagnosis(std::shared_ptr<const Diagnosis> diagnosis);

    /// The one way in which the selection changes. The functions below each change one part.
    void select(const Selection& selection);
    /// None selects every process.
    void selectProcess(ProcessId process);
    /// That thread alone. None selects every thread of the process.
    void selectThread(ThreadId thread);
    void selectThreads(std::set<ThreadId> threads);
    void selectCores(std::set<CoreId> cores);
    /// An empty range selects all of the time.
    void selectRange(TimeRange range);
    void selectCoreKind(const std::optional<CoreKind>& kind);
    void inspectMoment(const std::optional<Moment>& moment);
    /// Also asks the timeline to bring its lane into view.
    void reveal(const Moment& moment);
    /// Inspects the waker of the inspected moment, and keeps the chain.
    void followWaker(const Moment& waker);
    void describe(Inspection inspection);
    /// Chooses its process, and zooms to the stretches before and after it.
    void showTransition(const Transition& transition);
    /// Selects its range, if it has one.
    void showMark(const Mark& mark);
    /// Keeps the process and the core kind. The critical path goes too.
    void clearSelection();
    void setSearch(const QString& text);

    /// The changes of the selection that one event causes are one step of its history. So are all
    /// those within a gesture, which HistoryInput begins and ends for every drag and held key.
    void beginGesture();
    void endGesture();
    bool canGoBack() const { return history_.canGoBack(); }
    bool canGoForward() const { return history_.canGoForward(); }
    /// These also bring back what was in view.
    void goBack();
    void goForward();

    /// Kept inside the recording.
    void show(TimeRange range);
    /// Shows the range with a margin on each side.
    void showWithMargin(TimeRange range);
    /// A factor above 1 zooms in. The anchor stays where it is on the screen.
    void zoom(double factor, Nanos anchor);
    void pan(Nanos distance);
    /// Pans to it, if it is out of view.
    void bringIntoView(Nanos time);

Q_SIGNALS:

    void opened();
    void lanesAdded();
    void explanationWanted();
    void pathFound();
    void diagnosed();
    void processViewChanged();
    void selectionChanged();
    void momentChanged();
    void revealWanted();
    void transitionChanged();
    void describedChanged();
    void nameWidthChanged();
    void visibleChanged();
    void searchChanged();

private:
    void setDocument(std::shared_ptr<const Document> document, bool isOpen);
    void setSelection(const Selection& selection);
    void restore(const SelectionHistory::Entry& entry);
    void endStepSoon();
    void prepareProcessView();
    void startDiagnosis();
    void updateVerdict();
    bool isUntouched() const;
    void forgetDescribed();

    std::shared_ptr<const Document> document_;
    std::shared_ptr<const ProcessView> processView_;
    std::shared_ptr<const Diagnosis> diagnosis_;
    std::vector<std::shared_ptr<const TableLanes>> addedLanes_;
    std::shared_ptr<const StateHistory> stateHistory_;
    Explained explained_;
    std::optional<Transition> transition_;
    std::optional<Inspection> described_;
    std::vector<Moment> trail_;
    MarkList marks_;
    int nameWidth_ = kUsualNameWidth;
    std::optional<Verdict> verdict_;
    QString diagnosisError_;
    Selection selection_;
    std::optional<Moment> moment_;
    TimeRange visible_;
    QString search_;
    SelectionHistory history_;
    bool isInGesture_ = false;
    bool isOpen_ = false;
    bool isReplacement_ = false;
    JobRunner jobs_;
    JobRunner diagnosisJobs_;
    JobRunner pathJobs_{this};
};

} // namespace corelane::ui
