#pragma once

#include "ui/files/loader.h"
#include "ui/shell/banner.h"

class QMimeData;

namespace corelane::ui {

OpenRequest requestFor(const QStringList& paths);
/// Whether there are some, and each is a dSYM, a binary or the like.
bool holdSymbols(const QStringList& paths);

/// Takes what is dropped or pasted. With a trace open, it asks whether to add, replace or compare.
class DropHandler : public QObject {
    Q_OBJECT

public:
    DropHandler(const ViewState& state, Loader& loader, Banner& banner, QObject* parent);

    /// Whether it is local files, or text.
    static bool takes(const QMimeData& data);
    void receive(const QMimeData& data);
    /// Loads the open files again, together with these.
    void add(const OpenRequest& more);
    /// Not for the demo and standard input, which cannot be read again.
    bool canAdd() const;

Q_SIGNALS:
    void symbolsReceived(const QStringList& paths);
    /// With the trace that is open.
    void comparisonWanted(const corelane::ui::OpenRequest& other);

private:
    void receiveText(const QString& text);
    void offer(const OpenRequest& request);
    void offerComparison(const OpenRequest& contradicting, const QString& message);
    void compareOnceOpen(const OpenRequest& first, const OpenRequest& second);

    const ViewState& state_;
    Loader& loader_;
    Banner& banner_;
    /// To compare with, when the load that is under way succeeds.
    std::optional<OpenRequest> waiting_;
};

} // namespace corelane::ui
