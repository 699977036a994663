#pragma once

namespace corelane::bench {

/// Prints the time of a flame graph for a new range of 5 million made-up samples, against one plain
/// pass that adds up their weights by stack.
void benchmarkFlame();

} // namespace corelane::bench
