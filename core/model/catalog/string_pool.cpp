#include "core/model/catalog/string_pool.h"

#include "core/base/text.h"

namespace corelane {

StringPool::StringPool(const std::vector<std::string_view>& strings) {
    IdVector<StringId, Entry> entries;
    for (const std::string_view text : strings) {
        entries.add(isPlainAscii(text) ? entryFor(text) : entryFor(printableLines(text)));
    }
    strings_ = InternTable(std::move(entries));
}

StringId StringPool::intern(std::string_view text) {
    return isPlainAscii(text) ? internPrintable(text) : internPrintable(printable(text));
}

StringId StringPool::internLines(std::string_view text) {
    if (isPlainAscii(text)) {
        return internPrintable(text);
    }
    // A copy that went through Windows has the same lines.
    std::string lines;
    for (std::size_t at = text.find("\r\n"); at != kNotFound; at = text.find("\r\n")) {
        lines += text.substr(0, at);
        text.remove_prefix(at + 1);
    }
    return internPrintable(printableLines(lines.append(text)));
}

StringId StringPool::internPrintable(std::string_view text) {
    return text.empty() ? StringId() : strings_.intern({text}, [&] { return entryFor(text); });
}

StringPool::Entry StringPool::entryFor(std::string_view text) {
    const std::string_view kept = keep(text);
    if (!contains(text, "\n")) {
        return {kept, kept.data()};
    }
    return {kept, keep(printable(text)).data()};
}

std::string_view StringPool::keep(std::string_view text) {
    constexpr std::size_t kBlockSize = std::size_t{64} * 1024;
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
        blocks_.emplace_back().reserve(std::max(kBlockSize, text.size()));
    }
    std::vector<char>& block = blocks_.back();
    block.insert(block.end(), text.begin(), text.end());
    return {block.data() + block.size() - text.size(), text.size()};
}

} // namespace corelane
