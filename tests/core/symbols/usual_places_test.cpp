#include "core/symbols/usual_places.h"
#include "tests/support/container_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;
namespace fs = std::filesystem;

namespace {

/// A made-up Mac in a folder.
UsualPlaces placesIn(const Folder& mac) {
    return {mac.path(), mac.path() / "home", mac.path() / "mdfind"};
}

bool finds(const Folder& mac, const WantedImage& image) {
    Library library;
    searchUsualPlaces(library.index, placesIn(mac), {&image, 1});
    return !library.index.find(image.uuid).empty() || library.index.cache(image.uuid) != nullptr;
}

} // namespace

class UsualPlacesTest : public QObject {
    Q_OBJECT

    Folder built_;
    MadeUpBinary binary_;

private Q_SLOTS:
    void initTestCase() { binary_ = buildBinary(built_.path()); }

    void findsAFile_data() {
        QTest::addColumn<QString>("recorded");
        QTest::addColumn<QString>("place");
        const QString dwarf = ".dSYM/Contents/Resources/DWARF/Any";
        const QString xcode = "home/Library/Developer/Xcode/";
        const QString kit = "Library/Developer/KDKs/KDK_14.2_23C64.kdk/System/Library/";
        const auto row = [](const char* name, const QString& recorded, const QString& place) {
            QTest::newRow(name) << recorded << place;
        };
        row("at its path", "/opt/App", "opt/App");
        row("beside it", "/opt/App", "opt/App" + dwarf);
        row("beside its bundle", "/opt/A.app/Contents/MacOS/A", "opt/A.app" + dwarf);
        row("archive", "/opt/App", xcode + "Archives/2024-01-01/A.xcarchive/dSYMs/A.app" + dwarf);
        row("device", "/usr/lib/libz.dylib",
            xcode + "iOS DeviceSupport/17.4 (21E219) arm64e/Symbols/usr/lib/libz.dylib");
        row("device, path unknown", "",
            xcode + "watchOS DeviceSupport/Watch6,1 10.0 (21R356)/Symbols/usr/lib/libz.dylib");
        row("stripped kernel", "/kernel", "System/Library/Kernels/kernel.release.t6020");
        row("kernel in a kit", "/kernel", kit + "Kernels/kernel.release.t6020" + dwarf);
        row("kernel extension in a kit", "/System/Library/Extensions/A.kext/Contents/MacOS/A",
            kit + "Extensions/A.kext" + dwarf);
    }

    void findsAFile() {
        QFETCH(QString, recorded);
        QFETCH(QString, place);
        const Folder mac;
        const WantedImage image{binary_.uuid, recorded.toStdString(),
                                QString(QTest::currentDataTag()).contains("kernel")};
        QVERIFY(!finds(mac, image));
        mac.write(place.toStdString(), contentsOf(binary_.dwarf));
        QVERIFY(finds(mac, image));
    }

    void findsTheSharedCache() {
        const MadeUpCache cache{.images = {{"/usr/lib/libz.dylib", madeUpUuid(1), {{0, "f"}}}}};
        for (const char* place :
             {"System/Library/dyld", "System/Volumes/Preboot/Cryptexes/OS/System/Library/dyld"}) {
            const Folder mac;
            cache.write(mac.path() / place);
            QVERIFY(finds(mac, {madeUpUuid(1), "/usr/lib/libz.dylib"}));
            QVERIFY(finds(mac, {cache.uuid}));
        }
    }

    void asksSpotlightByUuid() {
        const Folder mac;
        const std::string script =
            "#!/bin/sh\ncase $1 in *'com_apple_xcode_dsym_uuids == " + binary_.uuid.text() +
            "'*) echo '" + binary_.dsym.string() + "';; esac\n";
        fs::permissions(mac.write("mdfind", script), fs::perms::owner_all);
        QVERIFY(finds(mac, {binary_.uuid, "/opt/App"}));
    }

    void neverSearchesAFolderThatARecordingNames() {
        const Folder mac;
        mac.write("opt/deep/App", contentsOf(binary_.path));
        QVERIFY(!finds(mac, {binary_.uuid, "/opt"}));
        QVERIFY(!finds(mac, {binary_.uuid, "/"}));
    }
};

CORELANE_TEST(UsualPlacesTest);
#include "usual_places_test.moc"
