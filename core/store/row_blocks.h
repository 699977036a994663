#pragma once

#include "core/store/planes.h"
#include "core/store/row_formats.h"

#include <new>
#include <tuple>

namespace corelane::store {

/// Every block of a series has this many rows, except the last.
inline constexpr std::size_t kRowsInBlock = 32768;
inline constexpr std::size_t kStringsInBlock = 8192;

/// Where the rows of one block are, or go.
template <class T>
using Runs = std::vector<std::span<T>>;

/// Cuts the rows of one or more columns, taken as one series, into blocks.
template <class T>
class Series {
public:
    void add(std::span<T> rows) {
        while (!rows.empty()) {
            if (room_ == 0) {
                blocks_.emplace_back();
                room_ = kRowsInBlock;
            }
            const std::size_t count = std::min(room_, rows.size());
            blocks_.back().push_back(rows.first(count));
            rows = rows.subspan(count);
            room_ -= count;
        }
    }

    template <class AnyColumn>
    void addColumn(AnyColumn& column) {
        column.forEachRun(0, column.size(), [this](std::span<T> run) { add(run); });
    }

    const std::vector<Runs<T>>& blocks() const { return blocks_; }

private:
    std::vector<Runs<T>> blocks_;
    std::size_t room_ = 0;
};

template <class T>
inline constexpr std::size_t kFieldCount = std::tuple_size_v<typename RowFormat<T>::Row>;

template <class T>
std::size_t rowCountOf(const Runs<T>& runs) {
    std::size_t count = 0;
    for (const std::span<T> run : runs) {
        count += run.size();
    }
    return count;
}

template <class T>
std::string encodeRows(const Runs<const T>& runs, Effort effort) {
    std::array<std::vector<std::uint64_t>, kFieldCount<T>> fields;
    fields.fill(std::vector<std::uint64_t>(rowCountOf(runs)));
    T before{};
    std::size_t place = 0;
    for (const std::span<const T> run : runs) {
        for (const T& item : run) {
            const auto row = RowFormat<T>::pack(item, before);
            for (std::size_t field = 0; field < row.size(); ++field) {
                fields[field][place] = row[field];
            }
            before = item;
            ++place;
        }
    }
    return compressFields(fields, effort);
}

/// Unpacks a few hundred rows at a time, so that their numbers stay in the fastest cache.
template <class T>
class RowDecoder {
public:
    RowDecoder(std::string_view block, std::size_t rowCount, const IdCounts& counts)
        : reader_(block, kFieldCount<T>, rowCount), counts_(counts) {}

    /// Throws DamagedData.
    void fill(std::span<T> rows) {
        for (std::size_t start = 0; start < rows.size(); start += kStep) {
            fillStep(rows.subspan(start, std::min(kStep, rows.size() - start)),
                     std::make_index_sequence<kFieldCount<T>>());
        }
    }

private:
    static constexpr std::size_t kStep = 256;

    template <std::size_t... kFields>
    void fillStep(std::span<T> rows, std::index_sequence<kFields...>) {
        (reader_.read(kFields, place_, std::span(numbers_[kFields]).first(rows.size())), ...);
        const IdCounts counts = counts_; // A local cannot be changed by the stores below.
        const T* before = &before_;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            // In place: copying a struct just after its small members were stored is slow.
            before = new (&rows[i]) T(RowFormat<T>::unpack({numbers_[kFields][i]...}, *before));
            if (!RowFormat<T>::isValid(*before, counts)) {
                throw DamagedData("a row is out of range");
            }
        }
        before_ = *before;
        place_ += rows.size();
    }

    FieldReader reader_;
    const IdCounts& counts_;
    std::array<std::array<std::uint64_t, kStep>, kFieldCount<T>> numbers_;
    T before_{};
    std::size_t place_ = 0;
};

} // namespace corelane::store
