#include "tests/bench/queries.h"

#include "core/analysis/tables/model_tables.h"
#include "core/load/load.h"
#include "core/merge/trace_builder.h"
#include "core/query/sql/sql.h"
#include "tests/bench/measure.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace corelane::bench {
namespace {

std::function<Measurement()> timing(std::function<void()> work) {
    return [work = std::move(work)] {
        const auto start = std::chrono::steady_clock::now();
        work();
        return Measurement{
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
    };
}

std::size_t rowsOfQuery(const Trace& trace, const std::string& query) {
    return runSql(trace, tablesOf(trace), {}, query, Progress())->size();
}

/// Returns the number of rows.
std::size_t executeIn(sqlite3* database, const std::string& statement) {
    std::size_t rows = 0;
    const auto count = [](void* counter, int, char**, char**) {
        ++*static_cast<std::size_t*>(counter);
        return 0;
    };
    if (sqlite3_exec(database, statement.c_str(), count, &rows, nullptr) != SQLITE_OK) {
        throw std::runtime_error(sqlite3_errmsg(database));
    }
    return rows;
}

/// Only the columns that the query reads, which favours SQLite.
void copyCalls(const Trace& trace, sqlite3* database) {
    const DataTable& calls = *trace.findTable("syscall");
    executeIn(database,
              "PRAGMA temp_store = MEMORY; CREATE TABLE syscall(call TEXT, duration INT); BEGIN");
    for (std::size_t index = 0; index < calls.size(); ++index) {
        const RowRef row(calls, index);
        const std::unique_ptr<char, decltype(&sqlite3_free)> insert(
            sqlite3_mprintf("INSERT INTO syscall VALUES (%Q, %lld)",
                            row.text(calls.schema().find("call"), trace.catalog).c_str(),
                            static_cast<long long>(row[calls.roles().duration].bits)),
            sqlite3_free);
        executeIn(database, insert.get());
    }
    executeIn(database, "COMMIT");
}

void benchmarkGrouping(const std::filesystem::path& bundle) {
    Progress progress;
    const std::shared_ptr<const Trace> trace = loadTrace({bundle}, {}, progress);
    sqlite3* handle = nullptr;
    sqlite3_open(":memory:", &handle);
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(handle, sqlite3_close);
    copyCalls(*trace, handle);
    const std::string query = "SELECT call, count(*), sum(duration) FROM syscall GROUP BY call";
    if (executeIn(handle, query) != rowsOfQuery(*trace, query)) {
        throw std::runtime_error("SQLite and Corelane find different groups");
    }
    const auto results = measureInTurns(
        {timing([&] { executeIn(handle, query); }), timing([&] { rowsOfQuery(*trace, query); })});
    fmt::print("Grouping {} system calls. Against SQLite's own table: must 1.5, goal 0.5.\n"
               "SQLite {:.3f} s, Corelane {:.3f} s, ratio {:.2f}\n",
               trace->findTable("syscall")->size(), results[0].seconds, results[1].seconds,
               results[1].seconds / results[0].seconds);
}

/// Made up: 100 threads, each of which changes its state every 10 µs.
std::shared_ptr<const Trace> traceOfIntervals(std::int64_t count) {
    constexpr int kThreads = 100;
    TraceBuilder builder;
    Facts& facts = builder.tables.emplace_back();
    facts.used = true;
    facts.laneSource = LaneSource::ThreadState;
    const ProcessId process = builder.catalog.internProcess(Pid{1});
    for (std::uint64_t tid = 1; tid <= kThreads; ++tid) {
        Column<ThreadInterval>& lane =
            facts.threadIntervals.ensure(builder.catalog.internThread(Tid{tid}, process));
        for (std::int64_t i = 0; i < count / kThreads; ++i) {
            lane.append(
                ThreadInterval{.start = i * 10us,
                               .end = (i + 1) * 10us,
                               .state = i % 2 == 0 ? ThreadState::Running : ThreadState::Blocked});
        }
    }
    facts.cover({0ns, count / kThreads * 10us});
    return buildTrace(std::move(builder), {}, Progress());
}

void benchmarkOneMillisecond() {
    constexpr int kRepeats = 500;
    const auto querying = [](std::int64_t intervals) {
        return timing([trace = traceOfIntervals(intervals)] {
            for (int i = 0; i < kRepeats; ++i) {
                const Nanos from = *trace->duration / 2;
                const std::string query = fmt::format(
                    "SELECT * FROM thread_states WHERE thread_tid = {} AND end > {} AND start < {}",
                    1 + i % 100, from.count(), (from + 1ms).count());
                if (rowsOfQuery(*trace, query) != 100) {
                    throw std::runtime_error("a millisecond has the wrong number of intervals");
                }
            }
        });
    };
    const auto results = measureInTurns({querying(50'000), querying(50'000'000)});
    fmt::print("1 ms of one thread. 50 million intervals against 50,000: must 2×, goal 1.2×.\n"
               "{:.0f} µs and {:.0f} µs a query, ratio {:.2f}\n",
               results[0].seconds / kRepeats * 1e6, results[1].seconds / kRepeats * 1e6,
               results[1].seconds / results[0].seconds);
}

} // namespace

void benchmarkQueries(const std::filesystem::path& bundle) {
    benchmarkGrouping(bundle);
    benchmarkOneMillisecond();
}

} // namespace corelane::bench
