#pragma once

#include "core/model/tables/data_table.h"

/// The tables that Corelane makes of other tools' readings. Saved files hold their names and their
/// columns, so a new column goes at the end.
namespace corelane {

struct ToolTable {
    std::string_view name;
    /// As for Schema::parse, with one space between columns and a type for each.
    std::string_view columns;

    Schema schema() const { return Schema::parse(name, columns); }

    /// A mnemonic that is not there does not compile.
    consteval ColumnId operator[](std::string_view mnemonic) const {
        std::size_t index = 0;
        for (std::string_view rest = columns; rest.substr(0, rest.find(':')) != mnemonic; ++index) {
            rest = rest.substr(rest.find(' ')).substr(1);
        }
        return ColumnId(index);
    }
};

/// powermetrics' figures about the whole machine. The unit is "MHz", "%", "mW" or "/s".
inline constexpr ToolTable kPowerCounters{
    "power-counters",
    "start:start-time duration:duration name:string value:fixed-decimal unit:string"};

/// What powermetrics saw of each active process in each of its intervals. `cores` is CPU time as a
/// multiple of one core, `p-core-share` runs from 0 to 1, and `latency-tier`, from 0 to 5, is how
/// far timers may be put off.
inline constexpr ToolTable kPowerTasks{
    "power-tasks", "start:start-time duration:duration process:process cores:fixed-decimal "
                   "wakeups:events-per-second idle-wakeups:events-per-second "
                   "energy-impact:fixed-decimal p-core-share:fixed-decimal latency-tier:uint32"};

inline constexpr ToolTable kThermalPressure{
    "thermal-pressure", "start:start-time duration:duration thermal-state:thermal-state"};

/// The CPU time of each process over a whole spindump.
inline constexpr ToolTable kProcessCpu{"process-cpu", "process:process cpu:duration-on-core"};

/// System calls that a tool only counted. One that counts by process gives no name.
inline constexpr ToolTable kCallCounts{
    "call-counts", "name:syscall process:process calls:event-count errors:event-count "
                   "total:duration cpu:duration-on-core"};

/// Attempts to run a program. The result is 0, or a negative errno.
inline constexpr ToolTable kExecs{"execs", "time:event-time process:process parent-pid:pid "
                                           "name:string arguments:string result:int64"};

/// What a report of the system says was wrong. `kind` is the name of a kind of finding, `what`
/// completes a sentence about the process, and `detail` gives the grounds. A report without a
/// timeline gives no start, and MetricKit may give no process.
inline constexpr ToolTable kReportedEvents{
    "reported-events",
    "start:start-time duration:duration process:process kind:string what:string detail:string "
    "thread:thread"};

/// A process at one moment, from taskinfo, `ps -M` or part of a spindump. `priority` is that of its
/// highest thread.
inline constexpr ToolTable kProcessStates{
    "process-states", "process:process app-nap:boolean background:boolean threads:event-count "
                      "priority:sched-priority cpu-percent:percent"};

inline constexpr std::array kToolTables{kPowerCounters,  kPowerTasks,   kThermalPressure,
                                        kProcessCpu,     kCallCounts,   kExecs,
                                        kReportedEvents, kProcessStates};

/// Instruments' tables that analyses read. Their columns vary, and are found by name.
inline constexpr std::string_view kFrameRateTable = "core-animation-fps-estimate";
inline constexpr std::string_view kLogTable = "os-log";
inline constexpr std::string_view kActivityTable = "activity-monitor-process-live";
inline constexpr std::string_view kThermalStateTable = "device-thermal-state-intervals";

// Cells for these tables. Each is absent for none.

inline Value startCell(std::optional<Nanos> time) {
    return time ? Value{static_cast<std::uint64_t>(time->count()), ValueKind::Number} : Value();
}

inline Value lengthCell(std::optional<Nanos> length) {
    return length ? Value{static_cast<std::uint64_t>(length->count()), ValueKind::Duration}
                  : Value();
}

inline Value countCell(std::optional<std::uint64_t> count) {
    return count ? Value{*count, ValueKind::Number} : Value();
}

inline Value flagCell(std::optional<bool> flag) {
    return flag ? Value{*flag ? 1U : 0U, ValueKind::Number} : Value();
}

inline Value signedCell(std::optional<std::int64_t> number) {
    return number ? Value::ofSigned(*number) : Value();
}

inline Value decimalCell(std::optional<double> number) {
    return number ? Value::ofDecimal(*number) : Value();
}

/// The inverse of `lengthCell`.
inline std::optional<Nanos> lengthIn(Value cell) {
    const bool isLength = cell.isInteger() && cell.signedInteger() >= 0;
    return isLength ? std::optional(Nanos(cell.bits)) : std::nullopt;
}

/// Makes the table if it is not there.
inline DataTable& toolTableIn(DataTables& tables, const ToolTable& table) {
    const auto found = tables.find(table.name);
    return found != tables.end()
               ? found->second
               : tables.emplace(table.name, DataTable(table.schema())).first->second;
}

inline void addToolRow(DataTables& tables, const ToolTable& table,
                       std::initializer_list<Value> row) {
    toolTableIn(tables, table).append({row.begin(), row.size()});
}

} // namespace corelane
