#pragma once

#include "core/model/catalog/catalog.h"

namespace corelane::instruments {

/// Reads the notes of Instruments' scheduler tables, such as "forced off CPU 3 by THREAD with a
/// priority of 31".
class CauseReader {
public:
    explicit CauseReader(Catalog& catalog) : catalog_(catalog) {}

    /// None when the cell holds no note.
    CauseId read(Value note);

private:
    Cause parse(Value note);

    Catalog& catalog_;
    IdVector<NarrativeId, CauseId> known_;
};

} // namespace corelane::instruments
