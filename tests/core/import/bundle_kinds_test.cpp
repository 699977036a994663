#include "core/analysis/overview/summary.h"
#include "core/model/chips.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/trace_queries.h"

using namespace corelane;
using namespace corelane::test;

namespace {

/// A made-up bundle of 8 CPUs that has these parameters and no form.
std::shared_ptr<const Trace> loadWithParameters(std::vector<Plist> parameters) {
    Files files = usualBundle();
    files.erase("form.template");
    parameters.insert(parameters.end(), {"logical-cpu-count", 8});
    files["corespace/run1/core/core-config/exposedTableInfo.plist"] = keyedArchive(
        {"root", Plist::dictionary({"bindingParameters", Plist::dictionary(parameters)})});
    return loadBundle(files);
}

/// A form of these instruments, with one run that has these lines in its summary.
std::string formOf(const std::vector<std::string>& instruments, const std::vector<Plist>& lines) {
    const Plist run =
        Plist::dictionary({"runningTime", 5'000'000, "recordingInfoSummary", Plist::array(lines)});
    std::vector<Plist> top{"com.apple.xray.run.data",
                           Plist::unnamed("XRRunListData", {0, Plist::dictionary({1, run})}), "$0",
                           instruments.size()};
    for (std::size_t i = 0; i < instruments.size(); ++i) {
        top.insert(top.end(), {"$" + std::to_string(i + 1),
                               "com.apple.xray.instrument-type." + instruments[i]});
    }
    return keyedArchive(top);
}

QString systemOfTarget(const std::string& devices) {
    return qt(loadFiles({R"(<trace-toc><run number="1"><info><target>)" + devices +
                         "</target></info></run></trace-toc>"})
                  ->info.system);
}

std::shared_ptr<const Trace> loadRun(const RunWriter& run) {
    Files files;
    run.writeTo(files, 1);
    writeForm(files, BundleEra::Xcode16, {1});
    return loadBundle(files);
}

QString messageOfSignpost(const Trace& trace) {
    return qt(trace.catalog.describe(
        Value::of(ValueKind::Narrative, spansOf(trace, SpanKind::Signpost).at(0).note)));
}

} // namespace

class BundleKindsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anIntelMacGetsNoGuessOfCoreKinds() {
        const auto asksForKinds = [](std::vector<Plist> parameters) {
            return lacksCoreKinds(*loadWithParameters(std::move(parameters)));
        };
        QVERIFY(!asksForKinds({"physical-cpu-count", 4}));
        QVERIFY(!asksForKinds({"physical-cpu-count", 8, "timebase-numerator", 1,
                               "timebase-denominator", 1, "user-page-size", 4096}));
        QVERIFY(asksForKinds({"physical-cpu-count", 8, "timebase-numerator", 125,
                              "timebase-denominator", 3, "user-page-size", 16384}));
    }

    void aBundlesSystemStartsWithItsPlatform() {
        QCOMPARE(qt(loadWithParameters({"os-version", 270000, "osx-version", 270000})->info.system),
                 "macOS 27.0");
        QCOMPARE(qt(loadWithParameters({"ios-version", 160200})->info.system), "iOS 16.2");
        QCOMPARE(qt(loadWithParameters({"ios-version", 120000, "on-simulator", 1})->info.system),
                 "macOS, iOS Simulator 12.0");
        Files files = usualBundle(BundleEra::Xcode11);
        QCOMPARE(qt(loadBundle(files)->info.system), "iOS 11.3");
        files["form.template"] = formOf({}, {"Target iOS Simulator: 12.0", "Host macOS: 10.14"});
        QCOMPARE(qt(loadBundle(files)->info.system), "macOS 10.14, iOS Simulator 12.0");
    }

    void anExportsSystemStartsWithItsPlatform() {
        QCOMPARE(
            systemOfTarget(
                R"(<device platform="iOS Simulator" os-version="26.3"/><host-device platform="macOS" os-version="26.2"/>)"),
            "macOS 26.2, iOS Simulator 26.3");
        QCOMPARE(
            systemOfTarget(
                R"(<device platform="watchOS" os-version="11.1"/><host-device platform="macOS" os-version="26.2"/>)"),
            "watchOS 11.1");
        QCOMPARE(systemOfTarget(R"(<device platform="iPhone OS" os-version="15.5"/>)"), "iOS 15.5");
        QCOMPARE(systemOfTarget(R"(<device model="iPad Pro" os-version="17.0"/>)"), "iPadOS 17.0");
        QCOMPARE(systemOfTarget(R"(<device model="Mac14,10"/>)"), "macOS");
        QCOMPARE(systemOfTarget(R"(<device model="Kettle"/>)"), "");
    }

    void aDevicesProgramsTellItsSystem() {
        const auto loadProgram = [](const char* path) {
            const ExportCell frame =
                demo::frameCell("main", 0x1'0000'1000, demo::binaryCell(path, 0x1'0000'0000));
            return loadTables({timeProfile({{1ms, demo::parentCell("backtrace", {frame})}})});
        };
        const auto phone = loadProgram("/private/var/containers/Bundle/Application/1/App.app/App");
        QCOMPARE(qt(phone->info.system), "iOS");
        QCOMPARE(noteCount(*phone, "inferred-system"), 1U);
        QCOMPARE(qt(loadProgram("/Users/a/CoreSimulator/data/Containers/Bundle/Application/1/App")
                        ->info.system),
                 "");
    }

    void anUnreadableBundleNamesItsInstrumentsAndVersion() {
        const auto refusal = [](const std::vector<std::string>& instruments) {
            return errorOf([&] {
                loadBundle({{"form.template", formOf(instruments, {"Instruments: 9.2 (9C40b)"})}});
            });
        };
        VERIFY_CONTAINS(refusal({"sampler"}),
                        "a recording of the Sampler instrument, saved by Instruments 9.2 (9C40b).");
        VERIFY_CONTAINS(refusal({"oa", "homeleaks", "vmtrack"}),
                        "the Allocations, Leaks and VM Tracker instruments");
        VERIFY_CONTAINS(refusal({"kettle"}), "the kettle instrument, saved by Instruments 9.2");
    }

    void anUnreadInstrumentBesideTablesIsNamed() {
        Files files = usualBundle();
        files["form.template"] = formOf({"coresampler2", "oa"}, {});
        VERIFY_CONTAINS(noteText(*loadBundle(files), "unread-instrument"),
                        "of the Allocations instrument.");
    }

    void countersAreWeighedInTheTypeOfEachCell() {
        for (const auto& [type, unit] : {std::pair("TimeSampleWeight", WeightUnit::Nanoseconds),
                                         std::pair("PMCEvent", WeightUnit::Events)}) {
            RunWriter run(BundleEra::Xcode16);
            run.addStore(
                "counters-profile", "time:SampleTimestamp thread:Thread stack:Backtrace weight:Any",
                {{2'000'000, run.threadOf(1), kNoValue, run.narrative({{type, 1'000'000}})}});
            const auto trace = loadRun(run);
            QCOMPARE(trace->weightUnit, unit);
            QCOMPARE(summarize(*trace, {}).samples.weight, 1'000'000U);
        }
    }

    void aProfileWithoutSamplesIsNotToldToUseTheProfiler() {
        RunWriter run(BundleEra::Xcode16);
        run.addStore("time-profile",
                     "time:SampleTimestamp thread:Thread weight:TimeSampleWeight stack:Backtrace",
                     {});
        VERIFY_CONTAINS(noteText(*loadRun(run), "nothing-to-show"),
                        "set to take samples, but has none");
    }

    void aMessageKeepsItsValues() {
        constexpr std::uint64_t kZero = (std::uint64_t{1} << 63U) - 1;
        RunWriter run(BundleEra::Xcode16);
        const auto words = [&run](const char* text) {
            return std::pair<std::string, std::uint64_t>("NarrativeText", run.string(text));
        };
        const std::uint64_t message =
            run.narrative({words("id=0x"),
                           {"UnsignedIntegerHexLowercase", 255},
                           words(" seed="),
                           {"UnsignedIntegerHexLowercase", 16},
                           words(" x="),
                           {"PrototypeFixedDecimalValue", kZero - 2'500'000'000},
                           words(" t="),
                           {"PrototypeFixedDecimalValue", kZero + 123'456'789'012'000},
                           words(" s="),
                           {"PrototypeString", run.string("")},
                           words(" n="),
                           {"PrototypeValue", ~std::uint64_t{1}}});
        run.addStore("os-signpost",
                     "time:RecordedEventTimestamp thread:Thread event-type:OSLogEvent "
                     "name:SignpostName message:OSLogMetadata",
                     {{1000, run.threadOf(1), run.string("Event"), run.string("draw"), message}});
        QCOMPARE(messageOfSignpost(*loadRun(run)),
                 "id=0xff seed=0x10 x=-2.5 t=123456.789012 s= n=-2");
    }

    void anExportedMessageKeepsItsValues() {
        const auto loadMessage = [](std::vector<ExportCell> parts) {
            return loadTables(
                {{"os-signpost",
                  "time:event-time event-type name:signpost-name message:os-log-metadata",
                  {{demo::timeCell("event-time", 1ms), demo::textCell("event-type", "Event"),
                    demo::textCell("signpost-name", "draw"),
                    demo::parentCell("os-log-metadata", std::move(parts))}}}});
        };
        QCOMPARE(messageOfSignpost(*loadMessage(
                     {demo::words("id=0x"), demo::numberCell("uint64-hex-lowercase", 255),
                      demo::words(" s="), demo::textCell("string", ""), demo::words(" x="),
                      demo::textCell("fixed-decimal", "-2.500000000")})),
                 "id=0xff s= x=-2.5");
        VERIFY_CONTAINS(messageOfSignpost(*loadMessage(std::vector(300, demo::words("a")))), "a…");
    }

    void aCoreBeyondTheLimitIsNoted() {
        QCOMPARE(noteCount(*loadTables({timeProfile({{.time = 1ms, .core = core(1023)}})}),
                           "impossible-cpu"),
                 0U);
        const auto exported = loadTables({timeProfile({{.time = 1ms, .core = core(1024)}})});
        VERIFY_CONTAINS(noteText(*exported, "impossible-cpu"), "above 1023");
        QCOMPARE(exported->samples.size(), 1U);

        RunWriter run(BundleEra::Xcode16);
        run.addStore("time-profile",
                     "time:SampleTimestamp thread:Thread core:CPUCore weight:TimeSampleWeight "
                     "stack:Backtrace",
                     {{1000, run.threadOf(1), 1024, 1000, kNoValue}});
        QCOMPARE(noteCount(*loadRun(run), "impossible-cpu"), 1U);
    }

    void aStackBeyondTheLimitIsNoted() {
        std::string addresses;
        for (int i = 0; i < 65'536; ++i) {
            addresses += "4096 ";
        }
        const ExportCell deep =
            demo::parentCell("backtrace", {demo::textCell("text-addresses", addresses, "frag")});
        QCOMPARE(noteCount(*loadTables({timeProfile({{1ms, deep}})}), "stack-too-deep"), 1U);
    }
};

CORELANE_TEST(BundleKindsTest);
#include "bundle_kinds_test.moc"
