#include "tests/support/bundle_writer.h"

namespace corelane::test {
namespace {

constexpr std::uint64_t kAppBase = 0x1'0400'0000;
constexpr std::uint64_t kCacheBase = 0x1'8000'0000;
constexpr std::uint64_t kLibraryOffset = 0x4000;
/// Where the code lies in each binary's file, which is what a symbol archive goes by.
constexpr std::uint64_t kLinkedBase = 0x8000;
constexpr std::uint64_t kNoInline = 0xFFFFFFFF;
constexpr std::uint64_t kLastSibling = 0x40000000;

std::string words32(std::initializer_list<std::uint64_t> values) {
    std::string bytes;
    for (const std::uint64_t value : values) {
        bytes += littleEndian(value, 4);
    }
    return bytes;
}

std::string padded(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}

/// Each byte of a made-up UUID is the same.
std::string uuid(char byte) {
    constexpr std::size_t kSize = 16;
    std::string bytes(kSize, byte);
    return bytes;
}

std::string imageList(char uuidByte, const std::string& path, std::uint64_t address) {
    return words32({0xFF01FF02, 1, kAppPid, 0, 0, 1}) + uuid(uuidByte) + padded("", 32) +
           words32({2, 64}) + padded(path, 64) + padded("__TEXT", 16) + littleEndian(address, 8) +
           littleEndian(0x4000, 8) + padded("__LINKEDIT", 16) + littleEndian(0, 8) +
           littleEndian(kNoValue, 8) + words32({0x00C0FFEE, 4}) + uuid('\xCC') +
           littleEndian(kCacheBase, 8);
}

class SymbolArchiveWriter {
public:
    std::string symbols;
    std::string inlines;
    std::string lines;

    std::uint64_t name(const std::string& text) {
        const std::uint64_t offset = strings_.size();
        strings_.append(text).push_back('\0');
        return offset;
    }

    std::string bytes() const {
        const std::string body = littleEndian(kLinkedBase, 8) + littleEndian(0x4000, 8) +
                                 padded("__TEXT", 16) + symbols + inlines + lines + strings_;
        const std::string counts = words32({7, 96 + body.size(), 1, 0, symbols.size() / 24,
                                            inlines.size() / 36, lines.size() / 20});
        return padded(padded(counts, 84) + words32({strings_.size()}), 96) + body;
    }

private:
    std::string strings_{'\0'};
};

void writeSymbolArchives(Files& files) {
    const auto linked = [](std::uint64_t address) {
        return address - kAppBase + kLinkedBase;
    };
    SymbolArchiveWriter app;
    app.symbols =
        words32({linked(kWorkAddress), 0x100, 0, 0, app.name("__Z4worki"), 0}) +
        words32({linked(kMainAddress), 0x100, 0, app.name("main"), app.name("_main"), kNoInline});
    app.inlines = words32({linked(kHelperAddress) + 0x80, 0x10, 0, app.name("elsewhere"), 0,
                           kNoInline, 0, 0, 0}) +
                  words32({linked(kHelperAddress), 0x20, kLastSibling, app.name("helper"), 0,
                           kNoInline, app.name("/src/work.cpp"), 57, 0});
    app.lines = words32({linked(kWorkAddress), 4, app.name("/src/work.cpp"), 42, 0});
    files["symbols/stores/AAAAAAAA-AAAA-AAAA-AAAA-AAAAAAAAAAAA.symbolsarchive"] = app.bytes();

    SymbolArchiveWriter library;
    library.symbols = words32({kMemmoveAddress - kCacheBase - kLibraryOffset + kLinkedBase, 0x40, 0,
                               library.name("DYLD-STUB$$_memmove"), 0, kNoInline});
    files["symbols/stores/BBBBBBBB-BBBB-BBBB-BBBB-BBBBBBBBBBBB.symbolsarchive"] = library.bytes();
}

Plist formSymbols() {
    const Plist owner = Plist::unnamed("PFTOwnerData", {"App", "/Applications/App"});
    const Plist mainSymbol =
        Plist::unnamed("PFTSymbolData", {"main", {}, owner, 0, 0, kMainAddress, 0x100});
    const Plist work = Plist::unnamed("PFTSymbolData", {"work(int)", "/src/work.cpp", owner, 0, 1,
                                                        kWorkAddress, 42, kWorkAddress, 0x100});
    return Plist::unnamed(
        "XRIntKeyedDictionary",
        {1, kAppPid, Plist::unnamed("PFTPersistentSymbols", {0, 0, 0, 0, 2, mainSymbol, work})});
}

Plist runData(BundleEra era) {
    std::vector<Plist> entries{
        "runningTime",
        5'000'000,
        "numberOfCpus",
        4,
        "target",
        Plist::dictionary({"_pid", kAppPid}),
        "processDatas",
        Plist::array({Plist::dictionary({"_pid", kAppPid, "_execname", "/Applications/App"})})};
    Plist mainThread = Plist::object("XRThread", {"preferredName", "Main Thread"});
    if (era == BundleEra::Xcode16) {
        std::vector<Plist> cores;
        for (const int number : {0, 1, 2, 3}) {
            cores.push_back(Plist::object(
                "XRCore", {"$0", number, "topology",
                           Plist::object("Cluster", {"_clusterFlags", number < 2 ? 1 : 2})}));
        }
        entries.insert(
            entries.end(),
            {"allObjects", Plist::array(cores), "runInfo",
             Plist::object("XRRunInfo", {"_targetModel", "Made-up Mäc", "_targetPlatform", "macOS",
                                         "_targetOperatingSystem", "15.0"})});
    } else {
        mainThread = Plist::object("XRThread",
                                   {"$4", Plist::dictionary({"overrideName", "Main Thread  0x1"})});
        entries.insert(entries.end(), {"symbolsByPid", formSymbols(), "recordingInfoSummary",
                                       Plist::array({"Target Model: Made-up Mäc",
                                                     "Host macOS: 10.14", "Target iOS: 11.3"})});
    }
    entries.insert(entries.end(),
                   {"threadsByTID", Plist::unnamed("XRIntKeyedDictionary", {1, 1, mainThread})});
    return Plist::dictionary(entries);
}

} // namespace

void writeForm(Files& files, BundleEra era, const std::vector<int>& runs) {
    const Plist process =
        Plist::object("Store", {"com.apple.xray.symbolstore.signature",
                                Plist::data(imageList('\xAA', "/Applications/App", kAppBase)),
                                "dsc_load_addresses", Plist::array({kLibraryOffset})});
    std::vector<Plist> data{"XRRunListAllRunsDataKey", 0};
    std::vector<Plist> stores;
    for (const int run : runs) {
        data.insert(data.end(), {run, runData(era)});
        stores.insert(stores.end(),
                      {run, Plist::dictionary({"DEVICE." + std::to_string(kAppPid), process})});
    }
    std::vector<Plist> top{"com.apple.xray.run.data",
                           Plist::unnamed("XRRunListData", {0, Plist::dictionary(data)})};
    if (era == BundleEra::Xcode16) {
        const Plist cached = Plist::dictionary(
            {kLibraryOffset,
             Plist::data(imageList('\xBB', "/usr/lib/libc.dylib", kLibraryOffset))});
        top.insert(
            top.end(),
            {"com.apple.xray.symbolstoremanager.symbolstores", Plist::dictionary(stores),
             "com.apple.xray.symbolstore.sharedcache.signatures",
             Plist::dictionary(
                 {Plist::object("NSUUID", {"NS.uuidbytes", Plist::data(uuid('\xCC'))}), cached})});
        writeSymbolArchives(files);
    }
    files["form.template"] = keyedArchive(top);
}

} // namespace corelane::test
