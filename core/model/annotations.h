#pragma once

#include "core/base/time.h"
#include "core/model/ids.h"

#include <optional>
#include <string>
#include <vector>

/// What a user adds to a recording. Ids differ from load to load, so none is used here.
namespace corelane {

/// A named moment, or a range if it has a length.
struct Mark {
    TimeRange range;
    std::string name;
    std::string note{};

    bool operator==(const Mark&) const = default;
};

/// As it is made, it stands for no process.
struct ProcessIdentity {
    Pid pid{};
    /// Among the processes that had the pid, from 1.
    std::uint64_t generation = 0;

    bool operator==(const ProcessIdentity&) const = default;
};

struct ThreadIdentity {
    Tid tid{};
    ProcessIdentity process{};

    bool operator==(const ThreadIdentity&) const = default;
};

/// A selection, by the system's own numbers.
struct SavedSelection {
    std::optional<TimeRange> range{};
    ProcessIdentity process{};
    std::vector<ThreadIdentity> threads{};
    std::vector<std::uint64_t> cores{};
    /// Its label, or empty.
    std::string coreKind{};

    bool operator==(const SavedSelection&) const = default;
};

struct SavedView {
    TimeRange visible;
    SavedSelection selection{};

    bool operator==(const SavedView&) const = default;
};

struct Annotations {
    /// By start.
    std::vector<Mark> marks{};
    std::optional<SavedView> view{};

    bool operator==(const Annotations&) const = default;
};

} // namespace corelane
