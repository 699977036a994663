#pragma once

#include <optional>

namespace corelane::ui {

/// Where the user has dragged the workspace's dividers, each as the share of the room that lies
/// before it. One that was never dragged suits itself to each trace.
struct Division {
    std::optional<double> timelineWidth{};
    std::optional<double> timelineHeight{};
    std::optional<double> findingsHeight{};
};

} // namespace corelane::ui
