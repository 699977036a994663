#include "core/symbols/llvm_guard.h"
#include "tests/support/container_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

#include <random>

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;
namespace fs = std::filesystem;

namespace {

/// A file to damage, and the request that its image answers.
struct Victim {
    fs::path file;
    ImageRequest request;
};

struct Outcome {
    QStringList frames;
    QString complaints;
};

Outcome resolveWith(const Victim& victim, const std::string& bytes) {
    QFile file(victim.file);
    if (!file.open(QFile::WriteOnly) || file.write(QByteArray::fromStdString(bytes)) < 0) {
        qFatal("A fixture cannot be written");
    }
    file.close();
    const Library library({victim.file});
    const ImageAnswer answer = library.resolve(victim.request);
    Outcome outcome{{}, library.said()};
    for (const Location& location : answer.locations) {
        outcome.frames << describe(location);
    }
    for (const std::string& sentence : answer.damage) {
        outcome.complaints += qt(sentence);
    }
    return outcome;
}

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
    std::map<QString, Victim> victims_;

    static ImageRequest everyInstruction(const MadeUpBinary& binary) {
        ImageRequest request{.uuid = binary.uuid};
        for (const std::uint64_t address : binary.instructions()) {
            request.offsets.push_back(address - binary.header());
        }
        return request;
    }

    void addRows() const {
        QTest::addColumn<QString>("kind");
        for (const auto& [kind, victim] : victims_) {
            QTest::newRow(qPrintable(kind)) << kind;
        }
    }

private Q_SLOTS:
    void initTestCase() {
        const MadeUpBinary arm = buildBinary(folder_.path() / "arm");
        const MadeUpBinary intel =
            buildBinary(folder_.path() / "intel",
                        {.architecture = "x86_64", .debugInfo = DebugInfo::Dwarf5InBinary});
        const fs::path fat = folder_.path() / "fat";
        runTool("llvm-lipo",
                {"-create", arm.path.c_str(), intel.path.c_str(), "-output", fat.c_str()});
        victims_["binary"] = {arm.path, everyInstruction(arm)};
        victims_["dSYM"] = {arm.dwarf, everyInstruction(arm)};
        victims_["DWARF 5"] = {intel.path, everyInstruction(intel)};
        victims_["fat"] = {fat, everyInstruction(arm)};

        const MadeUpImage image{"/usr/lib/a", madeUpUuid(1), {{0, "a"}, {0x20, "b", false}}};
        victims_["collection"] = {
            folder_.write("collection", MadeUpCollection{{image}}.bytes()),
            {.uuid = image.uuid, .base = Base::CodeSegment, .offsets = {0, 0x20}}};
        const ImageRequest cached{.uuid = image.uuid, .offsets = {0x400, 0x420}};
        MadeUpCache cache{.images = {image}, .version = CacheVersion::OneFile};
        victims_["cache"] = {cache.write(folder_.path() / "one"), cached};
        cache.version = CacheVersion::Suffixed;
        victims_["split cache"] = {cache.write(folder_.path() / "split"), cached};
    }

    void aCutOffFileIsNamedInANote_data() { addRows(); }

    void aCutOffFileIsNamedInANote() {
        QFETCH(QString, kind);
        const Victim& victim = victims_.at(kind);
        const std::string whole = contentsOf(victim.file);
        QCOMPARE(resolveWith(victim, whole).complaints, "");
        for (std::size_t size = 0; size < whole.size(); size += 1 + size / 8) {
            const Outcome cut = resolveWith(victim, whole.substr(0, size));
            VERIFY_CONTAINS(cut.complaints, qt(victim.file.filename().string()));
            QCOMPARE(cut.frames.join(""), "");
        }
        QVERIFY(!resolveWith(victim, whole).frames.contains(""));
    }

    void survivesWrongBytes_data() { addRows(); }

    /// CORELANE_FUZZ_ROUNDS makes it search for longer.
    void survivesWrongBytes() {
        QFETCH(QString, kind);
        const Victim& victim = victims_.at(kind);
        const std::string whole = contentsOf(victim.file);
        const std::vector<std::size_t> places = placesInUse(whole);
        const int rounds = std::max(300, qEnvironmentVariableIntValue("CORELANE_FUZZ_ROUNDS"));
        std::mt19937 random(7);
        int complaints = 0;
        for (int round = 0; round < rounds; ++round) {
            std::string bytes = whole;
            for (int count = 1 + round % 4; count > 0; --count) {
                bytes[places[random() % places.size()]] = static_cast<char>(random());
            }
            const Outcome outcome = resolveWith(victim, bytes);
            QCOMPARE(outcome.frames.size(), std::ssize(victim.request.offsets));
            complaints += outcome.complaints.isEmpty() ? 0 : 1;
        }
        resolveWith(victim, whole);
        QVERIFY(complaints > 0);
    }

    void damagedDwarfLeavesTheSymbolTable() {
        const Victim& victim = victims_.at("dSYM");
        const std::string whole = contentsOf(victim.file);
        constexpr std::size_t kOffsetAfterName = 48;
        constexpr std::size_t kFirstEntry = 11;
        const std::size_t info = Bytes(whole).u32(whole.find("__debug_info") + kOffsetAfterName);
        std::string bytes = whole;
        bytes[info + kFirstEntry] = 0x7f; // No abbreviation has this number.
        const Outcome outcome = resolveWith(victim, bytes);
        resolveWith(victim, whole);
        VERIFY_CONTAINS(outcome.complaints, "DWARF/App: symbols cannot be read");
        QVERIFY(outcome.frames.contains("main :0"));
    }

    void aFaultInsideLlvmBecomesAnError() {
        QVERIFY_THROWS_EXCEPTION(DamagedData, runGuarded([] { std::abort(); }));
        QVERIFY_THROWS_EXCEPTION(Cancelled, runGuarded([] { throw Cancelled(); }));
    }
};

CORELANE_TEST(SymbolDamageTest);
#include "symbol_damage_test.moc"
