#include "tests/support/made_up_stacks.h"

#include "core/base/text.h"

namespace corelane::test {
namespace {

struct Binary {
    const char* prefix;
    const char* path;
    std::uint64_t address;
};

constexpr std::array kBinaries{
    Binary{"sys_", "/usr/lib/libsystem.dylib", 0x1'8000'0000},
    Binary{"lib_", "/Applications/App.app/libplugin.dylib", 0x1'2000'0000},
    Binary{"kern_", "/System/Library/Kernels/kernel", 0xFFFF'FE00'0700'0000},
    Binary{"", "/Applications/App.app/App", 0x1'0000'0000}};

ExportCell frameOf(const QString& text, const StackFixture& fixture) {
    const QString name = text.section(':', 0, 0);
    const QString line = text.section(':', 1);
    const Binary& binary = *std::ranges::find_if(
        kBinaries, [&name](const Binary& candidate) { return name.startsWith(candidate.prefix); });
    const std::uint64_t base = binary.address + fixture.slide;
    const std::uint64_t address = base + 4 * (qHash(text, 0) % 0xFFFF);
    ExportCell frame = demo::frameCell(name == "?" ? formatHex(address) : name.toStdString(),
                                       address, demo::binaryCell(binary.path, base));
    if (!line.isEmpty()) {
        frame.children.push_back({.tag = "source",
                                  .attributes = " line=\"" + line.toStdString() + "\"",
                                  .children = {demo::textCell("path", fixture.sourceFile)}});
    }
    return frame;
}

} // namespace

MadeUpTable StackFixture::table(int run) const {
    std::vector<SampleRow> rows;
    Nanos time{};
    for (const StackRun& entry : runs) {
        std::vector<ExportCell> leafFirst;
        for (const QString& frame : qt(entry.frames).split(';', Qt::SkipEmptyParts)) {
            leafFirst.insert(leafFirst.begin(), frameOf(frame, *this));
        }
        const std::string thread =
            entry.tid == 1 ? "Main Thread" : "worker-" + std::to_string(entry.tid);
        for (int i = 0; i < entry.count; ++i) {
            time += 1ms;
            rows.push_back(
                {time, leafFirst.empty() ? ExportCell() : demo::parentCell("backtrace", leafFirst),
                 appThread(entry.tid, thread, pid), core(entry.core)});
        }
    }
    MadeUpTable result = timeProfile(rows);
    result.run = run;
    return result;
}

} // namespace corelane::test
