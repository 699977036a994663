#pragma once

#include "core/base/time.h"

#include <cstdint>
#include <ostream>
#include <string>
#include <unordered_map>
#include <vector>

/// Writes tables as `xctrace export` does, for the demo and for the tests' made-up fixtures.
namespace corelane::demo {

/// One value of a table. A default-constructed cell is the absent value.
struct ExportCell {
    std::string tag{};
    /// Already escaped, each with a space before it.
    std::string attributes{};
    std::string text{};
    std::vector<ExportCell> children{};
    std::string fmt{};
};

ExportCell textCell(std::string tag, std::string text, std::string fmt = {});
ExportCell numberCell(std::string tag, std::uint64_t number);
ExportCell timeCell(std::string tag, Nanos time);
ExportCell durationCell(std::string tag, Nanos duration);
/// `kind` is "P", "E", or empty for none.
ExportCell coreCell(int number, std::string_view kind);
ExportCell processCell(int pid, std::string_view name);
ExportCell threadCell(std::uint64_t tid, std::string_view name, const ExportCell& process);
ExportCell words(std::string text);
ExportCell narrativeCell(std::vector<ExportCell> parts);
ExportCell binaryCell(std::string_view path, std::uint64_t loadAddress);
ExportCell frameCell(std::string_view name, std::uint64_t address, const ExportCell& binary = {});
ExportCell parentCell(std::string tag, std::vector<ExportCell> children, std::string fmt = {});

/// Writes one document. A value is written out once with an id, and as a reference after that.
class ExportWriter {
public:
    /// `comment` goes before the root element, and should say that the data is not real.
    ExportWriter(std::ostream& out, std::string_view comment);

    /// `columns` is a list of "mnemonic:type", where one word stands for both. Like xctrace, the
    /// writer gives only the first node its schema.
    void beginNode(std::string_view schema, std::string_view columns, int table = 1, int run = 1);
    void addRow(const std::vector<ExportCell>& cells);

    /// The same, without copying cells that a caller keeps.
    template <class... Cells>
    void addRowOf(const Cells&... cells) {
        out_ << "<row>";
        (write(cells), ...);
        out_ << "</row>\n";
    }

    void finish();

private:
    void write(const ExportCell& cell);

    std::ostream& out_;
    std::unordered_map<std::string, std::size_t> ids_;
    bool inNode_ = false;
};

} // namespace corelane::demo
