#pragma once

#include <memory>

namespace corelane {

struct StackProfile;

} // namespace corelane

namespace corelane::ui {

/// One of the views of the stacks' panel. Only the one in front has a profile.
class StackPage {
public:
    virtual ~StackPage() = default;

    /// Null makes it let go of the last.
    virtual void display(std::shared_ptr<const StackProfile> profile) = 0;
};

} // namespace corelane::ui
