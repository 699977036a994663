#include "tests/support/container_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;

class KernelSymbolsTest : public QObject {
    Q_OBJECT

    /// From the header to the code, where the made-up collection puts its first image.
    const std::uint64_t codeOffset_ = MadeUpCollection::codeOf(0) - MadeUpCollection::headerOf(0);
    Folder folder_;
    MadeUpBinary kernel_;

    std::uint64_t inCode(std::uint64_t address) const {
        return address - kernel_.segments.at("__TEXT_EXEC").start;
    }

    KnownName known(const std::string& symbol, const std::string& name,
                    std::uint64_t codeOffset) const {
        return {codeOffset + inCode(kernel_.functions.at(symbol).back()), name};
    }

    ImageRequest requestFromHeader(std::vector<KnownName> names = {}) const {
        return {.uuid = kernel_.uuid,
                .base = Base::KernelHeader,
                .offsets = {codeOffset_ + inCode(kernel_.startOf(kBlend))},
                .known = std::move(names)};
    }

    std::filesystem::path writeCollection() const {
        const MadeUpImage image{"com.apple.kernel", kernel_.uuid, {{0, "leaf"}}, 0x4000};
        return folder_.write("boot/collection", MadeUpCollection{{image}}.bytes());
    }

private Q_SLOTS:
    void initTestCase() {
        kernel_ =
            buildBinary(folder_.path() / "kit", {.name = "kernel", .kind = BinaryKind::Kernel});
        QVERIFY(kernel_.segments.at("__TEXT_EXEC").start - kernel_.header() != codeOffset_);
    }

    void countsFromTheCodeSegment() {
        ImageRequest request{.uuid = kernel_.uuid, .base = Base::CodeSegment};
        for (const std::uint64_t address : kernel_.instructions()) {
            request.offsets.push_back(inCode(address));
        }
        QStringList frames;
        for (const Location& location : Library({kernel_.dsym}).resolve(request).locations) {
            frames << describe(location);
        }
        QCOMPARE(frames, askSymbolizer(kernel_, kernel_.instructions()));
    }

    void neverAppliesTheShiftOfTheHeader() {
        ImageRequest request = requestFromHeader();
        request.offsets.push_back(kernel_.startOf("main") - kernel_.header());
        const Library library({kernel_.dsym});
        QCOMPARE(library.namesAt(request), QStringList({"?", "?"}));
        QCOMPARE(library.resolve(request).placement, CodePlacement::Failed);
    }

    void placesTheCodeByTheCollection() {
        const Library library({kernel_.dsym, writeCollection()});
        QCOMPARE(library.namesAt(requestFromHeader()), QStringList{qt(kBlend)});
        QCOMPARE(library.resolve(requestFromHeader()).placement, CodePlacement::ByCollection);
    }

    void placesTheCodeByAVote() {
        const Library library({kernel_.dsym});
        const ImageRequest request = requestFromHeader(
            {known("main", "main", codeOffset_), known(kRender, "Tile::render(int)", codeOffset_),
             known("leaf", "leaf", 0x4000)});
        QCOMPARE(library.namesAt(request), QStringList{qt(kBlend)});
        QCOMPARE(library.resolve(request).placement, CodePlacement::ByVote);
    }

    void votesForAnExtensionWhoseHeaderIsInsideAPage() {
        const std::uint64_t distance = 0x40000 - 0x10;
        ImageRequest request =
            requestFromHeader({known("main", "main", distance), known("leaf", "leaf", distance)});
        request.headerAddress = MadeUpCollection::kBase + 0x10;
        request.offsets = {distance + inCode(kernel_.startOf(kBlend))};
        QCOMPARE(Library({kernel_.dsym}).namesAt(request), QStringList{qt(kBlend)});
    }

    void refusesAWeakVote() {
        const Library library({kernel_.dsym});
        const KnownName main = known("main", "main", codeOffset_);
        const KnownName leaf = known("leaf", "leaf", codeOffset_);
        const KnownName render = known(kRender, kRender, 0x4000);
        const KnownName blend = known(kBlend, kBlend, 0x4000);
        for (const std::vector<KnownName>& names :
             {std::vector{main, main}, {main, render}, {main, leaf, render, blend}}) {
            QCOMPARE(library.resolve(requestFromHeader(names)).placement, CodePlacement::Failed);
        }
    }

    void distrustsACollectionThatTheNamesContradict() {
        const Library library({kernel_.dsym, writeCollection()});
        ImageRequest request =
            requestFromHeader({known("main", "main", 0x40000), known("leaf", "leaf", 0x40000)});
        request.offsets = {0x40000 + inCode(kernel_.startOf(kBlend))};
        QCOMPARE(library.namesAt(request), QStringList{qt(kBlend)});
        QCOMPARE(library.resolve(request).placement, CodePlacement::ByVote);
    }

    void readsTheSymbolsOfACollection_data() {
        QTest::addColumn<bool>("stale");
        QTest::newRow("function starts corrected") << false;
        QTest::newRow("function starts stale") << true;
    }

    void readsTheSymbolsOfACollection() {
        QFETCH(bool, stale);
        const MadeUpCollection collection{
            {{"com.apple.kernel", madeUpUuid(1), {{0, "thread_block"}}},
             {"com.example.driver", madeUpUuid(2), {{0, "start"}, {0x20, ""}, {0x60, "stop"}}}},
            stale};
        const Library library({folder_.write("collection", collection.bytes())});
        QCOMPARE(library.namesAt({.uuid = madeUpUuid(2),
                                  .base = Base::CodeSegment,
                                  .offsets = {0x1c, 0x20, 0x5c, 0x60, 0x100}}),
                 QStringList({"start", "?", "?", "stop", "?"}));
        QCOMPARE(library.namesAt(
                     {.uuid = madeUpUuid(1), .base = Base::KernelHeader, .offsets = {codeOffset_}}),
                 QStringList{"thread_block"});
    }

    void asksForAWrappedCollectionToBeUnpacked() {
        const std::string wrapped = "\x30\x84\x01\x02\x03\x04\x16\x04IM4P\x16\x04krnl";
        VERIFY_CONTAINS(Library({folder_.write("kernelcache", wrapped)}).said(), "IMG4");
    }
};

CORELANE_TEST(KernelSymbolsTest);
#include "kernel_test.moc"
