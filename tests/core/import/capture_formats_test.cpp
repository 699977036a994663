#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/event_list.h"
#include "core/base/text.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/trace_queries.h"

#include <random>

using namespace corelane;
using namespace corelane::test;

namespace {

MadeUpCapture usualCapture() {
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2).wake(kMainTid).at(10us).leaveIdleFor(kMainTid);
    capture.at(15us, 4, 0x999).log(0x85090000, {1, ~std::uint64_t{0}});
    capture.at(20us, 2, kMainTid)
        .log(0x040c000c | kStart, {3})
        .at(30us)
        .log(0x040c000c | kEnd, {0, 512, 0, kAppPid});
    capture.at(40us).switchTo(kDaemonTid, {0x1, 0x4}, 47).at(90us).switchTo(kMainTid, {});
    capture.at(100us).block();
    return capture;
}

const QString kUsualLane = "Runnable 0-10 (Woken by an interrupt), Running 10-40, Preempted 40-90 "
                           "(Forced off by Thread 0x201 (daemon) at priority 47), Running 90-100";

const std::string kSysctl(kMadeUpSysctl);

QString kindsOf(const Trace& trace) {
    QString kinds;
    for (const CoreId core : trace.cores) {
        kinds += trace.catalog[core].kind.known() ? qt(trace.catalog[core].kind.label()) : "?";
    }
    return kinds;
}

MadeUpTable kdebugTable(const MadeUpCapture& capture, std::uint32_t onlyClass = 0) {
    MadeUpTable table{
        "kdebug",
        "time:event-time thread core-index:core class:kdebug-class subclass:kdebug-subclass "
        "code:kdebug-code function:kdebug-func arg1:kdebug-arg arg2:kdebug-arg arg3:kdebug-arg "
        "arg4:kdebug-arg"};
    for (const demo::Record& record : capture.spec.records) {
        const auto owner =
            std::ranges::find(capture.spec.threads, record.tid, &demo::ThreadEntry::tid);
        if (owner == capture.spec.threads.end() ||
            (onlyClass != 0 && record.debugId >> 24U != onlyClass)) {
            continue;
        }
        std::vector<demo::ExportCell> cells{
            demo::numberCell("event-time",
                             (record.ticks - capture.spec.records[0].ticks) * 125 / 3),
            appThread(record.tid, owner->process, owner->pid, owner->process),
            core(static_cast<int>(record.cpu)),
            demo::numberCell("kdebug-class", record.debugId >> 24U),
            demo::numberCell("kdebug-subclass", record.debugId >> 16U & 0xFFU),
            demo::numberCell("kdebug-code", record.debugId >> 2U & 0x3FFFU),
            demo::numberCell("kdebug-func", record.debugId & 3U)};
        for (const std::uint64_t argument : record.arguments) {
            cells.push_back(demo::numberCell("kdebug-arg", argument));
        }
        table.rows.push_back(cells);
    }
    return table;
}

} // namespace

class CaptureFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLayoutGivesTheSameLanes_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("kinds");
        const demo::CaptureSpec spec = usualCapture().spec;
        const auto add = [](const char* name, const std::string& bytes, const char* kinds) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << kinds;
        };
        const std::string csv = demo::ktraceCsv(spec);
        add("version 1", demo::captureVersion1(spec), "EEPP");
        add("version 2", demo::captureVersion2(spec), "???");
        add("version 3", demo::captureVersion3(spec), "EEPP");
        add("early version 3", littleEndian(0x1000, 4) + demo::captureVersion3(spec).substr(4),
            "EEPP");
        add("text", demo::ktraceText(spec), "??P");
        add("text from a web page",
            "% ktrace trace -t -N\n" + replaced(demo::ktraceText(spec), "  ", "\u00A0 ") +
                "^C\nme@mac ~ % \n",
            "??P");
        add("CSV", csv, "???");
        add("CSV from Windows", "\xEF\xBB\xBF" + replaced(csv, "\n", "\r\n"), "???");
        add("CSV with CR", replaced(csv, "\n", "\r"), "???");
        add("CSV with semicolons", replaced(csv, ",", ";"), "???");
        add("CSV after a prompt", "% ktrace trace --csv\n" + csv + "\n\n", "???");
        add("CSV, quoted", "\"" + replaced(replaced(csv, ",", "\",\""), "\n", "\"\n\"") + "\"",
            "???");
    }

    void everyLayoutGivesTheSameLanes() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, kinds);
        const auto trace = loadFiles({bytes.toStdString()});
        QCOMPARE(laneOf(*trace, kMainTid), kUsualLane);
        QCOMPARE(kindsOf(*trace), kinds);
        QCOMPARE(trace->duration, 100us);
        QCOMPARE(trace->events.size(), usualCapture().spec.records.size());
        QCOMPARE(noteCount(*trace, "coprocessor-event"), 1U);
        QCOMPARE(noteCount(*trace, "malformed-row"), 0U);
        QCOMPARE(spansOf(*trace, SpanKind::Call).at(0).figures[0], 512U);
        QCOMPARE(qt(trace->catalog.nameOf(processWith(*trace, 0))), "kernel_task");
    }

    void overlappingTablesCountOnce() {
        const MadeUpCapture capture = usualCapture();
        const auto trace =
            loadFiles({exportOf(kdebugTable(capture)), exportOf(kdebugTable(capture, 1))});
        QCOMPARE(laneOf(*trace, kMainTid), kUsualLane);
        QCOMPARE(trace->events.size(), capture.spec.records.size() - 1);
        QCOMPARE(noteCount(*trace, "repeated-event"), 9U);
    }

    void equalEventsOfOneTableAreAllKept() {
        MadeUpCapture capture;
        capture.at(0us).log(0x210a0004).log(0x210a0004).log(0x01090004);
        QCOMPARE(loadFiles({exportOf(kdebugTable(capture)), exportOf(kdebugTable(capture, 0x21))})
                     ->events.size(),
                 3U);
    }

    void tablesGiveTheLanesAndEventsTheRest() {
        const MadeUpTable states =
            threadStates({{appThread(kMainTid, "Main Thread"), {0us, 50us}, "Running", core(2)}});
        const auto trace = loadFiles({exportOf(states), exportOf(kdebugTable(usualCapture()))});
        QCOMPARE(laneOf(*trace, kMainTid), "Running 0-50");
        QCOMPARE(trace->duration, 50us);
        QCOMPARE(spansOf(*trace, SpanKind::Call).size(), 1U);
        QCOMPARE(noteCount(*trace, "events-beyond-tables"), 4U);
    }

    void oneCaptureTwiceCountsOnceAndTwoAreRefused() {
        MadeUpCapture capture = usualCapture();
        const std::string raw = demo::captureVersion2(capture.spec);
        QCOMPARE(laneOf(*loadFiles({raw, demo::ktraceCsv(capture.spec)}), kMainTid), kUsualLane);
        capture.at(200us).log(0x01090004);
        VERIFY_CONTAINS(errorOf([&] {
                            loadFiles({raw, demo::ktraceCsv(capture.spec)});
                        }),
                        "not from the same recording");
    }

    void capturesThatDifferInOneFieldAreNoCopies_data() {
        QTest::addColumn<QString>("row");
        QTest::newRow("argument") << "100,4,1,2,3,9,0,7,500,App";
        QTest::newRow("CPU") << "100,4,1,2,3,4,1,7,500,App";
        QTest::newRow("thread") << "100,4,1,2,3,4,0,8,500,App";
        QTest::newRow("process") << "100,4,1,2,3,4,0,7,501,App";
    }

    void capturesThatDifferInOneFieldAreNoCopies() {
        QFETCH(QString, row);
        const std::string heading =
            "timestampns,debugid,arg1,arg2,arg3,arg4,cpuid,threadid,pid,execname\n";
        const std::string first = heading + "100,4,1,2,3,4,0,7,500,App\n";
        const std::string second = heading + row.toStdString() + "\n";
        QCOMPARE(noteCount(*loadFiles({second, second}), "repeated-table"), 1U);
        VERIFY_CONTAINS(errorOf([&] {
                            loadFiles({first, second});
                        }),
                        "not from the same recording");
    }

    void sysctlNamesTheMachineAndItsCores() {
        const std::string csv = demo::ktraceCsv(usualCapture().spec);
        const auto trace = loadFiles({csv, kSysctl});
        VERIFY_CONTAINS(qt(describeRecording(*trace)),
                        "Mac99,1, Apple M2 Max · macOS, Darwin Kernel Version 24.5.0");
        QCOMPARE(kindsOf(*trace), "EEEEPPPPPPPP");
        QCOMPARE(trace->catalog[CoreId(0)].kindCertainty, Certainty::Inferred);

        const std::string ultra =
            replaced(replaced(replaced(kSysctl, "Max", "Ultra"), ": 8", ": 16"), ": 4", ": 8");
        QCOMPARE(kindsOf(*loadFiles({csv, ultra})), "EEEEPPPPPPPPEEEEPPPPPPPP");
        QCOMPARE(kindsOf(*loadFiles({csv, replaced(ultra, "M2", "M9")})), QString(24, '?'));
    }

    void aGuessedClockIsSaidAndCanBeCorrected() {
        demo::CaptureSpec spec = usualCapture().spec;
        spec.cpus = "----";
        const std::string bytes = demo::captureVersion1(spec);
        const auto guessed = loadFiles({bytes});
        QCOMPARE(guessed->duration, 2400ns);
        VERIFY_CONTAINS(noteText(*guessed, "guessed-tick-rate"), "Intel");
        QCOMPARE(loadFiles({bytes}, {.tickRate = parseTickRate("24000000")})->duration, 100us);
        QCOMPARE(loadFiles({bytes, kSysctl})->duration, 100us);
    }

    void theUsersCodesNameEvents() {
        const auto nameOfFirst = [](const std::vector<std::string>& files) {
            const auto trace = loadFiles(files);
            return qt(formatCell(EventList(*trace, {}, "", Progress()).row(0).cells[1]));
        };
        const std::string raw = demo::captureVersion3(usualCapture().spec);
        const std::string withCodes =
            raw + demo::chunkBytes(0x800f, "0x1400018\tOWN_") + demo::chunkBytes(0x800f, "NAME\n");
        QCOMPARE(nameOfFirst({raw}), "wake-up");
        QCOMPARE(nameOfFirst({withCodes}), "OWN_NAME");
        QCOMPARE(nameOfFirst({withCodes, "0X1400018  MY_NAME  \n0x140001C\tOTHER\n"}), "MY_NAME");
    }

    void aStackshotNamesThreadsAndNotesNaps() {
        const auto trace = loadFiles({demo::captureVersion3(usualCapture().spec) +
                                      demo::chunkBytes(0x8002, madeUpStackshot())});
        QCOMPARE(qt(trace->catalog.labelOf(threadWith(*trace, kMainTid))), "painter (Application)");
        VERIFY_CONTAINS(noteText(*trace, "stackshot-nap"), "Application (500)");
    }

    void anInterruptedBundleShowsItsEvents() {
        const std::string member = "Trace1.run/Attachments/trace-data.atrc";
        QCOMPARE(
            laneOf(*loadBundle({{member, demo::captureVersion3(usualCapture().spec)}}), kMainTid),
            kUsualLane);
        VERIFY_CONTAINS(errorOf([&] {
                            loadBundle({{member, "rubbish"}});
                        }),
                        "interrupted recording");
    }

    void whatCannotBeReadIsRefusedByName_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, const std::string& bytes, const char* message) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << message;
        };
        const demo::CaptureSpec spec = usualCapture().spec;
        std::string narrow = demo::captureVersion2(spec);
        narrow[20] = 0;
        add("compressed", demo::captureVersion3({}) + demo::chunkBytes(0x1f00, "packed"),
            "compressed.*ktrace trace -R CAPTURE --csv");
        add("partly compressed", demo::captureVersion3(spec) + demo::chunkBytes(0x51f6, "packed"),
            "compressed");
        add("32-bit", narrow, "32-bit kernel");
        add("no more than a header", demo::captureVersion2(spec).substr(0, 300),
            "ends inside its thread map");
        add("text with names", replaced(demo::ktraceText(spec), " 14000", " MACH_"), "-t -N");
        add("rounded", replaced(demo::ktraceCsv(spec), "18446744073709551615", "1.84467E+19"),
            "line 5.*arg2.*spreadsheet");
    }

    void whatCannotBeReadIsRefusedByName() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { loadFiles({bytes.toStdString()}); }),
                        QRegularExpression("1.xml: .*" + message));
    }

    void aCutOffCaptureKeepsWhatCameBefore() {
        const demo::CaptureSpec spec = usualCapture().spec;
        for (const std::string& bytes : {demo::captureVersion2(spec), demo::ktraceCsv(spec)}) {
            const auto trace = loadFiles({bytes.substr(0, bytes.size() - 24)});
            QCOMPARE(trace->events.size(), spec.records.size() - 1);
            QCOMPARE(noteCount(*trace, "cut-off"), 1U);
        }
    }

    void damageEndsInATraceOrAMessage() {
        MadeUpCapture capture = usualCapture();
        capture.at(110us, 2, kMainTid)
            .mapImage(1, 0x1'0000'0000, "/bin/app")
            .timerSample({0x1'0000'0100, 0x1'0000'0200, 0});
        capture.log(0x26190012, {kAppPid, 1U << 19U})
            .log(0x07020008, {1})
            .log(0x014000a0 | kStart, {3});
        std::mt19937 random(4);
        std::size_t loaded = 0;
        for (const std::string& whole :
             {demo::captureVersion3(capture.spec), demo::ktraceCsv(capture.spec),
              demo::ktraceText(capture.spec)}) {
            for (int round = 0; round < 300; ++round) {
                std::string bytes = whole;
                for (int flip = 0; flip < 6; ++flip) {
                    bytes[random() % bytes.size()] = static_cast<char>(random());
                }
                const QString error = errorOf([&] { fingerprint(*loadFiles({bytes})); });
                QVERIFY2(error == "no error" || error.contains("1.xml: "), qPrintable(error));
                loaded += error == "no error" ? 1 : 0;
            }
        }
        QVERIFY(loaded > 450);
    }
};

CORELANE_TEST(CaptureFormatsTest);
#include "capture_formats_test.moc"
