#pragma once

#include "core/io/file_tree.h"
#include "core/load/load.h"
#include "core/load/table_fetcher.h"
#include "core/merge/unindexed_trace.h"

namespace corelane {

/// Recognises each input by its content and runs the importer for it.
class InputReader {
public:
    InputReader(const LoadOptions& options, std::size_t inputCount, TraceBuilder& builder,
                Progress& progress)
        : options_(options),
          builder_(builder),
          progress_(progress),
          isAlone_(inputCount == 1),
          fetcher_(progress) {}

    /// What cannot be used is kept for `finish`. Throws InputError only for a second bundle.
    void read(const std::filesystem::path& path);

    /// Turns refusals into warnings, or throws InputError when no input could be used.
    void finish();

    /// Set when the input is a saved file, which leaves the builder empty.
    std::optional<UnindexedTrace>& saved() { return saved_; }

    /// Tables of contents and bundles come first: they say what other files are, and name more.
    static bool goesFirst(const std::filesystem::path& path);

private:
    /// Takes back what a failed attempt added.
    void attempt(const std::function<void()>& action);
    void readFile(const std::filesystem::path& path);
    void readStream(PeekableSource& source, const std::string& name);
    void readTree(FileTree& tree, const std::filesystem::path& path, bool isArchive);
    void readInterrupted(FileTree& tree, const std::string& name, const std::string& capture);
    void readLooseFiles(FileTree& tree, const std::string& name);
    void readMember(const FileTree& tree, const std::string& file, const std::string& name);

    const LoadOptions& options_;
    TraceBuilder& builder_;
    Progress& progress_;
    bool isAlone_;
    TableFetcher fetcher_;
    std::optional<UnindexedTrace> saved_;
    std::vector<std::string> refusals_;
    std::vector<std::string> bundles_;
    std::size_t accepted_ = 0;
};

} // namespace corelane
