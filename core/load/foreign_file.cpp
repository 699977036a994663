#include "core/load/foreign_file.h"

#include "core/base/text.h"
#include "core/import/kdebug/formats.h"

#include <array>

namespace corelane {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    std::string_view description;
};

constexpr std::array kSignatures{
    Signature{"\xFD"
              "7zXZ",
              "compressed with xz (zstd and gzip are read)"},
    Signature{"BZh", "compressed with bzip2 (zstd and gzip are read)"},
    Signature{"bplist", "a binary property list"},
    Signature{"\xCF\xFA\xED\xFE", "a Mach-O binary"},
    Signature{"\x7F"
              "ELF",
              "an ELF binary"},
    Signature{"PERFILE2", "a Linux perf.data file"},
    Signature{"\x89PNG", "a picture"},
    Signature{"%PDF", "a PDF document"},
    Signature{"{", "JSON"},
    Signature{"[", "JSON"},
};

std::string whatItSeems(std::string_view head) {
    for (const Signature& signature : kSignatures) {
        if (trim(head).starts_with(signature.start)) {
            return std::string(signature.description);
        }
    }
    if (contains(head, "\0"sv)) {
        return "binary data";
    }
    if (trim(head).starts_with('<')) {
        return "XML of another kind, or an export that is cut off at its very start";
    }
    return "text that begins " + quoteExcerpt(head);
}

} // namespace

std::string describeForeignFile(std::string_view head) {
    if (trim(head).empty()) {
        return "the file is empty. xctrace leaves an empty file when it crashes; export it again.";
    }
    const std::string seeming = whatItSeems(head);
    // The keys of ktrace's JSON are not published, so it cannot be told from any other.
    const std::string advice = seeming == "JSON" ? " It does not read ktrace's JSON. " +
                                                       std::string(kdebug::kConvertAdvice)
                                                 : "";
    return "not a recording that Corelane reads: it seems to be " + seeming +
           ". Corelane reads .trace bundles, the XML that `xctrace export` writes, and kdebug "
           "captures, raw or as ktrace's CSV or text." +
           advice;
}

} // namespace corelane
