#include "core/io/line_reader.h"

#include <fmt/format.h>

#include <cstring>

namespace corelane {
namespace {

constexpr std::size_t kFirstBufferSize = std::size_t{256} * 1024;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

} // namespace

LineReader::LineReader(ByteSource& source, std::string name, std::size_t longestLine)
    : source_(source),
      name_(std::move(name)),
      longestLine_(longestLine),
      buffer_(kFirstBufferSize, '\0') {}

std::optional<std::string_view> LineReader::next() {
    if (afterCarriageReturn_ && (!rest_.empty() || refill()) && rest_.front() == '\n') {
        rest_.remove_prefix(1);
    }
    std::size_t end = findLineEnd();
    while (end == rest_.size() && refill()) {
        end = findLineEnd();
    }
    if (rest_.empty()) {
        return std::nullopt;
    }
    const std::string_view line = rest_.substr(0, end);
    unterminated_ = end == rest_.size();
    afterCarriageReturn_ = !unterminated_ && rest_[end] == '\r';
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return ++lineNumber_ == 1 ? withoutByteOrderMark(line) : line;
}

std::size_t LineReader::findLineEnd() const {
    // Two vectorised searches beat one byte by byte. The window keeps a file without LFs linear.
    constexpr std::size_t kWindow = 512;
    for (std::size_t from = 0; from < rest_.size(); from += kWindow) {
        const std::string_view window = rest_.substr(from, kWindow);
        const std::size_t feed = window.find('\n');
        const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) {
            return from + end;
        }
    }
    return rest_.size();
}

bool LineReader::refill() {
    const std::size_t kept = rest_.size();
    if (kept >= longestLine_) {
        throw InputError(name_, fmt::format("line {} is over {} MB long", lineNumber_ + 1,
                                            longestLine_ / kMegabyte));
    }
    if (kept > 0) {
        std::memmove(buffer_.data(), rest_.data(), kept);
    }
    if (kept == buffer_.size()) {
        buffer_.resize(2 * kept);
    }
    const std::size_t added = source_.fill(std::span(buffer_).subspan(kept));
    rest_ = std::string_view(buffer_).substr(0, kept + added);
    return added > 0;
}

std::vector<std::string_view> linesIn(std::string_view head) {
    std::vector<std::string_view> lines;
    for (head = withoutByteOrderMark(head); !head.empty();) {
        const std::size_t end = std::min(head.find_first_of("\r\n"), head.size());
        lines.push_back(head.substr(0, end));
        head.remove_prefix(end);
        head.remove_prefix(head.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, head.size()));
    }
    return lines;
}

} // namespace corelane
