#include "core/import/linux_tools/perf_record.h"

#include "core/model/clock.h"

namespace corelane::text {
namespace {

bool isEventName(std::string_view word) {
    return word.starts_with("PERF_RECORD_") ||
           (word.size() > 2 && word.ends_with(':') && word.front() >= 'A' && word.front() != '[');
}

bool parseTask(std::string_view word, PerfHeader& header) {
    const std::size_t slash = word.find('/');
    const std::string_view tid = slash == kNowhere ? word : word.substr(slash + 1);
    header.pid = slash == kNowhere ? std::nullopt : parseUnsigned(word.substr(0, slash));
    header.tid = parseUnsigned(tid);
    return (header.tid || tid == "-1") && (slash == kNowhere || parseSigned(word.substr(0, slash)));
}

std::optional<Nanos> parsePerfStamp(std::string_view word) {
    return skipSuffix(word, ":") && contains(word, ".") ? parseSeconds(word) : std::nullopt;
}

std::optional<std::uint64_t> parseCpu(std::string_view word) {
    return skipPrefix(word, "[") && skipSuffix(word, "]") ? parseUnsigned(word) : std::nullopt;
}

/// Reads what stands before the event's name, from the right, because the comm may hold anything.
std::optional<PerfHeader> parseLead(std::string_view lead) {
    PerfHeader header;
    std::string_view word = takeLastWord(lead);
    std::string_view before = lead;
    if (const std::string_view previous = takeLastWord(before);
        parseUnsigned(word) && (parsePerfStamp(previous) || parseCpu(previous))) {
        header.period = parseUnsigned(word);
        word = takeLastWord(lead);
    }
    header.time = parsePerfStamp(word);
    word = header.time ? takeLastWord(lead) : word;
    header.cpu = parseCpu(word);
    word = header.cpu || word == "[-01]" ? takeLastWord(lead) : word;
    header.comm = lead;
    return parseTask(word, header) && !lead.empty() ? std::optional(header) : std::nullopt;
}

} // namespace

std::optional<PerfHeader> parsePerfHeader(std::string_view line) {
    constexpr std::size_t kMaxWordsInLead = 12;
    std::string_view rest = line;
    for (std::size_t i = 0; i < kMaxWordsInLead && !rest.empty(); ++i) {
        std::string_view word = takeWord(rest);
        if (!isEventName(word)) {
            continue;
        }
        if (std::optional<PerfHeader> header = parseLead({line.begin(), word.begin()})) {
            skipSuffix(word, ":");
            header->event = word;
            header->fields = rest;
            return header;
        }
    }
    return std::nullopt;
}

std::optional<FrameText> parsePerfFrame(std::string_view line) {
    const std::optional<std::uint64_t> address = parseHex(takeWord(line));
    const std::optional<std::string_view> module = takeLastBrackets(line);
    if (!address || !module) {
        return std::nullopt;
    }
    FrameText frame{.symbol = line.empty() ? "[unknown]" : withoutOffset(line),
                    .address = *address};
    if (*module == "inlined") {
        frame.role = FrameRole::Inlined;
    } else if (*module != "[unknown]") {
        frame.module = *module;
        frame.inKernel = module->starts_with("[kernel") || contains(*module, "vmlinux");
    }
    return frame;
}

} // namespace corelane::text
