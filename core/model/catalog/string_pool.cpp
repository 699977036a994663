#include "core/model/catalog/string_pool.h"

#include "core/base/text.h"

namespace corelane {

StringPool::StringPool(const std::vector<std::string_view>& strings) {
    IdVector<StringId, Entry> entries;
    for (const std::string_view text : strings) {
        entries.add({isPlainAscii(text) ? keep(text) : keep(printable(text))});
    }
    strings_ = InternTable(std::move(entries));
}

StringId StringPool::intern(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const auto internPrintable = [this](std::string_view clean) {
        return strings_.intern({clean}, [&] { return Entry{keep(clean)}; });
    };
    return isPlainAscii(text) ? internPrintable(text) : internPrintable(printable(text));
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
