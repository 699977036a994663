#include "ui/files/loader.h"

#include "core/base/text.h"
#include "core/demo/demo.h"
#include "core/load/load.h"
#include "core/model/contradiction.h"
#include "core/query/saved_selection.h"
#include "ui/files/recording_memory.h"
#include "ui/shell/settings.h"
#include "ui/theme/text.h"

#include <QTemporaryDir>

namespace corelane::ui {
namespace {

/// A document, or else how the files contradict each other.
struct Outcome {
    std::shared_ptr<const Document> document;
    QString contradiction{};
    /// Those that it was loaded with.
    std::string coreKinds{};
};

Outcome loadDocument(OpenRequest request, std::optional<Annotations> annotations, bool recalls,
                     Progress& progress) {
    try {
        std::shared_ptr<const Trace> trace = loadRequested(request, progress);
        const std::optional<Remembered> remembered = recalls ? recall(*trace) : std::nullopt;
        // Only the trace says which recording it is, so remembered kinds take a second load.
        if (remembered && request.coreKinds.empty() && isCoreKindList(remembered->coreKinds) &&
            request.canBeRepeated()) {
            request.coreKinds = remembered->coreKinds;
            trace.reset();
            trace = loadRequested(request, progress);
        }
        annotations = remembered ? remembered->annotations : annotations;
        progress.throwIfCancelled();
        return {std::make_shared<const Document>(std::move(trace), request.pid, annotations),
                {},
                request.coreKinds};
    } catch (const ContradictionError& error) {
        return {nullptr, toQt(error.what())};
    }
}

} // namespace

std::shared_ptr<const Trace> loadRequested(const OpenRequest& request, Progress& progress) {
    const LoadOptions options = request.options();
    if (!request.paths.empty()) {
        return loadTrace(request.paths, options, progress);
    }
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        throw OutputError("a temporary folder for the demo", folder.errorString().toStdString());
    }
    return loadTrace(demo::writeDemo(folder.path().toStdString()), options, progress);
}

std::filesystem::path toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

OpenRequest withStandingFolders(OpenRequest request) {
    for (const QString& folder : settings::symbolFolders()) {
        request.symbols.standingFolders.push_back(toPath(folder));
    }
    return request;
}

LoadOptions OpenRequest::options() const {
    return {.run = run,
            .coreKinds = coreKinds,
            .tickRate = tickRate,
            .symbols = symbols,
            .offset = offset,
            .fetchesTables = true};
}

bool OpenRequest::canBeRepeated() const {
    return !paths.empty() && std::ranges::count(paths, kStandardInput) == 0;
}

QString OpenRequest::name() const {
    if (paths.empty()) {
        return QObject::tr("Simulated demo");
    }
    const std::filesystem::path& first = paths.front();
    const QString file =
        toQt(displayName(first.has_filename() ? first.filename() : first.parent_path().filename()));
    return paths.size() == 1
               ? file
               : QObject::tr("%1 and %2 more").arg(file, QString::number(paths.size() - 1));
}

Loader::Loader(ViewState& state, QObject* parent) : QObject(parent), state_(state), jobs_(this) {
    connect(&jobs_, &JobRunner::failed, this, [this](const QString& message) {
        Q_EMIT ended();
        Q_EMIT failed(message);
    });
}

void Loader::open(const OpenRequest& request) {
    start(request, false);
}

void Loader::openRun(int run) {
    OpenRequest request = current_;
    request.run = run;
    request.pid.reset();
    open(request);
}

void Loader::reload(const OpenRequest& request) {
    if (std::ranges::count(current_.paths, kStandardInput) > 0) {
        Q_EMIT failed(tr("Standard input cannot be read again. Give symbols, core kinds and an "
                         "offset on the command line."));
    } else if (state_.isOpen()) {
        start(request, true);
    }
}

void Loader::rename(const SymbolOptions& symbols) {
    OpenRequest request = current_;
    request.symbols = symbols;
    reload(request);
}

void Loader::rememberRecordings() {
    remembers_ = true;
    connect(&state_.marks(), &MarkList::changed, this, &Loader::rememberOpenRecording);
}

void Loader::rememberOpenRecording() {
    if (remembers_ && !current_.paths.empty() &&
        !remember(state_.trace(), {state_.annotations(), current_.coreKinds}) &&
        !state_.marks().all().empty()) {
        Q_EMIT failed(
            tr("The marks cannot be written to the settings folder. File > Save keeps them."));
    }
}

void Loader::start(const OpenRequest& request, bool isReload) {
    rememberOpenRecording();
    OpenRequest complete = withStandingFolders(request);
    std::optional<Annotations> kept;
    if (isReload) {
        complete.pid.reset();
        kept = Annotations{
            .view = SavedView{state_.visible(), savedFormOf(state_.trace(), state_.selection())}};
    }
    jobs_.start([complete, kept, recalls = remembers_ && !isReload && !request.paths.empty()](
                    Progress& progress) { return loadDocument(complete, kept, recalls, progress); },
                [this, request, isReload](const Outcome& outcome) {
                    if (!outcome.document) {
                        Q_EMIT ended();
                        Q_EMIT failed(outcome.contradiction);
                        Q_EMIT contradicted(request, outcome.contradiction);
                        return;
                    }
                    rememberOpenRecording();
                    current_ = request;
                    current_.coreKinds = outcome.coreKinds;
                    wasReloaded_ = isReload;
                    isReload ? state_.replace(outcome.document) : state_.open(outcome.document);
                    Q_EMIT ended();
                    Q_EMIT loaded();
                });
    Q_EMIT started(request.name());
}

void Loader::cancel() {
    jobs_.cancel();
    Q_EMIT ended();
}

void Loader::close() {
    rememberOpenRecording();
    current_ = {};
    wasReloaded_ = false;
    state_.close();
    cancel();
}

} // namespace corelane::ui
