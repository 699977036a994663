#pragma once

#include "tests/support/made_up.h"
#include "tests/support/made_up_binary.h"

/// Made-up files of symbols, for tests that damage them.
namespace corelane::test {

/// A file, and a request that its image answers.
struct SymbolFixture {
    struct Outcome {
        QStringList frames;
        QString complaints;
    };

    std::filesystem::path file;
    symbols::ImageRequest request;

    /// Puts the bytes in the file first.
    Outcome resolveWith(std::string_view bytes) const;
};

// Each by a name for its kind.
std::map<QString, SymbolFixture> machOFixtures(const Folder& folder);
std::map<QString, SymbolFixture> collectionFixtures(const Folder& folder);
std::map<QString, SymbolFixture> cacheFixtures(const Folder& folder);

} // namespace corelane::test
