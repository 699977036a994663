#pragma once

#include "core/base/prefault.h"

#include <algorithm>
#include <compare>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace corelane {

/// A sequence that grows in chunks, so that it never holds two copies of itself as a doubling
/// vector does. The first chunk grows gradually, because most lanes are short.
template <class T>
class Column {
public:
    template <class Owner>
    class Iterator;

    void append(const T& item) {
        if (size_ % kChunkSize == 0) {
            addChunk();
        }
        chunks_.back().push_back(item);
        ++size_;
    }

    /// Moves the items of `other` to the end.
    void absorb(Column other) {
        if (empty()) {
            *this = std::move(other);
            return;
        }
        for (const T& item : other) {
            append(item);
        }
    }

    /// Keeps the first `count` items.
    void truncate(std::size_t count) {
        size_ = std::min(size_, count);
        chunks_.resize((size_ + kChunkSize - 1) / kChunkSize);
        if (size_ % kChunkSize != 0) {
            chunks_.back().resize(size_ % kChunkSize);
        }
    }

    T& operator[](std::size_t i) { return chunks_[i / kChunkSize][i % kChunkSize]; }
    const T& operator[](std::size_t i) const { return chunks_[i / kChunkSize][i % kChunkSize]; }
    T& back() { return chunks_.back().back(); }
    const T& back() const { return chunks_.back().back(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    auto begin() { return Iterator<Column>(this, 0); }
    auto end() { return Iterator<Column>(this, size_); }
    auto begin() const { return Iterator<const Column>(this, 0); }
    auto end() const { return Iterator<const Column>(this, size_); }

    /// The index of the first item for which `isBefore` is false. Such items must come last.
    template <class Predicate>
    std::size_t partitionPoint(Predicate isBefore) const {
        return std::partition_point(begin(), end(), isBefore).index();
    }

    /// A stable sort that costs one pass when the items are in order already.
    template <class Less>
    void sort(Less less) {
        if (!std::is_sorted(begin(), end(), less)) {
            std::stable_sort(begin(), end(), less);
        }
    }

    Column() = default;
    ~Column() = default;
    Column(const Column&) = default;
    Column& operator=(const Column&) = default;
    Column(Column&& other) noexcept { *this = std::move(other); }
    Column& operator=(Column&& other) noexcept {
        chunks_ = std::exchange(other.chunks_, {});
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

private:
    static constexpr std::size_t kChunkSize = 4096;

    void addChunk() {
        std::vector<T>& chunk = chunks_.emplace_back();
        if (size_ > 0) {
            chunk.reserve(kChunkSize);
            prefault(chunk.data(), kChunkSize * sizeof(T));
        }
    }

    std::vector<std::vector<T>> chunks_;
    std::size_t size_ = 0;
};

template <class T>
template <class Owner>
class Column<T>::Iterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = std::conditional_t<std::is_const_v<Owner>, const T*, T*>;
    using reference = std::conditional_t<std::is_const_v<Owner>, const T&, T&>;

    Iterator() = default;
    Iterator(Owner* column, std::size_t index)
        : column_(column), index_(static_cast<difference_type>(index)) {}

    std::size_t index() const { return static_cast<std::size_t>(index_); }
    reference operator*() const { return (*column_)[index()]; }
    pointer operator->() const { return &**this; }
    reference operator[](difference_type n) const { return *(*this + n); }

    Iterator& operator+=(difference_type n) {
        index_ += n;
        return *this;
    }
    Iterator& operator-=(difference_type n) { return *this += -n; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return std::exchange(*this, *this + 1); }
    Iterator operator--(int) { return std::exchange(*this, *this - 1); }

    friend Iterator operator+(Iterator it, difference_type n) { return it += n; }
    friend Iterator operator+(difference_type n, Iterator it) { return it += n; }
    friend Iterator operator-(Iterator it, difference_type n) { return it -= n; }
    friend difference_type operator-(Iterator a, Iterator b) { return a.index_ - b.index_; }
    friend bool operator==(Iterator a, Iterator b) { return a.index_ == b.index_; }
    friend std::strong_ordering operator<=>(Iterator a, Iterator b) {
        return a.index_ <=> b.index_;
    }

private:
    Owner* column_ = nullptr;
    difference_type index_ = 0;
};

} // namespace corelane
