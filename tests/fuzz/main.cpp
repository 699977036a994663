// A libFuzzer target for the parser that CORELANE_PARSER names. run.sh calls it.
//
// An input is the number of a specimen, in one byte, and then the bytes to read in its place.

#include "tests/support/parsers.h"

#include <QCoreApplication>

#include <fstream>
#include <iostream>

namespace {

using namespace corelane::test;

struct Target {
    Folder folder;
    Parser parser;
    std::vector<Specimen> specimens;
};

Target& target() {
    static Target target;
    return target;
}

void writeSeeds(const std::filesystem::path& folder) {
    const std::vector<Specimen>& specimens = target().specimens;
    for (std::size_t i = 0; i < specimens.size(); ++i) {
        std::ofstream(folder / ("made-up-" + std::to_string(i)), std::ios::binary)
            << static_cast<char>(i) << specimens[i].bytes;
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer has named them.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static const QCoreApplication application(*argc, *argv);
    const std::vector<Parser> parsers = allParsers();
    const auto parser = std::ranges::find(
        parsers, qEnvironmentVariable("CORELANE_PARSER").toStdString(), &Parser::name);
    if (parser == parsers.end()) {
        for (const Parser& known : parsers) {
            std::cout << known.name << '\n';
        }
        std::exit(EXIT_SUCCESS);
    }
    target().parser = *parser;
    target().specimens = parser->specimens(target().folder);
    if (const QString seeds = qEnvironmentVariable("CORELANE_SEEDS"); !seeds.isEmpty()) {
        writeSeeds(seeds.toStdString());
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int kDoNotKeep = -1;
    if (size == 0) {
        return kDoNotKeep;
    }
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    if (!target().parser.recognises(bytes)) {
        return kDoNotKeep;
    }
    target().specimens[data[0] % target().specimens.size()].read(bytes);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
