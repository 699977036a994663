#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

#include <QRegularExpression>

using namespace corelane;
using namespace corelane::test;
using namespace corelane::symbols;
namespace fs = std::filesystem;

Q_DECLARE_METATYPE(BinaryRecipe)

namespace {

constexpr std::uint64_t kSlide = 0xdd8000;

ImageRequest requestFor(const MadeUpBinary& binary, const std::vector<std::uint64_t>& addresses) {
    ImageRequest request{.uuid = binary.uuid, .name = binary.path.filename()};
    for (const std::uint64_t address : addresses) {
        request.offsets.push_back(address - binary.header());
    }
    return request;
}

QStringList described(const ImageAnswer& answer) {
    QStringList lines;
    for (const Location& location : answer.locations) {
        lines << describe(location);
    }
    return lines;
}

/// llvm-symbolizer's frames for every instruction, as a running process would have them.
QStringList expectedFrames(const MadeUpBinary& binary) {
    std::vector<std::uint64_t> running = binary.instructions();
    for (std::uint64_t& address : running) {
        address += kSlide;
    }
    return askSymbolizer(binary, running, kSlide);
}

QStringList ourFrames(const Library& library, const MadeUpBinary& binary) {
    return described(library.resolve(requestFor(binary, binary.instructions())));
}

bool dsymutilKnowsDwarf5() {
    const QString version = runTool("dsymutil", {"--version"});
    return QRegularExpression("version (\\d+)").match(version).captured(1).toInt() >= 17;
}

} // namespace

class ResolverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithLlvmSymbolizer_data() {
        QTest::addColumn<BinaryRecipe>("recipe");
        QTest::addColumn<int>("deepest");
        for (const char* cpu : {"arm64", "x86_64"}) {
            const auto row = [cpu](const char* name, DebugInfo info, BinaryKind kind, int deepest) {
                QTest::addRow("%s %s", cpu, name)
                    << BinaryRecipe{.architecture = cpu, .debugInfo = info, .kind = kind}
                    << deepest;
            };
            row("DWARF 4", DebugInfo::Dwarf4, BinaryKind::Program, 3);
            row("library", DebugInfo::Dwarf4, BinaryKind::Library, 3);
            row("lines only", DebugInfo::LinesOnly, BinaryKind::Program, 3);
            row("symbol table", DebugInfo::None, BinaryKind::Program, 1);
            row("DWARF 5 in the binary", DebugInfo::Dwarf5InBinary, BinaryKind::Program, 3);
            if (dsymutilKnowsDwarf5()) {
                row("DWARF 5", DebugInfo::Dwarf5, BinaryKind::Program, 3);
            }
        }
    }

    void agreesWithLlvmSymbolizer() {
        QFETCH(BinaryRecipe, recipe);
        const Folder folder;
        const MadeUpBinary binary = buildBinary(folder.path(), recipe);
        const Library library({folder.path()});
        const QStringList frames = ourFrames(library, binary);
        QCOMPARE(frames, expectedFrames(binary));
        QCOMPARE(library.said(), "");

        int deepest = 0;
        for (const QString& line : frames) {
            deepest = std::max(deepest, static_cast<int>(line.count(" < ")) + 1);
        }
        QTEST(deepest, "deepest");
    }

    void choosesTheSliceOfAFatFileByUuid() {
        const Folder folder;
        std::vector slices{buildBinary(folder.path() / "arm"),
                           buildBinary(folder.path() / "intel", {.architecture = "x86_64"})};
        const fs::path fat = folder.path() / "fat/App";
        const fs::path fatDwarf = folder.path() / "fat/App.dSYM/Contents/Resources/DWARF/App";
        fs::create_directories(fatDwarf.parent_path());
        runTool("llvm-lipo", {"-create", slices[0].path.c_str(), slices[1].path.c_str(), "-output",
                              fat.c_str()});
        runTool("llvm-lipo", {"-create", slices[0].dwarf.c_str(), slices[1].dwarf.c_str(),
                              "-output", fatDwarf.c_str()});

        for (MadeUpBinary& slice : slices) {
            slice.path = fat;
            QCOMPARE(ourFrames(Library({fat.parent_path()}), slice), expectedFrames(slice));
            QCOMPARE(Library({fat}).namesAt(requestFor(slice, {slice.startOf(kBlend)})),
                     QStringList{qt(kBlend)});
        }
    }

    void sharesOneLargeImageAmongWorkers() {
        const Folder folder;
        const MadeUpBinary binary = buildBinary(folder.path());
        const QStringList once = expectedFrames(binary);
        const std::vector<std::uint64_t> instructions = binary.instructions();
        std::vector<std::uint64_t> addresses;
        QStringList expected;
        while (addresses.size() < 10'000) {
            addresses.insert(addresses.end(), instructions.begin(), instructions.end());
            expected += once;
        }
        QCOMPARE(described(Library({binary.dsym}).resolve(requestFor(binary, addresses))),
                 expected);
    }

    void neverNamesAStrippedFunctionAfterItsNeighbour() {
        const Folder folder;
        const MadeUpBinary binary = buildBinary(folder.path());
        stripLocals(binary.path, folder.path() / "stripped/App");
        const Library library({folder.path() / "stripped"});

        for (const auto& [name, addresses] : binary.functions) {
            for (const Location& at : library.resolve(requestFor(binary, addresses)).locations) {
                QCOMPARE(describe(at), name == kBlend ? "" : qt(name) + " :0");
                QCOMPARE(at.functionStart.value(), addresses.front() - binary.header());
            }
        }
    }

    void namesNothingInAStrippedFileWithoutFunctionStarts() {
        const Folder folder;
        const MadeUpBinary binary =
            buildBinary(folder.path(), {.linkerFlags = {"-no_function_starts"}});
        stripLocals(binary.path, folder.path() / "stripped/App");
        const ImageRequest request = requestFor(binary, {binary.startOf(kBlend)});

        const Library stripped({folder.path() / "stripped"});
        QCOMPARE(stripped.namesAt(request), QStringList{"?"});
        QVERIFY(stripped.resolve(request).lacksFunctionStarts);
        QCOMPARE(Library({binary.path}).namesAt(request), QStringList{qt(kBlend)});
    }

    void namesNothingOutsideTheCode() {
        const Folder folder;
        const MadeUpBinary binary = buildBinary(folder.path());
        const std::uint64_t end = std::ranges::max(binary.instructions()) + 4;
        const std::vector addresses{binary.header(), end, binary.segments.at("__DATA").start,
                                    binary.header() - 1};
        for (const Location& location :
             Library({folder.path()}).resolve(requestFor(binary, addresses)).locations) {
            QVERIFY(location.isOutside && location.frames.empty() && !location.functionStart);
        }
    }

    void reportsAnotherBuildAndDoesNotUseIt() {
        const Folder folder;
        const MadeUpBinary ran = buildBinary(folder.path() / "ran");
        const MadeUpBinary later = buildBinary(
            folder.path() / "later", {.source = replaced(std::string(tileSource()), "+ 7", "+ 8")});
        const Library library({later.dsym});
        const ImageAnswer answer = library.resolve(requestFor(ran, {ran.startOf("main")}));
        QVERIFY(answer.source == nullptr && answer.locations.front().frames.empty());
        QCOMPARE(answer.otherBuilds.size(), 1U);
        QCOMPARE(answer.otherBuilds.front()->uuid, later.uuid);
    }

    void findsAFileWhateverItIsCalled() {
        const Folder folder;
        const MadeUpBinary binary = buildBinary(folder.path());
        const fs::path renamed = folder.write("elsewhere/notes.txt", contentsOf(binary.dwarf));
        const Library library({renamed.parent_path()});
        QVERIFY(library.resolve(requestFor(binary, {binary.startOf("main")})).usedDwarf);
    }

    void saysWhenAPathHoldsNoSymbols() {
        const Folder folder;
        folder.write("text/readme", "nothing here");
        fs::create_directory_symlink(folder.path(), folder.path() / "text/loop");
        VERIFY_CONTAINS(Library({folder.path() / "text"}).said(), "text: it holds no dSYM");
        VERIFY_CONTAINS(Library({folder.path() / "gone"}).said(), "gone: there is no such file");
    }

    void stopsWhenCancelled() {
        Library library;
        library.progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, library.resolve({}));
    }
};

CORELANE_TEST(ResolverTest);
#include "resolver_test.moc"
