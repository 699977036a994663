#include "core/base/text.h"
#include "tests/support/address_export.h"
#include "tests/support/container_writer.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/program.h"

#include <QJsonArray>

using namespace corelane;
using namespace corelane::test;
using corelane::demo::parentCell;
namespace fs = std::filesystem;

namespace {

std::shared_ptr<const Trace> loadWith(const std::vector<fs::path>& inputs,
                                      const SymbolOptions& symbols) {
    return load(inputs, {.symbols = symbols});
}

QJsonObject imageRow(const QStringList& arguments, const QString& name) {
    const QJsonArray rows = runProgram("corelane-cli", QStringList{"images", "--json"} + arguments)
                                .json()["rows"]
                                .toArray();
    for (const auto& row : rows) {
        if (row.toObject()["name"] == name) {
            return row.toObject();
        }
    }
    return {};
}

} // namespace

class FrameNamingTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::optional<TileRun> run_;

    fs::path writeTables(const std::vector<MadeUpTable>& tables) const {
        const std::string test = QTest::currentTestFunction();
        for (const MadeUpTable& table : tables) {
            folder_.write(test + "/" + table.name + ".xml", exportOf(table));
        }
        return folder_.path() / test;
    }

    /// Tile::render called from main, as a newer export has it.
    demo::ExportCell placedStack(const std::string& path, const std::string& leafName = {}) const {
        const MadeUpBinary& app = run_->app;
        const auto frame = [&](std::uint64_t address, const std::string& name) {
            return placedFrame(address + TileRun::kSlide, app.uuid, run_->loadAddress(), path,
                               name);
        };
        return parentCell("backtrace", {frame(app.startOf(kRender) + 1, leafName),
                                        frame(app.returnAddresses.at("main>" + kRender), {})});
    }

private Q_SLOTS:
    void initTestCase() { run_.emplace(folder_.path()); }

    void namesAnAddressOnlyExportFromLoadEventsAndADsym() {
        const ProgramResult result =
            runProgram("corelane-cli", {"fold", run_->samples.c_str(), run_->events.c_str(),
                                        "--symbols", run_->app.dsym.c_str()});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out, TileRun::expectedStacks());
        QVERIFY2(!result.err.contains("warning"), qPrintable(result.err));
    }

    void namesTheSamplesOfARawCapture() {
        constexpr std::uint32_t kMapImage = 0x1f050000;
        const MadeUpBinary& app = run_->app;
        const auto uuid = std::bit_cast<std::array<std::uint64_t, 2>>(app.uuid.bytes);
        const std::uint64_t counter = app.functions.at(kRender).back() + TileRun::kSlide;
        const std::uint64_t caller = app.returnAddresses.at("main>" + kRender) + TileRun::kSlide;
        const std::uint64_t stale = app.returnAddresses.at(kRender + ">leaf") + TileRun::kSlide;
        const std::uint64_t data = app.segments.at("__DATA").start + TileRun::kSlide + 8;
        MadeUpCapture capture;
        capture.at(0us, 2, kIdleTid + 2).leaveIdleFor(kMainTid);
        capture.log(kMapImage, {uuid[0], uuid[1], run_->loadAddress()});
        capture.at(1ms).timerSample({counter, caller, stale});
        capture.at(2ms).timerSample({counter, caller, data});
        QCOMPARE(folded(*capture.load({.symbols = {{app.dsym}}})), "main;Tile::render(int) 2\n");
    }

    void keepsFilesAndLines() {
        const auto trace = loadWith({run_->samples, run_->events}, {{run_->app.dsym}});
        const Catalog& catalog = trace->catalog;
        QStringList places;
        for (const FrameId id : catalog.stacks.framesOf(trace->samples.back().stack)) {
            const Frame& frame = catalog.stacks[id];
            places << qt(baseName(catalog.strings[frame.file])) + ":" + QString::number(frame.line);
            QCOMPARE(catalog.stacks.originOf(id, catalog.strings), CodeOrigin::Program);
        }
        QCOMPARE(places.mid(1),
                 QStringList({"tile.cpp:12", "tile.cpp:21", "tile.cpp:28", "tile.cpp:32"}));
        QVERIFY(places.front().startsWith("pixel.h:"));
    }

    void takesSymbolsAmongTheInputs() {
        const fs::path folder = run_->samples.parent_path();
        QCOMPARE(folded(*load({folder, run_->app.dsym})), TileRun::expectedStacks());
        VERIFY_CONTAINS(errorOf([this] { load({run_->app.dsym}); }), "App.dSYM: it holds symbols");
    }

    void looksUpACallerBeforeItsReturnAddress() {
        const std::uint64_t boundary = run_->app.startOf(kRender) + TileRun::kSlide;
        const demo::ExportCell frame =
            placedFrame(boundary, run_->app.uuid, run_->loadAddress(), "/gone/App");
        const fs::path input = writeTables({samplesOf({parentCell("backtrace", {frame, frame})})});
        QCOMPARE(folded(*loadWith({input}, {{run_->app.path}})), "leaf;Tile::render(int) 1\n");
    }

    void findsTheDsymBesideTheRecordedPathAndKeepsRecordedNames() {
        const auto trace = load({writeTables({samplesOf({placedStack(run_->app.path, "mine")})})});
        QCOMPARE(folded(*trace), "main;mine 1\n");
    }

    void searchesStandingFolders() {
        const fs::path input = writeTables({samplesOf({placedStack("/gone/App")})});
        QVERIFY(folded(*load({input})).startsWith("0x"));
        QCOMPARE(folded(*loadWith({input}, {.standingFolders = {folder_.path() / "build"}})),
                 "main;Tile::render(int) 1\n");
    }

    void groupsTheSamplesOfAStrippedFunction() {
        const MadeUpBinary& app = run_->app;
        stripLocals(app.path, folder_.path() / "stripped/App");
        std::vector<demo::ExportCell> stacks;
        for (const std::uint64_t address : app.functions.at(kBlend)) {
            stacks.push_back(parentCell(
                "backtrace", {placedFrame(address, app.uuid, app.header(), "/gone/App")}));
        }
        const auto trace =
            loadWith({writeTables({samplesOf(stacks)})}, {{folder_.path() / "stripped"}});
        QCOMPARE(folded(*trace), qt("App+" + formatHex(app.startOf(kBlend) - app.header()) + " " +
                                    std::to_string(stacks.size()) + "\n"));
    }

    void reportsADsymOfAnotherBuild() {
        const MadeUpBinary other =
            buildBinary(folder_.path() / "other",
                        {.source = replaced(std::string(tileSource()), "+ 7", "+ 8")});
        const fs::path input = writeTables({samplesOf({placedStack("/gone/App")})});
        const auto trace = loadWith({input}, {{other.dsym}});
        QCOMPARE(folded(*trace), folded(*load({input})));
        VERIFY_CONTAINS(noteText(*trace, "wrong-uuid"), qt(other.uuid.text()));

        const QJsonObject row = imageRow({input.c_str(), "--symbols", other.dsym.c_str()}, "App");
        QCOMPARE(row["symbols"].toString(), "none");
        VERIFY_CONTAINS(row["remarks"].toString(), "another build of App");
        VERIFY_CONTAINS(row["fetch"].toString(), qt(run_->app.uuid.text()));

        const auto pathless = loadWith({run_->samples, run_->events}, {{other.dsym}});
        VERIFY_CONTAINS(noteText(*pathless, "unused-symbols"), qt(other.uuid.text()));
    }

    void survivesACutOffDsym() {
        const fs::path cut = folder_.write("cut/App", contentsOf(run_->app.dwarf).substr(0, 5000));
        const auto trace = loadWith({run_->samples, run_->events}, {{cut}});
        VERIFY_CONTAINS(noteText(*trace, "damaged-symbols"), "cut/App");
        QCOMPARE(trace->samples.size(), 4U);
    }

    void listsWhereNamesCameFrom() {
        const QStringList inputs{run_->samples.c_str(), run_->events.c_str()};
        const QJsonObject row =
            imageRow(inputs + QStringList{"--symbols", run_->app.dsym.c_str()}, "App");
        QCOMPARE(row["symbols"].toString(), "dSYM");
        QCOMPARE(row["samples"].toInt(), 4);
        QCOMPARE(row["unnamed_samples"].toInt(-1), 0);
        QVERIFY(row["symbol_file"].toString().endsWith("DWARF/App"));
        QVERIFY(row["fetch"].isNull());
    }

    void takesALoadAddressFromTheUser() {
        const QString given = qt(run_->app.dsym.string() + "=" + formatHex(run_->loadAddress()));
        const ProgramResult result =
            runProgram("corelane-cli", {"fold", run_->samples.c_str(), "--load-address", given});
        QCOMPARE(result.out, TileRun::expectedStacks());
        QCOMPARE(
            runProgram("corelane-cli", {"fold", run_->samples.c_str(), "--load-address", "App"})
                .status,
            2);
        VERIFY_CONTAINS(noteText(*loadWith({run_->samples}, {{run_->app.dsym}}), "unused-symbols"),
                        "load address");
    }

    void refusesALoadAddressThatRecordedNamesContradict() {
        const LoadAddress wrong{run_->app.dsym, run_->loadAddress() - 0x40};
        const auto trace = loadWith({run_->samples}, {.loadAddresses = {wrong}});
        VERIFY_CONTAINS(noteText(*trace, "load-address-unused"), "contradicts");
        QCOMPARE(folded(*trace), folded(*load({run_->samples})));
    }

    void appliesALoadAddressToOneProcessOnly() {
        const std::uint64_t address = run_->app.startOf("main") + TileRun::kSlide;
        const demo::ExportCell stack =
            parentCell("backtrace", {demo::frameCell(formatHex(address), address)});
        const fs::path input = writeTables(
            {timeProfile({{1ms, stack}, {2ms, stack, appThread(2, "", 501, "Other")}})});
        LoadAddress given{run_->app.dsym, run_->loadAddress()};
        VERIFY_CONTAINS(
            noteText(*loadWith({input}, {.loadAddresses = {given}}), "load-address-unused"),
            "2 processes");
        given.pid = static_cast<Pid>(kAppPid);
        QCOMPARE(folded(*loadWith({input}, {.loadAddresses = {given}})),
                 qt(formatHex(address) + " 1\nmain 1\n"));
    }

    void namesSystemLibrariesFromTheSharedCache() {
        const MadeUpCache cache{
            .images = {
                {"/usr/lib/dyld", madeUpUuid(1), {{0, "start"}}},
                {"/usr/lib/libz.dylib", madeUpUuid(2), {{0, "inflate"}, {0x40, "fast", false}}}}};
        const std::uint64_t base = MadeUpCache::kBase + 0x23a'c000;
        const auto in = [&](std::size_t image, std::uint64_t offset) {
            return base + MadeUpCache::offsetOf(image) + MadeUpCache::kCodeOffset + offset;
        };
        const fs::path input =
            writeTables({samplesOf({addressStack(in(1, 0x44), in(1, 0x40), {in(0, 8)})}),
                         dyldEvents({{cache.uuid, base, true}})});
        const fs::path file = cache.write(folder_.path() / "cache");
        QCOMPARE(folded(*loadWith({input}, {{file}})), "start;inflate;fast 1\n");

        const QJsonObject row = imageRow({input.c_str(), "--symbols", file.c_str()}, "libz.dylib");
        QCOMPARE(row["symbols"].toString(), "shared cache");
        QCOMPARE(row["load_address"].toString(), qt(formatHex(base + MadeUpCache::offsetOf(1))));
        VERIFY_CONTAINS(imageRow({input.c_str()}, "shared cache")["fetch"].toString(),
                        "dyld_shared_cache");
    }

    void demanglesSwiftWhenTheToolchainIsThere() {
        const fs::path input = writeTables({samplesOf({stack({"$s3App"})})});
        qputenv("CORELANE_SWIFT_DEMANGLER", buildSwiftStandIn(folder_.path()).c_str());
        const auto with = load({input});
        qputenv("CORELANE_SWIFT_DEMANGLER", "/no/such/library");
        const auto without = load({input});
        qunsetenv("CORELANE_SWIFT_DEMANGLER");
        QCOMPARE(folded(*with), "demangled 3App 1\n");
        QCOMPARE(noteCount(*with, "mangled-swift"), 0U);
        QCOMPARE(folded(*without), "$s3App 1\n");
        VERIFY_CONTAINS(noteText(*without, "mangled-swift"), "libswiftDemangle");
    }
};

CORELANE_TEST(FrameNamingTest);
#include "frame_naming_test.moc"
