#include "core/store/anonymiser.h"
#include "tests/support/address_export.h"
#include "tests/support/container_writer.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/trace_dump.h"

using namespace corelane;
using namespace corelane::test;
using store::TextUse;

class AnonymiserTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void textIsCleanedByItsUse_data() {
        QTest::addColumn<TextUse>("use");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto add = [](TextUse use, const char* text, const char* expected) {
            QTest::newRow(text) << use << QString(text) << QString(expected);
        };
        add(TextUse::Path, "/Users/owner/Build/App", "App");
        add(TextUse::Path, "/usr/lib/libc.dylib", "/usr/lib/libc.dylib");
        add(TextUse::Path, "/System/Library/Frameworks/A.framework/A",
            "/System/Library/Frameworks/A.framework/A");
        add(TextUse::Path, "/Users/owner/Simulator/usr/lib/libc.dylib", "/usr/lib/libc.dylib");
        add(TextUse::Path, "/Users/owner/System/Secret/App", "/System/App");
        add(TextUse::Path, "/System/Volumes/Data/Users/owner/Secret/App", "/System/App");
        add(TextUse::Data, "Path: /Users/owner/My Plans/plan.txt", "Path: …");
        add(TextUse::Data, "GET https://example.org/owner", "GET …");
        add(TextUse::Data, "ssh owner@studio", "ssh (host)");
        add(TextUse::Data, "studio.local", "(host)");
        add(TextUse::Data, "OWNER's Mac, for a homeowner", "(user)'s Mac, for a homeowner");
        add(TextUse::Data, "12 ms/s", "12 ms/s");
        add(TextUse::Message, "/Users/owner/run.xml: it is cut off", "…/run.xml: it is cut off");
        add(TextUse::Code, "Vector::operator/(float)", "Vector::operator/(float)");
        add(TextUse::Code, "net/http/pprof.Index", "net/http/pprof.Index");
        add(TextUse::Code, "(lambda at /Users/owner/a.cpp:3)", "(lambda at …/a.cpp:3)");
    }

    void textIsCleanedByItsUse() {
        QFETCH(TextUse, use);
        QFETCH(QString, text);
        store::Anonymiser anonymiser;
        anonymiser.learnFrom("/Users/owner/x");
        QTEST(qt(anonymiser.clean(text.toStdString(), use)), "expected");
    }

    void aSavedCaptureLosesItsPathsAndKeepsItsFigures() {
        const auto source = loadFiles({madeUpRecordings().at("capture")});
        VERIFY_CONTAINS(dumpOf(*source), "/Users/owner/Documents/plan.txt");
        const auto saved = loadFiles({savedBytes(*source, true)});
        QVERIFY(!dumpOf(*saved).contains("owner"));
        QCOMPARE(noteCount(*saved, "anonymised"), 1U);
        QCOMPARE(folded(*saved), folded(*source));
        QCOMPARE(saved->events.size(), source->events.size());
    }

    void theTextInRawEventsIsLeftOutToo() {
        const auto packedText = [](const Trace& trace) {
            QByteArray bytes;
            for (const RawEvent& event : trace.events) {
                bytes.append(reinterpret_cast<const char*>(&event.arg1), 4 * sizeof event.arg1);
            }
            return bytes;
        };
        const auto source = loadFiles({madeUpRecordings().at("capture")});
        QVERIFY(packedText(*source).contains("/owner"));
        const QByteArray left = packedText(*loadFiles({savedBytes(*source, true)}));
        QVERIFY(!left.contains("/owner") && !left.contains(".txt"));
    }

    void theSystemsFramesStayTheSystems() {
        const auto source = loadTables({samplesOf({demo::parentCell(
            "backtrace",
            {placedFrame(0x1010, madeUpUuid(1), 0x1000, "/usr/lib/libc.dylib", "write"),
             placedFrame(0x9010, madeUpUuid(2), 0x9000, "/Users/owner/App", "main")})})});
        const auto saved = loadFiles({savedBytes(*source, true)});
        const Catalog& catalog = saved->catalog;
        const std::vector<FrameId> frames = catalog.stacks.framesOf(saved->samples[0].stack);
        QCOMPARE(catalog.stacks.originOf(frames[0], catalog.strings), CodeOrigin::System);
        QCOMPARE(catalog.stacks.originOf(frames[1], catalog.strings), CodeOrigin::Program);
        QVERIFY(!dumpOf(*saved).contains("owner"));
    }
};

CORELANE_TEST(AnonymiserTest);
#include "anonymiser_test.moc"
