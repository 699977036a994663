#include "core/model/tables/cell_types.h"

#include "core/base/text.h"

#include <array>
#include <map>

namespace corelane {
namespace {

constexpr CellType kUnknownType{"", "", Encoding::Unknown, Unit::None, Privacy::LeftOut};

constexpr auto kCellTypes = std::to_array<CellType>({
    // Times.
    {"start-time", "StartTime", Encoding::Number, Unit::Time},
    {"event-time", "RecordedEventTimestamp", Encoding::Number, Unit::Time},
    {"sample-time", "SampleTimestamp", Encoding::Number, Unit::Time},
    {"time-of-day", "TimeOfDay", Encoding::Number, Unit::Time},
    {"duration", "Duration", Encoding::Duration, Unit::Nanoseconds},
    {"duration-on-core", "DurationOnCPU", Encoding::Duration, Unit::Nanoseconds},
    {"duration-waiting", "DurationWaiting", Encoding::Duration, Unit::Nanoseconds},
    {"weight", "TimeSampleWeight", Encoding::Duration, Unit::Nanoseconds},
    {"mach-absolute-time", "MachAbsoluteTime", Encoding::Number},
    {"mach-continuous-time", "MachContinuousTime", Encoding::Number},
    {"mach-timebase-info", "MachTimebaseInfo", Encoding::Ratio},
    {"time-since-epoch", "TimeSinceEpoch", Encoding::Decimal},

    // Measures.
    {"event-count", "EventCount", Encoding::Number, Unit::Count},
    {"cycle-weight", "CycleWeight", Encoding::Cycles, Unit::Count},
    {"pmc-event", "PMCEvent", Encoding::Events, Unit::Count},
    {"pmc-events", "CoreProfilePMCEventsArray", Encoding::Numbers, Unit::Count},
    {"size-in-pages", "SizeInPages", Encoding::Number, Unit::Count},
    {"graphics-driver-counter", "GraphicsDriverCounter", Encoding::Number, Unit::Count},
    {"abstract-power", "AbstractPower", Encoding::Number, Unit::Amount},
    {"size-in-bytes", "SizeInBytes", Encoding::Bytes, Unit::Bytes},
    {"disk-size-in-bytes", "DiskSizeInBytes", Encoding::Bytes, Unit::Bytes},
    {"network-size-in-bytes", "NetworkSizeInBytes", Encoding::Bytes, Unit::Bytes},
    {"size-in-bytes-per-second", "SizeInBytesPerSecond NetworkSizeInBytesPerSecond",
     Encoding::Number, Unit::BytesPerSecond},
    {"events-per-second", "EventsPerSecond", Encoding::Decimal, Unit::PerSecond},
    {"fps", "FramesPerSecond", Encoding::Decimal, Unit::FramesPerSecond},
    {"percent", "Percentage PercentageLoads", Encoding::Percent, Unit::Percent},
    {"system-cpu-percent", "SystemCPUPercentage", Encoding::Percent, Unit::Percent},
    {"load", "SystemLoad", Encoding::Decimal, Unit::Amount},
    {"fixed-decimal", "PrototypeFixedDecimalValue", Encoding::Decimal, Unit::Amount},

    // Ids and codes.
    {"uint64", "PrototypeValue", Encoding::Number},
    {"uint32", "GenericUInt32", Encoding::Number},
    {"int64", "", Encoding::Number},
    {"boolean", "Boolean", Encoding::Number},
    {"pid", "ProcessID ProcessGroupID", Encoding::Number},
    {"tid", "ThreadID", Encoding::Number},
    {"process-uid", "ProcessUID", Encoding::Number},
    {"sched-priority", "SchedulingPriority", Encoding::Number},
    {"time-sample-kind", "TimeSample", Encoding::Number},
    {"layout-id", "LayoutID", Encoding::Number},
    {"configuration-id", "ConfigurationID", Encoding::Number},
    {"version-number", "VersionNumber", Encoding::Number},
    {"fd", "FileDescriptor", Encoding::Number},
    {"os-signpost-identifier", "OSSignpostIdentifier", Encoding::Number, Unit::Hex},
    {"containment-level", "ContainmentLayoutID", Encoding::Number, Unit::Depth},
    {"metal-nesting-level", "", Encoding::Number, Unit::Depth},
    {"metal-workload-priority", "", Encoding::Number},
    {"metal-command-buffer-id", "", Encoding::Number, Unit::Hex},
    {"gpu-frame-number", "", Encoding::Number},
    {"render-buffer-depth", "", Encoding::Number},
    {"connection-uuid64", "", Encoding::Number},
    {"packed-identifier", "", Encoding::Number},
    {"swift-task-id", "", Encoding::Number},
    {"mach-port", "", Encoding::Number, Unit::Hex},
    {"mach-o-vm-offset", "", Encoding::Number, Unit::Hex},
    {"eight-byte-array", "", Encoding::Number, Unit::Hex, Privacy::LeftOut},
    {"vnode", "VFSVnode", Encoding::Number, Unit::Hex},
    {"syscall-arg", "SystemCallArgument", Encoding::Number, Unit::Hex},
    {"syscall-return", "SystemCallReturnCode", Encoding::Number},
    {"kdebug-class", "KDebugClass", Encoding::Number},
    {"kdebug-subclass", "KDebugSubclass", Encoding::Number},
    {"kdebug-code", "KDebugCode", Encoding::Number},
    {"kdebug-func", "KDebugFunction", Encoding::Number},
    {"kdebug-string", "KDebugStringID", Encoding::Number, Unit::Hex},
    // The kernel packs paths and names into arguments.
    {"kdebug-arg", "KDebugArgument", Encoding::Word, Unit::Hex, Privacy::LeftOut},
    {"address", "VirtualMemoryAddress", Encoding::Address, Unit::Hex},
    {"text-address", "", Encoding::Address, Unit::Hex},
    {"register-content", "RegisterContents", Encoding::Address, Unit::Hex},
    {"uint64-hex-lowercase", "UnsignedIntegerHexLowercase", Encoding::Address, Unit::Hex},

    // Who and where.
    {"process", "Process", Encoding::Process},
    {"thread", "Thread", Encoding::Thread},
    {"thread-name", "ThreadName", Encoding::ThreadName},
    {"core", "CPUCore", Encoding::Core},

    // Free text.
    {"string", "PrototypeString", Encoding::String},
    {"short-string", "PrototypeShortString", Encoding::String},
    {"medium-length-string", "PrototypeMediumLengthString", Encoding::String},
    {"word-string", "", Encoding::String},
    {"raw-string", "RawString", Encoding::String, Unit::None, Privacy::LeftOut},
    {"narrative-text", "NarrativeText", Encoding::NarrativeText},
    {"narrative", "NarrativeEntry", Encoding::Narrative},
    {"formatted-label", "FormattedLabel", Encoding::Narrative},
    {"os-log-metadata", "OSLogMetadata", Encoding::Message},
    {"format-string", "OSLogFormatString", Encoding::String},
    {"signpost-name", "SignpostName", Encoding::String},
    {"subsystem", "OSLogSubsystem", Encoding::String},
    {"category", "OSLogCategory", Encoding::String},
    {"file-path", "FilePath", Encoding::String, Unit::None, Privacy::LeftOut},
    {"domain-name", "", Encoding::String, Unit::None, Privacy::LeftOut},
    {"sockaddr", "", Encoding::Formatted, Unit::None, Privacy::LeftOut},

    // Words from a fixed list.
    {"state-string", "PrototypeStateString", Encoding::String},
    {"event-string", "PrototypeEvent", Encoding::String},
    {"event-type", "OSLogEvent", Encoding::String},
    {"event-concept", "EventConcept", Encoding::String},
    {"thread-state", "ThreadState", Encoding::String},
    {"core-state", "CPUState", Encoding::String},
    {"sched-event", "SchedulingEvent", Encoding::String},
    {"syscall", "SystemCallName", Encoding::CallName},
    {"symbolic-argument", "SymbolicArgument SymbolicErrnoValue", Encoding::String},
    {"vm-op", "VMOperationName", Encoding::String},
    {"thermal-state", "ThermalState", Encoding::String},
    {"app-period", "ApplicationPeriod", Encoding::String},
    {"commitment", "LoadCommitment", Encoding::String},
    {"hang-type", "HangType", Encoding::String},
    {"cpu-arch-name", "CPUArchName", Encoding::String},
    {"process-status", "ProcessStatus", Encoding::String},
    {"capability", "Capability", Encoding::String},
    {"dyld-activity", "DyldActivity", Encoding::String},
    {"energy-impact", "EnergyImpact", Encoding::String},
    {"graphics-driver-name", "GraphicsDriverName", Encoding::String},
    {"graphics-driver-statistic", "GraphicsDriverStatistic", Encoding::String},
    {"region-of-interest-class", "RegionOfInterestClass", Encoding::String},
    {"region-of-interest-kind", "RegionOfInterestKind", Encoding::String},
    {"device-session", "", Encoding::String},
    {"display-name", "", Encoding::String},
    {"display-event-name", "", Encoding::String},
    {"vsync-event", "", Encoding::String},
    {"gpu-channel-name", "", Encoding::String},
    {"gpu-state", "", Encoding::String},
    {"metal-device-name", "", Encoding::String},
    {"network-protocol", "", Encoding::String},
    {"swift-task-state", "", Encoding::String},
    {"swiftui-update", "", Encoding::String},

    // Compounds.
    {"any", "Any", Encoding::Any},
    {"uuid", "UUID", Encoding::Uuid},
    {"swift-task", "", Encoding::Formatted},
    {"analysis-core-swift-task", "", Encoding::Formatted},
    {"swift-task-priority", "", Encoding::Formatted},
    {"swift-actor", "", Encoding::Formatted},
    {"typed-array", "", Encoding::Formatted},
    {"view-hierarchy", "", Encoding::Formatted},
    {"description-set", "", Encoding::Formatted},
    {"cause-set", "", Encoding::Formatted},

    // Code.
    {"backtrace", "Backtrace", Encoding::Backtrace},
    {"tagged-backtrace", "TaggedBacktrace", Encoding::TaggedBacktrace},
    {"text-backtrace", "", Encoding::Backtrace},
    {"kperf-bt", "CoreProfileCallstack", Encoding::Callstack},
    {"text-symbol", "TextSymbol", Encoding::Symbol},
    {"library-address", "LibraryAddress", Encoding::Library},
    {"return-location", "ReturnLocation", Encoding::CodeLocation},

    // Parts of an export's cells.
    {"sentinel", "", Encoding::Sentinel},
    {"text-addresses", "", Encoding::AddressList},
    {"frame", "", Encoding::Frame},
    {"binary", "", Encoding::Binary},
    {"source", "", Encoding::Source},
    {"path", "", Encoding::String, Unit::None, Privacy::LeftOut},
});

// A tag is looked up for every element that is not a reference, so this is an open hash table whose
// hash reads only three characters.
constexpr std::size_t kTagSlotCount = 1024;

constexpr std::size_t homeSlotOf(std::string_view tag) {
    const auto at = [tag](std::size_t i) {
        return std::size_t{static_cast<unsigned char>(tag[i])};
    };
    return (tag.size() * 37 + at(0) * 11 + at(tag.size() / 2) * 5 + at(tag.size() - 1)) %
           kTagSlotCount;
}

constexpr auto kTypeInSlot = [] {
    std::array<const CellType*, kTagSlotCount> slots{};
    slots.fill(&kUnknownType);
    for (const CellType& type : kCellTypes) {
        std::size_t slot = homeSlotOf(type.tag);
        while (!slots[slot]->tag.empty()) {
            slot = (slot + 1) % kTagSlotCount;
        }
        slots[slot] = &type;
    }
    return slots;
}();

} // namespace

const CellType& cellTypeOfTag(std::string_view tag) {
    std::size_t slot = tag.empty() ? 0 : homeSlotOf(tag);
    while (kTypeInSlot[slot] != &kUnknownType && kTypeInSlot[slot]->tag != tag) {
        slot = (slot + 1) % kTagSlotCount;
    }
    return *kTypeInSlot[slot];
}

const CellType& cellTypeInBundle(std::string_view name) {
    static const auto byName = [] {
        std::map<std::string_view, const CellType*> types;
        for (const CellType& type : kCellTypes) {
            for (const std::string_view word : splitWords(type.bundleNames)) {
                types[word] = &type;
            }
        }
        return types;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? kUnknownType : *found->second;
}

std::span<const CellType> allCellTypes() {
    return kCellTypes;
}

std::string_view symbolOf(Unit unit) {
    switch (unit) {
    case Unit::Time:
    case Unit::Nanoseconds:
        return "ns";
    case Unit::Bytes:
        return "B";
    case Unit::BytesPerSecond:
        return "B/s";
    case Unit::PerSecond:
        return "/s";
    case Unit::Percent:
        return "%";
    case Unit::FramesPerSecond:
        return "fps";
    default:
        return {};
    }
}

} // namespace corelane
