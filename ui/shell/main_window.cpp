#include "ui/shell/main_window.h"

#include "core/analysis/images.h"
#include "ui/shell/banner.h"
#include "ui/shell/history_input.h"
#include "ui/shell/load_indicator.h"
#include "ui/shell/menus.h"
#include "ui/shell/open_dialog.h"
#include "ui/shell/symbol_dialogs.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/welcome_page.h"
#include "ui/shell/workspace.h"
#include "ui/theme/text.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QStackedWidget>
#include <QStatusBar>
#include <QVBoxLayout>

namespace corelane::ui {
namespace {

QStringList localPathsIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

/// The warnings that mean the picture is incomplete. They must not wait behind a button.
QString seriousWarnings(const Trace& trace) {
    constexpr int kMostShown = 3;
    QStringList lines;
    for (const Note& note : trace.notes.all()) {
        if (note.severity == Severity::Warning && lines.size() < kMostShown) {
            lines << toQt(note.text());
        }
    }
    return lines.join('\n');
}

} // namespace

MainWindow::MainWindow()
    : state_(this),
      loader_(state_, this),
      topBar_(new TopBar(state_, loader_)),
      banner_(new Banner),
      pages_(new QStackedWidget),
      workspace_(new Workspace(state_)) {
    setWindowTitle("Corelane");
    setAcceptDrops(true);
    addToolBar(topBar_);
    addMenus(*this);
    new HistoryInput(state_, *this);

    auto* welcome = new WelcomePage;
    pages_->addWidget(welcome);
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
    const auto showHint = [hint](const QString& text) {
        hint->setText(text.isEmpty()
                          ? tr("Drag to select · Click to inspect · W and S zoom · A and D pan · "
                               "F fits the selection · 0 shows all · ? lists every key")
                          : text);
    };

    connect(topBar_, &TopBar::openRequested, this, &MainWindow::chooseFiles);
    connect(topBar_, &TopBar::searchFinished, &workspace_->lanes(),
            qOverload<>(&QWidget::setFocus));
    connect(welcome, &WelcomePage::openRequested, this, &MainWindow::chooseFiles);
    connect(welcome, &WelcomePage::demoRequested, this, [this] { loader_.open({}); });
    connect(&loader_, &Loader::started, banner_, &QWidget::hide);
    connect(&loader_, &Loader::failed, banner_, &Banner::display);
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

void MainWindow::showDocument() {
    setWindowTitle(loader_.current().name() + " – Corelane");
    if (const QString warnings = seriousWarnings(state_.trace()); !warnings.isEmpty()) {
        banner_->display(warnings);
    }
    if (loader_.wasRenamed()) {
        return;
    }
    pages_->setCurrentWidget(workspace_);
    workspace_->lanes().setFocus();
    QMetaObject::invokeMethod(workspace_, &Workspace::arrange, Qt::QueuedConnection);
}

void MainWindow::chooseFiles() {
    auto* dialog = new OpenDialog(lastFolder_, this);
    connect(dialog, &OpenDialog::picked, this, &MainWindow::openPaths);
    dialog->open();
}

void MainWindow::chooseFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Open a folder"), lastFolder_);
    openPaths(folder.isEmpty() ? QStringList() : QStringList(folder));
}

void MainWindow::chooseSymbols() {
    auto* dialog = new OpenDialog(lastFolder_, this);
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
    if (paths.isEmpty()) {
        return;
    }
    const auto holdsSymbols = [](const QString& path) {
        return isSymbolPath(toPath(path));
    };
    if (state_.document() != nullptr && std::ranges::all_of(paths, holdsSymbols)) {
        addSymbols(paths);
        return;
    }
    lastFolder_ = QFileInfo(paths.front()).absolutePath();
    OpenRequest request;
    for (const QString& path : paths) {
        request.paths.push_back(toPath(path));
    }
    loader_.open(request);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localPathsIn(*event->mimeData()).isEmpty()) {
        // Never a move: a file manager would then delete the user's recording.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openPaths(localPathsIn(*event->mimeData()));
}

} // namespace corelane::ui
