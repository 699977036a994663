#pragma once

#include "app/cli/json.h"
#include "core/analysis/reports/table.h"

#include <CLI/CLI.hpp>

namespace corelane::cli {

/// Of each table, without --all.
inline constexpr std::size_t kUsualRows = 40;

/// A table on its way out.
struct Output {
    /// In JSON.
    std::string key;
    std::string title;
    RowSource rows;
    std::string caption{};
    /// A column in which no row has a value is printed too.
    bool keepsBlankColumns = false;
};

Json jsonOf(const Cell& cell);

/// A mistake in a flag or a query that shows only once the input is read.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The flags that every table takes.
class OutputFlags {
public:
    /// The object must stay where it is until the flags are parsed.
    void addTo(CLI::App& command, bool listsAllRows);

    bool isJson() const { return json_; }
    bool isText() const { return !json_ && !csv_; }

    /// From --sort. Throws UsageError for a column that is not there.
    std::optional<RowOrder> orderOf(const std::vector<Table::Column>& columns) const;

    /// Sorts the first table, and each other one that has the column.
    std::vector<Output> arrange(Report report) const;

    /// `more` goes before the tables in JSON. CSV has only the first.
    void print(const Trace& trace, const std::vector<Output>& tables,
               const Json& more = Json::object()) const;

private:
    std::optional<RowOrder> findOrder(const std::vector<Table::Column>& columns) const;

    bool json_ = false;
    bool csv_ = false;
    bool all_ = false;
    bool ascending_ = false;
    bool hasShortNames_ = false;
    std::string sort_;
};

} // namespace corelane::cli
