#include "core/io/quotation.h"

#include "core/base/text.h"
#include "core/io/line_reader.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace corelane {
namespace {

constexpr std::size_t kAnyDepth = std::numeric_limits<std::size_t>::max();

/// Removes up to `most` marks, each with one space, and returns how many there were.
std::size_t takeQuoteMarks(std::string_view& line, std::size_t most) {
    std::size_t depth = 0;
    for (; depth < most && line.starts_with('>'); ++depth) {
        line.remove_prefix(line.starts_with("> ") ? 2 : 1);
    }
    return depth;
}

/// How many times the text was quoted. A few lines, such as a greeting, may stand outside.
std::size_t quotationDepth(std::string_view head) {
    std::size_t depth = kAnyDepth;
    std::size_t quoted = 0;
    std::size_t others = 0;
    for (std::string_view line : linesIn(head)) {
        const std::size_t marks = takeQuoteMarks(line, kAnyDepth);
        if (!trim(line).empty()) {
            ++(marks > 0 ? quoted : others);
            depth = marks > 0 ? std::min(depth, marks) : depth;
        }
    }
    return quoted > others ? depth : 0;
}

class UnquotedSource final : public ByteSource {
public:
    UnquotedSource(std::unique_ptr<ByteSource> source, const std::string& name, std::size_t depth)
        : source_(std::move(source)),
          lines_(*source_, name, LineReader::kLongestDocument),
          depth_(depth) {}

    std::size_t read(std::span<char> buffer) override {
        if (rest_.empty() && !owesLineBreak_) {
            const std::optional<std::string_view> line = lines_.next();
            if (!line) {
                return 0;
            }
            rest_ = *line;
            takeQuoteMarks(rest_, depth_);
            owesLineBreak_ = !lines_.lineIsUnterminated();
        }
        std::size_t count = rest_.copy(buffer.data(), buffer.size());
        rest_.remove_prefix(count);
        if (count < buffer.size() && std::exchange(owesLineBreak_, false)) {
            buffer[count++] = '\n';
        }
        return count;
    }

    std::string damage() const override { return source_->damage(); }

private:
    std::unique_ptr<ByteSource> source_;
    LineReader lines_;
    std::size_t depth_;
    /// Of the current line.
    std::string_view rest_;
    bool owesLineBreak_ = false;
};

} // namespace

std::unique_ptr<PeekableSource> unquoted(std::unique_ptr<PeekableSource> source,
                                         const std::string& name) {
    constexpr std::size_t kBytesToTellBy = std::size_t{16} * 1024;
    const std::string_view head = source->peek(kBytesToTellBy);
    // An archive may store quoted text as it is, behind a header with zeros in it.
    const bool isBinary = contains(head, std::string_view("\0\0", 2));
    const std::size_t depth = isBinary ? 0 : quotationDepth(head);
    if (depth == 0) {
        return source;
    }
    return std::make_unique<PeekableSource>(
        std::make_unique<UnquotedSource>(std::move(source), name, depth));
}

} // namespace corelane
