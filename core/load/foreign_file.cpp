#include "core/load/foreign_file.h"

#include "core/base/text.h"
#include "core/import/kdebug/formats.h"

#include <array>

namespace corelane {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view text;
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
    Signature{"PERFILE2",
              "a Linux perf.data file, which `perf script` turns into text that is read"},
    Signature{"\x89PNG", "a picture"},
    Signature{"%PDF", "a PDF document"},
    Signature{"{", "JSON"},
    Signature{"[", "JSON"},
};

/// Known by words somewhere near their start.
constexpr std::array kMarks{
    Signature{"\"traceEvents\"", "Chrome trace events, which Perfetto opens"},
    Signature{"\"ph\":", "Chrome trace events, which Perfetto opens"},
    Signature{"\"stackTable\"", "a Gecko profile, which the Firefox Profiler opens"},
    Signature{"speedscope.app/file-format", "a speedscope profile"},
    Signature{"# tracer: ", "ftrace text, which Perfetto opens"},
    Signature{": sched_switch: ", "ftrace text, which Perfetto opens"},
    Signature{"sched-in     run-time", "a report of `perf sched`, not the output of `perf script`"},
    Signature{" Symbol Name", "a Deep Copy from Instruments whose tabs have become spaces, which "
                              "hides how deep each call is"},
    Signature{"  [.] ", "the output of `perf report`, not of `perf script`"},
};

std::string whatItSeems(std::string_view head) {
    for (const Signature& mark : kMarks) {
        if (contains(head, mark.text)) {
            return std::string(mark.description);
        }
    }
    for (const Signature& signature : kSignatures) {
        if (trim(head).starts_with(signature.text)) {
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
        return "the file is empty. The tool that wrote it may have failed, as xctrace does when it "
               "crashes; export it again.";
    }
    const std::string seeming = whatItSeems(head);
    // The keys of ktrace's JSON are not published, so it cannot be told from any other.
    const std::string advice =
        seeming == "JSON" ? " It does not read ktrace's JSON. " + kdebug::convertAdvice() : "";
    return "not a recording that Corelane reads: it seems to be " + seeming +
           ". Corelane reads .trace bundles, the XML that `xctrace export` writes, kdebug "
           "captures, raw or as ktrace's CSV or text, and the output of dtrace (stacks), "
           "hotkernel, hotuser, dtruss, "
           "powermetrics, spindump, sample, Instruments' Deep Copy, perf script, BCC (stacks, "
           "syscount, execsnoop), "
           "bpftrace (stacks) and strace, as well as folded stacks and OTLP JSON." +
           advice;
}

} // namespace corelane
