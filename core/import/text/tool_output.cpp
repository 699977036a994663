#include "core/import/text/tool_output.h"

#include "core/import/text/formats.h"

namespace corelane::text {
namespace {

struct TextFormat {
    /// The name of its table.
    std::string_view name;
    bool (*recognises)(const Head&);
    void (*read)(TextInput&);
};

/// Formats with a banner or a heading come before those known only by the shape of their lines.
constexpr std::array kFormats{
    TextFormat{"powermetrics", isPowermetricsText, readPowermetricsText},
    TextFormat{"powermetrics", isPowermetricsPlist, readPowermetricsPlist},
    TextFormat{"sample", isSampleReport, readSampleReport},
    TextFormat{"spindump", isSpindump, readSpindump},
    TextFormat{"deep-copy", isDeepCopy, readDeepCopy},
    TextFormat{"hotkernel", isHotTable, readHotTable},
    TextFormat{"dtruss", isDtruss, readDtruss},
    TextFormat{"syscount", isSyscount, readSyscount},
    TextFormat{"execsnoop", isExecsnoop, readExecsnoop},
    TextFormat{"otlp", isOtlp, readOtlp},
    TextFormat{"strace", isStrace, readStrace},
    TextFormat{"strace-summary", isStraceSummary, readStraceSummary},
    TextFormat{"perf-script", isPerfScript, readPerfScript},
    TextFormat{"bpftrace", isBpftraceMaps, readBpftraceMaps},
    TextFormat{"bcc", isBccStacks, readBccStacks},
    TextFormat{"dtrace", isDtraceStacks, readDtraceStacks},
    TextFormat{"folded", isFolded, readFolded},
};

const TextFormat* formatOf(const Head& head) {
    const auto* const format =
        std::ranges::find_if(kFormats, [&head](const TextFormat& f) { return f.recognises(head); });
    return format == kFormats.end() ? nullptr : format;
}

/// An indent that all lines share may be the tool's own, in whole or in part. So this takes off
/// the most that leaves a known format.
std::optional<Head> recognisedHead(std::string_view bytes) {
    constexpr std::size_t kWidestMargin = 32;
    Head asItIs(bytes);
    for (std::string_view margin = asItIs.commonIndent().substr(0, kWidestMargin); !margin.empty();
         margin.remove_suffix(1)) {
        if (Head head(bytes, margin); formatOf(head) != nullptr) {
            return head;
        }
    }
    return formatOf(asItIs) != nullptr ? std::optional(std::move(asItIs)) : std::nullopt;
}

} // namespace

bool isToolOutput(std::string_view head) {
    return recognisedHead(head).has_value();
}

void readToolOutput(const StreamInput& input) {
    const Head head = recognisedHead(input.source.peek(StreamFormat::kHeadSize)).value();
    const TextFormat& format = *formatOf(head);
    TextInput text(input, head, format.name);
    format.read(text);
    text.finish();
}

} // namespace corelane::text
