#pragma once

#include <cstddef>

namespace corelane {

/// Has the system map memory that is about to be filled, in one call and not by a fault for each
/// page. Only a hint: where the system cannot, nothing happens.
void prefault(void* start, std::size_t bytes);

} // namespace corelane
