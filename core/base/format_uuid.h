#pragma once

#include "core/base/bytes.h"

#include <string>

namespace corelane {

/// Upper case with hyphens. Empty unless there are 16 bytes.
std::string formatUuid(Bytes bytes);

} // namespace corelane
