#include "tests/support/container_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;
namespace fs = std::filesystem;

Q_DECLARE_METATYPE(CacheVersion)

namespace {

MadeUpCache twoLibraries(CacheVersion version = CacheVersion::Suffixed) {
    return {.images = {{"/usr/lib/libone.dylib", madeUpUuid(1), {{0, "one"}, {0x40, "own", false}}},
                       {"/usr/lib/libtwo.dylib",
                        madeUpUuid(2),
                        {{0, "two"}, {0x20, "helper", false}, {0x40, ""}, {0x80, "last"}}}},
            .version = version};
}

QStringList namesInSecond(const Library& library) {
    ImageRequest request{.uuid = madeUpUuid(2)};
    for (const std::uint64_t offset : {0x1c, 0x20, 0x44, 0xfc, 0x100}) {
        request.offsets.push_back(MadeUpCache::kCodeOffset + offset);
    }
    return library.namesAt(request);
}

const QStringList kAllNames{"two", "helper", "?", "last", "?"};

} // namespace

class SharedCacheTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEachVersion_data() {
        QTest::addColumn<CacheVersion>("version");
        QTest::newRow("one file") << CacheVersion::OneFile;
        QTest::newRow("numbered subcaches") << CacheVersion::Numbered;
        QTest::newRow("subcaches with suffixes") << CacheVersion::Suffixed;
    }

    void readsEachVersion() {
        QFETCH(CacheVersion, version);
        const Folder folder;
        twoLibraries(version).write(folder.path());
        const Library library({folder.path()});
        QCOMPARE(library.said(), "");
        QCOMPARE(namesInSecond(library), kAllNames);
        QCOMPARE(library.index.find(madeUpUuid(2)).size(), 1U);
        QCOMPARE(
            library.namesAt({.uuid = madeUpUuid(1), .offsets = {MadeUpCache::kCodeOffset + 0x40}}),
            QStringList{"own"});

        const SharedCache* cache = library.index.cache(twoLibraries().uuid);
        QVERIFY(cache != nullptr);
        QCOMPARE(qt(cache->architecture()), "arm64e");
        QCOMPARE(qt(cache->images().at(1).path), "/usr/lib/libtwo.dylib");
        QCOMPARE(cache->images().at(1).text.start, MadeUpCache::offsetOf(1));
    }

    void findsTheCacheFromAnyOfItsParts() {
        const Folder folder;
        QCOMPARE(namesInSecond(Library({twoLibraries().write(folder.path()).concat(".01")})),
                 kAllNames);
    }

    void losesOnlyLocalNamesWithoutTheSymbolsFile() {
        const Folder folder;
        fs::remove(twoLibraries().write(folder.path()).concat(".symbols"));
        const Library library({folder.path()});
        QCOMPARE(namesInSecond(library), QStringList({"two", "?", "?", "last", "?"}));
        VERIFY_CONTAINS(library.said(), "dyld_shared_cache_arm64e.symbols");
    }

    void refusesASubcacheOfAnotherCache() {
        const Folder folder;
        MadeUpCache other = twoLibraries();
        other.uuid = madeUpUuid(0x70);
        const fs::path main = twoLibraries().write(folder.path() / "ours");
        fs::rename(other.write(folder.path() / "other").concat(".01"), main.string() + ".01");
        const Library library({main});
        QCOMPARE(namesInSecond(library), QStringList(kAllNames.size(), "?"));
        VERIFY_CONTAINS(library.said(), "arm64e.01: it belongs to another cache");
        QCOMPARE(library.namesAt({.uuid = madeUpUuid(1), .offsets = {MadeUpCache::kCodeOffset}}),
                 QStringList{"one"});
    }
};

CORELANE_TEST(SharedCacheTest);
#include "shared_cache_test.moc"
