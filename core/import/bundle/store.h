#pragma once

#include "core/import/bundle/members.h"
#include "core/import/instruments/table.h"

#include <cstring>

namespace corelane::bundle {

/// One `indexed-store-N` folder: fixed-size rows of one schema.
struct Store {
    /// Where a column lies in a row, counted from its least significant bit.
    struct Field {
        std::size_t bitOffset = 0;
        std::size_t bits = 0;
        Encoding encoding = Encoding::Unknown;
    };

    std::string folder;
    Schema schema;
    std::vector<Field> fields;
    std::size_t rowSize = 0;
    /// None for Xcode 8, which does not write it down.
    std::optional<std::uint64_t> rowCount;
    /// Why its rows cannot be read, or empty.
    std::string problem;

    std::string rowsMember() const { return folder + "/bulkstore"; }
};

/// The members that `describeStore` reads.
std::vector<std::string> descriptionMembers(const std::string& folder);

/// Reads the schema and the descriptor. Damage goes into `problem`; the name may then be empty.
Store describeStore(const Members& members, const std::string& folder);

/// "XRThreadTypeID" without both ends.
std::string_view shortTypeName(std::string_view type);

/// Some consecutive rows of a store, as they are stored.
struct RowBatch {
    std::vector<char> bytes;
    std::size_t rows = 0;

    /// Calls `visit(row, bits, present)` for one column of each row. All ones mean "no value".
    template <class Visit>
    void forEachField(const Store& store, std::size_t column, Visit visit) const {
        const Store::Field field = store.fields[column];
        const std::uint64_t mask = ~std::uint64_t{0} >> (64 - field.bits);
        const bool isNeverAbsent = field.encoding == Encoding::Word;
        const std::size_t stride = store.rowSize;
        const char* at = bytes.data() + field.bitOffset / 8;
        for (std::size_t row = 0, end = rows; row < end; ++row, at += stride) {
            std::uint64_t word = 0;
            std::memcpy(&word, at, sizeof word);
            const std::uint64_t bits = word >> (field.bitOffset % 8) & mask;
            visit(row, bits, bits != mask || isNeverAbsent);
        }
    }
};

/// Inflates a store's rows as a stream. Its members throw DamagedData.
class StoreReader {
public:
    StoreReader(const Members& members, const Store& store);

    std::uint64_t rowCount() const { return rowCount_; }

    /// Refills the batch. False after the last row, once the stream's checksum has been verified.
    bool next(RowBatch& batch);

private:
    void readExactly(std::span<char> buffer);
    void countRowsByPadding(std::size_t rowSize);
    void verifyRest();

    const Store& store_;
    std::unique_ptr<ByteSource> source_;
    std::string unpadded_;
    std::uint64_t rowCount_ = 0;
    std::uint64_t rowsRead_ = 0;
};

} // namespace corelane::bundle
