#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace corelane {

/// A dense index into one table. A default-constructed id means "none" and converts to false.
template <class Tag, class Rep = std::uint32_t>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : value_(static_cast<Rep>(index)) {}

    constexpr std::size_t index() const { return value_; }
    constexpr explicit operator bool() const { return value_ != kNone; }
    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr Rep kNone = std::numeric_limits<Rep>::max();
    Rep value_ = kNone;
};

/// The ids 0 to count - 1, for use in a range-based for loop.
template <class IdType>
class IdRange {
public:
    struct Iterator {
        std::size_t index;
        IdType operator*() const { return IdType(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    explicit IdRange(std::size_t count) : count_(count) {}
    Iterator begin() const { return {0}; }
    Iterator end() const { return {count_}; }

private:
    std::size_t count_;
};

/// A vector that only its own kind of id can index.
template <class IdType, class T>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t count) : items_(count) {}

    IdType add(T item) {
        items_.push_back(std::move(item));
        return IdType(items_.size() - 1);
    }

    /// The item of that id, after growing the vector to hold it.
    T& ensure(IdType id) {
        if (!contains(id)) {
            items_.resize(id.index() + 1);
        }
        return items_[id.index()];
    }

    T& operator[](IdType id) { return items_[id.index()]; }
    const T& operator[](IdType id) const { return items_[id.index()]; }

    std::span<T> span() { return items_; }
    std::span<const T> span() const { return items_; }

    bool contains(IdType id) const { return id.index() < items_.size(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    void resize(std::size_t count) { items_.resize(count); }
    IdRange<IdType> ids() const { return IdRange<IdType>(items_.size()); }

    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<T> items_;
};

/// The position of an enumerator, for arrays that have one entry for each.
template <class Enum>
constexpr std::size_t indexOf(Enum value) {
    return static_cast<std::size_t>(value);
}

} // namespace corelane
