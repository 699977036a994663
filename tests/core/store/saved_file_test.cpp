#include "core/analysis/overview/thermal.h"
#include "core/base/bytes.h"
#include "core/load/save.h"
#include "core/store/saved_file.h"
#include "tests/support/address_export.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/trace_dump.h"

#include <fstream>
#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kVersionPlace = 12;

std::string savedFormOf(const std::string& recording) {
    return savedBytes(*loadFiles({madeUpRecordings().at(recording)}));
}

MadeUpTable runOf(int run, const std::string& function) {
    MadeUpTable table = timeProfile({{1ms, stack({function, "main"})}});
    table.run = run;
    return table;
}

void save(const fs::path& input, const fs::path& output, const LoadOptions& options = {}) {
    Progress progress;
    saveTrace(output, {*load({input}, options), {input}, options}, progress);
}

} // namespace

class SavedFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatComesBackWhole() {
        for (const auto& [name, bytes] : madeUpRecordings()) {
            const auto source = loadFiles({bytes});
            const std::string saved = savedBytes(*source);
            const auto reopened = loadFiles({saved});
            COMPARE_LINES(qt(name) + dumpOf(*reopened), qt(name) + dumpOf(*source));
            QVERIFY2(savedBytes(*reopened) == saved, name.c_str());
        }
    }

    /// tests/fixtures/README.md says how these were made.
    void everyReleasedVersionStillOpens() {
        for (std::uint32_t version = 1; version <= store::kFormatVersion; ++version) {
            int files = 0;
            const fs::path folder = CORELANE_FIXTURES "/saved-v" + std::to_string(version);
            QVERIFY2(fs::exists(folder), folder.c_str());
            for (fs::path file : fs::directory_iterator(folder)) {
                if (file.extension() == ".corelane") {
                    QCOMPARE(Bytes(contentsOf(file)).u32(kVersionPlace), version);
                    const QString actual = dumpOf(*load({file}));
                    COMPARE_LINES(actual, qt(contentsOf(file.replace_extension(".txt"))));
                    ++files;
                }
            }
            QVERIFY(files > 0);
        }
    }

    void manyBlocksAreTheSameOnAnyNumberOfThreads() {
        std::mt19937 random(1);
        std::string stacks;
        for (int i = 0; i < 40'000; ++i) {
            stacks +=
                "main;f" + std::to_string(random() % 9000) + ";g" + std::to_string(i) + " 3\n";
        }
        const auto source = loadFiles({stacks});
        const std::string saved = savedBytes(*source, false, 1);
        QVERIFY(savedBytes(*source, false, 5) == saved);
        for (const unsigned workers : {1U, 5U}) {
            COMPARE_LINES(dumpOf(*loadFiles({saved}, {.workers = workers})), dumpOf(*source));
        }
    }

    void everyRunIsSaved() {
        const Folder folder;
        const fs::path saved = folder.path() / "runs.corelane";
        save(folder.write("runs.xml", exportOf({runOf(1, "first"), runOf(3, "third")})), saved);
        QCOMPARE(folded(*load({saved})), "main;third 1\n");
        QCOMPARE(folded(*load({saved}, {.run = 1})), "main;first 1\n");
        VERIFY_CONTAINS(errorOf([&] { load({saved}, {.run = 2}); }), "The input has: 1, 3");
    }

    void symbolsTravelWithTheFileOrCanBeAddedLater() {
        const Folder folder;
        const TileRun run(folder.path());
        const SymbolOptions symbols{.paths = {run.app.dsym}};
        const std::string named =
            savedBytes(*load({run.samples, run.events}, {.symbols = symbols}));
        const std::string bare =
            savedBytes(*loadFiles({contentsOf(run.samples), contentsOf(run.events)}));
        QVERIFY(folded(*loadFiles({bare})) != TileRun::expectedStacks());
        QCOMPARE(folded(*loadFiles({bare}, {.symbols = symbols})), TileRun::expectedStacks());
        fs::remove_all(run.app.dsym);
        QCOMPARE(folded(*loadFiles({named})), TileRun::expectedStacks());
    }

    void aNewerVersionIsRefusedClearly() {
        std::string file = savedFormOf("monitor");
        file[kVersionPlace] = static_cast<char>(store::kFormatVersion + 1);
        VERIFY_CONTAINS(errorOf([&] { loadFiles({file}); }), "1.xml: a newer Corelane saved it");
    }

    void aFileThatIsCutOffIsRefused() {
        const std::string whole = savedFormOf("capture");
        for (std::size_t length = SavedBlocks::kHeaderSize; length < whole.size(); length += 7) {
            VERIFY_CONTAINS(errorOf([&] { loadFiles({whole.substr(0, length)}); }),
                            "a saved file that is damaged");
        }
    }

    void aFlippedBitNeverChangesTheAnswer() {
        const std::string whole = savedFormOf("capture");
        const QString expected = dumpOf(*loadFiles({whole}));
        std::mt19937 random(2);
        for (std::size_t at = 0; at < whole.size(); at += 3) {
            std::string file = whole;
            file[at] = static_cast<char>(file[at] ^ (1U << random() % 8));
            QString actual = expected; // zstd has a few bits that mean nothing.
            errorOf([&] { actual = dumpOf(*loadFiles({file})); });
            COMPARE_LINES(actual, expected);
        }
    }

    void aForgedBlockIsRefused() {
        const SavedBlocks whole(savedFormOf("bundle"));
        for (std::size_t i = 0; i < whole.contents.size(); ++i) {
            SavedBlocks forged = whole;
            forged.contents[i].pop_back();
            VERIFY_CONTAINS(errorOf([&] { loadFiles({forged.bytes()}); }), "damaged");
        }
    }

    void aForgedReadingIsRefused() {
        const auto refusalAfter = [](const ToolTable& table, ColumnId column, double forged) {
            const auto trace = loadFiles({madeUpRecordings().at("powermetrics")});
            toolTableIn(std::const_pointer_cast<Trace>(trace)->data, table)
                .rewrite([&](std::span<Value> cells) {
                    cells[column.index()] = Value::ofDecimal(forged);
                    return true;
                });
            return errorOf([&] { loadFiles({savedBytes(*trace)}); });
        };
        const QString cause = "a reading is impossible";
        VERIFY_CONTAINS(refusalAfter(kPowerTasks, kPowerTasks["cores"], 1e25), cause);
        VERIFY_CONTAINS(refusalAfter(kPowerTasks, kPowerTasks["wakeups"], qQNaN()), cause);
        VERIFY_CONTAINS(refusalAfter(kPowerCounters, kPowerCounters["value"], -1), cause);
    }

    void aSectionOfALaterVersionIsSkipped() {
        SavedBlocks file(savedFormOf("monitor"));
        // The list of runs, the run's heading and its index come first.
        std::string& index = file.contents.at(2);
        const std::size_t name = index.find("table:activity");
        QVERIFY(name != std::string::npos);
        index.replace(name, 5, "later");
        const auto trace = loadFiles({file.bytes()});
        VERIFY_CONTAINS(noteText(*trace, "newer-section"), "later:activity");
        QVERIFY(trace->findTable(kActivityTable) == nullptr);
        QCOMPARE(trace->duration, loadFiles({savedFormOf("monitor")})->duration);
    }

    void damageShowsInATableThatIsNotAskedFor() {
        std::string file = savedFormOf("syscall");
        const LoadOptions lean{.tables = TableDemand::none()};
        QVERIFY(loadFiles({file}, lean)->findTable("syscall") == nullptr);
        QVERIFY(loadFiles({file})->findTable("syscall") != nullptr);
        file[file.size() - 6] ^= 1;
        VERIFY_CONTAINS(errorOf([&] { loadFiles({file}, lean); }), "checksum");
    }

    void aCommandInANoteKeepsItsOwnLine() {
        const auto trace = loadTables({runOf(1, "work")});
        std::const_pointer_cast<Trace>(trace)->notes.warn("advice", "Run:\nfirst\r\nsecond\x1b");
        QCOMPARE(noteText(*loadFiles({savedBytes(*trace)}), "advice"),
                 QString::fromUtf8("Run:\nfirst \nsecond\uFFFD"));
    }

    void itIsNotMixedWithOtherFiles() {
        const auto trace = loadFiles({savedFormOf("monitor"), exportOf(runOf(1, "work"))});
        QVERIFY(thermalPeriods(*trace).empty());
        VERIFY_CONTAINS(noteText(*trace, "skipped-file"), "Open it by itself");
    }

    void aFailedSaveLeavesTheOldFileWhole() {
        const Folder folder;
        const fs::path file = folder.write("kept.corelane", "the old file");
        Progress cancelled;
        cancelled.cancel();
        const auto trace = loadTables({runOf(1, "work")});
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveTrace(file, {*trace}, cancelled));
        QCOMPARE(qt(contentsOf(file)), "the old file");
        QCOMPARE(std::ranges::distance(fs::directory_iterator(folder.path())), 1);
    }

    void aRecordingIsNeverOverwritten() {
        const Folder folder;
        const fs::path input = folder.write("run.xml", exportOf(runOf(1, "work")));
        QVERIFY_THROWS_EXCEPTION(OutputError, save(input, input));
        const fs::path bundle = writeFolder(folder, "App.trace", usualBundle());
        QVERIFY_THROWS_EXCEPTION(OutputError, save(bundle, bundle / "form.template"));

        const fs::path saved = folder.path() / "run.corelane";
        save(input, saved);
        save(saved, saved);
        QCOMPARE(folded(*load({saved})), "main;work 1\n");
    }

    /// For a new format version: see tests/fixtures/README.md. It comes last, since it changes the
    /// working directory.
    void cleanupTestCase() {
        const fs::path target = qEnvironmentVariable("CORELANE_WRITE_FIXTURES").toStdString();
        if (target.empty()) {
            return;
        }
        QVERIFY(fs::create_directory(target));
        fs::current_path(target); // Notes name the input, and must not name a folder.
        for (const auto& [title, bytes] : madeUpRecordings()) {
            const std::string name = replaced(title, " ", "-");
            std::ofstream("made-up", std::ios::binary) << bytes;
            const auto trace = load({"made-up"});
            std::ofstream(name + ".corelane", std::ios::binary) << savedBytes(*trace);
            std::ofstream(name + ".txt") << dumpOf(*trace).toStdString();
        }
        fs::remove("made-up");
    }
};

CORELANE_TEST(SavedFileTest);
#include "saved_file_test.moc"
