#include "tests/support/made_up_symbols.h"

#include "tests/support/container_writer.h"

#include <fstream>

namespace corelane::test {
namespace {

symbols::ImageRequest everyInstruction(const MadeUpBinary& binary) {
    symbols::ImageRequest request{.uuid = binary.uuid};
    for (const std::uint64_t address : binary.instructions()) {
        request.offsets.push_back(address - binary.header());
    }
    return request;
}

MadeUpImage smallImage() {
    return {"/usr/lib/a", madeUpUuid(1), {{0, "a"}, {0x20, "b", false}}};
}

} // namespace

SymbolFixture::Outcome SymbolFixture::resolveWith(std::string_view bytes) const {
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
        qFatal("A fixture cannot be written");
    }
    const Library library({file});
    const symbols::ImageAnswer answer = library.resolve(request);
    Outcome outcome{{}, library.said()};
    for (const symbols::Location& location : answer.locations) {
        outcome.frames << describe(location);
    }
    for (const std::string& sentence : answer.damage) {
        outcome.complaints += qt(sentence);
    }
    return outcome;
}

std::map<QString, SymbolFixture> machOFixtures(const Folder& folder) {
    const MadeUpBinary arm = buildBinary(folder.path() / "arm");
    const MadeUpBinary intel =
        buildBinary(folder.path() / "intel",
                    {.architecture = "x86_64", .debugInfo = DebugInfo::Dwarf5InBinary});
    const std::filesystem::path fat = folder.path() / "fat";
    runTool("llvm-lipo", {"-create", arm.path.c_str(), intel.path.c_str(), "-output", fat.c_str()});
    return {{"binary", {arm.path, everyInstruction(arm)}},
            {"dSYM", {arm.dwarf, everyInstruction(arm)}},
            {"DWARF 5", {intel.path, everyInstruction(intel)}},
            {"fat", {fat, everyInstruction(arm)}}};
}

std::map<QString, SymbolFixture> collectionFixtures(const Folder& folder) {
    const symbols::ImageRequest request{
        .uuid = smallImage().uuid, .base = symbols::Base::CodeSegment, .offsets = {0, 0x20}};
    const std::string bytes = MadeUpCollection{{smallImage()}}.bytes();
    return {{"collection", {folder.write("collection", bytes), request}}};
}

std::map<QString, SymbolFixture> cacheFixtures(const Folder& folder) {
    const symbols::ImageRequest request{.uuid = smallImage().uuid, .offsets = {0x400, 0x420}};
    const MadeUpCache whole{.images = {smallImage()}, .version = CacheVersion::OneFile};
    const MadeUpCache split{.images = {smallImage()}, .version = CacheVersion::Suffixed};
    return {{"cache", {whole.write(folder.path() / "one"), request}},
            {"split cache", {split.write(folder.path() / "split"), request}}};
}

} // namespace corelane::test
