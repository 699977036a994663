#include "core/import/bundle/table_reader.h"

#include "core/base/workers.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

/// The time, thread reference and leaf address of a sample.
using Leaves = std::set<std::array<std::uint64_t, 3>>;

template <class LeafOf>
Leaves firstLeaves(const Members& members, const std::vector<Store>& stores, std::string_view table,
                   std::string_view stackColumn, LeafOf leafOf) {
    constexpr std::size_t kEnoughRows = 100;
    const auto store = std::ranges::find_if(
        stores, [table](const Store& s) { return s.schema.name == table && s.rowCount > 0U; });
    if (store == stores.end()) {
        return {};
    }
    const ColumnId time = store->schema.find("time");
    const ColumnId thread = store->schema.find("thread");
    const ColumnId stack = store->schema.find(stackColumn);
    if (!time || !thread || !stack ||
        store->fields[stack.index()].encoding == Encoding::TaggedBacktrace) {
        return {};
    }
    Leaves leaves;
    try {
        RowBatch batch;
        StoreReader(members, *store).next(batch);
        batch.rows = std::min(batch.rows, kEnoughRows);
        std::vector<Leaves::value_type> rows(batch.rows);
        batch.forEachField(*store, time.index(),
                           [&](std::size_t row, std::uint64_t bits, bool) { rows[row][0] = bits; });
        batch.forEachField(*store, thread.index(),
                           [&](std::size_t row, std::uint64_t bits, bool) { rows[row][1] = bits; });
        batch.forEachField(*store, stack.index(),
                           [&](std::size_t row, std::uint64_t bits, bool present) {
                               if (present) {
                                   leaves.insert({rows[row][0], rows[row][1], leafOf(bits)});
                               }
                           });
    } catch (const DamagedData&) {
        return leaves; // The damage is reported if the table itself is needed.
    }
    return leaves;
}

struct UsedColumn {
    std::size_t index = 0;
    Encoding encoding = Encoding::Unknown;
    /// Whether the model depends on it, and so lists the threads in it.
    bool isInModel = false;
};

using UsedColumns = std::vector<UsedColumn>;

/// A batch of rows on its way to becoming values. The cells of unused columns stay absent.
class CellBatch {
public:
    RowBatch stored;

    /// Needs no catalog. References keep their bits, as numbers, until `resolve`.
    void unpack(const Store& store, const UsedColumns& columns) {
        width_ = store.fields.size();
        cells_.resize(stored.rows * width_);
        for (const auto& [column, encoding, isInModel] : columns) {
            const ValueKind kind = CellResolver::plainKind(encoding).value_or(ValueKind::Number);
            Value* const first = &cells_[column];
            stored.forEachField(
                store, column,
                [first, kind, width = width_](std::size_t row, std::uint64_t bits, bool present) {
                    first[row * width].bits = bits;
                    first[row * width].kind = present ? kind : ValueKind::Absent;
                });
        }
    }

    /// Calls `visit` with each value that it has resolved for the model.
    template <class Visit>
    void resolve(CellResolver& resolver, const UsedColumns& columns, Visit visit) {
        for (const auto& [column, encoding, isInModel] : columns) {
            if (CellResolver::plainKind(encoding)) {
                continue;
            }
            for (std::size_t i = column, end = cells_.size(); i < end; i += width_) {
                if (Value& cell = cells_[i]; cell.kind != ValueKind::Absent) {
                    cell = resolver.resolve(encoding, cell.bits);
                    if (isInModel) {
                        visit(cell);
                    }
                }
            }
        }
    }

    std::span<const Value> row(std::size_t index) const {
        return std::span(cells_).subspan(index * width_, width_);
    }

private:
    std::vector<Value> cells_;
    std::size_t width_ = 0;
};

} // namespace

void TableReader::read(const Store& store, instruments::TableSink::Options options, Facts& facts) {
    StoreReader reader(members_, store);
    IdVector<ThreadId, char> threadsSeen;
    const auto noteThread = [&](Value cell) {
        if (const ThreadId thread = cell.thread();
            thread && std::exchange(threadsSeen.ensure(thread), 1) == 0) {
            facts.threadsNamed.push_back(thread);
        }
    };
    std::uint64_t brokenReferences = 0;

    std::unique_lock lock(catalogMutex_);
    instruments::TableSink sink(store.schema, options, catalog_, facts);
    lock.unlock();
    UsedColumns columns;
    for (const ColumnId column : store.schema.ids()) {
        if (sink.needs(column)) {
            columns.push_back({column.index(), store.fields[column.index()].encoding,
                               sink.modelColumns().contains(column)});
        }
    }

    // Inflating and decoding are each serial, so two workers are all that one store can use.
    std::array<CellBatch, 2> batches;
    Pipeline pipeline;
    pipeline.produce = [&](std::size_t worker) {
        return reader.next(batches[worker].stored);
    };
    pipeline.transform = [&](std::size_t worker) {
        batches[worker].unpack(store, columns);
    };
    pipeline.consume = [&](std::size_t worker) {
        CellBatch& batch = batches[worker];
        progress_.advance(batch.stored.rows * store.rowSize);
        const std::lock_guard turn(catalogMutex_);
        batch.resolve(cells_, columns, noteThread);
        for (std::size_t row = 0; row < batch.stored.rows; ++row) {
            sink.addRow(batch.row(row));
        }
        brokenReferences += cells_.takeBrokenReferences();
    };
    runPipeline(pipeline, std::min<unsigned>(workers_, batches.size()));

    lock.lock();
    sink.finish();
    if (sink.decodedNothing()) {
        throw DamagedData("its columns are of a kind that Corelane does not know");
    }
    facts.notes.warn("dangling-reference",
                     fmt::format("{}: a cell of the {} table refers to a value that the bundle "
                                 "lacks, and is treated as absent.",
                                 facts.file, facts.table),
                     brokenReferences);
}

std::uint64_t findAddressBias(const Members& members, const std::vector<Store>& stores,
                              const ArrayTable& arrays) {
    const Leaves raw = firstLeaves(
        members, stores, "time-sample", "cp-user-callstack",
        [&arrays](std::uint64_t reference) { return leafOfCallstack(arrays, reference); });
    const Leaves processed =
        firstLeaves(members, stores, "time-profile", "stack", [&arrays](std::uint64_t reference) {
            return leafOfBacktrace(arrays, reference);
        });
    return std::ranges::any_of(processed, [&raw](const auto& leaf) { return raw.contains(leaf); })
               ? 0
               : 1;
}

} // namespace corelane::bundle
