#pragma once

#include "core/query/selection.h"
#include "core/query/table_set.h"

namespace corelane {

/// A mistake in a query, or a limit that it passed. The message is SQLite's, or is for the user.
class QueryError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr std::uint64_t kMaxResultCells = 100'000'000;
inline constexpr std::uint64_t kMaxResultTextBytes = std::uint64_t{2} << 30U;

/// Runs one statement that only reads, over the selected rows of the tables. It can reach no file.
/// Columns named `start` or `time`, and `duration` or `end`, get those roles. Throws QueryError and
/// Cancelled.
std::shared_ptr<const TableView> runSql(const Trace& trace, const TableSet& tables,
                                        const Selection& selection, std::string_view query,
                                        const Progress& progress);

} // namespace corelane
