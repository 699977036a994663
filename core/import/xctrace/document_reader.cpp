#include "core/import/xctrace/document_reader.h"

#include "core/base/text.h"
#include "core/import/xctrace/piece_parser.h"
#include "core/import/xctrace/table_of_contents.h"

#include <fmt/format.h>

namespace corelane::xctrace {
namespace {

/// Where a new document or node begins, after text that was cut off.
std::size_t nextStructure(std::string_view markup) {
    return std::min({markup.find("<?xml", 1), markup.find("<trace-", 1), markup.find("<node", 1),
                     markup.find("</node", 1), markup.size()});
}

} // namespace

void DocumentReader::read(std::string_view piece, const ElementList& list) {
    if (list.elements().empty()) {
        return;
    }
    const std::span<const Element> elements = list.elements();
    // All at once, so that the waits for memory overlap.
    for (const Element& element : elements) {
        ids_.prefetch(element.id);
    }
    // Each element leaves at most one value, so the stack cannot outgrow this.
    stack_.resize(std::max(stack_.size(), elements.size()));
    Value* top = stack_.data();
    std::size_t done = 0;
    const std::vector<StackTree::Prefix> callers = findKnownCallers(list);
    for (std::size_t i = 0; i < callers.size(); ++i) {
        const auto [base, skipped] = callers[i];
        const std::size_t place = list.backtraces()[i];
        if (skipped == 0) {
            continue;
        }
        top = evaluate(elements.subspan(done, place - skipped - done), piece, list, top);
        done = place + 1;
        const std::size_t others = elements[place].childCount - skipped;
        top -= others;
        *top = Value::of(ValueKind::Stack, values_.stacks().fromFrames({top, others}, base));
        if (elements[place].id != kNoId) {
            ids_.define(elements[place].id, *top);
        }
        ++top;
    }
    evaluate(elements.subspan(done), piece, list, top);
}

Value* DocumentReader::evaluate(std::span<const Element> elements, std::string_view piece,
                                const ElementList& list, Value* top) {
    for (const Element& element : elements) {
        if (element.tag == Tag::Reference) {
            *top++ = ids_.find(element.id);
            continue;
        }
        top -= element.childCount;
        const std::span<const Value> children(top, element.childCount);
        if (element.tag == Tag::Row) {
            ++rows_;
            nodes_.addRow(piece.substr(element.id, element.payload), children);
        } else if (element.tag == Tag::DetailRow) {
            ++rows_;
            nodes_.addDetailRow(children);
        } else if (element.tag == Tag::Markup) {
            readMarkup(list.detailsOf(element).text);
        } else if (element.tag == Tag::BrokenRow) {
            unfinishedRows_ += nodes_.addBrokenRow() ? 0 : 1;
        } else {
            const Value value =
                element.tag == Tag::Scalar
                    ? Value{element.payload, element.kind()}
                    : values_.resolve(element.encoding(), list.detailsOf(element), children);
            if (element.id != kNoId) {
                ids_.define(element.id, value);
            }
            *top++ = value;
        }
    }
    return top;
}

std::vector<StackTree::Prefix> DocumentReader::findKnownCallers(const ElementList& list) {
    const StackTree& tree = builder_.catalog.stacks.tree();
    if (tree.fitsInCache()) {
        return {};
    }
    const std::vector<Element>& elements = list.elements();
    comingStacks_.frames.clear();
    comingStacks_.ends.clear();
    for (const std::size_t place : list.backtraces()) {
        // The root is its last child. A frame that this list defines is new, as is all below it.
        for (std::size_t back = 1; back <= elements[place].childCount; ++back) {
            const Element& child = elements[place - back];
            const bool isOld = child.tag == Tag::Reference && child.id < list.lowestId();
            const FrameId frame = isOld ? ids_.frameOf(child.id) : FrameId();
            if (!frame) {
                break;
            }
            comingStacks_.frames.push_back(frame);
        }
        comingStacks_.ends.push_back(comingStacks_.frames.size());
    }
    return tree.findPrefixes(comingStacks_);
}

void DocumentReader::readMarkup(std::string_view markup) {
    while (!markup.empty()) {
        const std::size_t tag = std::min(markup.find('<'), markup.size());
        noteStrayText(markup.substr(0, tag));
        markup.remove_prefix(tag);
        if (!markup.empty()) {
            markup.remove_prefix(std::min(readTag(markup), markup.size()));
        }
    }
}

std::size_t DocumentReader::readTag(std::string_view markup) {
    if (const std::size_t length = opaqueLength(markup); length != 0) {
        builder_.simulated =
            builder_.simulated || contains(markup.substr(0, length), kSimulatedMark);
        return length;
    }
    for (const std::string_view name : {"schema", "trace-toc", "info"}) {
        if (startsWithTag(markup, name)) {
            return readWholeElement(markup, name);
        }
    }
    if (startsWithTag(markup, "row")) {
        ++unfinishedRows_;
        return nextStructure(markup);
    }

    const std::size_t end = markup.find_first_of("<>", 1);
    const std::string_view tag = markup.substr(0, end);
    if (startsWithTag(tag, "trace-query-result")) {
        beginDocument();
        inDocument_ = !tag.ends_with('/');
    } else if (startsWithTag(tag, "/trace-query-result")) {
        nodes_.endNode();
        inDocument_ = false;
        foundAnything_ = true;
    } else if (startsWithTag(tag, "node")) {
        nodes_.beginNode(placeOfNode(tag));
    } else if (startsWithTag(tag, "/node")) {
        nodes_.endNode();
    }
    foundAnything_ = foundAnything_ || (tag.starts_with("<trace-query-result") && !inDocument_);
    return end != kNotFound && markup[end] == '>' ? end + 1 : end;
}

std::size_t DocumentReader::readWholeElement(std::string_view markup, std::string_view name) {
    const std::size_t startTagEnd = markup.find('>');
    const bool isEmpty = startTagEnd != kNotFound && markup[startTagEnd - 1] == '/';
    const std::size_t end =
        isEmpty ? startTagEnd : markup.find('>', markup.find(fmt::format("</{}", name)));
    if (end == kNotFound) {
        cutOff_ = true;
        return nextStructure(markup);
    }

    const std::string_view xml = markup.substr(0, end + 1);
    bool wellFormed = false;
    if (name != "schema") {
        wellFormed = readTableOfContents(xml, file_, builder_);
    } else if (const std::optional<Schema> schema = parseSchema(xml)) {
        nodes_.setSchema(*schema);
        wellFormed = true;
    }
    foundAnything_ = foundAnything_ || wellFormed;
    if (!wellFormed) {
        builder_.notes.warn("malformed-element",
                            fmt::format("{}: its <{}> element is malformed.", file_, name));
    }
    return xml.size();
}

void DocumentReader::noteStrayText(std::string_view text) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    text = trim(text);
    text = trim(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    if (!text.empty() && !std::exchange(strayTextNoted_, true)) {
        builder_.notes.info("stray-text", fmt::format("{}: text outside the tables was ignored: {}",
                                                      file_, quoteExcerpt(text)));
    }
}

void DocumentReader::beginDocument() {
    nodes_.beginDocument();
    cutOff_ = cutOff_ || inDocument_;
    ids_.clear();
}

void DocumentReader::finish(const std::string& damage) {
    nodes_.markCutOff();
    nodes_.endNode();
    const bool cutOff = cutOff_ || inDocument_ || !damage.empty();
    const std::string cause = damage.empty() ? "the export is cut off" : damage;
    if ((!foundAnything_ && rows_ == 0) || (cutOff && rows_ == 0 && builder_.runs.empty())) {
        throw InputError(file_, cutOff ? cause + " before its first row. Export it again."
                                       : "the XML is malformed");
    }
    if (cutOff) {
        builder_.notes.warn("cut-off", fmt::format("{}: {}. Kept: {}.", file_, cause,
                                                   countOf(rows_, "complete row")));
    }
    // The last row of a cut-off file is covered by the note above.
    builder_.notes.warn("malformed-row", fmt::format("{}: a malformed row was skipped.", file_),
                        unfinishedRows_ - (cutOff && unfinishedRows_ > 0 ? 1 : 0));
    builder_.notes.warn("dangling-reference",
                        fmt::format("{}: a cell refers to a value that the file never defines, and "
                                    "is treated as absent.",
                                    file_),
                        ids_.misses());
}

} // namespace corelane::xctrace
