#include "core/import/bundle/unplaced_symbols.h"

#include "core/base/text.h"
#include "core/import/bundle/symbol_source.h"

namespace corelane::bundle {

std::map<std::string, std::string> readSymbolArchives(const Members& members, Notes& notes) {
    constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;
    std::map<std::string, std::string> archives;
    std::size_t bytes = 0;
    std::uint64_t unread = 0;
    for (const std::string& member : members.below(std::string(kSymbolArchiveFolder))) {
        const std::string_view file = baseName(member);
        if (!file.ends_with(".symbolsarchive")) {
            continue;
        }
        try {
            if (bytes > kMaxBytes) {
                throw DamagedData("there are too many");
            }
            std::string content = members.read(member);
            bytes += content.size();
            archives[std::string(file.substr(0, file.find('.')))] = std::move(content);
        } catch (const DamagedData&) {
            ++unread;
        }
    }
    notes.warn("damaged-symbols", "A symbol archive cannot be read, so some frames have no names.",
               unread);
    return archives;
}

} // namespace corelane::bundle
