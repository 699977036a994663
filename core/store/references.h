#pragma once

#include "core/model/trace.h"
#include "core/store/anonymiser.h"

namespace corelane::store {

/// Which strings and narratives a trace refers to. The catalog also has those of cells, tables and
/// runs that went unused, which a saved file must not carry.
class References {
public:
    /// Finds those in rows and in names. The caller adds the rest.
    References(const Trace& trace, bool anonymises);

    void add(StringId id, TextUse use);

    /// None for a string that nothing refers to.
    std::optional<TextUse> useOf(StringId id) const { return uses_[id]; }

    /// With the same ids. Those that nothing refers to have no parts.
    const Narratives::Columns& narratives() const { return narratives_; }

private:
    void addNames(const Trace& trace);
    void addCells(const DataTable& table, IdVector<NarrativeId, char>& used);
    void keepNarratives(const Narratives& all, IdVector<NarrativeId, char> used);
    Value keptPart(Value part) const;

    bool anonymises_;
    IdVector<StringId, std::optional<TextUse>> uses_;
    Narratives::Columns narratives_;
};

} // namespace corelane::store
