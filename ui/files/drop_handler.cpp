#include "ui/files/drop_handler.h"

#include "core/load/input_files.h"

#include <QFileInfo>
#include <QMimeData>
#include <QTemporaryDir>
#include <QUrl>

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

/// A path that was copied from a terminal stands for its file.
QStringList pathSpeltIn(const QString& text) {
    constexpr int kLongestPath = 4096;
    const QFileInfo file(text.size() <= kLongestPath ? text.trimmed() : QString());
    return file.isAbsolute() && file.exists() ? QStringList(file.filePath()) : QStringList();
}

OpenRequest partOf(const OpenRequest& whole, std::size_t from, std::size_t to) {
    const auto paths = std::span(whole.paths).subspan(from, to - from);
    return {.paths = {paths.begin(), paths.end()}, .pasted = whole.pasted};
}

} // namespace

OpenRequest requestFor(const QStringList& paths) {
    OpenRequest request;
    std::ranges::transform(paths, std::back_inserter(request.paths), toPath);
    return request;
}

bool holdSymbols(const QStringList& paths) {
    return !paths.isEmpty() && std::ranges::all_of(paths, isSymbolPath, toPath);
}

DropHandler::DropHandler(const ViewState& state, Loader& loader, Banner& banner, QObject* parent)
    : QObject(parent), state_(state), loader_(loader), banner_(banner) {
    connect(&loader, &Loader::contradicted, this, &DropHandler::offerComparison);
    connect(&loader, &Loader::started, this, [this] { waiting_.reset(); });
    connect(&loader, &Loader::loaded, this, [this] {
        if (const std::optional<OpenRequest> other = std::exchange(waiting_, std::nullopt)) {
            Q_EMIT comparisonWanted(*other);
        }
    });
}

bool DropHandler::takes(const QMimeData& data) {
    return data.hasUrls() ? !localPathsIn(data).isEmpty() : data.hasText();
}

void DropHandler::receive(const QMimeData& data) {
    const QString text = data.hasUrls() ? QString() : data.text();
    const QStringList paths = localPathsIn(data) + pathSpeltIn(text);
    if (paths.isEmpty()) {
        receiveText(text);
    } else if (state_.isOpen() && holdSymbols(paths)) {
        Q_EMIT symbolsReceived(paths);
    } else {
        offer(requestFor(paths));
    }
}

void DropHandler::receiveText(const QString& text) {
    if (text.trimmed().isEmpty()) {
        banner_.display(tr("There is nothing to paste. Copy a file, or the output of a tool such "
                           "as sample, spindump, dtrace or perf script."));
        return;
    }
    const auto folder = std::make_shared<const QTemporaryDir>();
    QFile file(folder->filePath(tr("Pasted text")));
    const QByteArray bytes = text.toUtf8();
    if (!folder->isValid() || !file.open(QFile::WriteOnly) || file.write(bytes) != bytes.size() ||
        !file.flush()) {
        banner_.display(tr("The pasted text cannot be written to a temporary folder."));
        return;
    }
    offer({.paths = {toPath(file.fileName())}, .pasted = {folder}});
}

bool DropHandler::canAdd() const {
    return state_.isOpen() && loader_.current().canBeRepeated();
}

void DropHandler::add(const OpenRequest& more) {
    OpenRequest request = loader_.current();
    std::ranges::copy(more.paths, std::back_inserter(request.paths));
    std::ranges::copy(more.pasted, std::back_inserter(request.pasted));
    loader_.open(request);
}

void DropHandler::offer(const OpenRequest& request) {
    if (!state_.isOpen()) {
        loader_.open(request);
        return;
    }
    std::vector<Banner::Choice> choices{{tr("Replace"), [this, request] {
                                             loader_.open(request);
                                         }}};
    if (canAdd()) {
        choices.push_back({tr("Add"), [this, request] {
                               add(request);
                           }});
    }
    choices.push_back({tr("Compare"), [this, request] {
                           Q_EMIT comparisonWanted(request);
                       }});
    const QString question =
        canAdd()
            ? tr("%1: open it in place of this recording, add it as a part, or compare the two?")
            : tr("%1: open it in place of this recording, or compare the two?");
    banner_.offer(question.arg(request.name()), choices);
}

void DropHandler::offerComparison(const OpenRequest& contradicting, const QString& message) {
    const std::vector<std::filesystem::path>& open = loader_.current().paths;
    const std::size_t count = contradicting.paths.size();
    const bool wasAdded = canAdd() && open.size() < count &&
                          std::equal(open.begin(), open.end(), contradicting.paths.begin());
    if (wasAdded) {
        const OpenRequest added = partOf(contradicting, open.size(), count);
        banner_.offer(message, {{tr("Compare"),
                                 [this, added] {
                                     Q_EMIT comparisonWanted(added);
                                 }},
                                {tr("Replace"), [this, added] {
                                     loader_.open(added);
                                 }}});
    } else if (count == 2) {
        const auto compare = [this, contradicting] {
            compareOnceOpen(partOf(contradicting, 0, 1), partOf(contradicting, 1, 2));
        };
        banner_.offer(message, {{tr("Compare"), compare}});
    }
}

void DropHandler::compareOnceOpen(const OpenRequest& first, const OpenRequest& second) {
    loader_.open(first);
    waiting_ = second;
}

} // namespace corelane::ui
