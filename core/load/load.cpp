#include "core/load/load.h"

#include "core/base/text.h"
#include "core/import/kdebug/event_decoder.h"
#include "core/load/frame_naming.h"
#include "core/load/input_files.h"
#include "core/load/input_reader.h"
#include "core/load/reopen.h"

namespace corelane {
namespace {

/// Moves dSYMs, binaries and the like from the inputs to the symbols.
std::vector<std::filesystem::path> withoutSymbols(const std::vector<std::filesystem::path>& inputs,
                                                  SymbolOptions& symbols) {
    std::vector<std::filesystem::path> rest;
    for (const std::filesystem::path& path : inputs) {
        (isSymbolPath(path) ? symbols.paths : rest).push_back(path);
    }
    if (rest.empty() && !inputs.empty()) {
        throw InputError(displayName(inputs.front()),
                         "it holds symbols, as a dSYM or a Mach-O binary does, and is no "
                         "recording. Open a recording with it.");
    }
    return rest;
}

} // namespace

bool isCoreKindList(std::string_view letters) {
    return !letters.empty() && letters.size() <= Catalog::kMaxCores &&
           std::ranges::all_of(letters, [](char c) { return c >= 'A' && c <= 'Z'; });
}

std::optional<TickRate> parseTickRate(std::string_view text) {
    return TickRate::perSecond(parseUnsigned(text).value_or(0));
}

std::shared_ptr<const Trace> loadTrace(const std::vector<std::filesystem::path>& paths,
                                       const LoadOptions& options, Progress& progress) {
    SymbolOptions symbols = options.symbols;
    std::vector<std::filesystem::path> files =
        withoutSymbols(listInputFiles(withoutSymbols(paths, symbols)), symbols);
    std::stable_partition(files.begin(), files.end(), InputReader::goesFirst);
    for (const std::filesystem::path& file : files) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(file, error);
        progress.expect(error ? 0 : size);
    }

    TraceBuilder builder;
    builder.demand = options.tables;
    InputReader reader(options, files.size(), builder, progress);
    for (const std::filesystem::path& file : files) {
        reader.read(file);
    }
    reader.finish();
    if (reader.saved()) {
        LoadOptions withSymbols = options;
        withSymbols.symbols = symbols;
        return reopen(std::move(*reader.saved()), withSymbols, progress);
    }

    kdebug::decodeEvents(builder, options.tickRate, options.workers, progress);
    nameFrames(builder, symbols, options.workers, progress);
    return buildTrace(std::move(builder),
                      {options.run, options.coreKinds, options.workers, options.offset}, progress);
}

} // namespace corelane
