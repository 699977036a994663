#include "core/model/tables/roles.h"

#include "core/base/text.h"
#include "core/model/tables/known_schemas.h"

#include <algorithm>
#include <array>
#include <map>

namespace corelane {
namespace {

/// More counters than this, for each owner, would bury the other lanes.
constexpr std::size_t kMaxGuessedValues = 8;

/// Among the columns whose type fits, the one with that mnemonic, or else the first.
template <class Fits>
ColumnId columnThat(const Schema& schema, std::string_view usualName, Fits fits) {
    ColumnId first;
    for (const ColumnId column : schema.ids()) {
        if (fits(schema[column].cellType())) {
            if (schema[column].mnemonic == usualName) {
                return column;
            }
            first = first ? first : column;
        }
    }
    return first;
}

ColumnId columnIn(const Schema& schema, std::string_view usualName, Unit unit) {
    return columnThat(schema, usualName, [unit](const CellType& t) { return t.unit == unit; });
}

ColumnId columnOf(const Schema& schema, std::string_view usualName, Encoding encoding) {
    return columnThat(schema, usualName,
                      [encoding](const CellType& type) { return type.encoding == encoding; });
}

void guessTimes(const Schema& schema, Roles& roles) {
    roles.start = columnIn(schema, "start", Unit::Time);
    if (!roles.start) {
        return;
    }
    const ColumnId end = columnIn(schema, "end", Unit::Time);
    roles.end = end != roles.start && schema[end].mnemonic == "end" ? end : ColumnId();
    // The durations of an event, such as a round-trip time, are not its length.
    const ColumnId length =
        columnThat(schema, "duration", [](const CellType& type) { return type.tag == "duration"; });
    const bool isInterval = length && (schema[roles.start].type == "start-time" ||
                                       schema[length].mnemonic.ends_with("duration"));
    roles.duration = isInterval ? length : ColumnId();
}

bool mayHoldText(const CellType& type) {
    constexpr std::array kTexts{Encoding::String,  Encoding::CallName,  Encoding::Narrative,
                                Encoding::Message, Encoding::Formatted, Encoding::Symbol};
    return std::ranges::count(kTexts, type.encoding) > 0;
}

/// Lower is better.
std::size_t rankAsLabel(const ColumnSpec& column) {
    constexpr std::array<std::string_view, 9> kEndings{
        "name", "label", "type", "kind", "state", "operation", "event", "description", "message"};
    const auto* const ending = std::ranges::find_if(
        kEndings, [&column](std::string_view end) { return column.mnemonic.ends_with(end); });
    // An unknown type may be a number, or a bundle's raw bits.
    return static_cast<std::size_t>(ending - kEndings.begin()) +
           (column.cellType().isKnown() ? 0 : kEndings.size() + 1);
}

ColumnId guessLabel(const Schema& schema) {
    ColumnId best;
    for (const ColumnId column : schema.ids()) {
        const CellType& type = schema[column].cellType();
        if ((mayHoldText(type) || !type.isKnown()) &&
            (!best || rankAsLabel(schema[column]) < rankAsLabel(schema[best]))) {
            best = column;
        }
    }
    return best;
}

/// A plain number may be an id, so it is charted only where a row has nothing else to say.
std::vector<ColumnId> guessValues(const Schema& schema, bool hasLabel) {
    std::vector<ColumnId> measures;
    std::vector<ColumnId> plain;
    for (const ColumnId column : schema.ids()) {
        const auto& [name, type] = schema[column];
        if (schema[column].cellType().isMeasure()) {
            measures.push_back(column);
        } else if (type.ends_with("int64") || type.ends_with("int32")) {
            const bool isAmount = name.ends_with("value") || name.ends_with("count");
            if (isAmount || (!hasLabel && !name.ends_with("id"))) {
                plain.push_back(column);
            }
        }
    }
    std::vector<ColumnId>& values = measures.empty() ? plain : measures;
    values.resize(std::min(values.size(), kMaxGuessedValues));
    return values;
}

Roles guessRoles(const Schema& schema) {
    Roles roles{.title = schema.name};
    guessTimes(schema, roles);
    roles.thread = columnOf(schema, "thread", Encoding::Thread);
    roles.process = columnOf(schema, "process", Encoding::Process);
    roles.depth = columnIn(schema, "", Unit::Depth);
    roles.stack = columnThat(schema, "backtrace", [](const CellType& t) { return t.isStack(); });
    roles.size = columnIn(schema, "size", Unit::Bytes);
    const ColumnId label = guessLabel(schema);
    if (label) {
        roles.labels = {label};
    }
    roles.values = guessValues(schema, label && schema[label].cellType().isKnown());
    if (!roles.start) {
        roles.display = Display::Elsewhere;
    } else if (roles.values.empty()) {
        roles.display = Display::Spans;
    } else if (roles.duration || roles.end || roles.stack) {
        roles.display = label || roles.stack ? Display::Both : Display::Counters;
    } else {
        roles.display = Display::Counters;
        roles.series = label;
    }
    return roles;
}

/// The columns of a list such as "a,b" that this version of the table has.
std::vector<ColumnId> columnsNamed(const Schema& schema, std::string_view list) {
    std::string words(list);
    std::ranges::replace(words, ',', ' ');
    std::vector<ColumnId> columns;
    for (const std::string_view word : splitWords(words)) {
        if (const ColumnId column = schema.find(word)) {
            columns.push_back(column);
        }
    }
    return columns;
}

/// An empty list clears a role. A list of columns that the table lacks leaves the guess.
void applyRole(const Schema& schema, std::string_view role, std::string_view list, Roles& roles) {
    static const std::map<std::string_view, Display> displays{{"none", Display::None},
                                                              {"elsewhere", Display::Elsewhere},
                                                              {"spans", Display::Spans},
                                                              {"counters", Display::Counters},
                                                              {"both", Display::Both}};
    static const std::map<std::string_view, ColumnId Roles::*> single{
        {"start", &Roles::start},   {"duration", &Roles::duration}, {"end", &Roles::end},
        {"thread", &Roles::thread}, {"process", &Roles::process},   {"by", &Roles::series},
        {"depth", &Roles::depth},   {"stack", &Roles::stack},       {"size", &Roles::size},
        {"unit", &Roles::unit}};
    static const std::map<std::string_view, std::vector<ColumnId> Roles::*> several{
        {"label", &Roles::labels},
        {"value", &Roles::values},
        {"rate", &Roles::totals},
        {"private", &Roles::privateColumns}};

    if (role == "show") {
        roles.display = displays.at(list);
        return;
    }
    const std::vector<ColumnId> columns = columnsNamed(schema, list);
    const bool applies = list.empty() || !columns.empty();
    if (const auto one = single.find(role); one != single.end()) {
        const ColumnId column = columns.empty() ? ColumnId() : columns.front();
        roles.*one->second = applies ? column : roles.*one->second;
    } else if (std::vector<ColumnId>& present = roles.*several.at(role); applies) {
        present = columns;
    }
}

} // namespace

Roles rolesOf(const Schema& schema) {
    Roles roles = guessRoles(schema);
    const KnownSchema* known = findKnownSchema(schema.name);
    if (known == nullptr) {
        return roles;
    }
    roles.isGuessed = false;
    roles.series = {};
    roles.title = known->title.empty() ? schema.name : std::string(known->title);
    for (const std::string_view word : splitWords(known->roles)) {
        const std::size_t equals = word.find('=');
        applyRole(schema, word.substr(0, equals), word.substr(equals + 1), roles);
    }
    if (!roles.start && roles.display != Display::None) {
        roles.display = Display::Elsewhere;
    }
    return roles;
}

bool isReadOnDemand(std::string_view table) {
    const KnownSchema* known = findKnownSchema(table);
    return known != nullptr && contains(known->roles, "show=none");
}

TableDemand TableDemand::namedIn(std::string_view text) {
    return TableDemand(lowerCase(sqlNameOf(text)));
}

bool TableDemand::wants(std::string_view table) const {
    return !text_ || !isReadOnDemand(table) || contains(*text_, lowerCase(sqlNameOf(table)));
}

} // namespace corelane
