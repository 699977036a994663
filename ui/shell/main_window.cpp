#include "ui/shell/main_window.h"

#include "core/analysis/reports/images.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "ui/dialogs/open_dialog.h"
#include "ui/dialogs/record_dialog.h"
#include "ui/dialogs/symbol_dialogs.h"
#include "ui/files/drop_handler.h"
#include "ui/files/finder_events.h"
#include "ui/menus/command_palette.h"
#include "ui/menus/menus.h"
#include "ui/panels/findings_panel.h"
#include "ui/shell/banner.h"
#include "ui/shell/history_input.h"
#include "ui/shell/load_indicator.h"
#include "ui/shell/settings.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/welcome_page.h"
#include "ui/shell/workspace.h"
#include "ui/state/headroom.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QStackedWidget>
#include <QStatusBar>
#include <QVBoxLayout>

namespace corelane::ui {
namespace {

QString usualHint(const ViewState& state) {
    if (!state.isOpen()) {
        return {};
    }
    const QString timeline = QObject::tr(
        "Drag to select · Click to inspect · W and S zoom · A and D pan · F fits the selection · ");
    return (state.trace().duration ? timeline : QString()) +
           QObject::tr("Ctrl+K finds any command · ? lists every key");
}

/// The warnings mean that the picture is incomplete, so the first must not wait behind a button.
QString firstWarning(const Trace& trace, const OpenRequest& request) {
    const std::vector<Note>& notes = trace.notes.all();
    const auto count =
        static_cast<std::uint64_t>(std::ranges::count(notes, Severity::Warning, &Note::severity));
    if (count == 0) {
        return {};
    }
    QString text = toQt(notes.front().text());
    if (const QString path =
            request.paths.size() == 1 ? toQt(displayName(request.paths.front())) : QString();
        !path.isEmpty() && text.startsWith(path + ": ")) {
        text.replace(0, path.size(), request.name());
    }
    return count == 1 ? text : text + toQt(" And " + countOf(count - 1, "more warning") + ".");
}

} // namespace

MainWindow::MainWindow()
    : state_(this),
      loader_(state_, this),
      topBar_(new TopBar(state_, loader_)),
      banner_(new Banner),
      pages_(new QStackedWidget),
      workspace_(new Workspace(state_)),
      welcome_(new WelcomePage),
      commandPalette_(new CommandPalette(this)),
      dropHandler_(new DropHandler(state_, loader_, *banner_, this)) {
    setWindowTitle("Corelane");
    setAcceptDrops(true);
    addToolBar(topBar_);
    addMenus(*this);
    new HistoryInput(state_, *this);

    pages_->addWidget(welcome_);
    pages_->addWidget(workspace_);
    auto* central = new QWidget;
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(new LoadIndicator(loader_));
    layout->addWidget(pages_, 1);
    setCentralWidget(central);

    QLabel* hint = makeLabel({}, "muted");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hint->setIndent(8);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(hint, 1);
    const auto showHint = [this, hint](const QString& text) {
        hint->setText(text.isEmpty() ? usualHint(state_) : text);
    };

    connect(topBar_, &TopBar::openRequested, this, &MainWindow::chooseFiles);
    connect(topBar_, &TopBar::searchFinished, workspace_, &Workspace::finishSearch);
    connect(welcome_, &WelcomePage::recordRequested, this, [this] { offerToRecord({}); });
    connect(workspace_->findChild<FindingsPanel*>(), &FindingsPanel::recordingWanted, this,
            &MainWindow::offerToRecord);
    connect(welcome_, &WelcomePage::openRequested, this, &MainWindow::chooseFiles);
    connect(welcome_, &WelcomePage::demoRequested, this, [this] { loader_.open({}); });
    connect(welcome_, &WelcomePage::recentChosen, this, &MainWindow::openPaths);
    connect(new FinderEvents(this), &FinderEvents::opened, this, &MainWindow::openPaths);
    connect(topBar_, &TopBar::importMessagesRequested, workspace_, &Workspace::showImportMessages);
    connect(dropHandler_, &DropHandler::symbolsReceived, this, &MainWindow::addSymbols);
    connect(&loader_, &Loader::started, banner_, &Banner::dismiss);
    connect(&state_, &ViewState::opened, commandPalette_, &CommandPalette::dismiss);
    connect(&loader_, &Loader::failed, banner_, &Banner::display);
    for (const JobRunner* jobs : findChildren<JobRunner*>()) {
        connect(jobs, &JobRunner::ranOutOfMemory, this, &MainWindow::reportOutOfMemory);
    }
    connect(&state_, &ViewState::opened, this, &MainWindow::showDocument);
    connect(&state_, &ViewState::opened, hint, [showHint] { showHint({}); });
    connect(&workspace_->flame(), &FlameView::hovered, hint, showHint);
}

MainWindow::~MainWindow() {
    // The panels refer to the state, which as a member would be destroyed before them.
    delete centralWidget();
    delete topBar_;
}

bool MainWindow::isSettled() const {
    return std::ranges::none_of(findChildren<JobRunner*>(), &JobRunner::busy);
}

void MainWindow::reportOutOfMemory() {
    banner_->display(outOfMemoryMessage());
}

void MainWindow::announce(const QString& message) {
    constexpr int kMessageMs = 5000;
    statusBar()->showMessage(message, kMessageMs);
}

void MainWindow::showDocument() {
    banner_->dismiss(); // What it offered was about the trace before.
    if (!state_.isOpen()) {
        setWindowTitle("Corelane");
        pages_->setCurrentWidget(welcome_);
        return;
    }
    setWindowTitle(loader_.current().name() + " – Corelane");
    // What was said of this recording before need not be said again.
    QStringList said{firstWarning(state_.trace(), loader_.current())};
    for (const Note& note : loader_.current().recordingNotes.all()) {
        said << toQt(note.text());
    }
    const QString warning = said.join('\n').trimmed();
    if (const bool isNew = std::exchange(warning_, warning) != warning;
        !warning.isEmpty() && (isNew || !loader_.wasReloaded())) {
        banner_->warn(warning, {tr("Details"), [this] {
                                    workspace_->showImportMessages();
                                }});
    }
    if (loader_.wasReloaded()) {
        return;
    }
    pages_->setCurrentWidget(workspace_);
    workspace_->lanes().setFocus();
    QMetaObject::invokeMethod(workspace_, &Workspace::arrange, Qt::QueuedConnection);
}

void MainWindow::offerToRecord(const record::Suggestion& suggestion) {
    const ProcessId process = state_.isOpen() ? state_.processView().process : ProcessId();
    auto* dialog =
        new RecordDialog(suggestion, process ? state_.trace().catalog.nameOf(process) : "", this);
    connect(dialog, &RecordDialog::recorded, this, [this](const Recorded& result) {
        loader_.open({.paths = {result.file}, .pid = result.pid, .recordingNotes = result.notes});
    });
    dialog->open();
}

void MainWindow::chooseFiles() {
    auto* dialog = new OpenDialog(settings::lastFolder(), this);
    connect(dialog, &OpenDialog::picked, this, &MainWindow::openPaths);
    dialog->open();
}

void MainWindow::chooseFilesToAdd() {
    auto* dialog = new OpenDialog(settings::lastFolder(), this);
    dialog->setWindowTitle(tr("Add files of the same recording"));
    connect(dialog, &OpenDialog::picked, this,
            [this](const QStringList& paths) { dropHandler_->add(requestFor(paths)); });
    dialog->open();
}

void MainWindow::chooseFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Open a folder"), settings::lastFolder());
    openPaths(folder.isEmpty() ? QStringList() : QStringList(folder));
}

void MainWindow::chooseSymbols() {
    auto* dialog = new OpenDialog(settings::lastFolder(), this);
    dialog->setWindowTitle(tr("Add dSYMs, binaries or a shared cache"));
    connect(dialog, &OpenDialog::picked, this, &MainWindow::addSymbols);
    dialog->open();
}

void MainWindow::addSymbols(const QStringList& paths) {
    if (paths.size() == 1 && askForLoadAddress(toPath(paths.front()))) {
        return;
    }
    SymbolOptions symbols = loader_.current().symbols;
    for (const QString& path : paths) {
        symbols.paths.push_back(toPath(path));
    }
    loader_.rename(symbols);
}

bool MainWindow::askForLoadAddress(const std::filesystem::path& path) {
    const std::vector<BinaryInfo> binaries = listBinaries(path);
    const auto isUnplaced = [this](const BinaryInfo& binary) {
        return needsLoadAddress(state_.trace(), binary.name, binary.uuid);
    };
    if (binaries.empty() || !std::ranges::all_of(binaries, isUnplaced)) {
        return false;
    }
    (new LoadAddressDialog(path, binaries, state_, loader_, this))->open();
    return true;
}

void MainWindow::openPaths(const QStringList& paths) {
    if (state_.isOpen() && holdSymbols(paths)) {
        addSymbols(paths);
    } else if (!paths.isEmpty()) {
        loader_.open(requestFor(paths));
    }
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::Close) {
        Q_EMIT closing();
    } else if (event->type() == QEvent::ThemeChange && themeChoice() == ThemeChoice::System) {
        QMetaObject::invokeMethod(
            this, [] { applyTheme(themeChoice()); }, Qt::QueuedConnection);
    }
    return QMainWindow::event(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->source() == nullptr && DropHandler::takes(*event->mimeData())) {
        // Never a move: a file manager would then delete the user's recording.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    dropHandler_->receive(*event->mimeData());
}

} // namespace corelane::ui
