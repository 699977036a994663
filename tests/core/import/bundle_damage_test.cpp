#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/timeline/inspection.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/stand_ins.h"

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr int kSamplesStore = 0;
constexpr int kStatesStore = 2;
constexpr const char* kAppSymbols =
    "symbols/stores/AAAAAAAA-AAAA-AAAA-AAAA-AAAAAAAAAAAA.symbolsarchive";

using Damage = std::function<void(Files&)>;

Damage editInflated(const std::string& member, const std::function<void(std::string&)>& edit) {
    return [member, edit](Files& files) {
        std::string bytes = zlibInflated(files.at(member));
        edit(bytes);
        files[member] = zlibCompressed(bytes);
    };
}

Damage unknownTopology(int store) {
    return editInflated(storeMember(store, "schema.xml"),
                        [](std::string& xml) { xml = replaced(xml, "64_CC32", "96_CC48"); });
}

Files damaged(const Damage& damage) {
    Files files = usualBundle();
    damage(files);
    return files;
}

} // namespace

class BundleDamageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDamagedStoreCostsOnlyItsTable() {
        const std::string rows = storeMember(kStatesStore, "bulkstore");
        const std::initializer_list<std::pair<Damage, const char*>> cases{
            {[&](Files& files) { files.erase(rows); }, "bulkstore: it is missing"},
            {[](Files& files) {
                 std::erase_if(files, [](const auto& file) {
                     return file.first.starts_with(storeMember(kStatesStore, ""));
                 });
             },
             "its store is missing"},
            {[&](Files& files) { files[rows].resize(files[rows].size() / 2); }, "cut off"},
            {[&](Files& files) { files[rows].back() ^= 1; }, "incorrect data check"},
            {editInflated(rows, [](std::string& bytes) { bytes[0] = 'X'; }),
             "header is of an unknown kind"},
            {editInflated(rows, [](std::string& bytes) { bytes[16] = 1; }), "do not have the size"},
            {editInflated(rows, [](std::string& bytes) { bytes.resize(4100); }),
             "ends before its last row"},
            {[](Files& files) {
                 files[storeMember(kStatesStore, "bulkstore_descriptor")] = "junk";
             },
             "not a binary property list"},
            {unknownTopology(kStatesStore), "unknown layout"}};
        for (const auto& [damage, cause] : cases) {
            const auto trace = loadBundle(damaged(damage));
            QCOMPARE(trace->samples.size(), 3U);
            QVERIFY(!trace->hasThreadStates());
            VERIFY_CONTAINS(noteText(*trace, "damaged-table"),
                            "made up.trace: its thread-state table cannot be read");
            VERIFY_CONTAINS(noteText(*trace, "damaged-table"), cause);
            QCOMPARE(noteText(*trace, "damaged-table").contains("xctrace export"),
                     !QString(cause).contains("is missing"));
        }
    }

    void rawSamplesStandInForADamagedProfile() {
        const auto trace = loadBundle(damaged(unknownTopology(kSamplesStore)));
        // The link register points into the leaf itself, which the symbols reveal.
        QCOMPARE(folded(*trace), "main;work(int) 1\n");
        QCOMPARE(qt(nameOf(trace->weightUnit)), "samples");
    }

    void anUndecodableBundleGivesTheExportCommands() {
        const Folder folder;
        const Files files = damaged([](Files& all) {
            for (const int store : {0, 1, 2}) {
                unknownTopology(store)(all);
            }
        });
        const auto bundle = writeFolder(folder, "it's new.trace", files);
        const QString command =
            "\nxcrun xctrace export --input '" + qt(folder.path().string()) +
            "/it'\\''s new.trace' --xpath "
            "'/trace-toc/run[@number=\"1\"]/data/table[@schema=\"thread-state\"]' "
            "--output thread-state.xml\n";
        VERIFY_CONTAINS(errorOf([&] { load({bundle}); }), command);
        VERIFY_CONTAINS(
            errorOf([&] { load({writeArchive(folder, "a.zip", "in/a.trace/", files)}); }),
            "--input 'in/a.trace'");
    }

    void withXcodeAnUndecodableTableIsExportedAtTheSecondTry() {
        for (const std::vector<int>& stores : {std::vector{kStatesStore}, std::vector{0, 1, 2}}) {
            const StandIns mac;
            mac.write("states",
                      exportOf(threadStates({{workerThread(), {0ms, 5ms}, "Running", core(2)}})));
            mac.addXcode(R"(case $* in *thread-state*) ;; *) exit 1 ;; esac
            [ -e "$here/crashed" ] || { : >"$here/crashed"; echo '<tr' >"$out"; kill -KILL $$; }
            cp "$here/states" "$out")");
            Files files = usualBundle();
            for (const int store : stores) {
                unknownTopology(store)(files);
            }
            const auto trace =
                load({writeFolder(mac, "new.trace", files)}, {.fetchesTables = true});
            QVERIFY(trace->hasThreadStates());
            QCOMPARE(trace->samples.size(), stores.size() == 1 ? 3U : 0U);
            VERIFY_CONTAINS(noteText(*trace, "damaged-table") + noteText(*trace, "skipped-file"),
                            "xctrace has exported thread-state.");
            QCOMPARE(mac.callsOf("xcrun").count(
                         R"([/trace-toc/run[@number="1"]/data/table[@schema="thread-state"]])"),
                     2);
        }
    }

    void anExportThatFailsTwiceLeavesTheCommand() {
        const StandIns mac;
        mac.addXcode("exit 1");
        const auto trace =
            load({writeFolder(mac, "new.trace", damaged(unknownTopology(kStatesStore)))},
                 {.fetchesTables = true});
        VERIFY_CONTAINS(noteText(*trace, "damaged-table"), "\nxcrun xctrace export");
        QCOMPARE(mac.callsOf("xcrun").count("[export]"), 2);
    }

    void aBundleWithoutItsRowsIsCalledIncomplete() {
        const Files files = damaged([](Files& all) {
            std::erase_if(all, [](const auto& file) { return file.first.ends_with("/bulkstore"); });
        });
        const QString error = errorOf([&] { loadBundle(files); });
        VERIFY_CONTAINS(error, "The bundle is incomplete");
        QVERIFY(!error.contains("xctrace export"));
    }

    void damagedSymbolsCostOnlyNames() {
        const std::initializer_list<Damage> cases{
            [](Files& files) { files[kAppSymbols].pop_back(); },
            [](Files& files) { files[kAppSymbols][0] = 9; },
            [](Files& files) {
                files[kAppSymbols][19] = 0x7F;
            }};
        for (const Damage& damage : cases) {
            const auto trace = loadBundle(damaged(damage));
            VERIFY_CONTAINS(folded(*trace), "0x104001100;0x104001101 2");
            VERIFY_CONTAINS(noteText(*trace, "damaged-symbols"),
                            "the symbols of App cannot be read");
        }
    }

    void missingSymbolsAreReported() {
        Files files = usualBundle();
        std::erase_if(files, [](const auto& file) { return file.first.starts_with("symbols/"); });
        VERIFY_CONTAINS(noteText(*loadBundle(files), "missing-symbols"),
                        "symbols folder is missing");
    }

    void damagedNarrativesCostOnlyReasons() {
        const auto trace = loadBundle(damaged([](Files& files) {
            files.erase("corespace/run1/core/uniquing/EngineeringTypes.etypes");
        }));
        QVERIFY(trace->hasThreadStates());
        QCOMPARE(noteCount(*trace, "damaged-narratives"), 1U);
    }

    void referencesToNothingAndEndlessNarrativesAreSurvived() {
        RunWriter run(BundleEra::Xcode16);
        const std::uint64_t endless =
            run.narrative({{"NarrativeEntry", 0}, {"NarrativeEntry", 0}, {"NarrativeEntry", 0}});
        run.addStore(
            "thread-state",
            "start:StartTime duration:Duration thread:Thread state:ThreadState note:NarrativeEntry",
            {{0, 10, run.threadOf(1), run.string("Preempted"), endless},
             {10, 10, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF}});
        Files files;
        run.writeTo(files, 1);
        const auto trace = loadBundle(files);
        QVERIFY(noteCount(*trace, "dangling-reference") >= 3);
        QCOMPARE(inspect(*trace, ThreadMoment{findThread(*trace, Tid{1}, {}), 5ns}).range,
                 (TimeRange{0ns, 10ns}));
    }

    void aCutOffArchiveSaysSo() {
        const Folder folder;
        for (const char* name : {"a.zip", "a.tar.gz"}) {
            const auto archive = writeArchive(folder, name, "a.trace/", usualBundle());
            std::filesystem::resize_file(archive, std::filesystem::file_size(archive) / 3);
            VERIFY_CONTAINS(errorOf([&] { load({archive}); }),
                            QString(name) + ": the archive is damaged or cut off");
        }
    }

    void mutatedBundlesLoadOrAreRefused() {
        std::mt19937 random(11);
        int loaded = 0;
        constexpr int kRounds = 900;
        const std::array originals{usualBundle(BundleEra::Xcode8), usualBundle(BundleEra::Xcode16),
                                   usualBundle(BundleEra::Xcode16)};
        for (int round = 0; round < kRounds; ++round) {
            Files files = originals[round % originals.size()];
            std::string& bytes =
                std::next(files.begin(), static_cast<std::ptrdiff_t>(random() % files.size()))
                    ->second;
            bytes = zlibInflated(bytes);
            for (int change = 0; change < 4; ++change) {
                // Zeros are mostly padding, so the changes go just after bytes that are not.
                const std::size_t at = bytes.find_first_not_of('\0', random() % bytes.size());
                bytes[(at + random() % 3) % bytes.size()] =
                    static_cast<char>(random() % 2 == 0 ? 0xFF : random());
            }
            const QString error = errorOf([&] {
                const auto trace = loadBundle(files);
                fingerprint(*trace);
                diagnose(*trace, {});
                ++loaded;
            });
            QVERIFY2(error == "no error" || error.contains("made up.trace"), qPrintable(error));
        }
        QVERIFY(loaded > kRounds / 2);
    }
};

CORELANE_TEST(BundleDamageTest);
#include "bundle_damage_test.moc"
