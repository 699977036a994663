#pragma once

#include "core/model/trace.h"

namespace corelane {

/// What to fetch so that the image's frames get names. With no UUID, a kernel image stands for the
/// kernel frames that the recording puts in none.
std::string whatToFetch(const Trace& trace, const Image& image, bool isKernel);

} // namespace corelane
