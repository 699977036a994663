#include "core/query/sql/virtual_table.h"

#include "core/base/text.h"
#include "core/query/table_grid.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cmath>

namespace corelane::sql {
namespace {

/// What a scan does with each constraint that it is given: one letter of the plan for each. Every
/// one only narrows the scan, and SQLite checks it again.
enum Step : char {
    MinStart = 'a',
    MaxStart = 'b',
    MinEnd = 'd',
    ExactTid = 't',
    /// Through an index of the column that the plan's number gives.
    Equal = 'e',
    /// No constraint: the rows come in the order of that column.
    InOrder = 'o'
};

/// Equal for any two values that SQLite may take for equal, as it does 5, 5.0 and '5'.
std::uint64_t indexKeyOf(double number) {
    return std::bit_cast<std::uint64_t>(number + 0.0);
}

std::uint64_t indexKeyOf(std::string_view text) {
    const std::string_view digits = trim(text);
    const std::optional<double> number = parseReal(digits.substr(digits.starts_with('+') ? 1 : 0));
    return number ? indexKeyOf(*number) : std::hash<std::string_view>()(text);
}

struct VirtualTable : sqlite3_vtab {
    using Index = std::vector<std::pair<std::uint64_t, std::uint32_t>>;

    explicit VirtualTable(const TableSource& from)
        : sqlite3_vtab{},
          progress(from.progress),
          grid(from.table.make(from.progress), from.trace.catalog),
          selector(from.trace, from.selection, *grid.table()) {}

    /// SQLite makes no indexes of its own on a virtual table, and a join would scan it for each
    /// row.
    const Index& indexOn(std::size_t column) {
        const auto [entry, isNew] = indexes.try_emplace(column);
        std::string scratch;
        for (std::size_t row = 0; isNew && row < grid.size(); ++row) {
            progress.throwIfCancelled();
            const Value key = grid.keyAt(row, column);
            if (key.isDecimal()) {
                entry->second.emplace_back(indexKeyOf(key.decimal()), row);
            } else if (key.number() || key.kind == ValueKind::Raw) {
                entry->second.emplace_back(indexKeyOf(static_cast<double>(key.signedInteger())),
                                           row);
            } else if (!key.isAbsent()) {
                entry->second.emplace_back(indexKeyOf(grid.textOf(key, scratch)), row);
            }
        }
        if (isNew) {
            std::ranges::sort(entry->second);
        }
        return entry->second;
    }

    const Progress& progress;
    TableGrid grid;
    RowSelector selector;
    std::map<std::size_t, Index> indexes;
};

struct Cursor : sqlite3_vtab_cursor {
    Cursor() : sqlite3_vtab_cursor{} {}

    VirtualTable& table() const { return *static_cast<VirtualTable*>(pVtab); }
    bool isAtEnd() const { return list == lists.size(); }
    std::size_t row() const { return lists[list][place]; }

    /// Goes on to a row that is there and is selected, unless it is on one.
    void settle() {
        const RowSelector& selector = table().selector;
        for (; !isAtEnd(); ++list, place = 0) {
            for (; place < lists[list].size(); ++place) {
                if (selector.keepsAll() || selector.has(row())) {
                    return;
                }
            }
        }
    }

    std::vector<RowList> lists;
    std::size_t list = 0;
    std::size_t place = 0;
    std::size_t scans = 0;
    std::string scratch;
};

/// No exception may pass through SQLite.
template <class Work>
int guarded(char** message, Work work) {
    try {
        return work();
    } catch (const Cancelled&) {
        return SQLITE_INTERRUPT;
    } catch (const std::bad_alloc&) {
        return SQLITE_NOMEM;
    } catch (const std::exception& error) {
        sqlite3_free(*message);
        *message = sqlite3_mprintf("%s", error.what());
        return SQLITE_ERROR;
    }
}

int connectTable(sqlite3* database, void* source, int, const char* const*, sqlite3_vtab** result,
                 char** message) {
    return guarded(message, [&] {
        auto table = std::make_unique<VirtualTable>(*static_cast<const TableSource*>(source));
        std::vector<std::string> columns;
        for (std::size_t i = 0; i < table->grid.columns().size(); ++i) {
            const TableGrid::Field& field = table->grid.fields()[i];
            const char* numberType = field.isNumber ? "NUMERIC" : "";
            // A key has only letters, digits and underscores.
            columns.push_back(fmt::format("\"{}\" {}", table->grid.columns()[i].key,
                                          field.isText ? "TEXT" : numberType));
        }
        const int status =
            sqlite3_declare_vtab(database, ("CREATE TABLE t(" + join(columns, ",") + ")").c_str());
        if (status == SQLITE_OK) {
            *result = table.release();
        }
        return status;
    });
}

std::optional<Step> boundFor(const TableGrid& grid, std::size_t column, unsigned char operation) {
    const TableGrid::Field& field = grid.fields()[column];
    const Roles& roles = grid.table()->roles();
    const bool isEqual = operation == SQLITE_INDEX_CONSTRAINT_EQ;
    const bool isFloor =
        operation == SQLITE_INDEX_CONSTRAINT_GT || operation == SQLITE_INDEX_CONSTRAINT_GE;
    const bool isCeiling =
        operation == SQLITE_INDEX_CONSTRAINT_LT || operation == SQLITE_INDEX_CONSTRAINT_LE;
    if (field.part == TableGrid::Field::Part::Tid && field.column == roles.thread && isEqual &&
        grid.table()->isLaidOutByThread()) {
        return ExactTid;
    }
    if (field.part != TableGrid::Field::Part::Whole || !field.isNumber) {
        return std::nullopt;
    }
    if (field.column == roles.start && (isFloor || isCeiling)) {
        return isFloor ? MinStart : MaxStart;
    }
    return field.column == roles.end && isFloor ? std::optional(MinEnd) : std::nullopt;
}

/// A value that is not a constant comes from a join.
bool isFromJoin(sqlite3_index_info* info, int constraint) {
    sqlite3_value* constant = nullptr;
    return sqlite3_vtab_rhs_value(info, constraint, &constant) != SQLITE_OK;
}

/// The equality that an index would serve best, if there is one.
std::optional<int> equalityToIndex(sqlite3_index_info* info) {
    std::optional<int> best;
    for (int i = 0; i < info->nConstraint; ++i) {
        const auto& constraint = info->aConstraint[i];
        if (constraint.usable != 0 && constraint.iColumn >= 0 &&
            constraint.op == SQLITE_INDEX_CONSTRAINT_EQ &&
            sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") == 0 &&
            (!best || isFromJoin(info, i))) {
            best = i;
        }
    }
    return best;
}

int planScan(sqlite3_vtab* base, sqlite3_index_info* info) {
    return guarded(&base->zErrMsg, [&] {
        const TableGrid& grid = static_cast<VirtualTable*>(base)->grid;
        std::string plan;
        const auto use = [&](int constraint, Step step) {
            plan += static_cast<char>(step);
            info->aConstraintUsage[constraint].argvIndex = static_cast<int>(plan.size());
        };
        const std::optional<int> equality = equalityToIndex(info);
        for (int i = 0; i < info->nConstraint; ++i) {
            const auto& constraint = info->aConstraint[i];
            if (constraint.usable == 0 || constraint.iColumn < 0) {
                continue;
            }
            if (const auto step =
                    boundFor(grid, static_cast<std::size_t>(constraint.iColumn), constraint.op)) {
                use(i, *step);
            }
        }
        double rows = static_cast<double>(grid.size()) / std::pow(8, plan.size());
        const bool hasThread = contains(plan, std::string(1, ExactTid));
        if (equality && !hasThread) {
            info->idxNum = info->aConstraint[*equality].iColumn;
            use(*equality, Equal);
            rows = isFromJoin(info, *equality) ? std::log2(rows + 2) : rows / 2;
        } else if (plan.empty() && info->nOrderBy == 1 && info->aOrderBy[0].desc == 0 &&
                   info->aOrderBy[0].iColumn >= 0 && sqlite3_vtab_distinct(info) == 1 &&
                   grid.fields()[static_cast<std::size_t>(info->aOrderBy[0].iColumn)].isText) {
            // Few texts are distinct, so grouping by one is far quicker than SQLite's sort.
            info->idxNum = info->aOrderBy[0].iColumn;
            info->orderByConsumed = 1;
            plan += static_cast<char>(InOrder);
        }
        info->estimatedCost = rows + 1;
        info->estimatedRows = static_cast<sqlite3_int64>(rows + 1);
        info->idxStr = sqlite3_mprintf("%s", plan.c_str());
        info->needToFreeIdxStr = 1;
        return info->idxStr != nullptr ? SQLITE_OK : SQLITE_NOMEM;
    });
}

void narrowBounds(RowBounds& bounds, Step step, sqlite3_value* value) {
    const int type = sqlite3_value_type(value);
    if (step == ExactTid && type == SQLITE_INTEGER) {
        bounds.tid = static_cast<Tid>(sqlite3_value_int64(value));
    }
    if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) {
        return;
    }
    // A bound beyond any real time says nothing here, and would not survive rounding.
    const double time = sqlite3_value_double(value);
    if (std::abs(time) > static_cast<double>(kMaxTime.count())) {
        return;
    }
    const Nanos floor(static_cast<Nanos::rep>(std::floor(time)));
    if (step == MinStart) {
        bounds.minStart = std::max(bounds.minStart, floor);
    } else if (step == MaxStart) {
        bounds.maxStart = std::min(bounds.maxStart, floor + 1ns);
    } else if (step == MinEnd) {
        bounds.minEnd = std::max(bounds.minEnd, floor);
    }
}

/// None for a value that the index cannot be asked for.
std::optional<RowList> rowsEqualTo(VirtualTable& table, std::size_t column, sqlite3_value* value) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL) {
        return RowList();
    }
    if (type == SQLITE_BLOB || (type == SQLITE_FLOAT && !table.grid.fields()[column].isNumber)) {
        return std::nullopt;
    }
    const auto* text = type == SQLITE_TEXT ? sqlite3_value_text(value) : nullptr;
    const std::uint64_t key =
        text != nullptr ? indexKeyOf({reinterpret_cast<const char*>(text),
                                      static_cast<std::size_t>(sqlite3_value_bytes(value))})
                        : indexKeyOf(sqlite3_value_double(value));
    const VirtualTable::Index& index = table.indexOn(column);
    std::vector<std::uint32_t> rows;
    for (auto entry = std::ranges::lower_bound(index, std::pair(key, 0U));
         entry != index.end() && entry->first == key; ++entry) {
        rows.push_back(entry->second);
    }
    return RowList(std::move(rows));
}

int startScan(sqlite3_vtab_cursor* base, int column, const char* plan, int count,
              sqlite3_value** values) {
    return guarded(&base->pVtab->zErrMsg, [&] {
        Cursor& cursor = *static_cast<Cursor*>(base);
        VirtualTable& table = cursor.table();
        const auto field = static_cast<std::size_t>(column);
        std::optional<RowList> rows;
        RowBounds bounds;
        for (int i = 0; i < count; ++i) {
            // An index pays only from the second scan on.
            if (plan[i] == Equal && cursor.scans > 0) {
                rows = rowsEqualTo(table, field, values[i]);
            }
            narrowBounds(bounds, static_cast<Step>(plan[i]), values[i]);
        }
        if (plan[0] == InOrder) {
            rows = sortedRows(table.grid, {0, table.grid.size()}, RowOrder{field, true},
                              table.progress);
        }
        cursor.lists.clear();
        if (rows) {
            cursor.lists.push_back(std::move(*rows));
        } else {
            for (const auto [first, end] : table.grid.table()->rowsNear(bounds)) {
                cursor.lists.emplace_back(first, end);
            }
        }
        cursor.list = cursor.place = 0;
        ++cursor.scans;
        cursor.settle();
        return SQLITE_OK;
    });
}

int readCell(sqlite3_vtab_cursor* base, sqlite3_context* context, int column) {
    return guarded(&base->pVtab->zErrMsg, [&] {
        Cursor& cursor = *static_cast<Cursor*>(base);
        const TableGrid& grid = cursor.table().grid;
        const Value key = grid.keyAt(cursor.row(), static_cast<std::size_t>(column));
        if (key.isDecimal()) {
            sqlite3_result_double(context, key.decimal());
        } else if (key.number() || key.kind == ValueKind::Raw) {
            sqlite3_result_int64(context, key.signedInteger());
        } else if (!key.isAbsent()) {
            const std::string_view text = grid.textOf(key, cursor.scratch);
            const bool lasts = key.kind == ValueKind::Text || key.kind == ValueKind::LocalText;
            // NOLINTBEGIN(*-no-int-to-ptr): SQLite's own marker is a cast.
            sqlite3_result_text64(context, text.empty() ? "" : text.data(), text.size(),
                                  lasts ? SQLITE_STATIC : SQLITE_TRANSIENT, SQLITE_UTF8);
            // NOLINTEND(*-no-int-to-ptr)
        }
        return SQLITE_OK;
    });
}

sqlite3_module makeModule() {
    sqlite3_module module{};
    module.xConnect = connectTable;
    module.xBestIndex = planScan;
    module.xDisconnect = [](sqlite3_vtab* table) {
        delete static_cast<VirtualTable*>(table);
        return SQLITE_OK;
    };
    module.xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
        *cursor = new (std::nothrow) Cursor;
        return *cursor != nullptr ? SQLITE_OK : SQLITE_NOMEM;
    };
    module.xClose = [](sqlite3_vtab_cursor* cursor) {
        delete static_cast<Cursor*>(cursor);
        return SQLITE_OK;
    };
    module.xFilter = startScan;
    module.xNext = [](sqlite3_vtab_cursor* base) {
        Cursor& cursor = *static_cast<Cursor*>(base);
        ++cursor.place;
        cursor.settle();
        return SQLITE_OK;
    };
    module.xEof = [](sqlite3_vtab_cursor* cursor) {
        return static_cast<Cursor*>(cursor)->isAtEnd() ? 1 : 0;
    };
    module.xColumn = readCell;
    module.xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
        *rowid = static_cast<sqlite3_int64>(static_cast<Cursor*>(cursor)->row()) + 1;
        return SQLITE_OK;
    };
    return module;
}

} // namespace

void addVirtualTable(sqlite3* database, TableSource& source) {
    // A module with no xCreate is a table by itself, under the module's name.
    static const sqlite3_module module = makeModule();
    if (sqlite3_create_module(database, source.table.sqlName.c_str(), &module, &source) !=
        SQLITE_OK) {
        throw std::bad_alloc();
    }
}

} // namespace corelane::sql
