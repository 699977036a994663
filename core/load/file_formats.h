#pragma once

#include "core/import/stream_input.h"
#include "core/load/load.h"
#include "core/merge/unindexed_trace.h"

namespace corelane {

/// One file of a load.
struct FileInput {
    StreamInput stream;
    const LoadOptions& options;
    Progress& progress;
    /// Whether the load has no other input.
    bool isAlone = false;
    /// Where a saved file goes, instead of into the builder.
    std::optional<UnindexedTrace>& saved;
};

/// Reads the file in the first format that recognises it, or else returns false. Throws InputError.
bool readInItsFormat(const FileInput& input);

void noteCutOff(Notes& notes, const std::string& file, const std::string& damage);

} // namespace corelane
