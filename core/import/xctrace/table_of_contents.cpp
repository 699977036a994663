#include "core/import/xctrace/table_of_contents.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/instruments/labels.h"
#include "core/model/clock.h"
#include "core/model/system_name.h"

#include <fmt/format.h>
#include <pugixml.hpp>

namespace corelane::xctrace {
namespace {

ProcessId readProcess(pugi::xml_node element, Catalog& catalog) {
    const std::optional<std::uint64_t> pid = parseUnsigned(element.attribute("pid").value());
    if (!pid) {
        return {};
    }
    const ProcessId id = catalog.internProcess(static_cast<Pid>(*pid));
    catalog.nameProcess(id, element.attribute("name").value(), NameSource::Declared);
    return id;
}

std::string systemOfDevice(pugi::xml_node device) {
    return fmt::format("{} {}", device.attribute("platform").value(),
                       device.attribute("os-version").value());
}

RecordingInfo readInfo(pugi::xml_node element, Catalog& catalog) {
    const pugi::xml_node device = element.child("target").child("device");
    const pugi::xml_node summary = element.child("summary");
    RecordingInfo info;
    info.device = printable(device.attribute("model").value());
    info.system = systemOf(systemOfDevice(device),
                           systemOfDevice(element.child("target").child("host-device")));
    catalog.coresAreAlike = catalog.coresAreAlike || predatesAppleSilicon(info.system);
    info.templateName = printable(trim(summary.child_value("template-name")));
    info.instrumentsVersion = printable(trim(summary.child_value("instruments-version")));
    info.target = readProcess(element.child("target").child("process"), catalog);
    info.start = parseWallTime(summary.child_value("start-date"));
    const auto duration = parseTime(std::string(trim(summary.child_value("duration"))) + "s");
    if (duration > 0ns) {
        info.duration = duration;
    }
    return info;
}

void readRun(pugi::xml_node element, const std::string& file, TraceBuilder& builder) {
    const int number = element.attribute("number").as_int(1);
    TraceBuilder::Run& run = builder.runs[number];
    const RecordingInfo info = readInfo(element.child("info"), builder.catalog);
    // The date in a table of contents may be rounded.
    if (run.info.start && info.start && std::chrono::abs(*run.info.start - *info.start) > 1s) {
        throw InputError(file, fmt::format("the table of contents of another recording: by a file "
                                           "before it, run {} started at another time",
                                           number));
    }
    run.info = info;
    for (const pugi::xml_node process : element.child("processes").children("process")) {
        if (const ProcessId id = readProcess(process, builder.catalog)) {
            run.processes.push_back(id);
        }
    }

    run.tablesListed.clear();
    for (const pugi::xml_node table : element.child("data").children("table")) {
        run.tablesListed.push_back(printable(table.attribute("schema").value()));
        if (run.tablesListed.back() == "thread-state") {
            run.scope = instruments::scopeIn(table.attribute("target-pid").value());
        }
    }
    if (!run.info.duration) {
        builder.notes.warn("failed-recording",
                           fmt::format("Run {} lasted no time: the recording failed.", number));
    }
}

} // namespace

bool readTableOfContents(std::string_view xml, const std::string& file, TraceBuilder& builder) {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8)) {
        return false;
    }
    if (const pugi::xml_node info = document.child("info")) {
        builder.runs[1].info = readInfo(info, builder.catalog);
    }
    for (const pugi::xml_node run : document.child("trace-toc").children("run")) {
        readRun(run, file, builder);
    }
    return true;
}

} // namespace corelane::xctrace
