#include "core/model/tables/known_schemas.h"

#include <algorithm>
#include <array>

namespace corelane {
namespace {

constexpr auto kKnownSchemas = std::to_array<KnownSchema>({
    // Frames and the GPU.
    {"hitches", "Hitches", "label=narrative-description"},
    {"hitches-summary", "Hitches", "label=type-label show=spans"},
    {"hitches-frame-lifetimes", "Frames", "label=swap-id"},
    {"hitches-renders", "Renders", "label=label depth=containment-level"},
    {"displayed-surfaces-interval", "Frames on screen", "label=event-label by=display-name"},
    {"display-vsyncs-interval", "Vertical sync", "label=event by=display-name"},
    {"core-animation-fps-estimate", "Frames per second",
     "value=fps,device-utilization show=counters"},
    {"graphics-statistic", "Graphics driver", "by=stat value=value show=counters"},
    {"metal-gpu-intervals", "GPU", "label=event-label by=channel-name show=spans"},

    // What a program does.
    {"runloop-intervals", "Run loop", "label=interval-type depth=containment-level"},
    {"dyld-activity-interval", "dyld", "label=symbol,path,type depth=level"},
    {"dyld-library-load", "Libraries loaded", "label=path,type"},
    {"PointsOfInterestEvents", "Points of interest", "label=name thread="},
    {"region-of-interest", "Regions of interest", "label=name thread= stack=start-backtrace"},
    {"os-log", "Log", "label=message by=message-type thread="},
    {"gcd-perf-event", "Dispatch warnings", "label=dispatch-perf-event"},
    {"SwiftTaskLifetime", "Swift tasks", "label=task"},
    {"SwiftTaskStateTable", "Swift task", "label=state by=task thread="},
    {"swiftui-updates", "SwiftUI updates", "label=description show=spans"},
    {"SwiftUIFilteredUpdates", "SwiftUI updates", "label=description show=spans"},
    {"swiftui-layout-updates", "SwiftUI layout", "label=description show=spans"},
    {"swiftui-update-groups", "SwiftUI update groups", "label=label stack=backtrace"},
    {"swiftui-causes", "SwiftUI causes", "label=source-node"},
    {"core-data-fetch", "Core Data fetches", "label=fetch-entity"},
    {"core-data-save", "Core Data saves", ""},
    {"core-data-fault", "Core Data faults", "duration=fault-duration"},
    {"core-data-relationship-fault", "Core Data relationships", "duration=fault-duration"},

    // Network and files.
    {"com-apple-cfnetwork-task-intervals", "HTTP",
     "label=url private=url,http-path,server-ip,task-description"},
    {"network-connection-detected", "Connections", "label=remote-address show=spans"},
    {"network-connection-update", "Network", "value=rx-bytes,tx-bytes show=counters"},
    {"fs-syscall", "File calls", "label=syscall size=bytes show=spans"},
    {"disk-io-routine", "Disk", "label=operation size=bytes show=spans"},

    // The details of the memory instruments' tracks.
    {"allocations", "Allocations", "label=category show=spans"},
    {"leaks", "Leaks", "label=leaked-object"},
    {"vm-regions", "VM regions", "label=type size=virtual-size"},

    // The machine, and what it spends.
    {"counters-profile", "Hardware counters", "value=counters-array by= stack= show=counters"},
    {"system-load", "System load", "value=load by= show=counters"},
    {"activity-monitor-process-live", "Activity Monitor",
     "value=memory-physical-footprint,disk-bytes-read-per-second,"
     "disk-bytes-written-per-second rate=idle-wakeups by= show=counters"},
    {"activity-monitor-system", "The whole machine",
     "value=cpu-total-load,memory-physical-used,vm-swap-used,disk-bytes-read-per-second,"
     "disk-bytes-written-per-second,net-bytes-in-per-second,net-bytes-out-per-second "
     "show=counters"},
    {"abstract-power-measurement", "Energy use", "value=abstract-power by= show=counters"},
    {"logged-cpu-activity", "CPU activity", "value=usage by=kind show=counters"},
    {"logged-network-activity", "Network activity",
     "value=bytes-in,bytes-out by=interface show=counters"},
    {"logged-brightness", "Brightness", "value=brightness by= show=counters"},
    {"logged-bluetooth-state", "Bluetooth", ""},
    {"logged-gps-state", "GPS", ""},
    {"logged-sleep-wake-state", "Sleep and wake", ""},
    {"logged-wifi-state", "Wi-Fi", ""},
    {"device-thermal-state-intervals", "Thermal", "label=thermal-state show=elsewhere"},

    // Made by an analysis.
    {"critical-path", "Held up by", "label=what show=spans"},

    // From other tools.
    {"power-counters", "Counters", "value=value by=name unit=unit show=counters"},
    {"power-tasks", "", "show=elsewhere"},
    {"thermal-pressure", "Thermal", "show=elsewhere"},
    {"process-cpu", "", "show=elsewhere"},
    {"call-counts", "", "show=elsewhere"},
    {"execs", "Programs run", "show=elsewhere"},
    {"reported-events", "", "show=elsewhere"},
    {"process-states", "", "show=elsewhere"},

    // The model takes these into its lanes, samples, spans, events and names.
    {"time-profile", "", "show=none"},
    {"cpu-profile", "", "show=none"},
    {"time-sample", "", "show=none"},
    {"thread-state", "", "show=none"},
    {"cpu-state", "", "show=none"},
    {"context-switch", "", "show=none"},
    {"thread-narrative", "", "show=none"},
    {"cpu-narrative", "", "show=none"},
    {"syscall", "", "show=none"},
    {"virtual-memory", "", "show=none"},
    {"life-cycle-period", "", "show=none"},
    {"potential-hangs", "", "show=none"},
    {"os-signpost", "", "show=none"},
    {"os-signpost-interval", "", "show=none"},
    {"OSSignpostIntervals", "", "show=none"},
    {"ThreadPriority", "", "show=none"},
    {"ThreadQoSTable", "", "show=none"},
    {"kdebug*", "", "show=none"},
    {"thread-name", "", "show=none"},
    {"thread-info", "", "show=none"},
    {"process-info", "", "show=none"},

    // These repeat other tables, serve only drawing, or only give names.
    {"tick", "", "show=none"},
    {"*-arg", "", "show=none"},
    {"*-layout", "", "show=none"},
    {"*-draw", "", "show=none"},
    {"roi-metadata", "", "show=none"},
    {"sysmon-*", "", "show=none"},
    {"activity-monitor-process-ledger", "", "show=none"},
    {"context-switch-sample", "", "show=none"},
    {"thread-snapshot", "", "show=none"},
    {"energy-log-*", "", "show=none"},
    {"developer-thread-name-update", "", "show=none"},
    {"syscall-name-map", "", "show=none"},
    {"vnode-to-path", "", "show=none"},
    {"time-info", "", "show=none"},
    {"target-capability", "", "show=none"},
    {"device-display-info", "", "show=none"},
    {"SwiftTasksInfoTable", "", "show=none"},
});

bool matchesPattern(std::string_view name, std::string_view pattern) {
    if (pattern.starts_with('*')) {
        return name.ends_with(pattern.substr(1));
    }
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : name == pattern;
}

} // namespace

const KnownSchema* findKnownSchema(std::string_view name) {
    const auto* const found = std::ranges::find_if(kKnownSchemas, [name](const KnownSchema& known) {
        return matchesPattern(name, known.name);
    });
    return found == kKnownSchemas.end() ? nullptr : found;
}

std::span<const KnownSchema> knownSchemas() {
    return kKnownSchemas;
}

} // namespace corelane
