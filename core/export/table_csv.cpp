#include "core/export/table_csv.h"

#include "core/export/escape.h"

#include <fmt/format.h>

namespace corelane {
namespace {

struct ToField {
    std::string operator()(std::monostate) const { return {}; }
    std::string operator()(const std::string& text) const { return csvField(text); }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(Count count) const { return std::to_string(count.value); }
    std::string operator()(Nanos length) const { return std::to_string(length.count()); }
    std::string operator()(Instant time) const { return (*this)(time.value); }
    std::string operator()(Share share) const { return (*this)(share.value); }
    std::string operator()(double number) const { return fmt::format("{:.10g}", number); }
    std::string operator()(Code code) const { return std::to_string(code.value); }
    std::string operator()(Size size) const { return std::to_string(size.value); }
    std::string operator()(Measure measure) const { return fmt::format("{}", measure.value); }
    std::string operator()(const CallStack& stack) const { return csvField(stack.value); }
};

void writeLine(std::ostream& out, const std::vector<Cell>& cells) {
    const char* separator = "";
    for (const Cell& cell : cells) {
        out << std::exchange(separator, ",") << std::visit(ToField(), cell);
    }
    out << '\n';
}

} // namespace

void writeTableCsv(std::ostream& out, const RowSource& source, const Progress& progress) {
    std::vector<Cell> keys(source.columns.size());
    std::ranges::transform(source.columns, keys.begin(), &Table::Column::key);
    writeLine(out, keys);
    for (std::size_t row = 0; row < source.rows && out; ++row) {
        progress.throwIfCancelled();
        writeLine(out, source.row(row).cells);
    }
}

} // namespace corelane
