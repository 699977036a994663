#pragma once

#include "core/base/progress.h"
#include "core/merge/unindexed_trace.h"
#include "core/store/sections.h"

namespace corelane::store {

/// A section has a version that this Corelane cannot read. The message is its name.
class NewerSection : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The inverse of `encodeRun`. Checks all that the rest of the program takes for granted, since
/// anyone can write a checksum. A run of format 1 has blocks and no sections. Throws DamagedData
/// and NewerSection.
UnindexedTrace decodeRun(const SectionList& sections, std::uint32_t format, unsigned workers,
                         Progress& progress);

} // namespace corelane::store
