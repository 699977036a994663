#include "core/base/text.h"
#include "core/import/bundle/keyed_archive.h"
#include "core/store/blocks.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_binary.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/pasted_text.h"
#include "tests/support/plist_writer.h"
#include "tests/support/tool_text.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

std::string repeated(const std::string& text, int count) {
    return qt(text).repeated(count).toStdString();
}

QString refusalOf(const std::vector<std::string>& files) {
    return errorOf([&files] { loadFiles(files); });
}

std::string csvWith(const std::string& argument, int cpu = 0) {
    return "timestampns,debugid,arg1,arg2,arg3,arg4,cpuid,threadid\n"
           "100,4,0,0,0,0,0,1\n200,4,18446741874831605000,0,0,0,0,1\n300,4," +
           argument + ",0,0,0," + std::to_string(cpu) + ",1\n";
}

std::string contentsStarting(const std::string& date) {
    return "<trace-toc><run number=\"1\"><info><summary><start-date>" + date +
           "</start-date><duration>1</duration></summary></info></run></trace-toc>\n";
}

MadeUpTable samplesOfRun(int run) {
    MadeUpTable table = timeProfile({{.time = 5s, .stack = stack({"main"})}});
    table.run = run;
    return table;
}

} // namespace

/// Files that are damaged, beyond a limit, or at odds with each other. All are made up.
class OddInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anotherToolsFileGoesWithWhicheverRunIsRead() {
        const std::vector<std::string> files{exportOf(samplesOfRun(2)), exportOf(samplesOfRun(3)),
                                             madeUpText("otlp")};
        for (const int run : {2, 3}) {
            const auto trace = loadFiles(files, {.run = run});
            QCOMPARE(trace->runs, (std::vector{2, 3}));
            QVERIFY(!spansOf(*trace, SpanKind::Request).empty());
            VERIFY_CONTAINS(noteText(*trace, "file-of-another-run"), run == 2 ? "2.xml" : "1.xml");
        }
    }

    void powerReadingsOfOneTimeAreNotAddedUp() {
        const std::string& text = madeUpText("powermetrics");
        VERIFY_CONTAINS(refusalOf({text, text + "A line more\n"}), "not from the same recording");
        QCOMPARE(loadFiles({text, text})->findTable(kPowerTasks.name)->size(),
                 loadFiles({text})->findTable(kPowerTasks.name)->size());
    }

    void aSecondMachineIsSkippedByName() {
        const std::string capture = csvWith("1");
        const auto trace = loadFiles({capture, "hw.model: Mac1,1\n", "hw.model: Mac2,2\n"});
        QCOMPARE(qt(trace->info.device), "Mac1,1");
        VERIFY_CONTAINS(noteText(*trace, "skipped-file"), "3.xml: it describes another machine");
        QCOMPARE(noteCount(*loadFiles({capture, "hw.model: Mac1,1\n", "hw.model: Mac1,1\n"}),
                           "skipped-file"),
                 0U);
    }

    void theContentsOfAnotherRecordingAreSkippedByName() {
        const std::string first = contentsStarting("2025-01-01T10:00:00Z");
        const auto trace = loadFiles({first, contentsStarting("2025-01-01T11:00:00Z")});
        VERIFY_CONTAINS(noteText(*trace, "skipped-file"),
                        "2.xml: the table of contents of another");
        QCOMPARE(noteCount(*loadFiles({first, first}), "skipped-file"), 0U);
    }

    void numbersThatASpreadsheetRoundedAreRefused() {
        VERIFY_CONTAINS(refusalOf({replaced(csvWith("18446741874831700000"), "605000", "600000")}),
                        "a spreadsheet has rounded");
        QCOMPARE(refusalOf({csvWith("18446741874831700000")}), "no error");
    }

    void aDeepCopyWithoutItsTabsIsRefusedForThat() {
        VERIFY_CONTAINS(refusalOf({replaced(madeUpText("deep-copy"), "\t", "    ")}),
                        "tabs have become spaces");
    }

    void anArchiveInsideAnotherIsRefusedForThat() {
        const Folder folder;
        for (const char* const name : {"inner.zip", "inner.tar.gz"}) {
            const Files inside{{name, contentsOf(writeArchive(folder, name, "", usualBundle()))}};
            VERIFY_CONTAINS(errorOf([&] { load({writeArchive(folder, "outer.zip", "", inside)}); }),
                            QString(name) + ": an archive inside another");
        }
    }

    void aCpuBeyondTheLimitIsCounted() {
        QCOMPARE(noteCount(*loadFiles({csvWith("1", 1023)}), "malformed-row"), 0U);
        QCOMPARE(noteCount(*loadFiles({csvWith("1", 1024)}), "malformed-row"), 1U);
        const std::string perf = "app 5 [1024] 1.000000: 1 cycles:\n\t1 main (app)\n\n";
        QCOMPARE(noteCount(*loadFiles({perf}), "impossible-cpu"), 1U);
    }

    void aHeadingThatOnlyStartsRightIsRefused() {
        const std::string heading = "timestampns,debugid,arg1,arg2,arg3,arg4,cpuid,threadid";
        const std::string text = std::string(65536 - heading.size(), ' ') + heading + "x\n";
        VERIFY_CONTAINS(refusalOf({text}), "its heading is damaged");
    }

    void textThatMayBeCutOffIsNoted() {
        QCOMPARE(noteCount(*loadFiles({"a;b 10\na;c 2"}), "unterminated-line"), 1U);
        QCOMPARE(noteCount(*loadFiles({"a;b 10\na;c 25\n"}), "unterminated-line"), 0U);
    }

    void aCutOffListOfCodesIsReported() {
        std::string codes;
        for (std::uint64_t code = 1; code < 30'000; ++code) {
            codes += formatHex(4 * code) + " NAME_" + std::to_string(code) + "\n";
        }
        const std::string packed = store::compress(codes, store::Effort::Quick);
        const auto trace = loadFiles({csvWith("1"), packed.substr(0, packed.size() - 20)});
        VERIFY_CONTAINS(noteText(*trace, "cut-off"), "2.xml");
    }

    void utf16NeedsNoByteOrderMark() {
        std::string little;
        for (const char c : madeUpText("dtrace")) {
            little += {c, '\0'};
        }
        const QString expected = toolFingerprint(*loadFiles({madeUpText("dtrace")}));
        QCOMPARE(toolFingerprint(*loadFiles({little})), expected);
        QCOMPARE(toolFingerprint(*loadFiles({'\0' + little.substr(0, little.size() - 1)})),
                 expected);
    }

    void weightsThatWouldOverflowAreCounted() {
        const auto trace = loadFiles({repeated("a;b 18000000000000000\n", 260)});
        QCOMPARE(noteCount(*trace, "impossible-weight"), 4U);
    }

    void callTimesThatWouldOverflowAreCounted() {
        // The limit of 2⁶² ns lies between 1,152 and 1,153 of these.
        const auto trace = loadFiles({"% time seconds usecs/call calls errors syscall\n" +
                                      repeated("1.00 4000000.0 1 1 read\n", 1160)});
        QCOMPARE(noteCount(*trace, "impossible-time"), 8U);
    }

    void impossibleReadingsAreCounted_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<std::uint64_t>("skipped");
        const auto add = [](const char* name, const std::string& text, std::uint64_t skipped) {
            QTest::newRow(name) << qt(text) << skipped;
        };
        const std::string& text = madeUpText("powermetrics");
        const std::string plist =
            replaced(madeUpText("powermetrics plist"), std::string(1, '\0'), "");
        add("none", text, 0);
        add("CPU time", replaced(text, "100.00    90.00  1.00", "6666666666666666666 1"), 1);
        add("power", replaced(text, " 7 mW", " 7000000000000 mW"), 2);
        add("wakeups", replaced(plist, "1e+03", "1e+300"), 2);
        add("negative", replaced(plist, ">250<", ">-250<"), 2);
        add("sum of CPU times",
            replaced(replaced(plist, ">1000000000<", ">2000000000000000<"), ">250<", ">300000<"),
            1);
    }

    void impossibleReadingsAreCounted() {
        QFETCH(QString, text);
        QFETCH(std::uint64_t, skipped);
        QCOMPARE(noteCount(*loadFiles({text.toStdString()}), "impossible-reading"), skipped);
    }

    void aTimelineThatWouldFillTheMemoryIsRefused() {
        const std::string& report = madeUpText("spindump");
        const std::string header =
            replaced(report.substr(0, report.find("  Thread ")), "4 (1000ms", "1000000 (1ms");
        const std::string tree = "  Thread 0x7    1000000 samples (1-1000000)\n"
                                 "  1000000  main + 4 (App + 16) [0x1010] 1-1000000\n\n";
        VERIFY_CONTAINS(refusalOf({header + repeated(tree, 101)}), "100,000,000 samples");
    }

    void threadsThatStartEachOtherShareAProcess() {
        const auto trace = loadFiles({"[pid 10] 1.000000 clone(flags=CLONE_THREAD) = 11\n"
                                      "[pid 11] 2.000000 clone(flags=CLONE_THREAD) = 10\n"});
        QCOMPARE(trace->processes.size(), 1U);
    }

    void anEntryWithoutACountIsCounted() {
        const auto trace = loadFiles({"@[\n    work+1\n    main+2\n]: 3\n@[\n    main+2\n]: -5\n"});
        QCOMPARE(noteCount(*trace, "entry-without-count"), 1U);
    }

    void jsonThatWouldFillTheMemoryIsRefused() {
        const std::string start = replaced("{'resourceSpans':", "'", "\"");
        VERIFY_CONTAINS(refusalOf({start + repeated("[", 300)}), "nested more than 256 levels");
        VERIFY_CONTAINS(refusalOf({start + "[" + repeated(",", 10'000'000)}), "10,000,000 values");
    }

    void anImpossibleCpuOfARawEventIsCounted() {
        MadeUpCapture capture;
        capture.at(0us).wake(kMainTid).at(1us, 5000, kMainTid).wake(kMainTid);
        QCOMPARE(noteCount(*loadFiles({demo::captureVersion2(capture.spec)}), "impossible-cpu"),
                 1U);
    }

    void gapsThatWouldTakeHoursAreRefused() {
        constexpr std::uint32_t kLostEvents = 0x07020008;
        MadeUpCapture capture;
        for (std::uint64_t i = 0; i < 10'000; ++i) {
            capture.at(1us * i, 0, 0x1000 + i).log(kLostEvents, {1});
        }
        VERIFY_CONTAINS(refusalOf({demo::captureVersion2(capture.spec)}),
                        "1.xml: the kernel lost events at least");
    }

    void anArchiveCannotBeWalkedWithoutEnd() {
        const std::string bytes = keyedArchive({"root", Plist::array(std::vector<Plist>(100, 7))});
        const bundle::Archived list = bundle::Archived::topOf(bytes)["root"];
        const auto walk = [&list](int times) {
            std::size_t items = 0;
            for (int i = 0; i < times; ++i) {
                items += list.items().size();
            }
            return items;
        };
        QCOMPARE(walk(10), 1000U);
        QVERIFY_THROWS_EXCEPTION(DamagedData, walk(100'000));
    }

    void aCallWhoseLineNeverEndsIsCounted() {
        const auto trace = loadFiles({"close(3) = 0\nread(0, strace: Process 12 detached\n"});
        QCOMPARE(noteCount(*trace, "interrupted-line"), 1U);
    }

    void bracketsInAStringEndNoDocument() {
        const std::string text =
            replaced("{'resourceSpans':[{'scopeSpans':[{'spans':[{'name':'}]}\\']}]}\\\\',"
                     "'startTimeUnixNano':'5','endTimeUnixNano':'9'}]}]}]}",
                     "'", "\"");
        const auto trace = loadFiles({text + text});
        QCOMPARE(spansOf(*trace, SpanKind::Request).size(), 2U);
        QCOMPARE(noteCount(*trace, "cut-off"), 0U);
    }
};

CORELANE_TEST(OddInputTest);
#include "odd_input_test.moc"
