#pragma once

#include "core/record/recorder.h"

/// What can go wrong with a recorder, each with its remedy.
namespace corelane::record {

std::string describeMissingTool(Recorder recorder);

/// Why, and the commands to run with sudo.
std::string describeNeedForRoot(const Plan& plan);

/// What cut the recording short or spoilt it. Empty when nothing did. A program that is recorded
/// may print anything, so its words count only when there is no recording to judge by.
std::string describeTrouble(const Plan& plan, const Outcome& outcome, bool opens);

/// When the recording covers too little of the time. Otherwise empty.
std::string describeShortfall(const Plan& plan, const Outcome& outcome, Nanos covered);

} // namespace corelane::record
