#include "core/load/load.h"

#include "core/base/text.h"
#include "core/io/decompress.h"
#include "core/io/utf16.h"
#include "core/load/foreign_file.h"
#include "core/load/input_files.h"
#include "core/symbols/demangle.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

/// Files are recognised by this much of their start.
constexpr std::size_t kHeadSize = std::size_t{64} * 1024;

std::unique_ptr<PeekableSource> openInput(const fs::path& path, Progress& progress) {
    return asUtf8(decompressed(openFile(path, progress)));
}

/// Looks only at regular files, because looking at a pipe would use it up.
bool holdsTableOfContents(const fs::path& path) {
    std::error_code error;
    Progress uncounted;
    try {
        return fs::is_regular_file(path, error) &&
               xctrace::isTableOfContents(openInput(path, uncounted)->peek(kHeadSize));
    } catch (const InputError&) {
        return false; // It is reported when the file is read.
    }
}

void importFile(const fs::path& path, const LoadOptions& options, TraceBuilder& builder,
                Progress& progress) {
    const std::string name = displayName(path);
    const std::unique_ptr<PeekableSource> source = openInput(path, progress);
    const std::string_view head = source->peek(kHeadSize);
    if (xctrace::isMemoryExport(head)) {
        throw InputError(name,
                         "an Allocations, Leaks or VM Tracker export. Corelane shows CPU use; "
                         "record with the System Trace or Time Profiler template.");
    }
    if (xctrace::isExport(head)) {
        const xctrace::ReadOptions reading{options.workers, options.rowParsing, options.pieceSize};
        xctrace::readExport(*source, name, reading, builder);
        return;
    }
    const std::string damage = source->damage();
    throw InputError(name, damage.empty() ? describeForeignFile(head) : damage);
}

void reportRefusals(std::vector<std::string> refusals, std::size_t fileCount, Notes& notes) {
    constexpr std::size_t kMostListed = 5;
    if (refusals.size() < fileCount) {
        for (const std::string& refusal : refusals) {
            notes.warn("skipped-file", "Skipped " + refusal);
        }
        return;
    }
    if (refusals.size() > kMostListed) {
        refusals.resize(kMostListed);
        refusals.push_back("Also unusable: " + countOf(fileCount - kMostListed, "more file") + ".");
    }
    throw InputError(refusals.empty() ? "There is nothing to open." : join(refusals, "\n"));
}

} // namespace

bool isCoreKindList(std::string_view letters) {
    return !letters.empty() && letters.size() <= Catalog::kMaxCores &&
           std::ranges::all_of(letters, [](char c) { return c >= 'A' && c <= 'Z'; });
}

std::shared_ptr<const Trace> loadTrace(const std::vector<fs::path>& paths,
                                       const LoadOptions& options, Progress& progress) {
    std::vector<fs::path> files = listInputFiles(paths);
    std::stable_partition(files.begin(), files.end(), holdsTableOfContents);
    for (const fs::path& file : files) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        progress.expect(error ? 0 : size);
    }

    TraceBuilder builder;
    std::vector<std::string> refusals;
    for (const fs::path& file : files) {
        const std::size_t tablesBefore = builder.tables.size();
        try {
            importFile(file, options, builder, progress);
        } catch (const InputError& error) {
            builder.tables.resize(tablesBefore);
            refusals.emplace_back(error.what());
        }
    }
    reportRefusals(std::move(refusals), files.size(), builder.notes);

    builder.catalog.stacks.assignFunctions(builder.catalog.strings, readableName);
    return buildTrace(std::move(builder), {options.run, options.coreKinds, options.workers},
                      progress);
}

} // namespace corelane
