#pragma once

#include "core/model/tables/schema.h"

namespace corelane {

/// How a table appears on the timeline. In a line of roles, it is `show=`.
enum class Display : std::uint8_t {
    /// No lane. Its rows are read only when they are asked for.
    None,
    /// No lane of the usual kinds, but analyses read its rows.
    Elsewhere,
    Spans,
    Counters,
    Both
};

/// What the columns of a table are for. They are guessed from the cell types, and a known schema's
/// line overrides the guess. There, a role has the name of its member unless the comment gives one.
struct Roles {
    std::string title{};
    Display display = Display::None;
    bool isGuessed = true;

    ColumnId start{};
    ColumnId duration{};
    /// Used where there is no duration.
    ColumnId end{};
    /// The owner of a row's lane is its thread, or else its process, or else the system.
    ColumnId thread{};
    ColumnId process{};
    /// `label`: the first of these that has text names the row.
    std::vector<ColumnId> labels{};
    /// `by`: each of its values gets lanes of its own.
    ColumnId series{};
    ColumnId depth{};
    ColumnId stack{};
    /// What a flame graph by size weighs.
    ColumnId size{};
    /// `value`: each is a counter.
    std::vector<ColumnId> values{};
    /// `rate`: each is a running total, whose growth in a second is a counter.
    std::vector<ColumnId> totals{};
    /// For a table whose rows each name the unit of their value.
    ColumnId unit{};
    /// `private`: left out when anonymising, whatever their type.
    std::vector<ColumnId> privateColumns{};

    bool hasSpans() const { return display == Display::Spans || display == Display::Both; }
    bool hasCounters() const { return display == Display::Counters || display == Display::Both; }
};

Roles rolesOf(const Schema& schema);

/// Whether the rows of a table with that name are read only when they are asked for.
bool isReadOnDemand(std::string_view table);

/// Which of the tables that are read on demand a load is to keep.
class TableDemand {
public:
    static TableDemand all() { return TableDemand(std::nullopt); }
    static TableDemand none() { return TableDemand(std::string()); }
    /// Those whose name, or name in SQL, occurs in the text.
    static TableDemand namedIn(std::string_view text);

    /// True for every table that is not read on demand, too.
    bool wants(std::string_view table) const;

private:
    explicit TableDemand(std::optional<std::string> text) : text_(std::move(text)) {}

    /// Spelt as a name in SQL, in lower case. None for all.
    std::optional<std::string> text_;
};

} // namespace corelane
