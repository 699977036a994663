#pragma once

#include "core/load/load.h"
#include "core/query/selection.h"

#include <CLI/CLI.hpp>

#include <functional>
#include <memory>

namespace corelane::cli {

enum class ExitStatus { Done = 0, BadInput = 1, WrongUsage = 2, GateFailed = 3 };

/// A command that has declared its flags, and runs once they are parsed.
struct Command {
    CLI::App* flags = nullptr;
    std::function<ExitStatus()> run;
};

Command addRecordCommand(CLI::App& app, std::vector<std::string> afterDashes);
Command addSummaryCommand(CLI::App& app);
Command addDiagnoseCommand(CLI::App& app);
Command addFoldCommand(CLI::App& app);
Command addTablesCommand(CLI::App& app);
Command addSqlCommand(CLI::App& app);
Command addCheckCommand(CLI::App& app);
Command addReportCommand(CLI::App& app);
Command addSaveCommand(CLI::App& app);
Command addDemoCommand(CLI::App& app);
Command addDescribeCommand(CLI::App& app);

/// The flags that every command that reads input takes.
class InputFlags {
public:
    struct Loaded {
        std::shared_ptr<const Trace> trace;
        Selection selection;
    };

    /// The object must stay where it is until the flags are parsed.
    void addTo(CLI::App& command);

    /// Shows progress on a terminal, and writes the trace's notes to standard error.
    Loaded load(const TableDemand& tables = TableDemand::none()) const;
    /// Another run; or with paths, another recording, for which only --symbols and --cores hold.
    std::shared_ptr<const Trace> loadAnother(const std::vector<std::string>& paths,
                                             std::optional<int> run,
                                             const TableDemand& tables) const;
    /// As `load`, but with these in place of the paths and the run that were given.
    Loaded loadInstead(const std::vector<std::string>& paths, std::optional<int> run,
                       const TableDemand& tables) const;
    std::optional<int> run() const { return run_; }

    std::vector<std::filesystem::path> paths() const { return {paths_.begin(), paths_.end()}; }
    LoadOptions options() const;
    bool isVerbose() const { return isVerbose_; }

private:
    SymbolOptions symbolOptions() const;
    Selection selectionIn(const Trace& trace) const;

    std::vector<std::string> paths_;
    std::optional<int> run_;
    std::optional<std::int64_t> pid_;
    std::string tid_;
    std::string from_;
    std::string to_;
    std::string coreKind_;
    std::string coreKinds_;
    std::string tickRate_;
    std::string offset_;
    std::vector<std::string> symbolPaths_;
    std::vector<std::string> loadAddresses_;
    bool isVerbose_ = false;
};

} // namespace corelane::cli
