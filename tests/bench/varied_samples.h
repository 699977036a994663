#pragma once

#include <cstdio>

namespace corelane::bench {

/// A made-up time-profile export of 500 MB that is as far from repetitive as a real one gets:
/// 200,000 distinct stacks of up to 60 frames, on 2,000 threads.
void writeVariedSamples(std::FILE* out);

} // namespace corelane::bench
