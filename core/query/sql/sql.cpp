#include "core/query/sql/sql.h"

#include "core/base/text.h"
#include "core/query/sql/percentiles.h"
#include "core/query/sql/virtual_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <deque>

namespace corelane {
namespace {

using Database = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

int authorise(void*, int action, const char* first, const char* second, const char*, const char*) {
    const auto is = [](const char* text, const char* name) {
        return text != nullptr && sqlite3_stricmp(text, name) == 0;
    };
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
        return SQLITE_OK;
    case SQLITE_FUNCTION:
        return is(second, "load_extension") || is(second, "fts3_tokenizer") ? SQLITE_DENY
                                                                            : SQLITE_OK;
    case SQLITE_PRAGMA:
        return is(first, "table_info") ? SQLITE_OK : SQLITE_DENY;
    case SQLITE_UPDATE:
        // SQLite asks this when a virtual table declares its columns.
        return is(first, "sqlite_master") ? SQLITE_OK : SQLITE_DENY;
    default:
        return SQLITE_DENY;
    }
}

Database openDatabase(const Progress& progress) {
    constexpr std::int64_t kMaxHeapBytes = std::int64_t{4} << 30U;
    constexpr int kMaxValueBytes = 256 << 20;
    constexpr int kStepsBetweenChecks = 1000;
    sqlite3* handle = nullptr;
    const int status =
        sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database(handle, sqlite3_close);
    // Sorting would otherwise spill into temporary files.
    if (status != SQLITE_OK ||
        sqlite3_exec(handle, "PRAGMA temp_store = MEMORY; PRAGMA query_only = ON", nullptr, nullptr,
                     nullptr) != SQLITE_OK) {
        throw std::bad_alloc();
    }
    sqlite3_hard_heap_limit64(kMaxHeapBytes);
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, kMaxValueBytes);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
    // Otherwise a misspelt "column" is taken for a string.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    sqlite3_set_authorizer(handle, authorise, nullptr);
    sqlite3_progress_handler(
        handle, kStepsBetweenChecks,
        [](void* job) { return static_cast<const Progress*>(job)->cancelled() ? 1 : 0; },
        const_cast<Progress*>(&progress));
    sql::addPercentileFunctions(handle);
    return database;
}

[[noreturn]] void failQuery(sqlite3* database, const Progress& progress) {
    progress.throwIfCancelled();
    const bool isRefused = sqlite3_errcode(database) == SQLITE_AUTH;
    throw QueryError(printable(sqlite3_errmsg(database)) +
                     (isRefused ? ". A query can only read the recording's tables." : ""));
}

/// Takes the next statement off the text. Null where only comments are left.
Statement takeStatement(sqlite3* database, std::string_view& text, const Progress& progress) {
    sqlite3_stmt* handle = nullptr;
    while (handle == nullptr && !text.empty()) {
        const char* rest = nullptr;
        if (sqlite3_prepare_v2(database, text.data(), static_cast<int>(text.size()), &handle,
                               &rest) != SQLITE_OK) {
            failQuery(database, progress);
        }
        text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
    }
    return {handle, sqlite3_finalize};
}

Statement prepareQuery(sqlite3* database, std::string_view query, const Progress& progress) {
    constexpr std::size_t kMaxQueryBytes = 1'000'000;
    if (query.size() > kMaxQueryBytes || contains(query, std::string_view("\0", 1))) {
        throw QueryError("The query is longer than 1 MB, or is not text.");
    }
    Statement statement = takeStatement(database, query, progress);
    if (!statement) {
        throw QueryError("The query is empty.");
    }
    if (sqlite3_stmt_readonly(statement.get()) == 0) {
        throw QueryError("A query can only read the recording's tables.");
    }
    if (takeStatement(database, query, progress)) {
        throw QueryError("There is more than one statement. Run one at a time, or use WITH.");
    }
    return statement;
}

DataTable emptyResultOf(sqlite3_stmt* statement) {
    Schema schema{"query", {}};
    for (int i = 0; i < sqlite3_column_count(statement); ++i) {
        const char* name = sqlite3_column_name(statement, i);
        schema.columns.push_back({printable(name != nullptr ? name : ""), "any"});
    }
    return DataTable(std::move(schema));
}

void giveRoles(DataTable& result) {
    const Schema& schema = result.schema();
    Roles roles{.title = "Query",
                .start = schema.find("start") ? schema.find("start") : schema.find("time"),
                .duration = schema.find("duration"),
                .end = schema.find("end")};
    roles.display = roles.start && (roles.duration || roles.end) ? Display::Spans : Display::None;
    for (const ColumnId column : schema.ids()) {
        if (result.kindsIn(column).test(indexOf(ValueKind::LocalText))) {
            roles.labels.push_back(column);
        }
    }
    result.setRoles(std::move(roles));
}

Value resultCell(sqlite3_stmt* statement, int column, DataTable& result) {
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER) {
        return Value::ofSigned(sqlite3_column_int64(statement, column));
    }
    if (type == SQLITE_FLOAT) {
        return Value::ofDecimal(sqlite3_column_double(statement, column));
    }
    if (type == SQLITE_NULL) {
        return {};
    }
    const auto* bytes = static_cast<const unsigned char*>(sqlite3_column_blob(statement, column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, column));
    return type == SQLITE_BLOB
               ? result.localText(fmt::format("{:02X}", fmt::join(std::span(bytes, size), "")))
               : result.localText({reinterpret_cast<const char*>(bytes), size});
}

} // namespace

std::shared_ptr<const TableView> runSql(const Trace& trace, const TableSet& tables,
                                        const Selection& selection, std::string_view query,
                                        const Progress& progress) {
    std::deque<sql::TableSource> sources;
    const Database database = openDatabase(progress);
    for (const NamedTable& table : tables) {
        sql::addVirtualTable(database.get(), sources.emplace_back(sql::TableSource{
                                                 trace, selection, table, progress}));
    }
    const Statement statement = prepareQuery(database.get(), query, progress);
    DataTable result = emptyResultOf(statement.get());
    std::vector<Value> cells(result.schema().columns.size());
    std::uint64_t textBytes = 0;
    int status = sqlite3_step(statement.get());
    for (; status == SQLITE_ROW; status = sqlite3_step(statement.get())) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::size_t known = result.localStrings().size();
            cells[i] = resultCell(statement.get(), static_cast<int>(i), result);
            textBytes += result.localStrings().size() > known
                             ? result.localStrings()[StringId(known)].size()
                             : 0;
        }
        result.append(cells);
        if (result.size() * cells.size() > kMaxResultCells || textBytes > kMaxResultTextBytes) {
            throw QueryError("The result has more than " + countOf(kMaxResultCells, "cell") +
                             " or 2 GB of text. Narrow the query, or add a LIMIT.");
        }
    }
    if (status != SQLITE_DONE) {
        failQuery(database.get(), progress);
    }
    giveRoles(result);
    return std::make_shared<const DataTable>(std::move(result));
}

} // namespace corelane
