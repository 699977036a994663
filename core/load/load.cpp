#include "core/load/load.h"

#include "core/base/text.h"
#include "core/import/kdebug/event_decoder.h"
#include "core/load/input_files.h"
#include "core/load/input_reader.h"
#include "core/symbols/demangle.h"

namespace corelane {
namespace {

void nameFrames(TraceBuilder& builder) {
    std::uint64_t swiftNames = 0;
    builder.catalog.stacks.assignFunctions(builder.catalog.strings,
                                           [&swiftNames](std::string_view symbol) {
                                               swiftNames += isMangledSwift(symbol) ? 1 : 0;
                                               return readableName(symbol);
                                           });
    builder.notes.info("mangled-swift",
                       "A Swift name is left mangled, because only Swift's toolchain can decode "
                       "it. An export of the time-profile table has it readable.",
                       swiftNames);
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
    std::vector<std::filesystem::path> files = listInputFiles(paths);
    std::stable_partition(files.begin(), files.end(), InputReader::goesFirst);
    for (const std::filesystem::path& file : files) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(file, error);
        progress.expect(error ? 0 : size);
    }

    TraceBuilder builder;
    InputReader reader(options, builder, progress);
    for (const std::filesystem::path& file : files) {
        reader.read(file);
    }
    reader.finish();

    kdebug::decodeEvents(builder, options.tickRate, progress);
    nameFrames(builder);
    return buildTrace(std::move(builder), {options.run, options.coreKinds, options.workers},
                      progress);
}

} // namespace corelane
