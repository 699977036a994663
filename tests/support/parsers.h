#pragma once

#include "tests/support/made_up.h"

/// Each of Corelane's parsers, with made-up files to start from. The fuzzers and the mutation test
/// feed them through here.
namespace corelane::test {

/// One made-up file, and the way to have Corelane read other bytes in its place.
struct Specimen {
    std::string bytes;
    /// Returns whether the bytes reached the parser and were accepted. Throws only for a fault.
    std::function<bool(std::string_view)> read;
};

struct Parser {
    std::string name;
    /// The folder must outlast the specimens.
    std::function<std::vector<Specimen>(const Folder&)> specimens;
    /// Whether bytes would be given to this parser, if that is told from them.
    std::function<bool(std::string_view)> recognises = [](std::string_view) {
        return true;
    };
};

std::vector<Parser> allParsers();

} // namespace corelane::test
