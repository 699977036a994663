#include "core/load/text_file.h"

#include "core/base/bytes.h"
#include "core/base/paths.h"
#include "core/io/file_tree.h"
#include "core/io/utf16.h"

namespace corelane {

std::string readTextFile(const std::filesystem::path& file) {
    constexpr std::uint64_t kMaxBytes = 1'000'000;
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    Progress uncounted;
    try {
        std::string text = readAll(
            *asUtf8(std::make_unique<PeekableSource>(openFile(file, uncounted))), kMaxBytes);
        return text.erase(0, text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    } catch (const DamagedData& error) {
        throw InputError(displayName(file), error.what());
    }
}

} // namespace corelane
