#include "core/store/run_reader.h"

#include "core/base/chunk_memory.h"
#include "core/base/workers.h"
#include "core/store/description.h"
#include "core/store/format1.h"
#include "core/store/row_blocks.h"
#include "core/store/run_checks.h"
#include "core/store/table_codec.h"

#include <unistd.h>

#include <numeric>
#include <set>

namespace corelane::store {
namespace {

std::uint64_t physicalMemory() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

class RunReader {
public:
    RunReader(const SectionList& sections, std::uint32_t format)
        : sections_(sections),
          blocks_(sections.blocks),
          isFormat1_(format == 1),
          rowsLeft_(blocks_.size() * kRowsInBlock),
          end_(isFormat1_ ? blocks_.size() : 0) {}

    UnindexedTrace run(unsigned workers, Progress& progress) {
        readDescription();
        expectStrings();
        expectCatalogRows();
        expectTimedRows();
        expectTables();
        leaveSection();
        progress.expect(decoders_.size());
        // Tables are last, and each is one job, so they start first.
        parallelFor(decoders_.size(), workers, [&](std::size_t i) {
            mapFreshChunks();
            decoders_[decoders_.size() - 1 - i](progress);
            progress.advance(1);
        });
        assemble();
        checkRun(run_, workers);
        return std::move(run_);
    }

private:
    /// Format 1 has the same blocks in the same order, with nothing between them.
    void enterSection(std::string_view name) {
        if (isFormat1_) {
            return;
        }
        leaveSection();
        const auto found = sections_.places.find(name);
        if (found == sections_.places.end()) {
            throw DamagedData("a run lacks its section " + quoteExcerpt(name));
        }
        if (found->second.version > kSectionVersion) {
            throw NewerSection(std::string(name));
        }
        next_ = found->second.first;
        end_ = next_ + found->second.count;
        entered_.insert(found->first);
    }

    void leaveSection() const {
        if (next_ != end_) {
            throw DamagedData("a run has the wrong number of blocks");
        }
    }

    std::size_t takeBlock() {
        if (next_ == end_) {
            throw DamagedData("a run has the wrong number of blocks");
        }
        return next_++;
    }

    template <class Read>
    void readValues(std::string_view section, Read read) {
        enterSection(section);
        const std::string bytes = decompress(blocks_.briefly(takeBlock()));
        Decoder decoder(bytes);
        decoder.counts = inventory_.counts;
        read(decoder);
    }

    void readDescription() {
        readValues("catalog", [this](Decoder& decoder) {
            decoder(decoder.counts);
            inventory_.counts = decoder.counts;
            if (decoder.counts.cores > Catalog::kMaxCores) {
                throw DamagedData("it has too many cores");
            }
            if (isFormat1_) {
                format1Tables_ = decodeFormat1(decoder, inventory_, run_.trace);
            } else {
                transferCatalog(decoder, inventory_);
            }
        });
        if (!isFormat1_) {
            readValues("recording", [this](Decoder& decoder) {
                transferRecording(decoder, run_.trace, inventory_);
            });
            readValues("lengths",
                       [this](Decoder& decoder) { transferLengths(decoder, inventory_); });
        }
        if (sections_.places.contains("annotations")) {
            readValues("annotations",
                       [this](Decoder& decoder) { decoder(run_.trace.annotations); });
            std::ranges::stable_sort(run_.trace.annotations.marks, {},
                                     [](const Mark& mark) { return mark.range.start; });
        }
        if (sections_.places.contains("lifetimes")) {
            readValues("lifetimes", [this](Decoder& decoder) { decoder(run_.trace.lifetimes); });
        }
    }

    void expectBlock(std::function<void(std::string_view)> decode) {
        decoders_.emplace_back([this, block = takeBlock(), decode = std::move(decode)](
                                   const Progress&) { decode(blocks_.briefly(block)); });
    }

    void expectTables() {
        for (const auto& [name, place] : sections_.places) {
            if (name.starts_with(kTableSectionPrefix) && place.version <= kSectionVersion) {
                enterSection(name);
                expectTable(TableHeading::decode(blocks_.briefly(takeBlock())));
            } else if (!entered_.contains(name)) {
                run_.trace.notes.warn("newer-section",
                                      "A newer Corelane saved this file. Its section " +
                                          quoteExcerpt(name) + " was skipped.");
            }
        }
    }

    void expectTable(const TableHeading& heading) {
        const auto [entry, isNew] =
            run_.trace.data.try_emplace(heading.schema.name, heading.schema);
        if (!isNew || heading.blockCount() != end_ - next_) {
            throw DamagedData("a table has the wrong number of blocks");
        }
        const std::uint64_t cells = heading.rows * heading.schema.columns.size();
        if (cells > memoryLeft_) {
            throw std::bad_alloc();
        }
        memoryLeft_ -= cells;
        DataTable* const table = &entry->second;
        const std::size_t first = std::exchange(next_, end_);
        decoders_.emplace_back([this, heading, table, first](const Progress& progress) {
            for (std::size_t i = 0; i < heading.blockCount(); ++i) {
                progress.throwIfCancelled();
                decodeTableBlock(heading, blocks_.briefly(first + i), inventory_.counts, *table);
            }
        });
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
        enterSection("strings");
        const std::size_t count = claim(inventory_.counts.strings, sizeof(std::string_view));
        stringBlocks_.resize((count + kStringsInBlock - 1) / kStringsInBlock);
        for (std::string& lines : stringBlocks_) {
            expectBlock([&lines](std::string_view block) { lines = decompress(block); });
        }
    }

    void expectCatalogRows() {
        const IdCounts& counts = inventory_.counts;
        enterSection("stacks");
        expectRows(inventory_.stacks.frames, counts.frames);
        expectRows(inventory_.stacks.functionOfFrame, counts.frames);
        expectRows(inventory_.stacks.stacks, counts.stacks);
        enterSection("causes");
        expectRows(causes_, counts.causes);
        enterSection("narratives");
        expectColumn(narratives_.ends, counts.narratives);
        expectColumn(narratives_.kinds, inventory_.narrativeParts);
        expectColumn(narratives_.bits, inventory_.narrativeParts);
    }

    void expectTimedRows() {
        enterSection("samples");
        expectColumn(run_.trace.samples, inventory_.samples);
        enterSection("events");
        expectColumn(run_.trace.events, inventory_.events);
        enterSection("lanes");
        expectLanes(run_.coreIntervals, inventory_.coreLanes);
        expectLanes(run_.threadIntervals, inventory_.threadLanes);
        enterSection("spans");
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
            expectBlock([this, runs](std::string_view block) {
                RowDecoder<T> decoder(block, rowCountOf(runs), inventory_.counts);
                for (const std::span<T> run : runs) {
                    decoder.fill(run);
                }
            });
        }
    }

    StringPool strings() const {
        const char terminator = isFormat1_ ? '\n' : '\0';
        std::vector<std::string_view> all;
        for (std::string_view lines : stringBlocks_) {
            for (std::size_t end = lines.find(terminator);
                 end < lines.size() && all.size() <= inventory_.counts.strings;
                 end = lines.find(terminator)) {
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
        if (format1Tables_) {
            format1Tables_->moveInto(run_.trace);
        }
    }

    const SectionList& sections_;
    const BlockList& blocks_;
    bool isFormat1_;
    std::uint64_t rowsLeft_;
    /// The blocks of the present section that are not spoken for yet.
    std::size_t next_ = 0;
    std::size_t end_;
    std::set<std::string_view> entered_;
    std::optional<Format1Tables> format1Tables_;
    std::uint64_t memoryLeft_ = physicalMemory();
    Inventory inventory_;
    std::vector<std::string> stringBlocks_;
    IdVector<CauseId, Cause> causes_;
    Narratives::Columns narratives_;
    UnindexedTrace run_;
    std::vector<std::function<void(const Progress&)>> decoders_;
};

} // namespace

UnindexedTrace decodeRun(const SectionList& sections, std::uint32_t format, unsigned workers,
                         Progress& progress) {
    return RunReader(sections, format).run(workers, progress);
}

} // namespace corelane::store
