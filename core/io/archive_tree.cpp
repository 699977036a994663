#include "core/base/bytes.h"
#include "core/base/text.h"
#include "core/io/decompress.h"
#include "core/io/file_tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <cerrno>
#include <functional>
#include <mutex>
#include <set>

namespace corelane {
namespace {

constexpr std::size_t kMaxFiles = 1'000'000;
/// A bundle's members are compressed themselves, so they stay small while held here.
constexpr std::uint64_t kMaxBytesHeld = std::uint64_t{4} << 30U;

/// libarchive gives names in the thread's locale, and none at all where that cannot spell them.
class Utf8Locale {
public:
    Utf8Locale() : previous_(uselocale(shared())) {}
    ~Utf8Locale() { uselocale(previous_); }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

private:
    /// Null, which changes nothing, on a system that has none of these.
    static locale_t shared() {
        static const locale_t locale = [] {
            locale_t found = nullptr;
            for (const char* name : {"C.UTF-8", "UTF-8", "en_US.UTF-8"}) {
                found = found != nullptr ? found : newlocale(LC_CTYPE_MASK, name, nullptr);
            }
            return found;
        }();
        return locale;
    }

    locale_t previous_;
};

/// Where an archive's bytes are: in a file, or with no path in memory.
struct ArchiveBytes {
    std::filesystem::path path;
    std::string contents;
};

/// One pass through an archive. As a source, it reads the file that it has come to.
class ArchiveCursor final : public ByteSource {
public:
    /// Throws InputError when the file cannot be opened, as when it has gone since the last pass.
    ArchiveCursor(const ArchiveBytes& bytes, const Progress& progress) : progress_(progress) {
        const Utf8Locale locale;
        archive_read_support_format_zip(reader_.get());
        archive_read_support_format_tar(reader_.get());
        archive_read_support_filter_gzip(reader_.get());
        status_ = bytes.path.empty()
                      ? archive_read_open_memory(reader_.get(), bytes.contents.data(),
                                                 bytes.contents.size())
                      : openPath(bytes.path);
    }

    /// Goes on to each regular file in turn, until `stopsAt(name, size)`. False at the end.
    bool advance(const std::function<bool(const std::string&, std::uint64_t)>& stopsAt) {
        const Utf8Locale locale;
        archive_entry* entry = nullptr;
        while (status_ >= ARCHIVE_WARN && (status_ = nextHeader(entry)) != ARCHIVE_EOF) {
            progress_.throwIfCancelled();
            const char* path = status_ >= ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
            if (path == nullptr || archive_entry_filetype(entry) != AE_IFREG) {
                continue;
            }
            const std::string_view name(path);
            if (stopsAt(std::string(name.substr(name.starts_with("./") ? 2 : 0)),
                        static_cast<std::uint64_t>(archive_entry_size(entry)))) {
                return true;
            }
        }
        return false;
    }

    std::size_t read(std::span<char> buffer) override {
        progress_.throwIfCancelled();
        const la_ssize_t count = archive_read_data(reader_.get(), buffer.data(), buffer.size());
        if (count < 0) {
            throw DamagedData(lastError());
        }
        return static_cast<std::size_t>(count);
    }

    /// After `advance` has returned false: why that was before the end, or empty.
    std::string listingDamage() const {
        return status_ == ARCHIVE_EOF ? std::string() : lastError();
    }

    bool isZip() const {
        return (archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    }

private:
    static constexpr std::size_t kBlockSize = std::size_t{16} * 1024;

    int openPath(const std::filesystem::path& path) {
        auto file = std::make_unique<PeekableSource>(openFile(path, uncounted_));
        if (!isZstd(*file)) {
            file.reset();
            return archive_read_open_filename(reader_.get(), path.c_str(), kBlockSize);
        }
        // libarchive's own zstd filter refuses long windows.
        unpacked_ = decompressed(std::move(file));
        block_.resize(kBlockSize);
        return archive_read_open(reader_.get(), this, nullptr, readUnpacked, nullptr);
    }

    static la_ssize_t readUnpacked(archive* reader, void* cursor, const void** block) {
        auto& self = *static_cast<ArchiveCursor*>(cursor);
        try {
            const std::size_t count = self.unpacked_->read(self.block_);
            if (count == 0 && !self.unpacked_->damage().empty()) {
                throw DamagedData(self.unpacked_->damage());
            }
            *block = self.block_.data();
            return static_cast<la_ssize_t>(count);
        } catch (const std::exception& error) { // None may pass through C.
            archive_set_error(reader, EIO, "%s", error.what());
            return ARCHIVE_FATAL;
        }
    }

    /// One at a time, because each header's date goes through the process's time zone state.
    int nextHeader(archive_entry*& entry) {
        static std::mutex timeZoneMutex;
        const std::lock_guard lock(timeZoneMutex);
        return archive_read_next_header(reader_.get(), &entry);
    }

    std::string lastError() const {
        const char* message = archive_error_string(reader_.get());
        return "the archive is damaged or cut off" +
               (message != nullptr ? " (" + printable(trim(message)) + ")" : std::string());
    }

    Progress uncounted_;
    std::unique_ptr<ByteSource> unpacked_;
    std::vector<char> block_;
    std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(),
                                                                   &archive_read_free};
    const Progress& progress_;
    int status_ = ARCHIVE_OK;
};

class ArchiveTree final : public FileTree {
public:
    ArchiveTree(ArchiveBytes bytes, const std::string& name, const Progress& progress)
        : bytes_(std::move(bytes)), progress_(progress) {
        ArchiveCursor cursor(bytes_, progress_);
        const bool tooMany = cursor.advance([this](const std::string& file, std::uint64_t size) {
            addFile(file, size);
            return files().size() > kMaxFiles;
        });
        if (tooMany) {
            throw InputError(name, "the archive has more than " + countOf(kMaxFiles, "file"));
        }
        damage_ = cursor.listingDamage();
        isZip_ = cursor.isZip();
        if (files().empty()) {
            throw InputError(name, damage_.empty() ? "the archive has no files" : damage_);
        }
    }

    void prepare(const std::vector<std::string>& names) override {
        std::set<std::string> wanted(names.begin(), names.end());
        std::erase_if(wanted, [this](const std::string& name) {
            return held_.contains(name) || isStreamed(name);
        });
        ArchiveCursor cursor(bytes_, progress_);
        std::string name;
        const auto isWanted = [&](const std::string& file, std::uint64_t) {
            return wanted.erase(name = file) > 0;
        };
        while (!wanted.empty() && cursor.advance(isWanted)) {
            Held& held = held_[name];
            try {
                held.bytes = readAll(cursor, kMaxBytesHeld - bytesHeld_);
                held.bytes.shrink_to_fit();
                bytesHeld_ += held.bytes.size();
            } catch (const DamagedData& error) {
                held.damage = error.what();
            }
        }
    }

    std::unique_ptr<ByteSource> open(const std::string& name) const override {
        if (const auto held = held_.find(name); held != held_.end()) {
            if (!held->second.damage.empty()) {
                throw DamagedData(held->second.damage);
            }
            return openMemory(held->second.bytes);
        }
        if (isStreamed(name)) {
            auto cursor = std::make_unique<ArchiveCursor>(bytes_, progress_);
            if (cursor->advance(
                    [&name](const std::string& file, std::uint64_t) { return file == name; })) {
                return cursor;
            }
        }
        throw DamagedData("it is missing");
    }

    std::string damage() const override { return damage_; }

private:
    struct Held {
        std::string bytes;
        std::string damage;
    };

    /// Skipping through a zip is cheap, so a large file gets a pass of its own, on its reader's
    /// thread.
    bool isStreamed(const std::string& name) const {
        constexpr std::uint64_t kLargeFile = std::uint64_t{1} << 20U;
        const auto file = files().find(name);
        return isZip_ && file != files().end() && file->second > kLargeFile;
    }

    ArchiveBytes bytes_;
    const Progress& progress_;
    std::string damage_;
    bool isZip_ = false;
    std::map<std::string, Held> held_;
    std::uint64_t bytesHeld_ = 0;
};

} // namespace

bool isArchive(std::string_view head) {
    constexpr std::size_t kTarMagicOffset = 257;
    return head.starts_with("PK\x03\x04") ||
           (head.size() > kTarMagicOffset && head.substr(kTarMagicOffset).starts_with("ustar"));
}

std::unique_ptr<FileTree> openArchive(const std::filesystem::path& file, const Progress& progress) {
    return std::make_unique<ArchiveTree>(ArchiveBytes{file, {}}, displayName(file), progress);
}

std::unique_ptr<FileTree> openArchive(ByteSource& source, const std::string& name,
                                      const Progress& progress) {
    try {
        return std::make_unique<ArchiveTree>(ArchiveBytes{{}, readAll(source, kMaxBytesHeld)}, name,
                                             progress);
    } catch (const DamagedData& error) {
        throw InputError(name, error.what());
    }
}

} // namespace corelane
