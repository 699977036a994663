#pragma once

#include "core/base/progress.h"
#include "core/io/byte_source.h"
#include "core/merge/unindexed_trace.h"

#include <ostream>

/// The `.corelane` file. docs/saved-files.md has its layout.
namespace corelane::store {

/// A new section does not raise it. A change to a section raises that section's version.
inline constexpr std::uint32_t kFormatVersion = 2;

bool isSavedFile(std::string_view head);

struct WriteOptions {
    /// Leaves out paths, and the names of users and hosts.
    bool anonymise = false;
    unsigned workers = 1;
};

/// Writes a recording run by run, so that only one need be in memory.
class FileWriter {
public:
    /// Each of the runs must then be added. The first is the one that opens by default.
    FileWriter(std::ostream& out, const std::vector<int>& runs, const WriteOptions& options);

    /// The annotations take the place of the trace's own.
    void addRun(const Trace& trace, const Annotations& annotations, Progress& progress);
    /// Opening that run will fail for this reason, as it does in the source.
    void addUnusableRun(int run, const std::string& reason);

private:
    std::ostream& out_;
    WriteOptions options_;
};

/// As the section of a saved file has them. Decoding throws DamagedData.
std::string encodeAnnotations(const Annotations& annotations);
Annotations decodeAnnotations(std::string_view bytes);

struct ReadOptions {
    std::optional<int> run;
    unsigned workers = 1;
    TableDemand tables = TableDemand::all();
};

/// Throws InputError for a newer version, for any damage, and for a run that the file lacks.
UnindexedTrace readSavedFile(ByteSource& source, const std::string& file,
                             const ReadOptions& options, Progress& progress);

} // namespace corelane::store
