#pragma once

#include "core/analysis/timeline/inspection.h"
#include "core/demo/export_writer.h"
#include "core/load/load.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

/// Made-up fixtures. They follow docs/formats.md, but no Mac recorded any of them.
namespace corelane::test {

using demo::ExportCell;
using MadeUpRows = std::vector<std::vector<ExportCell>>;

struct MadeUpTable {
    std::string name;
    std::string columns;
    MadeUpRows rows{};
    int run = 1;
    int position = 1;
};

/// One document with a node for each table.
std::string exportOf(const std::vector<MadeUpTable>& tables);
inline std::string exportOf(const MadeUpTable& table) {
    return exportOf(std::vector{table});
}

inline constexpr int kAppPid = 500;

/// A thread of the process "App", unless another is given.
ExportCell appThread(std::uint64_t tid, std::string_view name, int pid = kAppPid,
                     std::string_view process = "App");
inline ExportCell workerThread() {
    return appThread(2, "worker");
}
/// Cores 0 to 3 are E cores, and the rest P cores.
ExportCell core(int number);
/// Frames without a binary, leaf first.
ExportCell stack(const std::vector<std::string>& names);

struct SampleRow {
    Nanos time{};
    ExportCell stack{};
    ExportCell thread = test::appThread(1, "Main Thread");
    ExportCell core = test::core(4);
    std::string state = "Running";
};

struct StateRow {
    ExportCell thread;
    TimeRange range;
    std::string state;
    ExportCell core{};
    int priority = 31;
    ExportCell note{};
};

struct MonitorRow {
    TimeRange range;
    bool napping = false;
    Nanos cpuTotal{};
    int pid = kAppPid;
};

MadeUpTable timeProfile(const std::vector<SampleRow>& rows);
MadeUpTable threadStates(const std::vector<StateRow>& rows);
MadeUpTable cpuStates(const std::vector<StateRow>& rows);
MadeUpTable activityMonitor(const std::vector<MonitorRow>& rows);
MadeUpTable thermalState(TimeRange range, const std::string& state);
/// Signposts of App's main thread.
MadeUpTable signpostIntervalTable(const std::vector<std::pair<std::string, TimeRange>>& intervals);
/// "gadget-io", of no known schema: a row each second from 1 s on, with a size and a stack.
MadeUpTable tableWithStacks();

/// A temporary folder of input files.
class Folder {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

std::shared_ptr<const Trace> load(const std::vector<std::filesystem::path>& paths,
                                  const LoadOptions& options = {});

/// Loads each text as a file of one recording, named 1.xml, 2.xml and so on.
std::shared_ptr<const Trace> loadFiles(const std::vector<std::string>& contents,
                                       const LoadOptions& options = {});
std::shared_ptr<const Trace> loadTables(const std::vector<MadeUpTable>& tables,
                                        const LoadOptions& options = {});

/// The message of the InputError that the action throws, or "no error".
QString errorOf(const std::function<void()>& action);

/// The total count of the notes with this code.
std::uint64_t noteCount(const Trace& trace, std::string_view code);
QString noteText(const Trace& trace, std::string_view code);

/// A line for each field, then the explanation, the narratives and the stack.
QString inspected(const Trace& trace, const Moment& moment);

QString folded(const Trace& trace);

/// Everything in the trace that a user can see, as text, for comparing two traces.
QString fingerprint(const Trace& trace);

std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace corelane::test
