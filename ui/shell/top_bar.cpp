#include "ui/shell/top_bar.h"

#include "core/base/text.h"
#include "core/model/chips.h"
#include "ui/dialogs/core_kinds_dialog.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace corelane::ui {
namespace {

QVariant dataOf(ProcessId process) {
    return static_cast<qulonglong>(process.index());
}

} // namespace

TopBar::TopBar(ViewState& state, Loader& loader, QWidget* parent)
    : QToolBar(parent),
      state_(state),
      runs_(new QComboBox),
      processes_(new QComboBox),
      badge_(makeLabel(tr("Simulated"), "badge")),
      coreKinds_(new QPushButton(tr("Set core kinds…"))),
      description_(makeLabel({}, "muted")),
      search_(new QLineEdit),
      importButton_(new QPushButton) {
    setWindowTitle(tr("Top bar"));
    setMovable(false);
    setContextMenuPolicy(Qt::PreventContextMenu);
    auto* open = new QPushButton(tr("Open…"));
    runs_->setObjectName("runPicker");
    runs_->setAccessibleName(tr("Run"));
    runs_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    processes_->setObjectName("processPicker");
    processes_->setAccessibleName(tr("Process"));
    processes_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    processes_->setMaximumWidth(380);
    processes_->setMaxVisibleItems(24);
    badge_->setObjectName("simulatedBadge");
    badge_->setToolTip(tr("A scheduler simulation made this data. No Mac recorded it."));
    description_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search"));
    search_->setPlaceholderText(tr("Search threads, functions, logs"));
    search_->setClearButtonEnabled(true);
    search_->setFixedWidth(250);
    coreKinds_->setObjectName("setCoreKinds");
    coreKinds_->setToolTip(tr("The recording does not say which cores are P and which are E."));
    importButton_->setObjectName("notes");
    importButton_->setCursor(Qt::PointingHandCursor);

    auto* content = new QWidget;
    auto* layout = new QHBoxLayout(content);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(open);
    for (QWidget* widget : std::initializer_list<QWidget*>{runs_, processes_, badge_, description_,
                                                           coreKinds_, search_, importButton_}) {
        layout->addWidget(widget, widget == description_ ? 1 : 0, Qt::AlignVCenter);
        widget->setVisible(widget == description_);
    }
    addWidget(content);

    connect(open, &QPushButton::clicked, this, &TopBar::openRequested);
    connect(&state, &ViewState::opened, this, &TopBar::refresh);
    connect(&state, &ViewState::selectionChanged, this, &TopBar::showSelectedProcess);
    connect(&loader, &Loader::ended, this, &TopBar::showRuns);
    connect(runs_, &QComboBox::activated, this,
            [this, &loader] { loader.openRun(runs_->currentData().toInt()); });
    connect(processes_, &QComboBox::activated, this,
            [this] { state_.selectProcess(ProcessId(processes_->currentData().toULongLong())); });
    connect(coreKinds_, &QPushButton::clicked, this,
            [this, &loader] { (new CoreKindsDialog(state_.trace(), loader, window()))->open(); });
    connect(search_, &QLineEdit::textChanged, &state, &ViewState::setSearch);
    connect(&state, &ViewState::searchChanged, this, [this] {
        if (search_->text().trimmed() != state_.search()) {
            search_->setText(state_.search());
        }
    });
    connect(search_, &QLineEdit::returnPressed, this, &TopBar::searchFinished);
    connect(importButton_, &QPushButton::clicked, this, &TopBar::importMessagesRequested);
}

void TopBar::focusSearch() {
    search_->setFocus(Qt::ShortcutFocusReason);
    search_->selectAll();
}

void TopBar::refresh() {
    const Trace& trace = state_.trace();
    badge_->setVisible(trace.simulated);
    description_->setText(state_.isOpen() ? toQt(describeRecording(trace)) : QString());
    description_->setToolTip(state_.isOpen() ? toToolTip(description_->text()) : QString());
    coreKinds_->setVisible(lacksCoreKinds(trace));
    search_->setVisible(state_.isOpen());
    const QSignalBlocker quiet(search_);
    search_->setText(state_.search());
    showProcesses();
    showImportButton();
}

void TopBar::showRuns() {
    if (state_.document() == nullptr) {
        return;
    }
    const Trace& trace = state_.trace();
    runs_->clear();
    for (const int run : trace.runs) {
        runs_->addItem(tr("Run %1").arg(run), run);
    }
    runs_->setCurrentIndex(runs_->findData(trace.run));
    runs_->setVisible(trace.runs.size() > 1);
}

void TopBar::showProcesses() {
    processes_->clear();
    processes_->addItem(tr("All processes"), dataOf(ProcessId()));
    for (const ProcessSummary& entry : state_.document()->summary.processes) {
        const std::string cpu = entry.cpu > 0ns ? " · " + formatDuration(*entry.cpu) : "";
        processes_->addItem(toQt(state_.trace().catalog.labelOf(entry.process) + cpu),
                            dataOf(entry.process));
    }
    processes_->setVisible(processes_->count() > 1);
    showSelectedProcess();
}

void TopBar::showSelectedProcess() {
    processes_->setCurrentIndex(processes_->findData(dataOf(state_.selection().process)));
}

void TopBar::showImportButton() {
    const std::vector<Note>& notes = state_.trace().notes.all();
    const auto warnings =
        static_cast<std::uint64_t>(std::ranges::count(notes, Severity::Warning, &Note::severity));
    importButton_->setText(toQt(warnings > 0 ? countOf(warnings, "import warning")
                                             : countOf(notes.size(), "import message")));
    setRole(importButton_, warnings > 0 ? "warnings" : "notes");
    importButton_->setVisible(!notes.empty());
}

} // namespace corelane::ui
