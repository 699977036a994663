#pragma once

#include "core/base/progress.h"
#include "core/base/workers.h"
#include "core/import/xctrace/export_reader.h"
#include "core/load/symbol_options.h"
#include "core/model/trace.h"

#include <filesystem>
#include <memory>

namespace corelane {

struct LoadOptions {
    /// Defaults to the last run with data.
    std::optional<int> run{};
    /// One letter for each CPU number, such as "EEEEPPPP", where the recording gives no kind.
    std::string coreKinds{};
    /// For a capture that does not give the speed of its clock.
    std::optional<TickRate> tickRate{};
    SymbolOptions symbols{};
    /// Moves the files of other tools later, against the recording or the main file.
    Nanos offset{};
    TableDemand tables = TableDemand::all();
    /// Where there is Xcode, a bundle's table that cannot be decoded is exported by xctrace.
    bool fetchesTables = false;
    unsigned workers = defaultWorkerCount();
    xctrace::RowParsing rowParsing = xctrace::RowParsing::Fast;
    std::size_t pieceSize = xctrace::ReadOptions().pieceSize;
};

/// Whether the text can be LoadOptions::coreKinds: capital letters, one for each core.
bool isCoreKindList(std::string_view letters);

/// Reads a number of ticks a second.
std::optional<TickRate> parseTickRate(std::string_view text);

/// Reads files and folders of one recording, recognised by content, into one trace. A dSYM or
/// binary among them is taken as symbols.
///
/// A file that cannot be used becomes a warning as long as another can. Throws InputError when none
/// can, when a path does not exist, or when the files contradict each other; and Cancelled.
std::shared_ptr<const Trace> loadTrace(const std::vector<std::filesystem::path>& paths,
                                       const LoadOptions& options, Progress& progress);

} // namespace corelane
