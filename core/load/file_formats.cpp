#include "core/load/file_formats.h"

#include "core/import/kdebug/formats.h"
#include "core/import/text/formats.h"
#include "core/import/xctrace/export_reader.h"
#include "core/store/saved_file.h"

namespace corelane {
namespace {

/// A format is known either by its bytes, or by its lines as a terminal would show them.
struct FileFormat {
    /// Is given the head, decompressed and in UTF-8.
    using TestOfBytes = bool (*)(std::string_view);
    using TestOfLines = bool (*)(const text::Head&);

    constexpr FileFormat(TestOfBytes test, void (*reader)(const FileInput&))
        : recognisesBytes(test), readBytes(reader) {}
    constexpr FileFormat(std::string_view tableName, TestOfLines test,
                         void (*reader)(text::TextInput&))
        : table(tableName), recognisesLines(test), readLines(reader) {}

    TestOfBytes recognisesBytes = nullptr;
    void (*readBytes)(const FileInput&) = nullptr;
    std::string_view table;
    TestOfLines recognisesLines = nullptr;
    void (*readLines)(text::TextInput&) = nullptr;
};

void readSaved(const FileInput& input) {
    if (!input.isAlone) {
        throw InputError(input.stream.file,
                         "a saved file, which takes no other input. Open it by itself.");
    }
    const LoadOptions& options = input.options;
    input.saved =
        store::readSavedFile(input.stream.source, input.stream.file,
                             {options.run, options.workers, options.tables}, input.progress);
}

void readXctraceExport(const FileInput& input) {
    const LoadOptions& options = input.options;
    xctrace::readExport(input.stream.source, input.stream.file,
                        {options.workers, options.rowParsing, options.pieceSize},
                        input.stream.builder);
}

template <void (*Read)(const StreamInput&)>
void readStream(const FileInput& input) {
    TraceBuilder& builder = input.stream.builder;
    const std::size_t tablesBefore = builder.tables.size();
    Read(input.stream);
    // A reader that makes a table says so itself, in that table's notes.
    if (const std::string damage = input.stream.source.damage();
        !damage.empty() && builder.tables.size() == tablesBefore) {
        noteCutOff(builder.notes, input.stream.file, damage);
    }
}

/// Formats with a banner or a heading come before those known only by the shape of their lines.
constexpr std::array kFileFormats{
    FileFormat{store::isSavedFile, readSaved},
    FileFormat{xctrace::isExport, readXctraceExport},
    FileFormat{kdebug::isRawCapture, readStream<kdebug::readRawCapture>},
    FileFormat{kdebug::isKtraceCsv, readStream<kdebug::readKtraceCsv>},
    FileFormat{kdebug::isKtraceText, readStream<kdebug::readKtraceText>},
    FileFormat{kdebug::isMachineDescription, readStream<kdebug::readMachineDescription>},
    FileFormat{kdebug::isTraceCodes, readStream<kdebug::readTraceCodes>},
    FileFormat{"powermetrics", text::isPowermetricsText, text::readPowermetricsText},
    FileFormat{"powermetrics", text::isPowermetricsPlist, text::readPowermetricsPlist},
    FileFormat{"sample", text::isSampleReport, text::readSampleReport},
    FileFormat{"resource-report", text::isResourceReport, text::readResourceReport},
    FileFormat{"spindump", text::isSpindump, text::readSpindump},
    FileFormat{"metrickit", text::isMetricKit, text::readMetricKit},
    FileFormat{"taskinfo", text::isTaskinfo, text::readTaskinfo},
    FileFormat{"ps", text::isThreadList, text::readThreadList},
    FileFormat{"deep-copy", text::isDeepCopy, text::readDeepCopy},
    FileFormat{"hotkernel", text::isHotTable, text::readHotTable},
    FileFormat{"dtruss", text::isDtruss, text::readDtruss},
    FileFormat{"syscount", text::isSyscount, text::readSyscount},
    FileFormat{"execsnoop", text::isExecsnoop, text::readExecsnoop},
    FileFormat{"otlp", text::isOtlp, text::readOtlp},
    FileFormat{"strace", text::isStrace, text::readStrace},
    FileFormat{"strace-summary", text::isStraceSummary, text::readStraceSummary},
    FileFormat{"perf-script", text::isPerfScript, text::readPerfScript},
    FileFormat{"bpftrace", text::isBpftraceMaps, text::readBpftraceMaps},
    FileFormat{"bcc", text::isBccStacks, text::readBccStacks},
    FileFormat{"dtrace", text::isDtraceStacks, text::readDtraceStacks},
    FileFormat{"folded", text::isFolded, text::readFolded},
};

bool readAsLines(const FileInput& input, const text::Head& head) {
    for (const FileFormat& format : kFileFormats) {
        if (format.recognisesLines != nullptr && format.recognisesLines(head)) {
            text::TextInput lines(input.stream, head, format.table);
            format.readLines(lines);
            lines.finish();
            return true;
        }
    }
    return false;
}

} // namespace

bool readInItsFormat(const FileInput& input) {
    const std::string_view bytes = input.stream.source.peek(kHeadSize);
    for (const FileFormat& format : kFileFormats) {
        if (format.recognisesBytes != nullptr && format.recognisesBytes(bytes)) {
            format.readBytes(input);
            return true;
        }
    }
    // An indent that all lines share may be the tool's own, in whole or in part. So the most that
    // leaves a known format is taken off.
    constexpr std::size_t kWidestMargin = 32;
    const text::Head asItIs(bytes);
    for (std::string_view margin = asItIs.commonIndent().substr(0, kWidestMargin); !margin.empty();
         margin.remove_suffix(1)) {
        if (readAsLines(input, text::Head(bytes, margin))) {
            return true;
        }
    }
    return readAsLines(input, asItIs);
}

void noteCutOff(Notes& notes, const std::string& file, const std::string& damage) {
    notes.warn("cut-off", file + ": " + damage + ". What came before that was read.");
}

} // namespace corelane
