#pragma once

#include "core/base/bytes.h"
#include "core/store/blocks.h"

#include <cstdint>
#include <span>
#include <vector>

/// A block of rows holds each field as planes: the lowest byte of every row, then the next byte,
/// and so on. Like bytes then lie together, which compresses far better than whole numbers do.
namespace corelane::store {

/// `fields` has the numbers of each field in turn, equally many for each.
std::string compressFields(std::span<const std::vector<std::uint64_t>> fields, Effort effort);

/// Lasts until the thread reads another block. Throws DamagedData.
class FieldReader {
public:
    FieldReader(std::string_view block, std::size_t fieldCount, std::size_t rowCount);

    void read(std::size_t field, std::size_t firstRow, std::span<std::uint64_t> numbers) const;

private:
    struct Field {
        const std::uint8_t* planes = nullptr;
        std::size_t width = 0;
    };

    std::size_t rowCount_;
    std::vector<Field> fields_;
};

} // namespace corelane::store
