#include "core/import/text/formats.h"
#include "core/import/text/json_documents.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace corelane::text {
namespace {

using Json = nlohmann::json;

/// Null when there is no such member, since OTLP leaves out whatever is empty.
const Json& member(const Json& object, const char* key) {
    static const Json kNull;
    const auto found = object.find(key);
    return found == object.end() ? kNull : *found;
}

std::string textOf(const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    return value.is_number() || value.is_boolean() ? value.dump() : std::string();
}

/// An attribute's value is an object with one member, named after its type.
std::string valueOfAttribute(const Json& attribute) {
    const Json& value = member(attribute, "value");
    return value.empty() ? std::string() : textOf(value.front());
}

std::string serviceOf(const Json& resourceSpans) {
    for (const Json& attribute : member(member(resourceSpans, "resource"), "attributes")) {
        if (member(attribute, "key") == "service.name") {
            return valueOfAttribute(attribute);
        }
    }
    return "unknown service";
}

std::optional<Nanos> timeOf(const Json& span, const char* key) {
    const std::optional<std::int64_t> time = parseSigned(textOf(member(span, key)));
    return time > 0 ? std::optional(Nanos(*time)) : std::nullopt;
}

std::string describe(const Json& span) {
    std::vector<std::string> parts{textOf(member(member(span, "status"), "message"))};
    for (const Json& attribute : member(span, "attributes")) {
        if (const std::string value = valueOfAttribute(attribute); !value.empty()) {
            parts.push_back(textOf(member(attribute, "key")) + " = " + value);
        }
    }
    if (const std::string trace = textOf(member(span, "traceId")); !trace.empty()) {
        parts.push_back("trace " + trace);
    }
    return joinWithDots(std::move(parts));
}

class SpanReader {
public:
    explicit SpanReader(TextInput& input) : input_(input) {}

    void addDocument(const Json& document) {
        for (const Json& resource : member(document, "resourceSpans")) {
            const StringId service = input_.catalog.strings.intern(serviceOf(resource));
            for (const Json& scope : member(resource, "scopeSpans")) {
                for (const Json& span : member(scope, "spans")) {
                    addSpan(service, span);
                }
            }
        }
    }

    void finish() {
        Facts& facts = input_.facts;
        // Of two that start together the longer is the parent, and so gets the upper lane.
        std::ranges::stable_sort(spans_, {}, [](const auto& entry) {
            return std::pair(entry.second.start, -entry.second.end);
        });
        for (auto [service, span] : spans_) {
            const std::optional<Nanos> start = input_.sinceStart(ClockKind::Wall, span.start);
            const std::optional<Nanos> end = input_.sinceStart(ClockKind::Wall, span.end);
            if (!start || !end) {
                ++badSpans_;
                continue;
            }
            span.start = *start;
            span.end = *end;
            facts.cover(span.range());
            facts.spans[{.kind = SpanKind::Request, .name = service}].append(span);
            ++facts.rows;
        }
        facts.notes.warn("span-without-times",
                         "A span with missing or impossible times was skipped.", badSpans_);
        const auto orphans = std::ranges::count_if(
            parents_, [this](const std::string& parent) { return !ids_.contains(parent); });
        facts.notes.info("span-without-parent", "A span's parent is not in " + facts.file + ".",
                         static_cast<std::uint64_t>(orphans));
    }

private:
    void addSpan(StringId service, const Json& json) {
        constexpr int kErrorStatus = 2;
        const std::optional<Nanos> start = timeOf(json, "startTimeUnixNano");
        const std::optional<Nanos> end = timeOf(json, "endTimeUnixNano");
        if (!start || end < start) {
            ++badSpans_;
            return;
        }
        Catalog& catalog = input_.catalog;
        const Json& status = member(member(json, "status"), "code");
        const Value note = Value::of(ValueKind::Text, catalog.strings.intern(describe(json)));
        Span span{.start = *start,
                  .end = *end,
                  .name = catalog.strings.intern(textOf(member(json, "name"))),
                  .note = note.text() ? catalog.narratives.add({&note, 1}) : NarrativeId()};
        span.figures[0] = status == kErrorStatus || status == "STATUS_CODE_ERROR" ? 1 : 0;
        spans_.emplace_back(service, span);

        ids_.insert(textOf(member(json, "spanId")));
        if (std::string parent = textOf(member(json, "parentSpanId")); !parent.empty()) {
            parents_.push_back(std::move(parent));
        }
    }

    TextInput& input_;
    std::vector<std::pair<StringId, Span>> spans_;
    std::set<std::string> ids_;
    std::vector<std::string> parents_;
    std::uint64_t badSpans_ = 0;
};

} // namespace

bool isOtlp(const Head& head) {
    const std::vector<std::string>& lines = head.lines();
    const auto opensDocument = [](std::string_view line) {
        return skipPrefix(line, "{") && trim(line).starts_with("\"resourceSpans\"");
    };
    return !lines.empty() &&
           (opensDocument(trim(lines[0])) ||
            (lines.size() > 1 && opensDocument(std::string(trim(lines[0])) + lines[1])));
}

void readOtlp(TextInput& input) {
    SpanReader reader(input);
    std::uint64_t documents = 0;
    forEachJsonDocument(input, [&](std::string_view text) {
        const Json document = Json::parse(text, nullptr, false);
        ++documents;
        if (!document.is_discarded()) {
            reader.addDocument(document);
        } else if (documents == 1) {
            input.refuse("OTLP JSON that is damaged or cut off.");
        } else {
            input.facts.notes.warn(
                "cut-off",
                fmt::format(
                    "{}: document {} is damaged or cut off. What came before that was read.",
                    input.facts.file, documents));
        }
        return !document.is_discarded();
    });
    reader.finish();
}

} // namespace corelane::text
