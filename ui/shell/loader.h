#pragma once

#include "ui/state/view_state.h"

#include <filesystem>

namespace corelane::ui {

std::filesystem::path toPath(const QString& path);

struct OpenRequest {
    /// Empty for the demo.
    std::vector<std::filesystem::path> paths{};
    std::optional<int> run{};
    std::optional<Pid> pid{};
    std::string coreKinds{};
    std::optional<TickRate> tickRate{};

    /// For the title bar and the progress message.
    QString name() const;
};

/// Loads in the background. What is open stays open unless the load succeeds.
class Loader : public QObject {
    Q_OBJECT

public:
    Loader(ViewState& state, QObject* parent);

    void open(const OpenRequest& request);
    void cancel();
    double fractionDone() const { return jobs_.fractionDone(); }

    /// What the open document was loaded from.
    const OpenRequest& current() const { return current_; }

Q_SIGNALS:
    void started(const QString& name);
    /// After success, failure and cancelling alike.
    void ended();
    void failed(const QString& message);

private:
    ViewState& state_;
    OpenRequest current_;
    JobRunner jobs_;
};

} // namespace corelane::ui
