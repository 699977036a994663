#include "core/symbols/function_table.h"
#include "core/symbols/image_contents.h"
#include "core/symbols/llvm_guard.h"
#include "tests/support/made_up_symbols.h"

#include <random>

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;

namespace {

/// Most of a small Mach-O file is padding, where damage would test nothing.
std::vector<std::size_t> placesInUse(const std::string& bytes) {
    constexpr std::size_t kReach = 8;
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes.find_first_not_of('\0', at - std::min(at, kReach)) <= at) {
            places.push_back(at);
        }
    }
    return places;
}

} // namespace

class SymbolDamageTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::map<QString, SymbolFixture> victims_;

    void addRows() const {
        QTest::addColumn<QString>("kind");
        for (const auto& [kind, victim] : victims_) {
            QTest::newRow(qPrintable(kind)) << kind;
        }
    }

private Q_SLOTS:
    void initTestCase() {
        victims_ = machOFixtures(folder_);
        victims_.merge(collectionFixtures(folder_));
        victims_.merge(cacheFixtures(folder_));
    }

    void aCutOffFileIsNamedInANote_data() { addRows(); }

    void aCutOffFileIsNamedInANote() {
        QFETCH(QString, kind);
        const SymbolFixture& victim = victims_.at(kind);
        const std::string whole = contentsOf(victim.file);
        QCOMPARE(victim.resolveWith(whole).complaints, "");
        for (std::size_t size = 0; size < whole.size(); size += 1 + size / 8) {
            const auto cut = victim.resolveWith(whole.substr(0, size));
            VERIFY_CONTAINS(cut.complaints, qt(victim.file.filename().string()));
            QCOMPARE(cut.frames.join(""), "");
        }
        QVERIFY(!victim.resolveWith(whole).frames.contains(""));
    }

    void survivesWrongBytes_data() { addRows(); }

    void survivesWrongBytes() {
        QFETCH(QString, kind);
        const SymbolFixture& victim = victims_.at(kind);
        const std::string whole = contentsOf(victim.file);
        const std::vector<std::size_t> places = placesInUse(whole);
        std::mt19937 random(7);
        int complaints = 0;
        for (int round = 0; round < 300; ++round) {
            std::string bytes = whole;
            for (int count = 1 + round % 4; count > 0; --count) {
                bytes[places[random() % places.size()]] = static_cast<char>(random());
            }
            const auto outcome = victim.resolveWith(bytes);
            QCOMPARE(outcome.frames.size(), std::ssize(victim.request.offsets));
            complaints += outcome.complaints.isEmpty() ? 0 : 1;
        }
        victim.resolveWith(whole);
        QVERIFY(complaints > 0);
    }

    void damagedDwarfLeavesTheSymbolTable() {
        const SymbolFixture& victim = victims_.at("dSYM");
        const std::string whole = contentsOf(victim.file);
        constexpr std::size_t kOffsetAfterName = 48;
        constexpr std::size_t kFirstEntry = 11;
        const std::size_t info = Bytes(whole).u32(whole.find("__debug_info") + kOffsetAfterName);
        std::string bytes = whole;
        bytes[info + kFirstEntry] = 0x7f; // No abbreviation has this number.
        const auto outcome = victim.resolveWith(bytes);
        victim.resolveWith(whole);
        VERIFY_CONTAINS(outcome.complaints, "DWARF/App: symbols cannot be read");
        QVERIFY(outcome.frames.contains("main :0"));
    }

    void anUnknownFormInALineTableCostsOnlyTheLines() {
        const SymbolFixture& victim = victims_.at("DWARF 5");
        const std::string whole = contentsOf(victim.file);
        constexpr std::size_t kOffsetAfterName = 48;
        constexpr std::size_t kFormOfFolders = 32;
        const std::size_t name = whole.find(std::string("__debug_line") + '\0');
        const std::size_t form = Bytes(whole).u32(name + kOffsetAfterName) + kFormOfFolders;
        for (const char unknown : {'\x00', '\x02', '\x2b', '\x40', '\x7f'}) {
            std::string bytes = whole;
            bytes[form] = unknown;
            const auto outcome = victim.resolveWith(bytes);
            VERIFY_CONTAINS(outcome.complaints, "the header of a line table is malformed");
            QVERIFY(outcome.frames.contains("main :0"));
        }
        victim.resolveWith(whole);
    }

    void refusesAFunctionStartPaddedPastSixtyFourBits() {
        const std::string longest = std::string(9, '\x80') + '\x01';
        QCOMPARE(decodeFunctionStarts(Bytes(longest), 0), std::vector{std::uint64_t{1} << 63U});
        const std::string padded = std::string(10, '\x80') + '\0';
        QVERIFY_THROWS_EXCEPTION(DamagedData, decodeFunctionStarts(Bytes(padded), 0));
    }

    void refusesMoreSectionsThanAnyImageHas() {
        std::vector<ImageContents> files(1);
        Segment& text = files[0].layout.segments.emplace_back();
        text.name = "__TEXT";
        text.code.assign(255, {0, 16});
        QVERIFY(FunctionTable(files, Origin::Header).holdsCode(8));
        text.code.resize(2000);
        QVERIFY_THROWS_EXCEPTION(DamagedData, FunctionTable(files, Origin::Header));
    }

    void aFaultInsideLlvmBecomesAnError() {
        const auto faultWithMemoryInHand = [] {
            const std::vector<std::string> lost(100, std::string(100, 'x'));
            std::abort();
        };
        QVERIFY_THROWS_EXCEPTION(DamagedData, runGuarded(faultWithMemoryInHand));
        QVERIFY_THROWS_EXCEPTION(Cancelled, runGuarded([] { throw Cancelled(); }));
    }
};

CORELANE_TEST(SymbolDamageTest);
#include "symbol_damage_test.moc"
