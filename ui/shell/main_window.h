#pragma once

#include "core/record/plan.h"
#include "ui/files/loader.h"

#include <QMainWindow>

class QStackedWidget;

namespace corelane::ui {

class Banner;
class CommandPalette;
class DropHandler;
class TopBar;
class WelcomePage;
class Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    ViewState& state() { return state_; }
    Loader& loader() { return loader_; }
    Workspace& workspace() const { return *workspace_; }
    TopBar& topBar() const { return *topBar_; }
    Banner& banner() const { return *banner_; }
    DropHandler& dropHandler() const { return *dropHandler_; }
    WelcomePage& welcomePage() const { return *welcome_; }
    CommandPalette& commandPalette() const { return *commandPalette_; }

    /// Whether no load or other background work is under way, so that every panel is up to date.
    bool isSettled() const;
    void reportOutOfMemory();

    /// For a few seconds, in the status bar.
    void announce(const QString& message);

    void offerToRecord(const record::Suggestion& suggestion);
    void chooseFiles();
    void chooseFilesToAdd();
    void chooseFolder();
    void chooseSymbols();

Q_SIGNALS:
    void closing();

protected:
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void openPaths(const QStringList& paths);
    void addSymbols(const QStringList& paths);
    /// Returns false when the recording needs none for this binary.
    bool askForLoadAddress(const std::filesystem::path& path);
    void showDocument();

    ViewState state_;
    Loader loader_;
    TopBar* topBar_;
    Banner* banner_;
    QStackedWidget* pages_;
    Workspace* workspace_;
    WelcomePage* welcome_;
    CommandPalette* commandPalette_;
    DropHandler* dropHandler_;
    /// About the open recording.
    QString warning_;
};

} // namespace corelane::ui
