#include "tests/support/made_up_recordings.h"

#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/demo/demo.h"
#include "core/import/instruments/table_registry.h"
#include "core/load/save.h"
#include "core/store/blocks.h"
#include "tests/support/address_export.h"
#include "tests/support/bundle_writer.h"
#include "tests/support/made_up_binary.h"
#include "tests/support/made_up_capture.h"
#include "tests/support/tool_text.h"

#include <sstream>

namespace corelane::test {
namespace {

ExportCell cellOfType(const std::string& type, int row) {
    const std::map<std::string, ExportCell> special{
        {"thread", appThread(1 + row % 2, "Main Thread")},
        {"process", demo::processCell(kAppPid, "App")},
        {"core", core(3 + row)},
        {"thread-state", demo::textCell(type, row == 1 ? "Preempted" : "Running")},
        {"core-state", demo::textCell(type, "Running")},
        {"sched-event", demo::textCell(type, row == 1 ? "Blocked" : "Running")},
        {"event-type", demo::textCell(type, row == 1 ? "End" : "Begin")},
        {"backtrace", row == 0 ? stack({"leaf", "main"}) : addressStack(0x1001, 0x2000, {0x3000})},
        {"narrative", demo::narrativeCell({demo::words("forced off "), core(4), demo::words(" by "),
                                           appThread(9, "rival", 600, "Other")})}};
    if (special.contains(type)) {
        return special.at(type);
    }
    return type.ends_with("-time") ? demo::timeCell(type, row * 1ms)
                                   : demo::numberCell(type, 1 + row);
}

std::string shortSimulation() {
    demo::Scenario scenario = demo::appNapScenario();
    scenario.duration = 12ms;
    scenario.episodes.front().range = {4ms, 9ms};
    const Folder folder;
    std::string documents;
    for (const std::filesystem::path& file : demo::writeDemo(folder.path(), scenario)) {
        documents += contentsOf(file);
    }
    return documents;
}

} // namespace

demo::CaptureSpec madeUpEvents() {
    constexpr std::uint32_t kRead = 0x040c000c;
    constexpr std::uint32_t kPathLookup = 0x03010090;
    constexpr std::uint32_t kFault = 0x01300008;
    constexpr std::uint32_t kSignpost = 0x210a0004;
    constexpr std::uint32_t kAllowedCores = 0x014000a0;
    constexpr std::uint32_t kLostEvents = 0x07020008;
    constexpr std::uint32_t kThreadName = 0x07010010;
    constexpr std::uint32_t kProcessPolicy = 0x26190010;
    MadeUpCapture capture;
    capture.at(0us, 2, kIdleTid + 2).wake(kMainTid).at(10us).leaveIdleFor(kMainTid);
    capture.mapImage(0xAB, 0x1'0400'0000, "/Users/owner/Build/app");
    capture.at(1ms).timerSample({0x1'0400'0010, 0}).log(kRead | kStart, {3, 0x1000});
    capture.text(kPathLookup, {1}, "/Users/owner/Documents/plan.txt");
    capture.log(kFault | kStart, {0, 0x4000}).at(1500us).log(kFault | kEnd, {0, 0, 0, 1});
    capture.at(2ms).log(kRead | kEnd, {9, 0, 0, kAppPid}).log(kSignpost | kStart, {7, 8});
    capture.at(3ms).switchTo(kDaemonTid, {0x1, 0x4}).log(kAllowedCores | kStart, {0x3});
    capture.at(4ms).switchTo(kMainTid, {}).log(kSignpost | kEnd);
    capture.text(kThreadName, {}, "painter").log(kProcessPolicy | kEnd, {kAppPid, 1U << 19U});
    capture.at(8ms).block().at(9ms).log(kLostEvents, {1});
    capture.at(10ms).leaveIdleFor(kWorkerTid).at(12ms).block();
    return capture.spec;
}

std::string madeUpStackshot() {
    const auto item = [](std::uint32_t type, std::uint64_t flags, const std::string& data) {
        return littleEndian(type, 4) + littleEndian(data.size(), 4) + littleEndian(flags, 8) + data;
    };
    const std::string process = littleEndian(0, 8) + littleEndian(0x1000, 8) +
                                std::string(68, '\0') + littleEndian(kAppPid, 4) + "Application" +
                                std::string(21, '\0');
    return item(0x59a25807, 0, "") + item(0x13, 1, littleEndian(0x903, 4)) +
           item(0x905, 0, process) + item(0x13, kMainTid, littleEndian(0x904, 4)) +
           item(0x909, 0, "painter") + item(0xf19158ed, 0, "");
}

std::vector<std::string> madeUpExports() {
    std::vector<std::string> exports;
    for (const Schema& schema : instruments::usualSchemas()) {
        MadeUpTable table{schema.name, "", MadeUpRows(3)};
        for (const auto& [mnemonic, type] : schema.columns) {
            table.columns.append(mnemonic).append(":").append(type).append(" ");
            for (int row = 0; row < std::ssize(table.rows); ++row) {
                table.rows[row].push_back(cellOfType(type, row));
            }
        }
        exports.push_back(exportOf(table));
    }
    return exports;
}

std::map<std::string, std::string> madeUpRecordings() {
    std::map<std::string, std::string> files = madeUpToolTexts();
    const Folder folder;
    files["bundle"] = contentsOf(writeArchive(folder, "a.zip", "App.trace/", usualBundle()));
    files["capture"] = demo::captureVersion3(madeUpEvents());
    files["export"] = shortSimulation();
    const std::vector<std::string> exports = madeUpExports();
    for (const std::string table : {"os-signpost", "syscall", "system-load"}) {
        files[table] = *std::ranges::find_if(exports, [&](const std::string& text) {
            return contains(text, "name=\"" + table + "\"");
        });
    }
    files["monitor"] = exportOf(activityMonitor({{{0s, 1s}, true, 300ms}})) +
                       exportOf(thermalState({0s, 1s}, "Serious"));
    return files;
}

std::string savedBytes(const Trace& trace, bool anonymise, unsigned workers) {
    std::ostringstream out;
    Progress progress;
    writeSavedFile(out, {trace, {}, {.workers = workers}, anonymise}, progress);
    return out.str();
}

SavedBlocks::SavedBlocks(std::string_view file) : header(file.substr(0, kHeaderSize)) {
    for (file.remove_prefix(kHeaderSize); !file.empty();) {
        const std::uint32_t size = Bytes(file).u32(0);
        contents.push_back(store::decompress(file.substr(sizeof size, size)));
        file.remove_prefix(sizeof size + size);
    }
}

std::string SavedBlocks::bytes() const {
    std::ostringstream out;
    out << header;
    for (const std::string& content : contents) {
        store::writeBlock(out, store::compress(content, store::Effort::Quick));
    }
    return out.str();
}

} // namespace corelane::test
