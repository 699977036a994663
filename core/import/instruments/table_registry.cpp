#include "core/import/instruments/table_registry.h"

#include "core/base/text.h"

#include <array>

namespace corelane::instruments {
namespace {

constexpr std::array kKnownTables{
    KnownTable{"time-profile", makeTimeProfileDecoder,
               "time:sample-time thread process core thread-state weight stack:backtrace"},
    KnownTable{"cpu-profile", makeCpuProfileDecoder,
               "time:sample-time thread process core thread-state weight:cycle-weight "
               "stack:backtrace"},
    KnownTable{"counters-profile", makeCountersProfileDecoder,
               "time:sample-time thread process core thread-state stack:backtrace weight:any "
               "counters-array:pmc-events"},
    KnownTable{"time-sample", makeTimeSampleDecoder,
               "time:sample-time thread core-index:core thread-state cp-kernel-callstack:kperf-bt "
               "cp-user-callstack:kperf-bt sample-type:time-sample-kind"},
    KnownTable{"thread-state", makeThreadStateDecoder,
               "start:start-time thread state:thread-state duration process core "
               "cputime:duration-on-core waittime:duration-waiting priority:sched-priority "
               "note:narrative summary:narrative | made-runnable-by-thread:thread "
               "preempted-by-thread:thread yielded-to-thread:thread rebalanced-from-cpu:core "
               "thermal-throttled:boolean"},
    KnownTable{"cpu-state", makeCpuStateDecoder,
               "start:start-time cpu:core state:core-state duration process thread "
               "priority:sched-priority"},
    KnownTable{"context-switch", makeContextSwitchDecoder,
               "time:event-time thread event:sched-event process cpu:core priority:sched-priority "
               "note:narrative"},
    KnownTable{"device-thermal-state-intervals", nullptr,
               "start:start-time duration end:start-time thermal-state track-label:string "
               "is-induced:boolean narrative"},
    KnownTable{"activity-monitor-process-live", nullptr,
               "start:start-time process responsible-process:process duration pid uid:process-uid "
               "cpu-percent:system-cpu-percent cpu-total:duration-on-core thread-count:event-count "
               "mach-port-count:event-count memory-physical-footprint:size-in-bytes "
               "memory-real:size-in-bytes memory-real-private:size-in-bytes "
               "memory-real-shared:size-in-bytes arch-kind:cpu-arch-name "
               "sudden-termination:boolean sandbox:boolean restricted:boolean "
               "idle-wakeups:event-count app-nap:boolean memory-purgeable:size-in-bytes "
               "memory-compressed:size-in-bytes disk-bytes-written:disk-size-in-bytes "
               "disk-bytes-read:disk-size-in-bytes "
               "disk-bytes-written-per-second:size-in-bytes-per-second "
               "disk-bytes-read-per-second:size-in-bytes-per-second preventing-sleep:boolean"},
    KnownTable{"thread-narrative", makeThreadNarrativeDecoder,
               "start:start-time process thread duration significance:narrative-significance "
               "narrative certainty:narrative-certainty backtrace"},
    KnownTable{"cpu-narrative", makeCpuNarrativeDecoder,
               "start:start-time cpu:core significance:narrative-significance duration narrative "
               "backtrace"},
    KnownTable{"syscall", makeSyscallDecoder,
               "start:start-time thread call:syscall duration process cputime:duration-on-core "
               "waittime:duration-waiting arg1:syscall-arg arg2:syscall-arg arg3:syscall-arg "
               "arg4:syscall-arg return:syscall-return errno:syscall-return backtrace "
               "note:narrative signature:formatted-label"},
    KnownTable{"virtual-memory", makeVirtualMemoryDecoder,
               "start:start-time duration thread operation:vm-op process cputime:duration-on-core "
               "waittime:duration-waiting address size:size-in-bytes backtrace"},
    KnownTable{"life-cycle-period", makeLifeCycleDecoder,
               "start:start-time group:string lane:layout-id duration process period:app-period "
               "narrative"},
    KnownTable{"potential-hangs", makeHangDecoder,
               "start:start-time duration hang-type thread process"},
    KnownTable{
        "os-signpost", makeSignpostDecoder,
        "time:event-time thread process event-type scope:string identifier:os-signpost-identifier "
        "name:signpost-name format-string backtrace:text-backtrace subsystem category "
        "message:os-log-metadata | emit-location:return-location"},
    KnownTable{"os-signpost-interval", makeSignpostIntervalDecoder, ""},
    KnownTable{"OSSignpostIntervals", makeSignpostIntervalDecoder, ""},
    KnownTable{"system-load", nullptr,
               "start:start-time duration load ui-load:load ui-load-commitment:commitment"},
    KnownTable{"ThreadPriority", makeThreadPriorityDecoder, ""},
    KnownTable{"ThreadQoSTable", makeThreadQosDecoder, ""},
    KnownTable{"kdebug", makeKdebugDecoder,
               "time:event-time thread core-index:core thread-state cp-kernel-callstack:kperf-bt "
               "cp-user-callstack:kperf-bt class:kdebug-class subclass:kdebug-subclass "
               "code:kdebug-code function:kdebug-func arg1:kdebug-arg arg2:kdebug-arg "
               "arg3:kdebug-arg arg4:kdebug-arg"},
    KnownTable{
        "kdebug-strings", makeKdebugStringsDecoder,
        "time:event-time raw-string raw-string-id:kdebug-string class:kdebug-class "
        "subclass:kdebug-subclass code:kdebug-code function:kdebug-func thread core-index:core"},
    KnownTable{"thread-name", makeThreadInfoDecoder, ""},
    KnownTable{"process-info", makeProcessInfoDecoder,
               "time:event-time pid unique-id:uint64 process process-name:string"},
    KnownTable{"thread-info", makeThreadInfoDecoder,
               "time:event-time pid tid process thread name:thread-name main-thread:boolean"},
};

} // namespace

const KnownTable* findKnownTable(std::string_view name) {
    const auto* const found = std::ranges::find(kKnownTables, name, &KnownTable::name);
    return found == kKnownTables.end() ? nullptr : found;
}

std::vector<Schema> usualSchemas() {
    std::vector<Schema> schemas;
    for (const KnownTable& table : kKnownTables) {
        const std::size_t bar = table.usualColumns.find('|');
        Schema schema = Schema::parse(table.name, table.usualColumns.substr(0, bar));
        if (!schema.columns.empty()) {
            schemas.push_back(schema);
        }
        if (bar != kNotFound) {
            std::ranges::move(Schema::parse("", table.usualColumns.substr(bar + 1)).columns,
                              std::back_inserter(schema.columns));
            schemas.push_back(std::move(schema));
        }
    }
    return schemas;
}

} // namespace corelane::instruments
