#pragma once

#include "core/base/paths.h"
#include "core/base/progress.h"

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace corelane {

/// A stream of bytes that is read once, from start to end.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Reads at least one byte into a buffer that is not empty, or returns 0 at the end.
    virtual std::size_t read(std::span<char> buffer) = 0;

    /// Why the stream ended early, or empty. What was read before the damage is still good.
    virtual std::string damage() const { return {}; }

    /// Reads until the buffer is full or the stream ends.
    std::size_t fill(std::span<char> buffer);
};

/// Lets a reader look at the start of a stream without using it up.
class PeekableSource final : public ByteSource {
public:
    explicit PeekableSource(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

    /// The first `count` bytes, or all of a shorter stream. Call it before any `read`.
    std::string_view peek(std::size_t count);

    std::size_t read(std::span<char> buffer) override;
    std::string damage() const override { return source_->damage(); }

private:
    std::unique_ptr<ByteSource> source_;
    std::string head_;
    std::size_t headUsed_ = 0;
};

/// The path as messages spell it.
std::string displayName(const std::filesystem::path& path);

/// Opens a file or standard input for reading. Each byte read advances `progress`.
std::unique_ptr<ByteSource> openFile(const std::filesystem::path& path, Progress& progress);

/// Reads bytes that must outlive the source.
std::unique_ptr<ByteSource> openMemory(std::string_view bytes);

} // namespace corelane
