#include "core/import/text/formats.h"
#include "core/import/text/json_documents.h"

#include <fmt/format.h>
#include <simdjson.h>

namespace corelane::text {
namespace {

using JsonValue = simdjson::ondemand::value;
using JsonType = simdjson::ondemand::json_type;

// OTLP leaves out whatever is empty, so a value of another type reads as an empty one. These throw
// simdjson_error where the document is damaged.

template <class Visit>
void forEachMember(JsonValue object, Visit visit) {
    if (object.type() == JsonType::object) {
        for (simdjson::ondemand::field field : object.get_object()) {
            const std::string_view key = field.unescaped_key();
            visit(key, field.value());
        }
    }
}

template <class Visit>
void forEachItem(JsonValue array, Visit visit) {
    if (array.type() == JsonType::array) {
        for (const JsonValue item : array.get_array()) {
            visit(item);
        }
    }
}

/// Visits each item of the array that is that member of the object.
template <class Visit>
void forEachItemOf(JsonValue object, std::string_view member, Visit visit) {
    forEachMember(object, [&](std::string_view key, JsonValue value) {
        if (key == member) {
            forEachItem(value, visit);
        }
    });
}

/// A number is kept as it is written, so one beyond 64 bits is no error.
std::string textOf(JsonValue value) {
    const JsonType type = value.type();
    if (type == JsonType::string) {
        return std::string(std::string_view(value));
    }
    const bool isPlain = type == JsonType::number || type == JsonType::boolean;
    return isPlain ? std::string(trim(value.raw_json_token())) : std::string();
}

struct Attribute {
    std::string key;
    std::string value;
};

/// Its value is an object with one member, named after its type.
Attribute attributeOf(JsonValue json) {
    Attribute attribute;
    forEachMember(json, [&](std::string_view key, JsonValue value) {
        if (key == "key") {
            attribute.key = textOf(value);
        } else if (key == "value") {
            forEachMember(value,
                          [&](std::string_view, JsonValue v) { attribute.value = textOf(v); });
        }
    });
    return attribute;
}

/// The members of a span that are used, as text.
struct SpanText {
    std::string name;
    std::string start;
    std::string end;
    std::string id;
    std::string parent;
    std::string trace;
    std::string status;
    std::string message;
    std::vector<std::string> attributes;
};

SpanText spanTextOf(JsonValue json) {
    static const std::map<std::string_view, std::string SpanText::*> members{
        {"name", &SpanText::name},           {"startTimeUnixNano", &SpanText::start},
        {"endTimeUnixNano", &SpanText::end}, {"spanId", &SpanText::id},
        {"parentSpanId", &SpanText::parent}, {"traceId", &SpanText::trace}};
    SpanText span;
    forEachMember(json, [&](std::string_view key, JsonValue value) {
        if (const auto member = members.find(key); member != members.end()) {
            span.*member->second = textOf(value);
        } else if (key == "status") {
            forEachMember(value, [&](std::string_view part, JsonValue text) {
                if (part == "code" || part == "message") {
                    (part == "code" ? span.status : span.message) = textOf(text);
                }
            });
        } else if (key == "attributes") {
            forEachItem(value, [&](JsonValue item) {
                if (const Attribute attribute = attributeOf(item); !attribute.value.empty()) {
                    span.attributes.push_back(attribute.key + " = " + attribute.value);
                }
            });
        }
    });
    return span;
}

struct ServiceSpans {
    std::string service = "unknown service";
    std::vector<SpanText> spans;
};

ServiceSpans serviceSpansOf(JsonValue json) {
    ServiceSpans result;
    forEachMember(json, [&](std::string_view key, JsonValue value) {
        if (key == "resource") {
            forEachItemOf(value, "attributes", [&](JsonValue item) {
                const Attribute attribute = attributeOf(item);
                result.service = attribute.key == "service.name" ? attribute.value : result.service;
            });
        } else if (key == "scopeSpans") {
            forEachItem(value, [&](JsonValue scope) {
                forEachItemOf(scope, "spans",
                              [&](JsonValue span) { result.spans.push_back(spanTextOf(span)); });
            });
        }
    });
    return result;
}

/// None for a document that is damaged or cut off.
std::optional<std::vector<ServiceSpans>> parseDocument(simdjson::ondemand::parser& parser,
                                                       std::string_view text) {
    std::vector<ServiceSpans> services;
    try {
        const simdjson::padded_string padded(text);
        simdjson::ondemand::document document = parser.iterate(padded);
        forEachItemOf(document.get_value(), "resourceSpans",
                      [&](JsonValue item) { services.push_back(serviceSpansOf(item)); });
    } catch (const simdjson::simdjson_error&) {
        return std::nullopt;
    }
    return services;
}

std::optional<Nanos> timeOf(std::string_view text) {
    const std::optional<std::int64_t> time = parseSigned(text);
    return time > 0 ? std::optional(Nanos(*time)) : std::nullopt;
}

std::string describe(const SpanText& span) {
    std::vector<std::string> parts{span.message};
    parts.insert(parts.end(), span.attributes.begin(), span.attributes.end());
    parts.push_back(span.trace.empty() ? "" : "trace " + span.trace);
    return joinWithDots(std::move(parts));
}

class SpanReader {
public:
    explicit SpanReader(TextInput& input) : input_(input) {}

    void addDocument(const std::vector<ServiceSpans>& document) {
        for (const auto& [service, spans] : document) {
            for (const SpanText& span : spans) {
                addSpan(input_.catalog.strings.intern(service), span);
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
    void addSpan(StringId service, const SpanText& text) {
        const std::optional<Nanos> start = timeOf(text.start);
        const std::optional<Nanos> end = timeOf(text.end);
        if (!start || end < start) {
            ++badSpans_;
            return;
        }
        Catalog& catalog = input_.catalog;
        const Value note = Value::of(ValueKind::Text, catalog.strings.intern(describe(text)));
        Span span{.start = *start,
                  .end = *end,
                  .name = catalog.strings.intern(text.name),
                  .note = note.text() ? catalog.narratives.add({&note, 1}) : NarrativeId()};
        span.figures[0] = isAnyOf(text.status, {"2", "STATUS_CODE_ERROR"}) ? 1 : 0;
        spans_.emplace_back(service, span);

        ids_.insert(text.id);
        if (!text.parent.empty()) {
            parents_.push_back(text.parent);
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
    constexpr std::size_t kMaxDepth = 256;
    SpanReader reader(input);
    simdjson::ondemand::parser parser;
    std::uint64_t documents = 0;
    forEachJsonDocument(input, kMaxDepth, [&](std::string_view text, bool isWhole) {
        const auto document = isWhole ? parseDocument(parser, text) : std::nullopt;
        ++documents;
        if (document) {
            reader.addDocument(*document);
        } else if (documents == 1) {
            input.refuse("OTLP JSON that is damaged or cut off.");
        } else {
            input.facts.notes.warn(
                "cut-off",
                fmt::format(
                    "{}: document {} is damaged or cut off. What came before that was read.",
                    input.facts.file, documents));
        }
        return document.has_value();
    });
    reader.finish();
}

} // namespace corelane::text
