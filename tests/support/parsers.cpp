#include "tests/support/parsers.h"

#include "core/analysis/findings/diagnosis.h"
#include "core/analysis/overview/overview.h"
#include "core/analysis/overview/summary.h"
#include "core/analysis/reports/explanation.h"
#include "core/analysis/reports/reports.h"
#include "core/analysis/reports/tool_reports.h"
#include "core/analysis/tables/model_tables.h"
#include "core/analysis/timeline/table_lanes.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/import/kdebug/formats.h"
#include "core/import/text/formats.h"
#include "core/query/table_grid.h"
#include "core/store/blocks.h"
#include "core/symbols/demangle.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_recordings.h"
#include "tests/support/made_up_symbols.h"
#include "tests/support/pasted_text.h"
#include "tests/support/tool_text.h"

#include <sstream>

namespace corelane::test {
namespace {

namespace fs = std::filesystem;
using Specimens = std::vector<Specimen>;

/// A trace that loads must be safe for all that a user can then ask of it.
void analyse(const Trace& trace) {
    summarize(trace, {});
    diagnose(trace, {});
    overviewOf(trace, {});
    for (const ProcessId process :
         std::span(trace.processes).first(std::min<std::size_t>(trace.processes.size(), 2))) {
        explainReport(trace, {.process = process});
    }
    for (const ReportKind& kind : reportKinds()) {
        kind.make(trace, {});
    }
    for (const NamedTable& table : tablesOf(trace)) {
        const TableGrid grid(table.make(Progress()), trace.catalog);
        if (grid.size() > 0) {
            grid.cellsOf(0);
            grid.cellsOf(grid.size() - 1);
        }
    }
    lanesOfTables(trace);
    for (const ExportFormat& format : exportFormats()) {
        std::ostringstream out;
        errorOf([&] { format.write(out, {trace}); });
    }
}

bool opens(const std::vector<fs::path>& inputs) {
    constexpr std::size_t kSmallPiece = 2048;
    std::shared_ptr<const Trace> trace;
    errorOf([&] { trace = load(inputs, {.workers = 1, .pieceSize = kSmallPiece}); });
    if (trace) {
        analyse(*trace);
    }
    return trace != nullptr;
}

auto files(std::vector<std::string> (*contents)()) {
    return [contents](const Folder& folder) {
        Specimens specimens;
        for (const std::string& bytes : contents()) {
            specimens.push_back({bytes, [&folder](std::string_view other) {
                                     return opens({folder.write("input", other)});
                                 }});
        }
        return specimens;
    };
}

/// A file that means something only beside a capture.
auto besideCapture(const std::string& text) {
    return [text](const Folder& folder) {
        const fs::path capture = folder.write("capture", demo::ktraceCsv(madeUpEvents()));
        return Specimens{{text, [&folder, capture](std::string_view other) {
                              return opens({capture, folder.write("input", other)});
                          }}};
    };
}

/// The members whose paths have one of these parts, inflated, in bundles of every era.
auto bundleMembers(const std::vector<std::string>& parts) {
    return [parts](const Folder& folder) {
        Specimens specimens;
        for (const BundleEra era : {BundleEra::Xcode8, BundleEra::Xcode11, BundleEra::Xcode16}) {
            const std::string root = "era" + std::to_string(indexOf(era)) + ".trace/";
            for (const auto& member : usualBundle(era)) {
                const std::string path = root + member.first;
                const std::string bytes = zlibInflated(member.second);
                folder.write(path, bytes);
                const auto read = [&folder, root, path, bytes](std::string_view other) {
                    folder.write(path, other);
                    const bool isAccepted = opens({folder.path() / root});
                    folder.write(path, bytes);
                    return isAccepted;
                };
                if (std::ranges::any_of(parts, [&](const auto& p) { return contains(path, p); })) {
                    specimens.push_back({bytes, read});
                }
            }
        }
        return specimens;
    };
}

/// The content of each block, which is then given a checksum that matches.
Specimens savedBlocks(const Folder& folder) {
    Specimens specimens;
    for (const char* const name : {"capture", "bundle", "export", "monitor", "powermetrics"}) {
        const SavedBlocks whole(savedBytes(*loadFiles({madeUpRecordings().at(name)})));
        for (std::size_t i = 0; i < whole.contents.size(); ++i) {
            specimens.push_back({whole.contents[i], [&folder, whole, i](std::string_view other) {
                                     SavedBlocks forged = whole;
                                     forged.contents[i] = other;
                                     return opens({folder.write("input", forged.bytes())});
                                 }});
        }
    }
    return specimens;
}

auto symbolFiles(std::map<QString, SymbolFixture> (*fixtures)(const Folder&)) {
    return [fixtures](const Folder& folder) {
        Specimens specimens;
        for (const auto& entry : fixtures(folder)) {
            const SymbolFixture fixture = entry.second;
            specimens.push_back({contentsOf(fixture.file), [fixture](std::string_view other) {
                                     return fixture.resolveWith(other).complaints.isEmpty();
                                 }});
        }
        return specimens;
    };
}

Specimens mangledNames(const Folder& /*unused*/) {
    Specimens specimens;
    for (const char* const name :
         {"_ZN4Tile4drawIJicEEEvRKSt6vectorIS_SaIS_EEDpT_", "___ZN4Tile6renderEi_block_invoke",
          "__ZN4pool13Slab$LT$T$GT$3get17h0123456789abcdefE",
          "_RINvMC4poolNtB3_4Slab3getFG_KCRL0_hEAtj2_DNtB3_4Iterp4ItemuEL_Kj7_E"}) {
        specimens.push_back({name, [](std::string_view other) {
                                 return readableName(other) != other;
                             }});
    }
    return specimens;
}

Parser toolText(const std::string& name, bool (*isFormat)(const text::Head&)) {
    const auto specimens = [name](const Folder& folder) {
        return Specimens{{madeUpToolTexts().at(name), [&folder](std::string_view other) {
                              return opens({folder.write("input", other)});
                          }}};
    };
    return {replaced(name, " ", "-"), specimens, [isFormat](std::string_view bytes) {
                return isFormat(text::Head(bytes));
            }};
}

std::vector<std::string> exports() {
    std::vector<std::string> texts = madeUpExports();
    texts.emplace_back(kMadeUpContents);
    return texts;
}

std::vector<std::string> rawCaptures() {
    const demo::CaptureSpec spec = madeUpEvents();
    return {demo::captureVersion1(spec), demo::captureVersion2(spec),
            demo::captureVersion3(spec) + demo::chunkBytes(0x8002, madeUpStackshot()) +
                demo::chunkBytes(0x800f, "0x1400018\tOWN_NAME\n")};
}

std::vector<std::string> csvCaptures() {
    return {demo::ktraceCsv(madeUpEvents())};
}

std::vector<std::string> textCaptures() {
    return {demo::ktraceText(madeUpEvents())};
}

/// What lies between a file and its parser: archives, compression, UTF-16 and a terminal's marks.
std::vector<std::string> wrappings() {
    const std::string text = "main;work 2\nmain;rest 1\n";
    const Folder folder;
    std::vector<std::string> all{contentsOf(writeArchive(folder, "a.zip", "", {{"a", text}})),
                                 contentsOf(writeArchive(folder, "a.tar.gz", "", {{"a", text}})),
                                 store::compress(text, store::Effort::Quick)};
    for (const auto& form : pastedForms(text)) {
        all.push_back(form.second);
    }
    return all;
}

} // namespace

std::vector<Parser> allParsers() {
    return {
        {"export", files(exports), xctrace::isExport},
        {"bundle-stores", bundleMembers({"/corespace/"})},
        {"bundle-form", bundleMembers({"/form.template"})},
        {"bundle-symbols", bundleMembers({"/symbols/"})},
        {"raw-capture", files(rawCaptures), kdebug::isRawCapture},
        {"ktrace-csv", files(csvCaptures), kdebug::isKtraceCsv},
        {"ktrace-text", files(textCaptures), kdebug::isKtraceText},
        {"sysctl", besideCapture(std::string(kMadeUpSysctl)), kdebug::isMachineDescription},
        {"trace-codes", besideCapture("0x1400018\tWAKE\n0x140001C  OTHER # Why.\n"),
         kdebug::isTraceCodes},
        {"saved-file", savedBlocks},
        {"mach-o", symbolFiles(machOFixtures)},
        {"kernel-collection", symbolFiles(collectionFixtures)},
        {"shared-cache", symbolFiles(cacheFixtures)},
        {"mangled-names", mangledNames},
        {"wrappings", files(wrappings)},
        toolText("bcc", text::isBccStacks),
        toolText("bpftrace", text::isBpftraceMaps),
        toolText("deep-copy", text::isDeepCopy),
        toolText("dtrace", text::isDtraceStacks),
        toolText("dtruss", text::isDtruss),
        toolText("execsnoop", text::isExecsnoop),
        toolText("folded", text::isFolded),
        toolText("hotkernel", text::isHotTable),
        toolText("metrickit", text::isMetricKit),
        toolText("ps", text::isThreadList),
        toolText("resource-report", text::isResourceReport),
        toolText("taskinfo", text::isTaskinfo),
        toolText("otlp", text::isOtlp),
        toolText("perf-script", text::isPerfScript),
        toolText("powermetrics", text::isPowermetricsText),
        toolText("powermetrics plist", text::isPowermetricsPlist),
        toolText("sample", text::isSampleReport),
        toolText("spindump", text::isSpindump),
        toolText("strace", text::isStrace),
        toolText("strace-summary", text::isStraceSummary),
        toolText("syscount", text::isSyscount),
    };
}

} // namespace corelane::test
