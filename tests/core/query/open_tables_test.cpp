#include "core/analysis/tables/model_tables.h"
#include "core/analysis/tables/table_rows.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"
#include "core/model/tables/known_schemas.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/sql.h"

#include <fmt/format.h>

#include <random>

using namespace corelane;
using namespace corelane::test;
using namespace corelane::demo;

namespace {

/// A made-up table of a schema that nothing knows, in both encodings, with what SQL must give.
class RandomTable {
public:
    explicit RandomTable(unsigned seed) : random_(seed), name_(fmt::format("gadget-{}", seed)) {
        std::vector<std::size_t> types(1 + random_() % 6);
        std::ranges::generate(types, [this] { return random_() % kTypes.size(); });
        exported_ = {name_, "start:start-time duration thread"};
        std::string stored = "start:StartTime duration:Duration thread:Thread";
        for (std::size_t i = 0; i < types.size(); ++i) {
            exported_.columns += fmt::format(" c-{}:{}", i, kTypes[types[i]].first);
            stored += fmt::format(" c-{}:{}", i, kTypes[types[i]].second);
            query_ += fmt::format(", c_{}", i);
        }
        query_ += " FROM " + sqlNameOf(name_);
        // Some tables end within their first block, and some have several.
        for (std::size_t rows = 1 + random_() % (seed % 3 == 0 ? 1300 : 20); rows > 0; --rows) {
            addRow(types);
        }
        run_.addStore(name_, stored, stored_);
    }

    const std::string& query() const { return query_; }
    QString expected() const { return lines_.join('\n'); }
    std::size_t size() const { return stored_.size(); }
    std::shared_ptr<const Trace> fromExport() const { return loadTables({exported_}); }
    std::shared_ptr<const Trace> fromBundle() const {
        Files files;
        writeForm(files, BundleEra::Xcode16, {1});
        run_.writeTo(files, 1);
        return loadBundle(files);
    }

private:
    static constexpr auto kTypes = std::to_array<std::pair<const char*, const char*>>(
        {{"string", "PrototypeString"},
         {"uint64", "PrototypeValue"},
         {"boolean", "Boolean"},
         {"pmc-events", "CoreProfilePMCEventsArray"},
         {"narrative", "NarrativeEntry"}});

    void addRow(const std::vector<std::size_t>& types) {
        const Nanos start(random_() % 1'000'000'000);
        const Nanos length(1 + random_() % 1'000'000);
        const std::uint64_t tid = 1 + random_() % 2;
        cells_ = {timeCell("start-time", start), durationCell("duration", length),
                  appThread(tid, "worker")};
        bits_ = {static_cast<std::uint64_t>(start.count()),
                 static_cast<std::uint64_t>(length.count()), run_.threadOf(tid)};
        std::string line = fmt::format("{} | {} | {}", start.count(), length.count(), tid);
        for (const std::size_t type : types) {
            line += " | " + addCell(kTypes[type].first);
        }
        exported_.rows.push_back(cells_);
        stored_.push_back(bits_);
        lines_ << qt(line);
    }

    std::string addCell(const std::string& tag) {
        const auto add = [this](ExportCell cell, std::uint64_t bits, std::string text) {
            cells_.push_back(std::move(cell));
            bits_.push_back(bits);
            return text;
        };
        const std::uint64_t number = std::uint64_t{random_()} << random_() % 30;
        const std::string text = fmt::format("word {}\nof two lines", number % 7);
        if (random_() % 5 == 0) {
            return add({}, kNoValue, "NULL");
        }
        if (tag == "string") {
            return add(textCell(tag, text), run_.string(text), text);
        }
        if (tag == "pmc-events") {
            return add(textCell(tag, fmt::format("{} 7", number)), run_.array({number, 7}),
                       fmt::format("[{},7]", number));
        }
        if (tag == "narrative") {
            return add(narrativeCell({words("took "), numberCell("uint64", number)}),
                       run_.narrative(
                           {{"NarrativeText", run_.string("took ")}, {"PrototypeValue", number}}),
                       fmt::format("took {}", number));
        }
        const std::uint64_t value = tag == "boolean" ? number % 2 : number;
        return add(numberCell(tag, value), value, std::to_string(value));
    }

    std::mt19937 random_;
    std::string name_;
    std::string query_ = "SELECT start, duration, thread_tid";
    RunWriter run_{BundleEra::Xcode16};
    MadeUpTable exported_;
    std::vector<std::vector<std::uint64_t>> stored_;
    std::vector<ExportCell> cells_;
    std::vector<std::uint64_t> bits_;
    QStringList lines_;
};

std::size_t rowsInLanes(const Trace& trace) {
    std::size_t rows = 0;
    for (const auto& lanes : lanesOfTables(trace)) {
        for (const RowTrack& track : lanes->tracks) {
            for (const RowLane& lane : track.lanes) {
                rows += track.thread ? lane.intervals().size() : 0;
            }
        }
    }
    return rows;
}

std::shared_ptr<const Trace> oneCell(const ExportCell& cell) {
    return loadTables(
        {{"gadget", "time:event-time it:" + cell.tag, {{timeCell("event-time", 1ms), cell}}}});
}

std::string detailsOf(const std::string& rows) {
    return "<?xml version=\"1.0\"?>\n<trace-query-result>\n<node "
           "xpath='//trace-toc[1]/run[1]/tracks[1]/track[2]/details[1]/detail[3]'>" +
           rows + "</node></trace-query-result>\n";
}

} // namespace

/// Tables that no code names.
class OpenTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anySchemaIsATableAndALaneInBothEncodingsAndAfterSaving() {
        for (unsigned seed = 1; seed <= 12; ++seed) {
            const RandomTable table(seed);
            for (const auto& source : {table.fromExport(), table.fromBundle()}) {
                for (const auto& trace : {source, loadFiles({savedBytes(*source)})}) {
                    QCOMPARE(queried(*trace, table.query()), table.expected());
                    const bool isCounter = !lanesOfTables(*trace).at(0)->table->roles().hasSpans();
                    QCOMPARE(rowsInLanes(*trace), isCounter ? 0 : table.size());
                    QVERIFY(!isCounter ||
                            !lanesOfTables(*trace).at(0)->table->roles().values.empty());
                }
            }
        }
    }

    void numbersKeepTheirSignsAndFractions() {
        const auto valueOf = [](const ExportCell& cell) {
            return queried(*oneCell(cell), "SELECT it, typeof(it) FROM gadget");
        };
        QCOMPARE(valueOf(textCell("int64", "-5")), "-5 | integer");
        QCOMPARE(valueOf(textCell("uint64", "18446744073709550607", "-1009")), "-1009 | integer");
        QCOMPARE(valueOf(textCell("fixed-decimal", "-0.25")), "-0.25 | real");
        QCOMPARE(valueOf(textCell("string", "007")), "007 | text");
        QCOMPARE(valueOf(textCell("string", "a\r\nb")), "a\nb | text");
        QCOMPARE(valueOf(stack({"leaf", "root"})), "root;leaf | text");
    }

    void anUnknownTypeKeepsItsTextAndItsNumberUntilItIsAnonymised() {
        const auto trace = oneCell(textCell("mood", "4", "Handled Source"));
        QCOMPARE(queried(*trace, "SELECT it, it_raw FROM gadget"), "Handled Source | 4");
        QCOMPARE(qt(TableGrid(tablesOf(*trace).front().make(Progress()), trace->catalog)
                        .fields()[1]
                        .type),
                 "unknown:mood");
        QCOMPARE(queried(*loadFiles({savedBytes(*trace, true)}), "SELECT time, it FROM gadget"),
                 "1000000 | NULL");
    }

    void anUnknownTypeInABundleKeepsItsBits() {
        RunWriter run(BundleEra::Xcode16);
        run.addStore("gadget", "time:StartTime mood:Mood", {{5, 77}});
        Files files;
        writeForm(files, BundleEra::Xcode16, {1});
        run.writeTo(files, 1);
        const auto trace = loadBundle(files);
        QCOMPARE(queried(*trace, "SELECT mood FROM gadget"), "77");
        QCOMPARE(qt(TableGrid(tablesOf(*trace).front().make(Progress()), trace->catalog)
                        .fields()[1]
                        .type),
                 "raw:Mood");
    }

    void anonymisingCoversTables() {
        const auto trace =
            loadTables({{"com-apple-cfnetwork-task-intervals",
                         "start:start-time host:domain-name http-path:string note:string",
                         {{timeCell("start-time", 1ms), textCell("domain-name", "secret.example"),
                           textCell("string", "/login"),
                           textCell("string", "at 10.0.0.2\nread /Users/pat/plan.txt")}}}});
        const auto clean = loadFiles({savedBytes(*trace, true)});
        QCOMPARE(
            queried(*clean, "SELECT host, http_path, note FROM com_apple_cfnetwork_task_intervals"),
            QString::fromUtf8("NULL | NULL | at (host)\nread …"));
        for (const StringId id : IdRange<StringId>(clean->catalog.strings.size())) {
            QVERIFY(!contains(clean->catalog.strings[id], "secret"));
        }
    }

    void theDetailsOfATrackAreATable() {
        const std::string allocations = detailsOf(
            R"(<row address="0x10" category="A &gt; B" live="false" size="48" timestamp="01:02.500.250"/>)"
            "\n"
            R"(<row address="0x20" category="C" live="true" size="16" timestamp="01:03.000.000">)"
            R"(<backtrace><frame id="0" name="malloc" addr="0x1"/><frame id="1" name="main" addr="0x2"/></backtrace></row>)");
        for (const std::size_t pieceSize : {std::size_t{64}, std::size_t{1} << 20U}) {
            QCOMPARE(queried(*loadFiles({allocations}, {.pieceSize = pieceSize}),
                             "SELECT * FROM allocations"),
                     "16 | A > B | 0 | 48 | 62500250000 | NULL\n32 | C | 1 | 16 | 63000000000 | "
                     "main;malloc");
        }
        QCOMPARE(queried(*loadFiles(
                             {detailsOf(R"(<row address-range="0x1 - 0x2" resident-%="12.50"/>)")}),
                         "SELECT resident__ FROM vm_regions"),
                 "12.5");
        QCOMPARE(queried(*loadFiles({detailsOf(R"(<row kind="x" bytes="7"/>)")}),
                         "SELECT * FROM track_2_detail_3"),
                 "x | 7");
    }

    void aTableThatTheModelHoldsIsKeptOnlyWhenAskedFor() {
        const MadeUpTable samples = timeProfile({{1ms, stack({"main"})}});
        const auto keeps = [&](const TableDemand& demand) {
            return loadTables({samples}, {.tables = demand})->findTable("time-profile") != nullptr;
        };
        QVERIFY(!keeps(TableDemand::none()));
        QVERIFY(!keeps(TableDemand::namedIn("select * from samples")));
        QVERIFY(keeps(TableDemand::namedIn("select * from TIME_PROFILE")));
    }

    void aTableBeyondTheLimitIsSkippedWithItsCause() {
        MadeUpTable wide{"wide", "", {std::vector<ExportCell>(kMaxTableColumns + 1)}};
        for (std::size_t i = 0; i <= kMaxTableColumns; ++i) {
            wide.columns += "uint64 ";
        }
        VERIFY_CONTAINS(noteText(*loadTables({wide}), "too-many-columns"), "more than 1000");
    }

    void everyLineOfRolesCanBeRead() {
        for (const KnownSchema& known : knownSchemas()) {
            const Roles roles = rolesOf(Schema::parse(known.name, "start:start-time duration"));
            QVERIFY(!roles.isGuessed);
            QCOMPARE(roles.display == Display::None, isReadOnDemand(known.name));
        }
        for (const CellType& type : allCellTypes()) {
            QCOMPARE(&cellTypeOfTag(type.tag), &type);
        }
    }

    void aCounterGivesThePeakOfAnyRange() {
        std::mt19937 random(3);
        std::vector<CounterTrack::Reading> readings;
        readings.reserve(37);
        for (int i = 0; i < 37; ++i) {
            readings.push_back(
                {{i * 10ns, i * 10ns + 10ns}, static_cast<double>(random() % 100) - 50});
        }
        const CounterTrack track("", "", {}, readings);
        for (std::size_t first = 0; first < readings.size(); ++first) {
            double peak = readings[first].value;
            for (std::size_t last = first; last < readings.size(); ++last) {
                peak = std::max(peak, readings[last].value);
                QCOMPARE(
                    track.highestIn({readings[first].range.start, readings[last].range.end})->value,
                    peak);
            }
        }
        QVERIFY(track.highestIn({1us, 2us}) == nullptr);
    }

    void groupsHaveACountASumAMedianAndAP95() {
        MadeUpTable table{"gadget", "start:start-time duration name:string"};
        for (int i = 1; i <= 21; ++i) {
            table.rows.push_back({timeCell("start-time", i * 1s), durationCell("duration", i * 1ms),
                                  textCell("string", i == 21 ? "rare" : "usual")});
        }
        const auto trace = loadTables({table});
        const TableGrid grid(tablesOf(*trace).front().make(Progress()), trace->catalog);
        const Table groups = groupedRows(*trace, grid, {0, grid.size()}, 2, 1, Progress());
        QStringList cells;
        for (const Cell& cell : groups.rows.at(0).cells) {
            cells << qt(formatCell(cell));
        }
        QCOMPARE(cells.join('|'), "usual|20|210 ms|10.0 ms|19.0 ms");
        QCOMPARE(groups.rows.at(0).place.range.start, 20s);
        QCOMPARE(groups.rows.size(), 2U);
    }
};

CORELANE_TEST(OpenTablesTest);
#include "open_tables_test.moc"
