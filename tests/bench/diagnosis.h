#pragma once

#include "tests/bench/loading.h"

namespace corelane::bench {

/// `diagnose` against `summary`, on each input.
void benchmarkDiagnosis(Paths inputs);

} // namespace corelane::bench
