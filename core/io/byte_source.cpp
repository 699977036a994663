#include "core/io/byte_source.h"

#include "core/base/text.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace corelane {
namespace {

class FileSource final : public ByteSource {
public:
    FileSource(const std::filesystem::path& path, Progress& progress)
        : name_(displayName(path)), progress_(progress) {
        if (path == kStandardInput) {
            file_ = File(stdin, [](std::FILE*) { return 0; });
        } else {
            file_.reset(std::fopen(path.c_str(), "rb"));
        }
        if (!file_) {
            fail("cannot be opened");
        }
    }

    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
        if (count == 0 && std::ferror(file_.get()) != 0) {
            fail("cannot be read");
        }
        progress_.advance(count);
        return count;
    }

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    [[noreturn]] void fail(const std::string& what) const {
        throw InputError(name_, what + ": " + std::generic_category().message(errno));
    }

    std::string name_;
    Progress& progress_;
    File file_{nullptr, [](std::FILE* file) {
                   return std::fclose(file);
               }};
};

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

    std::size_t read(std::span<char> buffer) override {
        const std::size_t count = rest_.copy(buffer.data(), buffer.size());
        rest_.remove_prefix(count);
        return count;
    }

private:
    std::string_view rest_;
};

} // namespace

std::size_t ByteSource::fill(std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const std::size_t count = read(buffer.subspan(filled));
        if (count == 0) {
            break;
        }
        filled += count;
    }
    return filled;
}

std::string_view PeekableSource::peek(std::size_t count) {
    const std::size_t known = head_.size();
    if (known < count) {
        head_.resize(count);
        head_.resize(known + source_->fill(std::span(head_).subspan(known)));
    }
    return std::string_view(head_).substr(0, count);
}

std::size_t PeekableSource::read(std::span<char> buffer) {
    if (headUsed_ == head_.size()) {
        return source_->read(buffer);
    }
    const std::size_t count = head_.copy(buffer.data(), buffer.size(), headUsed_);
    headUsed_ += count;
    return count;
}

std::string displayName(const std::filesystem::path& path) {
    return path == kStandardInput ? "standard input" : printable(path.string());
}

std::unique_ptr<ByteSource> openFile(const std::filesystem::path& path, Progress& progress) {
    return std::make_unique<FileSource>(path, progress);
}

std::unique_ptr<ByteSource> openMemory(std::string_view bytes) {
    return std::make_unique<MemorySource>(bytes);
}

} // namespace corelane
