#include "core/analysis/reports/images.h"
#include "core/base/text.h"
#include "tests/support/address_export.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/container_writer.h"

using namespace corelane;
using namespace corelane::test;
using corelane::demo::parentCell;
namespace fs = std::filesystem;

namespace {

const std::string kKernelPath = "/System/Library/Kernels/kernel.release.t6020";
/// Where the made-up collection puts the two segments, which is not how far apart the file has
/// them.
const std::uint64_t kHeader = MadeUpCollection::headerOf(0);
const std::uint64_t kCode = MadeUpCollection::codeOf(0);

/// A cell of the kernel's row in the table of images.
QString kernelCell(const Trace& trace, std::string_view key) {
    const Table table = imagesReport(trace, {}).front();
    const auto cellOf = [&table](const Table::Row& row, std::string_view column) {
        const auto found = std::ranges::find(table.columns, column, &Table::Column::key);
        return qt(formatCell(row.cells.at(found - table.columns.begin())));
    };
    for (const Table::Row& row : table.rows) {
        if (cellOf(row, "name").startsWith("kernel")) {
            return cellOf(row, key);
        }
    }
    return "no row";
}

std::string padded(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}

} // namespace

class KernelNamingTest : public QObject {
    Q_OBJECT

    Folder folder_;
    MadeUpBinary kernel_;

    std::uint64_t running(std::uint64_t address) const {
        return address - kernel_.segments.at("__TEXT_EXEC").start + kCode;
    }

    /// leaf, called from Tile::render, called from main.
    std::vector<std::uint64_t> addresses() const {
        return {running(kernel_.startOf("leaf")) + 1,
                running(kernel_.returnAddresses.at(kRender + ">leaf")),
                running(kernel_.returnAddresses.at("main>" + kRender))};
    }

    /// An export gives the address of __TEXT alone.
    fs::path writeExport(const std::vector<std::string>& names) const {
        std::vector<demo::ExportCell> frames;
        for (const std::uint64_t address : addresses()) {
            frames.push_back(
                placedFrame(address, kernel_.uuid, kHeader, kKernelPath, names.at(frames.size())));
        }
        return folder_.write("export.xml", exportOf(samplesOf({parentCell("backtrace", frames)})));
    }

    /// A bundle lists each segment.
    Files bundle() const {
        const auto segment = [](const char* name, std::uint64_t address) {
            return padded(name, 16) + littleEndian(address, 8) + littleEndian(0x4000, 8);
        };
        const std::string list =
            padded(littleEndian(0xFF01FF02, 4), 20) + littleEndian(1, 4) +
            padded({kernel_.uuid.bytes.begin(), kernel_.uuid.bytes.end()}, 48) +
            littleEndian(2, 4) + littleEndian(64, 4) + padded(kKernelPath, 64) +
            segment("__TEXT", kHeader) + segment("__TEXT_EXEC", kCode);
        const Plist details = Plist::dictionary(
            {"runInfo", Plist::object("XRRunInfo", {"_targetPlatform", "macOS",
                                                    "_targetOperatingSystem", "14.2 (23C64)"})});
        Files files;
        files["form.template"] =
            keyedArchive({"com.apple.xray.run.data",
                          Plist::unnamed("XRRunListData", {0, Plist::dictionary({1, details})}),
                          "com.apple.xray.symbolstoremanager.symbolstores",
                          Plist::dictionary({1, Plist::dictionary({})}),
                          "com.apple.xray.symbolstore.kern.signatures",
                          Plist::dictionary({1, Plist::data(list)})});
        RunWriter run(BundleEra::Xcode16);
        run.addStore(
            "time-profile",
            "time:SampleTimestamp thread:Thread core:CPUCore thread-state:ThreadState "
            "weight:TimeSampleWeight stack:Backtrace",
            {{1, run.threadOf(1), 0, run.string("Running"), 1, run.backtrace(addresses())}});
        run.writeTo(files, 1);
        return files;
    }

    static QString allNamed() { return "main;Tile::render(int);leaf 1\n"; }

private Q_SLOTS:
    void initTestCase() {
        kernel_ = buildBinary(folder_.path() / "kit",
                              {.name = "kernel.release.t6020", .kind = BinaryKind::Kernel});
    }

    void usesTheBaseThatABundleRecords() {
        const auto trace = loadBundle(bundle(), {.symbols = {{kernel_.dsym}}});
        QCOMPARE(folded(*trace), allNamed());
        QCOMPARE(kernelCell(*trace, "kernel_base"), "recorded");
        QCOMPARE(noteCount(*trace, "kernel-base-inferred"), 0U);
    }

    void namesTheKitToFetch() {
        const auto trace = loadBundle(bundle());
        QCOMPARE(kernelCell(*trace, "symbols"), "none");
        VERIFY_CONTAINS(kernelCell(*trace, "fetch"), "KDK_14.2_23C64.kdk");
    }

    void infersTheBaseFromRecordedNamesAndSaysSo() {
        const auto trace = load({writeExport({"leaf", "", "main"})}, {.symbols = {{kernel_.dsym}}});
        QCOMPARE(folded(*trace), allNamed());
        QCOMPARE(kernelCell(*trace, "kernel_base"), "inferred");
        VERIFY_CONTAINS(noteText(*trace, "kernel-base-inferred"),
                        "frames that the recording names");
    }

    void takesTheBaseFromACollection() {
        const MadeUpImage image{"com.apple.kernel", kernel_.uuid, {{0, "leaf"}}, 0x4000};
        const fs::path collection = folder_.write("collection", MadeUpCollection{{image}}.bytes());
        const auto trace =
            load({writeExport({"", "", ""})}, {.symbols = {{kernel_.dsym, collection}}});
        QCOMPARE(folded(*trace), allNamed());
        VERIFY_CONTAINS(kernelCell(*trace, "remarks"), "kernel collection");
    }

    void leavesAddressesWhenNothingGivesTheBase() {
        const fs::path input = writeExport({"", "", ""});
        const auto trace = load({input}, {.symbols = {{kernel_.dsym}}});
        QCOMPARE(folded(*trace), folded(*load({input})));
        VERIFY_CONTAINS(noteText(*trace, "kernel-base-unknown"), "__TEXT_EXEC");

        const auto given = load({input}, {.symbols = {.loadAddresses = {{kernel_.dsym, kCode}}}});
        QCOMPARE(folded(*given), allNamed());
    }

    void placesBareKernelAddressesWhereTheUserSays() {
        std::vector<demo::ExportCell> frames;
        for (const std::uint64_t address : addresses()) {
            frames.push_back(demo::frameCell(formatHex(address), address));
        }
        // Below a kernel stack comes the user's program counter, which is no return address.
        const MadeUpBinary app = buildBinary(folder_.path() / "app");
        frames.push_back(placedFrame(app.startOf(kRender), app.uuid, app.header(), app.path));
        const fs::path input =
            folder_.write("bare.xml", exportOf(samplesOf({parentCell("backtrace", frames)})));
        VERIFY_CONTAINS(kernelCell(*load({input}), "fetch"), "load address");

        const auto trace = load({input}, {.symbols = {.loadAddresses = {{kernel_.dsym, kCode}}}});
        QCOMPARE(folded(*trace), "Tile::render(int);" + allNamed());
        QCOMPARE(kernelCell(*trace, "kernel_base"), "given");
    }
};

CORELANE_TEST(KernelNamingTest);
#include "kernel_naming_test.moc"
