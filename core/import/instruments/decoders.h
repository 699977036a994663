#pragma once

#include "core/import/instruments/table.h"

namespace corelane::instruments {

using DecoderPtr = std::unique_ptr<TableDecoder>;

DecoderPtr makeTimeProfileDecoder(const DecoderContext& context);
DecoderPtr makeCpuProfileDecoder(const DecoderContext& context);
DecoderPtr makeCountersProfileDecoder(const DecoderContext& context);
DecoderPtr makeTimeSampleDecoder(const DecoderContext& context);
DecoderPtr makeThreadStateDecoder(const DecoderContext& context);
DecoderPtr makeCpuStateDecoder(const DecoderContext& context);
DecoderPtr makeContextSwitchDecoder(const DecoderContext& context);
DecoderPtr makeThreadNarrativeDecoder(const DecoderContext& context);
DecoderPtr makeCpuNarrativeDecoder(const DecoderContext& context);
DecoderPtr makeSyscallDecoder(const DecoderContext& context);
DecoderPtr makeVirtualMemoryDecoder(const DecoderContext& context);
DecoderPtr makeThreadPriorityDecoder(const DecoderContext& context);
DecoderPtr makeThreadQosDecoder(const DecoderContext& context);
DecoderPtr makeLifeCycleDecoder(const DecoderContext& context);
DecoderPtr makeHangDecoder(const DecoderContext& context);
DecoderPtr makeSignpostDecoder(const DecoderContext& context);
DecoderPtr makeSignpostIntervalDecoder(const DecoderContext& context);
DecoderPtr makeProcessInfoDecoder(const DecoderContext& context);
DecoderPtr makeThreadInfoDecoder(const DecoderContext& context);
DecoderPtr makeKdebugDecoder(const DecoderContext& context);
DecoderPtr makeKdebugStringsDecoder(const DecoderContext& context);

} // namespace corelane::instruments
