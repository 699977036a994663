#include "core/demo/export_writer.h"

#include "core/base/intern_table.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace corelane::demo {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        switch (c) {
        case '<':
            result += "&lt;";
            break;
        case '>':
            result += "&gt;";
            break;
        case '&':
            result += "&amp;";
            break;
        case '"':
            result += "&quot;";
            break;
        default:
            result += c;
        }
    }
    return result;
}

void appendIdentity(std::string& key, const ExportCell& cell) {
    for (const std::string* part : {&cell.tag, &cell.attributes, &cell.fmt, &cell.text}) {
        key.append(*part).push_back('\0');
    }
    for (const ExportCell& child : cell.children) {
        appendIdentity(key, child);
    }
    key.push_back('\1');
}

} // namespace

ExportCell textCell(std::string tag, std::string text, std::string fmt) {
    std::string label = fmt.empty() ? text : std::move(fmt);
    return {.tag = std::move(tag), .text = std::move(text), .fmt = std::move(label)};
}

ExportCell numberCell(std::string tag, std::uint64_t number) {
    return textCell(std::move(tag), std::to_string(number));
}

ExportCell timeCell(std::string tag, Nanos time) {
    return textCell(std::move(tag), std::to_string(time.count()),
                    fmt::format("{:02}:{:02}.{:03}.{:03}", time / 1min, time / 1s % 60,
                                time / 1ms % 1000, time / 1us % 1000));
}

ExportCell durationCell(std::string tag, Nanos duration) {
    return textCell(std::move(tag), std::to_string(duration.count()), formatDuration(duration));
}

ExportCell coreCell(int number, std::string_view kind) {
    return textCell("core", std::to_string(number),
                    kind.empty() ? fmt::format("CPU {}", number)
                                 : fmt::format("CPU {} ({} Core)", number, kind));
}

ExportCell processCell(int pid, std::string_view name) {
    return parentCell("process",
                      {textCell("pid", std::to_string(pid)), textCell("device-session", "TODO")},
                      fmt::format("{} ({})", name, pid));
}

ExportCell threadCell(std::uint64_t tid, std::string_view name, const ExportCell& process) {
    const std::string processName = process.fmt.substr(0, process.fmt.rfind(" ("));
    return parentCell(
        "thread", {textCell("tid", std::to_string(tid), formatHex(tid)), process},
        fmt::format("{} {:#x} ({}, pid: {})", name, tid, processName, process.children.at(0).text));
}

ExportCell words(std::string text) {
    return textCell("narrative-text", std::move(text));
}

ExportCell narrativeCell(std::vector<ExportCell> parts) {
    std::vector<std::string> labels;
    labels.reserve(parts.size());
    for (const ExportCell& part : parts) {
        labels.push_back(part.fmt);
    }
    return parentCell("narrative", std::move(parts), join(labels, " "));
}

ExportCell binaryCell(std::string_view path, std::uint64_t loadAddress) {
    const std::string uuid =
        fmt::format("00000000-0000-4000-8000-{:012X}", hashOf(loadAddress) >> 16U);
    return {.tag = "binary",
            .attributes =
                fmt::format(R"( name="{}" UUID="{}" arch="arm64" load-addr="{:#x}" path="{}")",
                            escaped(baseName(path)), uuid, loadAddress, escaped(path))};
}

ExportCell frameCell(std::string_view name, std::uint64_t address, const ExportCell& binary) {
    ExportCell frame{.tag = "frame",
                     .attributes =
                         fmt::format(R"( name="{}" addr="{:#x}")", escaped(name), address)};
    if (!binary.tag.empty()) {
        frame.children.push_back(binary);
    }
    return frame;
}

ExportCell parentCell(std::string tag, std::vector<ExportCell> children, std::string fmt) {
    return {.tag = std::move(tag), .children = std::move(children), .fmt = std::move(fmt)};
}

ExportWriter::ExportWriter(std::ostream& out, std::string_view comment) : out_(out) {
    out_ << "<?xml version=\"1.0\"?>\n<!-- " << comment << " -->\n<trace-query-result>\n";
}

void ExportWriter::beginNode(std::string_view schema, std::string_view columns, int table,
                             int run) {
    const bool first = !std::exchange(inNode_, true);
    out_ << (first ? "" : "</node>")
         << fmt::format("<node xpath='//trace-toc[1]/run[{}]/data[1]/table[{}]'>", run, table);
    if (!first) {
        return;
    }
    out_ << "<schema name=\"" << schema << "\">";
    for (const std::string_view column : splitWords(columns)) {
        const std::size_t colon = column.find(':');
        out_ << fmt::format("<col><mnemonic>{0}</mnemonic><name>{0}</name>"
                            "<engineering-type>{1}</engineering-type></col>",
                            column.substr(0, colon),
                            colon == std::string_view::npos ? column : column.substr(colon + 1));
    }
    out_ << "</schema>";
}

void ExportWriter::addRow(const std::vector<ExportCell>& cells) {
    out_ << "<row>";
    for (const ExportCell& cell : cells) {
        write(cell);
    }
    out_ << "</row>\n";
}

void ExportWriter::finish() {
    out_ << (inNode_ ? "</node>" : "") << "</trace-query-result>\n";
}

void ExportWriter::write(const ExportCell& cell) {
    if (cell.tag.empty()) {
        out_ << "<sentinel/>";
        return;
    }
    std::string key;
    appendIdentity(key, cell);
    const auto [entry, isNew] = ids_.emplace(std::move(key), ids_.size() + 1);
    if (!isNew) {
        out_ << '<' << cell.tag << " ref=\"" << entry->second << "\"/>";
        return;
    }
    out_ << '<' << cell.tag << " id=\"" << entry->second << '"' << cell.attributes;
    if (!cell.fmt.empty()) {
        out_ << " fmt=\"" << escaped(cell.fmt) << '"';
    }
    if (cell.text.empty() && cell.children.empty()) {
        out_ << "/>";
        return;
    }
    out_ << '>' << escaped(cell.text);
    for (const ExportCell& child : cell.children) {
        write(child);
    }
    out_ << "</" << cell.tag << '>';
}

} // namespace corelane::demo
