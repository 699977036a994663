#pragma once

#include "core/base/column.h"
#include "core/model/value.h"

#include <span>
#include <vector>

namespace corelane {

/// Instruments' sentences, kept as their typed parts so that the threads and cores in them can be
/// read and named. A part may be a narrative with a lower id.
class Narratives {
public:
    NarrativeId add(std::span<const Value> parts);

    std::vector<Value> partsOf(NarrativeId id) const;

    /// The parts in order, with nested narratives spliced in. Stops at a limit far above any real
    /// sentence, since nesting lets a small file describe a huge one.
    std::vector<Value> flattened(NarrativeId id) const;

private:
    Column<std::uint64_t> ends_;
    Column<std::uint64_t> bits_;
    Column<ValueKind> kinds_;
};

} // namespace corelane
