#pragma once

#include "core/import/text/text_input.h"

/// For each format, a strict test of a file's first lines and a reader. Readers throw InputError.
namespace corelane::text {

bool isDtraceStacks(const Head& head);
void readDtraceStacks(TextInput& input);

bool isHotTable(const Head& head);
void readHotTable(TextInput& input);

bool isDtruss(const Head& head);
void readDtruss(TextInput& input);

bool isPowermetricsText(const Head& head);
void readPowermetricsText(TextInput& input);

bool isPowermetricsPlist(const Head& head);
void readPowermetricsPlist(TextInput& input);

bool isSampleReport(const Head& head);
void readSampleReport(TextInput& input);

bool isSpindump(const Head& head);
void readSpindump(TextInput& input);

bool isResourceReport(const Head& head);
void readResourceReport(TextInput& input);

bool isMetricKit(const Head& head);
void readMetricKit(TextInput& input);

bool isTaskinfo(const Head& head);
void readTaskinfo(TextInput& input);

bool isThreadList(const Head& head);
void readThreadList(TextInput& input);

bool isDeepCopy(const Head& head);
void readDeepCopy(TextInput& input);

bool isPerfScript(const Head& head);
void readPerfScript(TextInput& input);

bool isBccStacks(const Head& head);
void readBccStacks(TextInput& input);

bool isBpftraceMaps(const Head& head);
void readBpftraceMaps(TextInput& input);

bool isSyscount(const Head& head);
void readSyscount(TextInput& input);

bool isExecsnoop(const Head& head);
void readExecsnoop(TextInput& input);

bool isStrace(const Head& head);
void readStrace(TextInput& input);

bool isStraceSummary(const Head& head);
void readStraceSummary(TextInput& input);

bool isOtlp(const Head& head);
void readOtlp(TextInput& input);

bool isFolded(const Head& head);
void readFolded(TextInput& input);

} // namespace corelane::text
