#pragma once

#include "tests/bench/loading.h"

namespace corelane::bench {

/// `diagnose` against `summary`, on each input.
void benchmarkDiagnosis(Paths inputs);

/// The same on pairs of a small and a large input, and how `diagnose` grows from one to the other.
void benchmarkCrowds(Paths pairs);

} // namespace corelane::bench
