#include "tests/support/made_up.h"

#include "core/analysis/timeline/explanations.h"
#include "core/base/text.h"
#include "core/export/folded.h"

#include <fstream>
#include <sstream>

namespace corelane::test {

using namespace demo;

namespace {

ExportCell processOf(const ExportCell& thread) {
    return thread.children.empty() ? ExportCell() : thread.children.back();
}

ExportCell priorityOf(const StateRow& row) {
    return textCell("sched-priority", std::to_string(row.priority));
}

void describeLanes(const Trace& trace, std::ostream& out) {
    const Catalog& catalog = trace.catalog;
    for (const CoreId id : trace.cores) {
        out << catalog.labelOf(id) << '\n';
        for (const CoreInterval& i : trace.coreLanes[id].intervals()) {
            out << i.start.count() << '-' << i.end.count() << ' ' << catalog.labelOf(i.thread)
                << ' ' << numberOf(i.priority) << ' ' << i.interrupt << i.idle << '\n';
        }
    }
    for (const ProcessId process : trace.processes) {
        for (const ThreadId id : trace.threadsOf[process]) {
            for (const ThreadInterval& i : trace.threadLanes[id].intervals()) {
                out << catalog.labelOf(id) << ' ' << i.start.count() << '-' << i.end.count() << ' '
                    << nameOf(i.state) << ' ' << catalog.labelOf(i.core) << ' '
                    << numberOf(i.priority) << ' '
                    << (i.cause ? describeCause(catalog, catalog.causes[i.cause]) : "") << '\n';
            }
        }
    }
}

} // namespace

std::string exportOf(const std::vector<MadeUpTable>& tables) {
    std::ostringstream out;
    ExportWriter writer(out, "Made up for a test.");
    for (const MadeUpTable& table : tables) {
        writer.beginNode(table.name, table.columns, table.position, table.run);
        for (const std::vector<ExportCell>& row : table.rows) {
            writer.addRow(row);
        }
    }
    writer.finish();
    return out.str();
}

ExportCell appThread(std::uint64_t tid, std::string_view name, int pid, std::string_view process) {
    return threadCell(tid, name, processCell(pid, process));
}

ExportCell core(int number) {
    return coreCell(number, number < 4 ? "E" : "P");
}

ExportCell stack(const std::vector<std::string>& names) {
    std::vector<ExportCell> frames;
    frames.reserve(names.size());
    for (const std::string& name : names) {
        frames.push_back(frameCell(name, 0x1'0000'0000 + 4 * (qHash(qt(name), 0) % 0xFFFF)));
    }
    return parentCell("backtrace", frames);
}

MadeUpTable timeProfile(const std::vector<SampleRow>& rows) {
    MadeUpTable table{"time-profile",
                      "time:sample-time thread process core thread-state weight stack:backtrace"};
    for (const SampleRow& row : rows) {
        table.rows.push_back({timeCell("sample-time", row.time), row.thread, processOf(row.thread),
                              row.core, textCell("thread-state", row.state),
                              durationCell("weight", 1ms), row.stack});
    }
    return table;
}

MadeUpTable threadStates(const std::vector<StateRow>& rows) {
    MadeUpTable table{"thread-state",
                      "start:start-time thread state:thread-state duration process core "
                      "cputime:duration-on-core waittime:duration-waiting priority:sched-priority "
                      "note:narrative summary:narrative"};
    for (const StateRow& row : rows) {
        table.rows.push_back({timeCell("start-time", row.range.start), row.thread,
                              textCell("thread-state", row.state),
                              durationCell("duration", row.range.length()), processOf(row.thread),
                              row.core, ExportCell(), ExportCell(), priorityOf(row), row.note,
                              ExportCell()});
    }
    return table;
}

MadeUpTable cpuStates(const std::vector<StateRow>& rows) {
    MadeUpTable table{"cpu-state",
                      "start:start-time cpu:core state:core-state duration process thread "
                      "priority:sched-priority"};
    for (const StateRow& row : rows) {
        table.rows.push_back({timeCell("start-time", row.range.start), row.core,
                              textCell("core-state", row.state),
                              durationCell("duration", row.range.length()), processOf(row.thread),
                              row.thread, priorityOf(row)});
    }
    return table;
}

MadeUpTable activityMonitor(const std::vector<MonitorRow>& rows) {
    MadeUpTable table{
        "activity-monitor-process-live",
        "start:start-time process duration cpu-total:duration-on-core app-nap:boolean"};
    for (const MonitorRow& row : rows) {
        table.rows.push_back({timeCell("start-time", row.range.start),
                              processCell(row.pid, row.pid == kAppPid ? "App" : "Other"),
                              durationCell("duration", row.range.length()),
                              durationCell("duration-on-core", row.cpuTotal),
                              numberCell("boolean", row.napping ? 1 : 0)});
    }
    return table;
}

MadeUpTable signpostIntervalTable(const std::vector<std::pair<std::string, TimeRange>>& intervals) {
    MadeUpTable table{
        "os-signpost-interval",
        "start:start-time duration name:string process start-thread:thread end-thread:thread"};
    const ExportCell thread = appThread(1, "Main Thread");
    for (const auto& [name, range] : intervals) {
        table.rows.push_back({timeCell("start-time", range.start),
                              durationCell("duration", range.length()), textCell("string", name),
                              processOf(thread), thread, thread});
    }
    return table;
}

MadeUpTable tableWithStacks() {
    MadeUpTable table{"gadget-io", "start:start-time duration thread size:size-in-bytes backtrace"};
    const auto add = [&table](std::uint64_t size, const ExportCell& frames) {
        table.rows.push_back(
            {demo::timeCell("start-time", std::chrono::seconds(table.rows.size() + 1)),
             demo::durationCell("duration", 500ms), workerThread(),
             demo::textCell("size-in-bytes", std::to_string(size)), frames});
    };
    add(100, stack({"load", "main"}));
    add(200, stack({"load", "main"}));
    add(4096, stack({"save", "main"}));
    add(1, {});
    return table;
}

MadeUpTable thermalState(TimeRange range, const std::string& state) {
    return {"device-thermal-state-intervals",
            "start:start-time duration thermal-state",
            {{timeCell("start-time", range.start), durationCell("duration", range.length()),
              textCell("thermal-state", state)}}};
}

std::filesystem::path Folder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::shared_ptr<const Trace> load(const std::vector<std::filesystem::path>& paths,
                                  const LoadOptions& options) {
    Progress progress;
    return loadTrace(paths, options, progress);
}

std::shared_ptr<const Trace> loadFiles(const std::vector<std::string>& contents,
                                       const LoadOptions& options) {
    const Folder folder;
    std::vector<std::filesystem::path> paths;
    paths.reserve(contents.size());
    for (const std::string& content : contents) {
        paths.push_back(folder.write(std::to_string(paths.size() + 1) + ".xml", content));
    }
    return load(paths, options);
}

std::shared_ptr<const Trace> loadTables(const std::vector<MadeUpTable>& tables,
                                        const LoadOptions& options) {
    std::vector<std::string> contents;
    contents.reserve(tables.size());
    for (const MadeUpTable& table : tables) {
        contents.push_back(exportOf(table));
    }
    return loadFiles(contents, options);
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

std::uint64_t noteCount(const Trace& trace, std::string_view code) {
    std::uint64_t count = 0;
    for (const Note& note : trace.notes.all()) {
        count += note.code == code ? note.count : 0;
    }
    return count;
}

QString noteText(const Trace& trace, std::string_view code) {
    QString text;
    for (const Note& note : trace.notes.all()) {
        text += note.code == code ? qt(note.message) : QString();
    }
    return text;
}

QString inspected(const Trace& trace, const Moment& moment) {
    const Inspection inspection = inspect(trace, moment);
    std::vector<std::string> lines;
    lines.reserve(inspection.fields.size());
    for (const Inspection::Field& field : inspection.fields) {
        lines.push_back(field.label + ": " + field.value);
    }
    lines.push_back(inspection.explanation);
    lines.insert(lines.end(), inspection.narrative.begin(), inspection.narrative.end());
    lines.insert(lines.end(), inspection.stack.begin(), inspection.stack.end());
    return qt(join(lines, "\n"));
}

QString folded(const Trace& trace) {
    std::ostringstream out;
    writeFolded(out, trace, {}, {});
    return qt(out.str());
}

QString fingerprint(const Trace& trace) {
    std::ostringstream out;
    describeLanes(trace, out);
    writeFolded(out, trace, {}, {.weights = true, .threads = true});
    return qt(out.str());
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace corelane::test
