#pragma once

#include "core/load/load.h"

#include <ostream>

namespace corelane {

struct SaveRequest {
    /// The run that the file opens on.
    const Trace& trace;
    /// What it was loaded from, and how. The other runs are read from there and saved too. With
    /// none, or with one that can be read only once, that run alone is saved.
    std::vector<std::filesystem::path> inputs{};
    LoadOptions options{};
    /// Leaves out paths, and the names of users and hosts.
    bool anonymise = false;
    bool onlyThisRun = false;
    /// In place of the trace's own.
    std::optional<Annotations> annotations{};
};

/// Returns a sentence for each thing that the file lacks.
std::vector<std::string> writeSavedFile(std::ostream& out, const SaveRequest& request,
                                        Progress& progress);

/// The run as a file that was saved with `anonymise` gives it back.
std::shared_ptr<const Trace> anonymisedCopy(const Trace& trace, const Annotations& annotations);

/// Marks and a view, as a saved file keeps them. Reading throws DamagedData.
std::string bytesOfAnnotations(const Annotations& annotations);
Annotations annotationsFrom(std::string_view bytes);

/// Replaces the file only once the new one is whole. Throws OutputError, also for a path that would
/// overwrite a recording among the inputs; and Cancelled.
std::vector<std::string> saveTrace(const std::filesystem::path& file, const SaveRequest& request,
                                   Progress& progress);

} // namespace corelane
