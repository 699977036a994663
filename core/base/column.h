#pragma once

#include "core/base/chunk_memory.h"
#include "core/base/prefetch.h"

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <iterator>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace corelane {

/// A sequence that grows in chunks, so that it never holds two copies of itself as a doubling
/// vector does. The first chunk grows gradually, because most lanes are short.
template <class T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    using value_type = T;

    template <class Owner>
    class Iterator;

    /// Items are contiguous between multiples of this.
    static constexpr std::size_t kChunkSize = std::bit_floor(kLargestChunk / sizeof(T));

    void append(const T& item) {
        if (size_ == capacity_) [[unlikely]] {
            return growAndAppend(item);
        }
        (*this)[size_++] = item;
    }

    /// Makes the item in its place, from a function that returns it. That is much faster than
    /// copying one whose small members have only just been stored.
    template <class Make>
    void appendResultOf(Make make) {
        if (size_ == capacity_) [[unlikely]] {
            return growAndAppend(make());
        }
        new (&(*this)[size_]) T(make());
        ++size_;
    }

    /// For one of thousands of columns that are appended to in turn, which the processor cannot
    /// foresee. Returns the copy.
    T& appendInTurn(const T& item) {
        constexpr std::size_t kNextCacheLines = 128;
        append(item);
        prefetch(reinterpret_cast<const char*>(&back()) + kNextCacheLines);
        return back();
    }

    /// The items must lie elsewhere.
    void append(std::span<const T> items) {
        const std::size_t start = size_;
        extend(items.size());
        const T* next = items.data();
        forEachRun(start, size_, [&next](std::span<T> run) {
            std::copy_n(next, run.size(), run.data());
            next += run.size();
        });
    }

    /// Adds items that have no value yet. The caller fills them in, on any thread.
    void extend(std::size_t count) {
        reserve(size_ + count);
        size_ += count;
    }

    void reserve(std::size_t wanted) {
        if (capacity_ < std::min(wanted, kChunkSize)) {
            growFirstChunk(std::min(std::max(wanted, 2 * capacity_), kChunkSize));
        }
        for (; capacity_ < wanted; capacity_ += kChunkSize) {
            if (chunks_.size() == chunks_.capacity()) {
                chunks_.reserve(2 * chunks_.size()); // So that nothing throws with a chunk in hand.
            }
            chunks_.push_back(static_cast<T*>(allocateChunk(kChunkBytes)));
        }
    }

    /// Moves the items of `other` to the end.
    void absorb(Column other) {
        if (empty()) {
            *this = std::move(other);
        } else {
            appendAll(other);
        }
    }

    /// Keeps the first `count` items.
    void truncate(std::size_t count) {
        size_ = std::min(size_, count);
        for (; capacity_ >= size_ + kChunkSize; capacity_ -= kChunkSize) {
            freeChunk(chunks_.back(), kChunkBytes);
            chunks_.pop_back();
        }
    }

    /// Calls `visit` with each contiguous span of the items from `start` up to `end`.
    template <class Visit>
    void forEachRun(std::size_t start, std::size_t end, Visit visit) {
        for (std::size_t length = 0; start < end; start += length) {
            length = std::min(end - start, kChunkSize - start % kChunkSize);
            visit(std::span<T>(&(*this)[start], length));
        }
    }

    template <class Visit>
    void forEachRun(std::size_t start, std::size_t end, Visit visit) const {
        const_cast<Column*>(this)->forEachRun(start, end,
                                              [&visit](std::span<const T> run) { visit(run); });
    }

    T& operator[](std::size_t i) { return chunks_[i / kChunkSize][i % kChunkSize]; }
    const T& operator[](std::size_t i) const { return chunks_[i / kChunkSize][i % kChunkSize]; }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }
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

    /// A stable sort that costs little more than a pass when most items are in order already.
    template <class Less>
    void sort(Less less) {
        std::size_t kept = std::is_sorted_until(begin(), end(), less).index();
        std::vector<T> late;
        for (std::size_t i = kept; i < size_; ++i) {
            if (less((*this)[i], (*this)[kept - 1])) {
                late.push_back((*this)[i]);
            } else {
                (*this)[kept++] = (*this)[i];
            }
        }
        std::stable_sort(late.begin(), late.end(), less);
        // Merges from the end. A late item came after any that was kept and equals it.
        for (std::size_t place = size_; !late.empty(); late.pop_back()) {
            while (kept > 0 && less(late.back(), (*this)[kept - 1])) {
                (*this)[--place] = (*this)[--kept];
            }
            (*this)[--place] = late.back();
        }
    }

    Column() = default;
    ~Column() {
        truncate(0);
        freeFirstChunk();
    }
    Column(const Column& other) : Column() { appendAll(other); }
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(Column other) noexcept {
        swap(other);
        return *this;
    }

private:
    static constexpr std::size_t kChunkBytes = kChunkSize * sizeof(T);

    void swap(Column& other) noexcept {
        chunks_.swap(other.chunks_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    void appendAll(const Column& other) {
        other.forEachRun(0, other.size_, [this](std::span<const T> run) { append(run); });
    }

    /// Takes a copy, since the item may be one of those that move.
    [[gnu::noinline]] void growAndAppend(T item) {
        extend(1);
        back() = item;
    }

    /// Each size needs a pool, so only those that doubling reaches have one.
    static bool isPooled(std::size_t capacity) {
        constexpr std::size_t kSmallestPooled = 1024;
        return std::has_single_bit(capacity) && capacity * sizeof(T) >= kSmallestPooled;
    }

    void growFirstChunk(std::size_t capacity) {
        chunks_.resize(1);
        T* const chunk = isPooled(capacity) ? static_cast<T*>(allocateChunk(capacity * sizeof(T)))
                                            : std::allocator<T>().allocate(capacity);
        std::copy_n(chunks_[0], size_, chunk);
        freeFirstChunk();
        chunks_[0] = chunk;
        capacity_ = capacity;
    }

    /// Only for one that is smaller than a whole chunk.
    void freeFirstChunk() {
        if (isPooled(capacity_)) {
            freeChunk(chunks_[0], capacity_ * sizeof(T));
        } else if (capacity_ > 0) {
            std::allocator<T>().deallocate(chunks_[0], capacity_);
        }
    }

    std::vector<T*> chunks_;
    std::size_t size_ = 0;
    /// Less than one chunk, or else a multiple of it.
    std::size_t capacity_ = 0;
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
