#include "core/import/text/json_documents.h"

#include "core/base/text.h"

namespace corelane::text {
namespace {

constexpr std::size_t kMaxMegabytes = 256;
constexpr std::size_t kMaxValues = 10'000'000;

/// Follows brackets and strings, which is enough to tell where a document ends and how large it is.
struct Outline {
    std::size_t depth = 0;
    std::size_t values = 0;
    bool isInString = false;
    bool isEscaped = false;

    /// Returns whether the character ends the document.
    bool take(char c) {
        if (isInString) {
            isInString = isEscaped || c != '"';
            isEscaped = !isEscaped && c == '\\';
            return false;
        }
        const bool opens = c == '{' || c == '[';
        const bool closes = (c == '}' || c == ']') && depth > 0;
        isInString = c == '"';
        depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
        values += opens || c == ',' ? 1 : 0;
        return closes && depth == 0;
    }
};

void refuseIfTooLarge(const TextInput& input, const Outline& outline, std::size_t bytes,
                      std::size_t maxDepth) {
    if (outline.depth > maxDepth) {
        input.refuse("JSON that is nested more than " + countOf(maxDepth, "level") + " deep.");
    }
    if (outline.values > kMaxValues || bytes > kMaxMegabytes * LineReader::kMegabyte) {
        input.refuse("a JSON document of more than " + countOf(kMaxValues, "value") + " or " +
                     formatCount(kMaxMegabytes) + " MB. Split it into several.");
    }
}

} // namespace

void forEachJsonDocument(TextInput& input, std::size_t maxDepth,
                         const std::function<bool(std::string_view, bool)>& visit) {
    std::string document;
    Outline outline;
    while (const std::optional<std::string_view> line = input.next()) {
        for (const char c : *line) {
            document += c;
            const bool isWhole = outline.take(c);
            refuseIfTooLarge(input, outline, document.size(), maxDepth);
            if (!isWhole) {
                continue;
            }
            if (!visit(document, true)) {
                return;
            }
            document.clear();
            outline = {};
        }
        document += line->empty() ? "" : "\n";
    }
    if (!trim(document).empty()) {
        visit(document, false);
    }
}

} // namespace corelane::text
