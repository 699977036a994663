#include "core/analysis/overview/summary.h"
#include "core/model/chips.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/program.h"
#include "tests/support/sql.h"

using namespace corelane;
using namespace corelane::test;

namespace {

constexpr const char* kUsualStacks = "[no stack] 1\nmain;work(int) 2\n";

/// One run with one sample.
void addRun(Files& files, int number, const std::string& stackType,
            const std::function<std::uint64_t(RunWriter&)>& stackOf) {
    RunWriter run(BundleEra::Xcode16);
    run.addStore("time-profile",
                 "time:SampleTimestamp thread:Thread weight:TimeSampleWeight stack:" + stackType,
                 {{1000, run.threadOf(1), 1000, stackOf(run)}});
    run.writeTo(files, number);
}

QString foldedAddresses(const std::vector<std::uint64_t>& leafFirst) {
    Files files;
    addRun(files, 1, "Backtrace", [&](RunWriter& run) { return run.backtrace(leafFirst); });
    writeForm(files, BundleEra::Xcode16, {1});
    return folded(*loadBundle(files)).trimmed();
}

} // namespace

class BundleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyEraGivesTheSameSamples() {
        for (const BundleEra era : {BundleEra::Xcode8, BundleEra::Xcode11, BundleEra::Xcode16}) {
            const auto trace = loadBundle(usualBundle(era));
            const Catalog& catalog = trace->catalog;
            QCOMPARE(folded(*trace), kUsualStacks);
            QCOMPARE(trace->samples[2].time, 3ms);
            QCOMPARE(trace->samples[2].core.index(), 3U);
            QCOMPARE(qt(catalog.labelOf(trace->samples[0].thread)), "Main Thread (App)");
            QCOMPARE(qt(catalog.labelOf(trace->info.target)), "App (500)");
            const Frame& leaf = catalog.stacks[catalog.stacks[trace->samples[0].stack].frame];
            QCOMPARE(qt(catalog.strings[leaf.file]), "/src/work.cpp");
            QCOMPARE(leaf.line, 42U);
            QCOMPARE(qt(catalog.strings[catalog.stacks[leaf.image].name]), "App");
            QCOMPARE(qt(describeRecording(*trace)),
                     era == BundleEra::Xcode16
                         ? "Made-up Mäc · macOS 15.0 · 2 P + 2 E cores · 5.00 ms"
                         : "Made-up Mäc · iOS 11.3 · 4 cores · 5.00 ms");
        }
    }

    void storesFeedTheSameDecodersAsExports() {
        const Summary summary = summarize(*loadBundle(usualBundle()), {});
        QCOMPARE(summary.preemptions->balanced, 1U);
        QCOMPARE(summary.threadTimes->runningOn(CoreTier::Performance), 2ms);
    }

    void namesInlinedFramesTheSharedCacheAndSignedAddresses() {
        QCOMPARE(foldedAddresses({kHelperAddress + 1, kMainAddress + 8}),
                 "main;work(int);helper 1");
        QCOMPARE(foldedAddresses({kMemmoveAddress + 1, 0x2F00'0000'0000'0000 | (kMainAddress + 8)}),
                 "main;DYLD-STUB$$memmove 1");
        QCOMPARE(foldedAddresses({kWorkAddress + 0x101, 0x1234}), "0x1234;0x104001201 1");
    }

    void aFunctionIsOnTheLineWhereItCallsWhatWasInlined() {
        Files files;
        addRun(files, 1, "TaggedBacktrace", [](RunWriter& run) {
            return run.array({run.backtrace({kHelperAddress + 1}), 0});
        });
        writeForm(files, BundleEra::Xcode16, {1});
        QCOMPARE(queried(*loadBundle(files),
                         "SELECT file || ':' || line FROM frames WHERE function = 'work(int)'"),
                 "/src/work.cpp:57");
    }

    void readsTaggedBacktraces() {
        Files files;
        addRun(files, 1, "TaggedBacktrace", [](RunWriter& run) {
            return run.array({run.backtrace({kWorkAddress + 1}), 0});
        });
        writeForm(files, BundleEra::Xcode16, {1});
        QCOMPARE(folded(*loadBundle(files)), "work(int) 1\n");
    }

    void olderAddressesBesideSymbolArchivesAreLookedUpAsTheyAre() {
        Files files = usualBundle(BundleEra::Xcode11);
        writeForm(files, BundleEra::Xcode16, {1});
        QCOMPARE(folded(*loadBundle(files)), kUsualStacks);
    }

    void opensAsAFolderAnArchiveOrThroughAFileInside() {
        const Folder folder;
        Files files = usualBundle();
        const auto bundle = writeFolder(folder, "parent/é x.trace", files);
        const QString expected = fingerprint(*load({bundle}));
        files["../__MACOSX/a.trace/corespace/._run1"] = "litter";
        files["../../escape"] = "never written";
        for (const std::filesystem::path& input :
             {bundle / "", bundle / "form.template", bundle / "corespace/run1",
              bundle.parent_path(), writeArchive(folder, "a.zip", "shared/é x.trace/", files),
              writeArchive(folder, "b.tar.gz", "./a.trace/", files),
              writeArchive(folder, "no extension", "", usualBundle())}) {
            QCOMPARE(fingerprint(*load({input})), expected);
        }
        QCOMPARE(fingerprint(*load({bundle, bundle / "form.template"})), expected);
        QCOMPARE(QDir(qt(folder.path().string()))
                     .entryList(QDir::AllEntries | QDir::NoDotAndDotDot)
                     .size(),
                 4);

        QFile zip(folder.path() / "a.zip");
        QVERIFY(zip.open(QFile::ReadOnly));
        QCOMPARE(runProgram("corelane-cli", {"fold", "-"}, zip.readAll()).out, kUsualStacks);
    }

    void aLargeStoreIsReadWhole() {
        constexpr std::uint64_t kRows =
            70'000; // Enough for many batches, and to be streamed from a zip.
        RunWriter run(BundleEra::Xcode8);
        std::vector<std::vector<std::uint64_t>> rows;
        const std::uint64_t worker = run.threadOf(1);
        for (std::uint64_t i = 1; i <= kRows; ++i) {
            rows.push_back({i, worker, i, kNoValue});
        }
        run.addStore("time-profile",
                     "time:SampleTimestamp thread:Thread weight:TimeSampleWeight stack:Backtrace",
                     rows);
        Files files;
        run.writeTo(files, 1);
        const Folder folder;
        const auto trace =
            load({writeArchive(folder, "large.zip", "a.trace/", files)}, {.workers = 4});
        QCOMPARE(summarize(*trace, {}).samples.weight, kRows * (kRows + 1) / 2);
        QCOMPARE(trace->samples.back().time, Nanos(kRows));
    }

    void anArchiveOfExportsOpensToo() {
        const Folder folder;
        const Files files{{"samples.xml", exportOf(timeProfile({{1ms, stack({"f"})}}))},
                          {"notes.txt", "hello"}};
        const auto trace = load({writeArchive(folder, "exports.zip", "", files)});
        QCOMPARE(folded(*trace), "f 1\n");
        VERIFY_CONTAINS(noteText(*trace, "skipped-file"), "exports.zip/notes.txt");
    }

    void theDefaultRunIsTheLastWithData() {
        Files files;
        addRun(files, 1, "Backtrace",
               [](RunWriter& run) { return run.backtrace({kMainAddress + 1}); });
        addRun(files, 2, "Backtrace",
               [](RunWriter& run) { return run.backtrace({kWorkAddress + 1}); });
        RunWriter empty(BundleEra::Xcode16);
        empty.addStore("time-profile", "time:SampleTimestamp thread:Thread", {});
        empty.writeTo(files, 10);
        writeForm(files, BundleEra::Xcode16, {1, 2, 10});

        QCOMPARE(loadBundle(files)->runs, std::vector({1, 2, 10}));
        QCOMPARE(folded(*loadBundle(files)), "work(int) 1\n");
        QCOMPARE(folded(*loadBundle(files, {.run = 1})), "main 1\n");
        QCOMPARE(noteCount(*loadBundle(files, {.run = 10}), "nothing-to-show"), 1U);
        VERIFY_CONTAINS(errorOf([&] { loadBundle(files, {.run = 3}); }),
                        "no run 3. The input has: 1, 2, 10");

        files["corespace/run10/core/stores/indexed-store-0/schema.xml"] = "";
        files["corespace/run10/core/stores/indexed-store-0/bulkstore"] = "";
        VERIFY_CONTAINS(noteText(*loadBundle(files), "damaged-run"),
                        "run 10 cannot be read, so run 2 is shown");
        std::erase_if(files,
                      [](const auto& file) { return file.first.starts_with("corespace/run10/"); });
        VERIFY_CONTAINS(noteText(*loadBundle(files), "damaged-run"), "run 10 was recorded");
    }

    void withoutTheFormTheRestStillShows() {
        Files files = usualBundle();
        files.erase("form.template");
        const auto trace = loadBundle(files);
        QCOMPARE(folded(*trace), "0x104001100;0x104001101 2\n[no stack] 1\n");
        VERIFY_CONTAINS(noteText(*trace, "missing-form"), "form.template is missing");
        QCOMPARE(noteCount(*trace, "core-kinds-unknown"), 1U);
        QCOMPARE(
            qt(describeShares(summarize(*loadBundle(files, {.coreKinds = "EEPP"}), {}).kindShares)),
            "P 100 % · E 0 %");
    }

    void theUserCannotAddCoresToARecordedMachine() {
        const auto trace = loadBundle(usualBundle(), {.coreKinds = "EEPPPP"});
        QCOMPARE(trace->cores.size(), 4U);
        QCOMPARE(noteCount(*trace, "core-count-mismatch"), 1U);
    }

    void guessesTheChipFromTheKernelAndTheCores() {
        const auto guessesFor = [](const char* kernel, int lastCore) {
            const auto trace = loadTables({cpuStates({{appThread(1, "idle #0", 0, kernel),
                                                       {0ms, 1ms},
                                                       "Running",
                                                       demo::coreCell(lastCore, "")}})});
            QStringList guesses;
            for (const CoreLayoutGuess& guess : guessCoreLayouts(*trace)) {
                guesses << qt(guess.chips + " " + guess.kinds);
            }
            return guesses.join("; ");
        };
        QCOMPARE(guessesFor("kernel.release.t8103", 7), "M1 EEEEPPPP");
        QCOMPARE(guessesFor("kernel.release.t6020", 11),
                 "M2 Pro, M2 Max EEEEPPPPPPPP; M2 Ultra EEEEPPPPPPPPEEEEPPPPPPPP");
        QCOMPARE(guessesFor("kernel", 40), "");
        QVERIFY(!lacksCoreKinds(
            *loadTables({timeProfile({{.time = 1ms, .core = demo::coreCell(1, "SMT")}})})));
    }

    void aBundleAndItsOwnExportCountOnceButTwoBundlesAreRefused() {
        const Folder folder;
        writeFolder(folder, "a.trace", usualBundle());
        folder.write("samples.xml", exportOf(timeProfile({{.time = 1ms, .core = core(0)},
                                                          {.time = 2ms, .core = {}},
                                                          {.time = 3ms, .core = {}}})));
        QCOMPARE(folded(*load({folder.path()})), kUsualStacks);
        writeFolder(folder, "b.trace", usualBundle());
        VERIFY_CONTAINS(errorOf([&] { load({folder.path()}); }), "b.trace are two recordings");
    }

    void bundlesWithoutTablesSayWhatTheyAre() {
        const auto refusal = [](const Files& files) {
            return errorOf([&] { loadBundle(files); });
        };
        VERIFY_CONTAINS(refusal({{"form.template", ""}, {"Trace1.run/A-sampler.data", ""}}),
                        "the Sampler instrument");
        VERIFY_CONTAINS(refusal({{"form.template", ""}, {"Trace1.run/event_data_1.oa", ""}}),
                        "the Allocations instrument");
        VERIFY_CONTAINS(refusal({{"Trace1.run/Attachments/trace-data.atrc", ""}}),
                        "made up.trace: an interrupted recording");
        VERIFY_CONTAINS(refusal({{"form.template", ""}, {"corespace/run1/future.db", ""}}),
                        "xcrun xctrace export");
    }
};

CORELANE_TEST(BundleTest);
#include "bundle_test.moc"
