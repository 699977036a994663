#include "core/io/file_tree.h"

#include "core/base/bytes.h"
#include "core/base/text.h"

namespace corelane {
namespace {

namespace fs = std::filesystem;

class FolderTree final : public FileTree {
public:
    explicit FolderTree(fs::path folder) : folder_(std::move(folder)) {
        std::error_code error;
        fs::recursive_directory_iterator entry(
            folder_, fs::directory_options::skip_permission_denied, error);
        for (const fs::recursive_directory_iterator end; !error && entry != end;
             entry.increment(error)) {
            std::error_code unreadable;
            const std::uintmax_t size = entry->file_size(unreadable);
            if (!unreadable) {
                addFile(entry->path().lexically_relative(folder_).generic_string(), size);
            }
        }
        if (error) {
            throw InputError(displayName(folder_), "cannot be read: " + error.message());
        }
    }

    void prepare(const std::vector<std::string>&) override {}

    std::unique_ptr<ByteSource> open(const std::string& name) const override {
        if (!files().contains(name)) {
            throw DamagedData("it is missing");
        }
        try {
            return openFile(folder_ / name, uncounted_);
        } catch (const InputError&) {
            throw DamagedData("it cannot be opened");
        }
    }

private:
    fs::path folder_;
    mutable Progress uncounted_;
};

} // namespace

void FileTree::addFile(std::string_view name, std::uint64_t size) {
    if (!contains(name, "__MACOSX/") && !baseName(name).starts_with('.')) {
        files_.emplace(name, size);
    }
}

std::unique_ptr<FileTree> openFolder(const fs::path& folder) {
    return std::make_unique<FolderTree>(folder);
}

std::string readAll(ByteSource& source, std::uint64_t limit) {
    constexpr std::size_t kFirstStep = std::size_t{16} * 1024;
    std::string bytes;
    std::size_t filled = 0;
    while (filled == bytes.size() && filled <= limit) {
        bytes.resize(std::min<std::uint64_t>(std::max(kFirstStep, 2 * filled), limit + 1));
        filled += source.fill(std::span(bytes).subspan(filled));
    }
    if (filled > limit) {
        throw DamagedData("it is larger than the limit of " + formatCount(limit >> 20U) + " MB");
    }
    if (const std::string damage = source.damage(); !damage.empty()) {
        throw DamagedData(damage);
    }
    bytes.resize(filled);
    return bytes;
}

} // namespace corelane
