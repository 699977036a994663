#include "core/store/run_reader.h"

#include "core/base/chunk_memory.h"
#include "core/base/workers.h"
#include "core/store/description.h"
#include "core/store/row_blocks.h"
#include "core/store/run_checks.h"

#include <unistd.h>

#include <numeric>

namespace corelane::store {
namespace {

std::uint64_t physicalMemory() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

class RunReader {
public:
    explicit RunReader(const BlockList& blocks)
        : blocks_(blocks), rowsLeft_(blocks.size() * kRowsInBlock) {}

    UnindexedTrace run(unsigned workers, Progress& progress) {
        readDescription();
        expectStrings();
        expectCatalogRows();
        expectTimedRows();
        if (decoders_.size() + 1 != blocks_.size()) {
            throw DamagedData("a run has the wrong number of blocks");
        }
        progress.expect(blocks_.size());
        parallelFor(decoders_.size(), workers, [&](std::size_t i) {
            mapFreshChunks();
            decoders_[i](blocks_.briefly(i + 1));
            progress.advance(1);
        });
        assemble();
        checkRun(run_, workers);
        return std::move(run_);
    }

private:
    void readDescription() {
        const std::string bytes = decompress(blocks_.briefly(0));
        Decoder decoder(bytes);
        decoder(decoder.counts);
        if (decoder.counts.cores > Catalog::kMaxCores) {
            throw DamagedData("it has too many cores");
        }
        decoder(inventory_, run_.trace);
        inventory_.counts = decoder.counts;
    }

    /// No memory is taken for more rows than the blocks could hold, or than the computer can.
    std::size_t claim(std::uint64_t rows, std::size_t rowSize) {
        if (rows > rowsLeft_) {
            throw DamagedData("a run claims more rows than it has");
        }
        if (rows * rowSize > memoryLeft_) {
            throw std::bad_alloc();
        }
        rowsLeft_ -= rows;
        memoryLeft_ -= rows * rowSize;
        return rows;
    }

    void expectStrings() {
        const std::size_t count = claim(inventory_.counts.strings, sizeof(std::string_view));
        stringBlocks_.resize((count + kStringsInBlock - 1) / kStringsInBlock);
        for (std::string& lines : stringBlocks_) {
            decoders_.emplace_back([&lines](std::string_view block) { lines = decompress(block); });
        }
    }

    void expectCatalogRows() {
        const IdCounts& counts = inventory_.counts;
        expectRows(inventory_.stacks.frames, counts.frames);
        expectRows(inventory_.stacks.functionOfFrame, counts.frames);
        expectRows(inventory_.stacks.stacks, counts.stacks);
        expectRows(causes_, counts.causes);
        expectColumn(narratives_.ends, counts.narratives);
        expectColumn(narratives_.kinds, inventory_.narrativeParts);
        expectColumn(narratives_.bits, inventory_.narrativeParts);
    }

    void expectTimedRows() {
        expectColumn(run_.trace.samples, inventory_.samples);
        expectColumn(run_.trace.events, inventory_.events);
        expectLanes(run_.coreIntervals, inventory_.coreLanes);
        expectLanes(run_.threadIntervals, inventory_.threadLanes);
        Series<Span> spans;
        for (const TrackLengths& lengths : inventory_.tracks) {
            UnindexedTrace::Track& track = run_.tracks.emplace_back();
            track.key = lengths.key;
            for (const std::uint64_t length : lengths.lanes) {
                makeRoom(spans, track.lanes.emplace_back(), length);
            }
        }
        expect(spans);
    }

    template <class IdType, class T>
    void expectRows(IdVector<IdType, T>& rows, std::uint64_t count) {
        rows.resize(claim(count, sizeof(T)));
        Series<T> series;
        series.add(rows.span());
        expect(series);
    }

    template <class T>
    void expectColumn(Column<T>& column, std::uint64_t count) {
        Series<T> series;
        makeRoom(series, column, count);
        expect(series);
    }

    template <class IdType, class T>
    void expectLanes(IdVector<IdType, Column<T>>& lanes,
                     const IdVector<IdType, std::uint64_t>& lengths) {
        lanes.resize(lengths.size());
        Series<T> series;
        for (const IdType id : lanes.ids()) {
            makeRoom(series, lanes[id], lengths[id]);
        }
        expect(series);
    }

    template <class T>
    void makeRoom(Series<T>& series, Column<T>& column, std::uint64_t count) {
        column.extend(claim(count, sizeof(T)));
        series.addColumn(column);
    }

    template <class T>
    void expect(const Series<T>& series) {
        for (const Runs<T>& runs : series.blocks()) {
            decoders_.emplace_back([this, runs](std::string_view block) {
                RowDecoder<T> decoder(block, rowCountOf(runs), inventory_.counts);
                for (const std::span<T> run : runs) {
                    decoder.fill(run);
                }
            });
        }
    }

    StringPool strings() const {
        std::vector<std::string_view> all;
        for (std::string_view lines : stringBlocks_) {
            for (std::size_t end = lines.find('\n');
                 end < lines.size() && all.size() <= inventory_.counts.strings;
                 end = lines.find('\n')) {
                all.push_back(lines.substr(0, end));
                lines.remove_prefix(end + 1);
            }
        }
        if (all.size() != inventory_.counts.strings) {
            throw DamagedData("a run has the wrong number of strings");
        }
        return StringPool(all);
    }

    void assemble() {
        Catalog& catalog = run_.trace.catalog;
        catalog = Catalog(std::move(inventory_.processes), std::move(inventory_.threads),
                          std::move(inventory_.cores));
        catalog.coresAreAlike = inventory_.coresAreAlike;
        catalog.strings = strings();
        catalog.stacks = StackTable(std::move(inventory_.stacks));
        catalog.causes = InternTable(std::move(causes_));
        // The file has their lengths.
        std::partial_sum(narratives_.ends.begin(), narratives_.ends.end(),
                         narratives_.ends.begin());
        catalog.narratives = Narratives(std::move(narratives_));
        for (const Note& note : inventory_.notes) {
            run_.trace.notes.add(note);
        }
    }

    const BlockList& blocks_;
    std::uint64_t rowsLeft_;
    std::uint64_t memoryLeft_ = physicalMemory();
    Inventory inventory_;
    std::vector<std::string> stringBlocks_;
    IdVector<CauseId, Cause> causes_;
    Narratives::Columns narratives_;
    UnindexedTrace run_;
    /// One for each block after the description.
    std::vector<std::function<void(std::string_view)>> decoders_;
};

} // namespace

UnindexedTrace decodeRun(const BlockList& blocks, unsigned workers, Progress& progress) {
    return RunReader(blocks).run(workers, progress);
}

} // namespace corelane::store
