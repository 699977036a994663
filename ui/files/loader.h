#pragma once

#include "core/load/load.h"
#include "ui/state/view_state.h"

#include <filesystem>

class QTemporaryDir;

namespace corelane::ui {

std::filesystem::path toPath(const QString& path);

struct OpenRequest {
    /// Empty for the demo.
    std::vector<std::filesystem::path> paths{};
    std::optional<int> run{};
    std::optional<Pid> pid{};
    std::string coreKinds{};
    std::optional<TickRate> tickRate{};
    /// The folders in the settings are added to these.
    SymbolOptions symbols{};
    Nanos offset{};
    /// Where pasted text lies, for as long as it may be read again.
    std::vector<std::shared_ptr<const QTemporaryDir>> pasted{};
    /// What there is to say of how it was just recorded.
    Notes recordingNotes{};

    LoadOptions options() const;
    /// False for the demo and for standard input.
    bool canBeRepeated() const;
    /// For the title bar and the progress message.
    QString name() const;
};

/// Adds the symbol folders of the settings.
OpenRequest withStandingFolders(OpenRequest request);

/// Blocks, so it belongs in a job. Throws as loadTrace does.
std::shared_ptr<const Trace> loadRequested(const OpenRequest& request, Progress& progress);

/// Loads in the background. What is open stays open unless the load succeeds.
class Loader : public QObject {
    Q_OBJECT

public:
    Loader(ViewState& state, QObject* parent);

    void open(const OpenRequest& request);
    /// Another run of the open recording.
    void openRun(int run);
    /// Reads the open recording again with other options, and keeps the marks and what is selected
    /// and in view.
    void reload(const OpenRequest& request);
    void rename(const SymbolOptions& symbols);

    /// From now on, each recording gets back its marks, its view and its core kinds.
    void rememberRecordings();
    /// Writes those of the open recording, if they are to be remembered.
    void rememberOpenRecording();
    /// Returns at once. The load winds down unseen, and its result is dropped.
    void cancel();
    /// Cancels any load, and closes what is open.
    void close();
    double fractionDone() const { return jobs_.fractionDone(); }

    /// What the open document was loaded from.
    const OpenRequest& current() const { return current_; }
    /// Whether it took the place of the same recording.
    bool wasReloaded() const { return wasReloaded_; }

Q_SIGNALS:
    void started(const QString& name);
    /// After success, failure and cancelling alike.
    void ended();
    /// After every panel has been told of the new trace.
    void loaded();
    void failed(const QString& message);
    /// After `failed`, when the cause is that the files are of different recordings.
    void contradicted(const corelane::ui::OpenRequest& request, const QString& message);

private:
    void start(const OpenRequest& request, bool isReload);

    ViewState& state_;
    OpenRequest current_;
    bool wasReloaded_ = false;
    bool remembers_ = false;
    JobRunner jobs_;
};

} // namespace corelane::ui
