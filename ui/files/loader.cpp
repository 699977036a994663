#include "ui/files/loader.h"

#include "core/base/text.h"
#include "core/demo/demo.h"
#include "core/load/load.h"
#include "core/model/contradiction.h"
#include "ui/shell/settings.h"
#include "ui/theme/text.h"

#include <QTemporaryDir>

namespace corelane::ui {
namespace {

/// A document, or else how the files contradict each other.
struct Outcome {
    std::shared_ptr<const Document> document;
    QString contradiction;
};

Outcome loadDocument(const OpenRequest& request, std::optional<Pid> shown, Progress& progress) {
    try {
        std::shared_ptr<const Trace> trace = loadRequested(request, progress);
        progress.throwIfCancelled();
        return {std::make_shared<const Document>(std::move(trace), shown), {}};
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
            .offset = offset};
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
    start(request, request.pid, false);
}

void Loader::openRun(int run) {
    OpenRequest request = current_;
    request.run = run;
    request.pid.reset();
    open(request);
}

void Loader::rename(const SymbolOptions& symbols) {
    if (!state_.isOpen()) {
        return;
    }
    if (std::ranges::count(current_.paths, kStandardInput) > 0) {
        Q_EMIT failed(tr("Standard input cannot be read again. Give the symbols with --symbols."));
        return;
    }
    OpenRequest request = current_;
    request.symbols = symbols;
    const ProcessId process = state_.selection().process;
    start(request, process ? std::optional(state_.trace().catalog[process].pid) : std::nullopt,
          true);
}

void Loader::start(const OpenRequest& request, std::optional<Pid> shown, bool isRenaming) {
    const OpenRequest complete = withStandingFolders(request);
    jobs_.start(
        [complete, shown](Progress& progress) { return loadDocument(complete, shown, progress); },
        [this, request, isRenaming](const Outcome& outcome) {
            if (!outcome.document) {
                Q_EMIT ended();
                Q_EMIT failed(outcome.contradiction);
                Q_EMIT contradicted(request, outcome.contradiction);
                return;
            }
            current_ = request;
            wasRenamed_ = isRenaming;
            isRenaming ? state_.replace(outcome.document) : state_.open(outcome.document);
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
    current_ = {};
    wasRenamed_ = false;
    state_.close();
    cancel();
}

} // namespace corelane::ui
