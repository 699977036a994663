#include "core/import/bundle/encodings.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace corelane::bundle {
namespace {

struct Family {
    Encoding encoding;
    std::string_view types;
};

constexpr std::array kFamilies{
    Family{Encoding::Number,
           "StartTime RecordedEventTimestamp SampleTimestamp SchedulingPriority ProcessID ThreadID "
           "Boolean EventCount TimeSample PrototypeValue SystemCallArgument SystemCallReturnCode "
           "OSSignpostIdentifier LayoutID KDebugClass KDebugSubclass KDebugCode KDebugFunction "
           "KDebugArgument KDebugStringID"},
    Family{Encoding::Duration, "Duration DurationOnCPU DurationWaiting TimeSampleWeight"},
    Family{Encoding::Cycles, "CycleWeight"},
    Family{Encoding::Events, "PMCEvent"},
    Family{Encoding::Address, "VirtualMemoryAddress UnsignedIntegerHexLowercase"},
    Family{Encoding::Bytes, "SizeInBytes"},
    Family{Encoding::Decimal, "SystemLoad PrototypeFixedDecimalValue"},
    Family{Encoding::Percent, "Percentage SystemCPUPercentage"},
    Family{Encoding::Core, "CPUCore"},
    Family{Encoding::ThreadName, "ThreadName"},
    Family{Encoding::String,
           "ThreadState CPUState SchedulingEvent VMOperationName ThermalState ApplicationPeriod "
           "NarrativeText PrototypeString PrototypeShortString PrototypeMediumLengthString "
           "SignpostName OSLogEvent OSLogSubsystem OSLogCategory LoadCommitment SymbolicArgument "
           "SymbolicErrnoValue HangType RawString"},
    Family{Encoding::CallName, "SystemCallName"},
    Family{Encoding::Process, "Process"},
    Family{Encoding::Thread, "Thread"},
    Family{Encoding::Narrative, "NarrativeEntry FormattedLabel OSLogMetadata"},
    Family{Encoding::Any, "Any"},
    Family{Encoding::Backtrace, "Backtrace"},
    Family{Encoding::TaggedBacktrace, "TaggedBacktrace"},
    Family{Encoding::Callstack, "CoreProfileCallstack"},
};

} // namespace

Encoding encodingOf(std::string_view type) {
    for (const Family& family : kFamilies) {
        const std::vector<std::string_view> types = splitWords(family.types);
        if (std::ranges::find(types, type) != types.end()) {
            return family.encoding;
        }
    }
    return Encoding::Opaque;
}

} // namespace corelane::bundle
