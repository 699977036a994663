#include "tests/support/address_export.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <fstream>

namespace corelane::test {

using namespace demo;

namespace {

ExportCell fragmentOf(const std::vector<std::uint64_t>& addresses) {
    return textCell("text-addresses", fmt::format("{}", fmt::join(addresses, " ")));
}

std::filesystem::path writeExport(const std::filesystem::path& file, const MadeUpTable& table) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << exportOf(table);
    return file;
}

} // namespace

ExportCell addressStack(std::uint64_t leaf, std::uint64_t linkRegister,
                        const std::vector<std::uint64_t>& callers, const std::string& leafName) {
    const ExportCell process = processCell(kAppPid, "App");
    const std::string label =
        fmt::format("{} ← ({} other frames)", leafName.empty() ? formatHex(leaf + 1) : leafName,
                    callers.size() + 1);
    return parentCell("backtrace",
                      {process, fragmentOf({leaf + 1, linkRegister}), process, fragmentOf(callers)},
                      label);
}

ExportCell placedFrame(std::uint64_t address, const symbols::Uuid& uuid, std::uint64_t loadAddress,
                       const std::string& path, const std::string& name) {
    const ExportCell binary{.tag = "binary",
                            .attributes =
                                fmt::format(R"( name="{}" UUID="{}" load-addr="{:#x}" path="{}")",
                                            baseName(path), uuid.text(), loadAddress, path)};
    return frameCell(name.empty() ? formatHex(address) : name, address, binary);
}

MadeUpTable samplesOf(const std::vector<ExportCell>& stacks) {
    std::vector<SampleRow> rows;
    rows.reserve(stacks.size());
    for (const ExportCell& each : stacks) {
        rows.push_back({10ms + 1ms * std::ssize(rows), each});
    }
    return timeProfile(rows);
}

MadeUpTable dyldEvents(const std::vector<Announcement>& images) {
    constexpr int kDyldClass = 0x1f;
    constexpr int kImageSubclass = 5;
    constexpr int kSharedCacheCode = 10;
    MadeUpTable table{"kdebug", "time:event-time thread core-index:core class:kdebug-class "
                                "subclass:kdebug-subclass code:kdebug-code function:kdebug-func "
                                "arg1:kdebug-arg arg2:kdebug-arg arg3:kdebug-arg arg4:kdebug-arg"};
    const auto add = [&table](int code, const std::array<std::uint64_t, 4>& arguments) {
        std::vector<ExportCell> row{timeCell("event-time", 1us * (std::ssize(table.rows) + 1)),
                                    appThread(1, "Main Thread"),
                                    core(4),
                                    numberCell("kdebug-class", kDyldClass),
                                    numberCell("kdebug-subclass", kImageSubclass),
                                    numberCell("kdebug-code", code),
                                    numberCell("kdebug-func", 0)};
        for (const std::uint64_t argument : arguments) {
            row.push_back(numberCell("kdebug-arg", argument));
        }
        table.rows.push_back(row);
    };
    for (const Announcement& image : images) {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(image.uuid.bytes);
        const int code = image.isSharedCache ? kSharedCacheCode : 0;
        add(code, {halves[0], halves[1], image.address, 0});
        add(code + 1, {});
    }
    return table;
}

TileRun::TileRun(const std::filesystem::path& folder) : app(buildBinary(folder / "build")) {
    const auto after = [this](const std::string& caller, const std::string& callee) {
        return app.returnAddresses.at(caller + ">" + callee) + kSlide;
    };
    const auto lastOf = [this](const std::string& name) {
        return app.functions.at(name).back() + kSlide;
    };
    const std::uint64_t inMain = after("main", kRender);
    const std::uint64_t inRender = after(kRender, kBlend);

    const std::vector<std::uint64_t>& blend = app.functions.at(kBlend);
    const auto inlinedTwice = askSymbolizer(app, blend).indexOf(QRegularExpression(".*<.*<.*"));
    const std::uint64_t inStore = blend.at(static_cast<std::size_t>(inlinedTwice)) + kSlide;

    samples = writeExport(
        folder / "trace/time-profile.xml",
        samplesOf({// The link register repeats the caller.
                   addressStack(lastOf(kRender), inMain, {inMain}, "Tile::render(int)"),
                   // It is stale, from a call that the leaf has made.
                   addressStack(lastOf(kRender), inRender, {inMain}, "Tile::render(int)"),
                   // It is the only trace of a frameless leaf's caller.
                   addressStack(lastOf("leaf"), after(kBlend, "leaf"), {inRender, inMain}, "leaf"),
                   addressStack(inStore, inRender, {inRender, inMain}, "blend(int)")}));
    events = writeExport(folder / "trace/kdebug.xml", dyldEvents({{app.uuid, loadAddress()}}));
}

QString TileRun::expectedStacks() {
    return "main;Tile::render(int) 2\n"
           "main;Tile::render(int);blend(int);leaf 1\n"
           "main;Tile::render(int);blend(int);void fill<int>(int);store(int) 1\n";
}

} // namespace corelane::test
