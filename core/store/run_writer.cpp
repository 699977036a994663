#include "core/store/run_writer.h"

#include "core/base/workers.h"
#include "core/store/description.h"
#include "core/store/references.h"
#include "core/store/row_blocks.h"
#include "core/store/sections.h"
#include "core/store/table_codec.h"

namespace corelane::store {
namespace {

/// Above this many rows, the thorough effort would keep the user waiting.
constexpr std::size_t kMaxRowsForThorough = 8 * kRowsInBlock;

Inventory inventoryOf(const Trace& trace, const Narratives::Columns& narratives) {
    const Catalog& catalog = trace.catalog;
    const StackTable& stacks = catalog.stacks;
    Inventory inventory;
    inventory.counts = {.strings = catalog.strings.size(),
                        .processes = catalog.processes().size(),
                        .threads = catalog.threads().size(),
                        .cores = catalog.cores().size(),
                        .images = stacks.imageCount(),
                        .functions = stacks.functionCount(),
                        .frames = stacks.frameCount(),
                        .stacks = stacks.stackCount(),
                        .causes = catalog.causes.size(),
                        .narratives = narratives.ends.size()};
    inventory.processes = catalog.processes();
    inventory.threads = catalog.threads();
    inventory.cores = catalog.cores();
    inventory.coresAreAlike = catalog.coresAreAlike;
    inventory.stacks = stacks.contents();
    inventory.notes = trace.notes.all();
    inventory.narrativeParts = narratives.bits.size();
    inventory.samples = trace.samples.size();
    inventory.events = trace.events.size();
    // Sampled lanes are made again from the samples, sooner than they could be read.
    for (const CoreLane& lane : trace.coreLanes) {
        inventory.coreLanes.add(lane.intervals().recorded().size());
    }
    for (const ThreadLane& lane : trace.threadLanes) {
        inventory.threadLanes.add(lane.intervals().recorded().size());
    }
    for (const SpanTrack& track : trace.tracks) {
        TrackLengths& lengths = inventory.tracks.emplace_back(TrackLengths{track.key, {}});
        for (const SpanLane& lane : track.lanes) {
            lengths.lanes.push_back(lane.intervals().size());
        }
    }
    return inventory;
}

Anonymiser anonymiserFor(const Trace& trace, const Inventory& inventory) {
    Anonymiser anonymiser;
    for (const StringId id : IdRange<StringId>(trace.catalog.strings.size())) {
        anonymiser.learnFrom(trace.catalog.strings[id]);
    }
    for (const Note& note : inventory.notes) {
        anonymiser.learnFrom(note.message);
    }
    for (const auto& entry : inventory.stacks.symbols) {
        anonymiser.learnFrom(entry.second.file);
    }
    return anonymiser;
}

class RunWriter {
public:
    RunWriter(const Trace& trace, const Annotations& annotations, const WriteOptions& options)
        : trace_(trace),
          annotations_(annotations),
          workers_(options.workers),
          anonymises_(options.anonymise),
          references_(trace, options.anonymise),
          inventory_(inventoryOf(trace, references_.narratives())) {
        if (options.anonymise) {
            anonymiser_ = anonymiserFor(trace, inventory_);
            for (const Mark& mark : annotations.marks) {
                anonymiser_->learnFrom(mark.name + ' ' + mark.note);
            }
            for (auto& entry : inventory_.stacks.symbols) {
                entry.second.file = anonymiser_->clean(entry.second.file, TextUse::Path);
            }
            inventory_.notes.push_back(
                {"anonymised", Severity::Info,
                 "Paths, the names of users and hosts, cells of unknown types, and the arguments "
                 "of raw "
                 "events that may hold text, were left out when this file was saved."});
        }
    }

    std::vector<std::string> run(Progress& progress) {
        addDescription();
        addStrings();
        addCatalogRows();
        addTimedRows();
        addTables();
        effort_ = rows_ > kMaxRowsForThorough ? Effort::Quick : Effort::Thorough;

        std::vector<std::string> blocks(encoders_.size());
        progress.expect(blocks.size());
        parallelFor(blocks.size(), workers_, [&](std::size_t i) {
            blocks[i] = encoders_[i]();
            progress.advance(1);
        });
        std::vector<Section> sections;
        for (std::size_t i = 0; i < starts_.size(); ++i) {
            const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1].second : blocks.size();
            Section& section = sections.emplace_back(Section{starts_[i].first, {}});
            for (std::size_t block = starts_[i].second; block < end; ++block) {
                section.blocks.push_back(std::move(blocks[block]));
            }
        }
        return joinSections(std::move(sections));
    }

private:
    void beginSection(std::string name) { starts_.emplace_back(std::move(name), encoders_.size()); }

    void addDescription() {
        addValues("catalog", [this](Encoder& encoder) {
            encoder(inventory_.counts);
            transferCatalog(encoder, std::as_const(inventory_));
        });
        addValues("recording", [this](Encoder& encoder) {
            transferRecording(encoder, trace_, std::as_const(inventory_));
        });
        addValues("lifetimes", [this](Encoder& encoder) { encoder(trace_.lifetimes); });
        if (annotations_ != Annotations()) {
            addValues("annotations", [this](Encoder& encoder) { encoder(annotations_); });
        }
        addValues("lengths", [this](Encoder& encoder) {
            transferLengths(encoder, std::as_const(inventory_));
        });
    }

    void addValues(std::string section, const std::function<void(Encoder&)>& write) {
        beginSection(std::move(section));
        Encoder encoder;
        encoder.onString = [this](StringId id) {
            references_.add(id, TextUse::Data);
        };
        if (anonymiser_) {
            encoder.editText = [this](std::string_view text) {
                return anonymiser_->clean(text, TextUse::Message);
            };
        }
        write(encoder);
        encoders_.emplace_back(
            [this, bytes = encoder.bytes()] { return compress(bytes, effort_); });
    }

    void addStrings() {
        beginSection("strings");
        const std::size_t count = trace_.catalog.strings.size();
        for (std::size_t start = 0; start < count; start += kStringsInBlock) {
            encoders_.emplace_back([this, start, count] {
                return encodeStrings(start, std::min(start + kStringsInBlock, count));
            });
        }
    }

    /// Each ends in a zero byte, which no string holds.
    std::string encodeStrings(std::size_t start, std::size_t end) const {
        std::string lines;
        for (std::size_t i = start; i < end; ++i) {
            const StringId id(i);
            if (const std::optional<TextUse> use = references_.useOf(id)) {
                const std::string_view text = trace_.catalog.strings.linesOf(id);
                lines += anonymiser_ ? anonymiser_->clean(text, *use) : std::string(text);
            }
            lines += '\0';
        }
        return compress(lines, effort_);
    }

    void addCatalogRows() {
        const StackTable::Contents& stacks = inventory_.stacks;
        beginSection("stacks");
        addRows(stacks.frames.span());
        addRows(stacks.functionOfFrame.span());
        addRows(stacks.stacks.span());
        beginSection("causes");
        addRows(trace_.catalog.causes.items().span());

        const Narratives::Columns& narratives = references_.narratives();
        std::uint64_t start = 0;
        for (const std::uint64_t end : narratives.ends) {
            narrativeLengths_.append(end - std::exchange(start, end));
        }
        beginSection("narratives");
        addColumn(narrativeLengths_);
        addColumn(narratives.kinds);
        addColumn(narratives.bits);
    }

    void addTimedRows() {
        beginSection("samples");
        addColumn(trace_.samples);
        beginSection("events");
        addEvents();
        beginSection("lanes");
        Series<const CoreInterval> cores;
        for (const CoreLane& lane : trace_.coreLanes) {
            cores.addColumn(lane.intervals().recorded());
        }
        add(cores);
        Series<const ThreadInterval> threads;
        for (const ThreadLane& lane : trace_.threadLanes) {
            threads.addColumn(lane.intervals().recorded());
        }
        add(threads);
        beginSection("spans");
        Series<const Span> spans;
        for (const SpanTrack& track : trace_.tracks) {
            for (const SpanLane& lane : track.lanes) {
                spans.addColumn(lane.intervals());
            }
        }
        add(spans);
    }

    void addTables() {
        for (const auto& [name, table] : trace_.data) {
            beginSection(std::string(kTableSectionPrefix) + name);
            const auto heading = std::make_shared<const TableHeading>(TableHeading::of(table));
            const CellFilter cells(table, anonymises_);
            encoders_.emplace_back([heading] { return heading->encode(); });
            for (std::size_t block = 0; block < heading->blockCount(); ++block) {
                encoders_.emplace_back([this, heading, cells, block] {
                    return encodeTableBlock(*heading, cells, block, effort_);
                });
            }
            rows_ += table.size();
        }
    }

    void addEvents() {
        if (!anonymiser_) {
            return addColumn(trace_.events);
        }
        Series<const RawEvent> series;
        series.addColumn(trace_.events);
        for (const Runs<const RawEvent>& runs : series.blocks()) {
            rows_ += rowCountOf(runs);
            encoders_.emplace_back([this, runs] {
                std::vector<RawEvent> events;
                for (const std::span<const RawEvent> run : runs) {
                    std::ranges::transform(run, std::back_inserter(events), withoutText);
                }
                return encodeRows<RawEvent>({events}, effort_);
            });
        }
    }

    template <class T>
    void addRows(std::span<const T> rows) {
        Series<const T> series;
        series.add(rows);
        add(series);
    }

    template <class T>
    void addColumn(const Column<T>& column) {
        Series<const T> series;
        series.addColumn(column);
        add(series);
    }

    template <class T>
    void add(const Series<const T>& series) {
        for (const Runs<const T>& runs : series.blocks()) {
            rows_ += rowCountOf(runs);
            encoders_.emplace_back([this, runs] { return encodeRows(runs, effort_); });
        }
    }

    const Trace& trace_;
    const Annotations& annotations_;
    unsigned workers_;
    bool anonymises_;
    References references_;
    Inventory inventory_;
    std::optional<Anonymiser> anonymiser_;
    Column<std::uint64_t> narrativeLengths_;
    std::vector<std::function<std::string()>> encoders_;
    /// The name of each section, and its first block.
    std::vector<std::pair<std::string, std::size_t>> starts_;
    std::size_t rows_ = 0;
    Effort effort_ = Effort::Quick;
};

} // namespace

std::vector<std::string> encodeRun(const Trace& trace, const Annotations& annotations,
                                   const WriteOptions& options, Progress& progress) {
    return RunWriter(trace, annotations, options).run(progress);
}

} // namespace corelane::store
