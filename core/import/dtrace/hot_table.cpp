#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

bool isHotTableHeading(std::string_view line) {
    const std::vector<std::string_view> words = splitWords(line);
    return words.size() == 3 && isAnyOf(words[0], {"FUNCTION", "MODULE", "LIBRARY"}) &&
           words[1] == "COUNT" && words[2] == "PCNT";
}

} // namespace

bool isHotTable(const Head& head) {
    return head.opensWith(isHotTableHeading);
}

void readHotTable(TextInput& input) {
    Profile profile(input.facts, WeightUnit::Samples);
    // hotuser prints the same table.
    const bool inKernel = std::ranges::any_of(input.head.lines(), [](std::string_view line) {
        return isKernelModule(line.substr(0, line.find_first_of("` ")));
    });
    std::optional<bool> listsModules;
    while (const std::optional<std::string_view> line = input.next()) {
        if (isHotTableHeading(*line)) {
            if (listsModules) {
                input.refuse("it holds several hotkernel tables. Save each in a file of its own.");
            }
            listsModules = !trim(*line).starts_with("FUNCTION");
            continue;
        }
        std::string_view name = *line;
        const bool hasShare = takeLastWord(name).ends_with('%');
        const std::optional<std::uint64_t> count = parseUnsigned(takeLastWord(name));
        if (listsModules && hasShare && count && !name.empty()) {
            FrameText place = *listsModules ? FrameText{name, name} : parseFrame(name);
            place.inKernel = inKernel;
            const FrameId frame = internFrame(input.catalog, place);
            profile.add({.stack = input.catalog.stacks.intern(std::span(&frame, 1))}, *count);
            ++input.facts.rows;
        } else if (!line->starts_with("Sampling...")) {
            input.skipLine();
        }
    }
}

} // namespace corelane::text
