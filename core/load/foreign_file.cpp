#include "core/load/foreign_file.h"

#include "core/base/text.h"
#include "core/import/kdebug/formats.h"
#include "core/load/protobuf_kind.h"

#include <algorithm>
#include <array>

namespace corelane {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view text;
    std::string_view description;
};

/// Known by their first bytes.
constexpr std::array kSignatures{
    Signature{"\xFD"
              "7zXZ",
              "compressed with xz (zstd and gzip are read)"},
    Signature{"BZh", "compressed with bzip2 (zstd and gzip are read)"},
    Signature{"\x04\x22\x4D\x18", "compressed with LZ4 (zstd and gzip are read)"},
    Signature{"7z\xBC\xAF", "a 7-Zip archive (zip and tar are read)"},
    Signature{"Rar!", "a RAR archive (zip and tar are read)"},
    Signature{"PK\x05\x06", "a zip archive with no files"},
    Signature{"bplist", "a binary property list"},
    Signature{"SQLite format 3", "an SQLite database"},
    Signature{"FLR\0"sv, "a Java Flight Recorder file"},
    Signature{"\xCF\xFA\xED\xFE", "a Mach-O binary"},
    Signature{"\x7F"
              "ELF",
              "an ELF binary"},
    Signature{"PERFILE2",
              "a Linux perf.data file, which `perf script` turns into text that is read"},
    Signature{"\x89PNG", "a picture"},
    Signature{"\xFF\xD8\xFF", "a picture"},
    Signature{"%PDF", "a PDF document"},
};

/// Known by one or two phrases near their start.
struct Mark {
    std::string_view description;
    std::string_view phrase;
    std::string_view otherPhrase{};
};

constexpr std::string_view kChrome = "Chrome trace events in JSON, which Perfetto opens";
constexpr std::string_view kMetricKit =
    "a MetricKit report in JSON, with no call stacks near its start";
constexpr std::string_view kCrashReport = "a crash report";
constexpr std::string_view kFtrace = "ftrace text, which Perfetto opens";

constexpr std::array kJsonMarks{
    Mark{kChrome, "\"traceEvents\""},
    Mark{kChrome, "\"ph\"", "\"ts\""},
    Mark{"a Gecko profile, which the Firefox Profiler opens", "\"stackTable\""},
    Mark{"a speedscope profile", "speedscope.app/file-format"},
    Mark{"a V8 CPU profile, which Chrome's DevTools open", "\"nodes\"", "\"callFrame\""},
    Mark{kMetricKit, "\"callStackRootFrames\""},
    Mark{kMetricKit, "\"timeStampBegin\""},
    Mark{kCrashReport, "\"bug_type\"", "\"faultingThread\""},
    Mark{"a diagnostic report of Apple's (.ips) with no call trees as text", "\"bug_type\""},
    Mark{"OTLP JSON with other text before its spans", "\"resourceSpans\""},
};

constexpr std::array kTextMarks{
    Mark{kFtrace, "# tracer: "},
    Mark{kFtrace, ": sched_switch: "},
    Mark{"a report of `perf sched`, not the output of `perf script`", "sched-in     run-time"},
    Mark{"a Deep Copy from Instruments whose tabs have become spaces, which hides how deep each "
         "call is",
         " Symbol Name"},
    Mark{"the output of `perf report`, not of `perf script`", "  [.] "},
    Mark{kCrashReport, "Exception Type:", "Crashed"},
    Mark{"a resource report with other text before it", "Powerstats for:"},
    Mark{"part of a spindump or a hang report, without the header that starts at \"Date/Time:\" "
         "and has \"Steps:\"",
         "  Thread 0x", " priority "},
    Mark{"part of a report of `sample`, without its first line, \"Analysis of sampling…\"",
         "Call graph:", " Thread_"},
    Mark{"the start of a report of `sample`, without its call graph", "Analysis of sampling "},
    Mark{"part of the output of powermetrics, without the line \"*** Sampled system activity\"",
         "CPU ms/s", "User%"},
    Mark{"part of the output of taskinfo, without a process's first line", "eff darwin BG:"},
    Mark{"a list of threads from `ps -M` with other columns than the usual", " STAT PRI ",
         " UTIME "},
    Mark{"the kernel's warning about too many wakeups. It has no stacks: the report that goes with "
         "it is the process's .wakeups_resource.diag in /Library/Logs/DiagnosticReports, which "
         "Corelane opens",
         "caught waking the CPU"},
};

template <std::size_t Count>
std::string_view markedAs(std::string_view head, const std::array<Mark, Count>& marks) {
    const auto* const found = std::ranges::find_if(marks, [head](const Mark& mark) {
        return contains(head, mark.phrase) && contains(head, mark.otherPhrase);
    });
    return found == marks.end() ? std::string_view() : found->description;
}

std::string_view firstText(std::string_view head) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    return trim(head.substr(head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

/// A log's "[10:00:00]" also starts with a bracket.
bool startsLikeJson(std::string_view text) {
    const std::string_view next = trim(text.substr(1)).substr(0, 1);
    return (text.starts_with('{') && contains("\"}", next)) ||
           (text.starts_with('[') && contains("{[\"]", next));
}

bool isBinary(std::string_view head) {
    return std::ranges::any_of(head, [](char c) { return static_cast<unsigned char>(c) < '\a'; });
}

std::string whatItSeems(std::string_view head) {
    const std::string_view text = firstText(head);
    for (const Signature& signature : kSignatures) {
        if (head.starts_with(signature.text)) {
            return std::string(signature.description);
        }
    }
    if (const ProtobufKind kind = isBinary(head) ? protobufKindOf(head) : ProtobufKind::None;
        kind != ProtobufKind::None) {
        return kind == ProtobufKind::Pprof ? "a pprof profile, which `go tool pprof` opens"
                                           : "a protocol buffer, such as a Perfetto trace";
    }
    if (!text.empty() && startsLikeJson(text)) {
        const std::string_view kind = markedAs(head, kJsonMarks);
        return std::string(kind.empty() ? "JSON of another kind" : kind);
    }
    if (const std::string_view kind = markedAs(head, kTextMarks); !kind.empty()) {
        return std::string(kind);
    }
    if (kdebug::hasKtraceRows(head)) {
        return "ktrace's text without its header, the line that starts with \"abstime\"";
    }
    if (isBinary(head)) {
        return "binary data";
    }
    if (text.starts_with('<')) {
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
    return "not a recording that Corelane reads: it seems to be " + whatItSeems(head) +
           ". Corelane reads .trace bundles, the XML that `xctrace export` writes, kdebug "
           "captures, raw or as ktrace's CSV or text, and the output of dtrace (stacks), "
           "hotkernel, hotuser, dtruss, powermetrics, spindump (hang and resource reports too), "
           "sample, "
           "MetricKit (diagnostics), taskinfo, ps -M, "
           "Instruments' Deep Copy, perf script, BCC (stacks, syscount, execsnoop), "
           "bpftrace (stacks) and strace, as well as folded stacks and OTLP JSON.";
}

std::optional<std::string> describeFormattedText(std::string_view head) {
    constexpr std::string_view kHtmlType = "<!doctype html";
    const std::string_view start = firstText(head).substr(0, kHtmlType.size());
    if (start.starts_with("{\\rtf")) {
        return "rich text (RTF), as TextEdit saves it. Save it as plain text, with Format ▸ Make "
               "Plain Text, or run `textutil -convert txt FILE`.";
    }
    if (containsIgnoringCase(start, kHtmlType) || start.starts_with("<html")) {
        return "a web page (HTML). Download the file itself, or save the page's text as plain "
               "text.";
    }
    return std::nullopt;
}

} // namespace corelane
