#include "core/import/bundle/image_list.h"

#include "core/base/format_uuid.h"

namespace corelane::bundle {
namespace {

constexpr std::uint32_t kListMagic = 0xFF01FF02;
constexpr std::uint32_t kTrailerMagic = 0x00C0FFEE;
constexpr std::size_t kUuidSize = 16;
constexpr std::size_t kListHeaderSize = 24;
constexpr std::size_t kImageSize = 56;
constexpr std::size_t kListedSegmentSize = 32;
constexpr std::size_t kSegmentNameSize = 16;
constexpr std::size_t kListTrailerSize = 32;

} // namespace

ImageList parseImageList(Bytes bytes) {
    if (bytes.u32(0) != kListMagic) {
        throw DamagedData("an image list is of an unknown kind");
    }
    ImageList list;
    std::uint64_t offset = kListHeaderSize;
    for (std::uint32_t remaining = bytes.u32(20); remaining > 0; --remaining) {
        const Bytes image = bytes.slice(offset, kImageSize);
        const Bytes path = bytes.slice(offset + kImageSize, image.u32(52));
        const Bytes segments =
            bytes.array(offset + kImageSize + path.size(), image.u32(48), kListedSegmentSize);
        offset += kImageSize + path.size() + segments.size();

        ImageList::Entry entry{formatUuid(image.slice(0, kUuidSize)), path.text(), {}};
        for (std::size_t at = 0; at < segments.size(); at += kListedSegmentSize) {
            const std::string_view name = segments.slice(at, kSegmentNameSize).text();
            if (name.starts_with("__TEXT")) {
                entry.segments.push_back({name, segments.u64(at + 16), segments.u64(at + 24)});
            }
        }
        list.images.push_back(std::move(entry));
    }
    if (bytes.size() - std::min(offset, std::uint64_t{bytes.size()}) >= kListTrailerSize &&
        bytes.u32(offset) == kTrailerMagic) {
        list.cacheUuid = formatUuid(bytes.slice(offset + 8, kUuidSize));
        list.cacheBase = bytes.u64(offset + 24);
    }
    return list;
}

} // namespace corelane::bundle
