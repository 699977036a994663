#include "core/query/grid.h"

#include "core/base/text.h"

#include <array>
#include <numeric>

namespace corelane {
namespace {

bool isNumericKey(Value key) {
    return key.number() || key.kind == ValueKind::Raw;
}

/// Something for each key that is an id, found without hashing.
template <class T>
class ByKey {
public:
    T& operator[](Value key) {
        std::vector<T>& items = items_[indexOf(key.kind)];
        if (key.bits >= items.size()) {
            items.resize(key.bits + 1);
        }
        return items[key.bits];
    }

private:
    std::array<std::vector<T>, kValueKindCount> items_;
};

/// One word of a filter. It formats each distinct text only once.
class FilterWord {
public:
    FilterWord(const Grid& grid, std::string_view word)
        : grid_(&grid),
          word_(word),
          hasDigit_(std::ranges::any_of(word, isDigit)),
          hex_(word.starts_with("0x") ? parseHex(word) : std::nullopt),
          known_(grid.columns().size()) {}

    bool isIn(std::size_t row) {
        for (std::size_t column = 0; column < known_.size(); ++column) {
            if (isInCell(row, column)) {
                return true;
            }
        }
        return false;
    }

private:
    enum class Match : std::uint8_t { NotTried, No, Yes };

    bool isInCell(std::size_t row, std::size_t column) {
        const GridColumn& about = grid_->columns()[column];
        if (about.search == GridColumn::Search::Hex) {
            return hex_ && grid_->keyAt(row, column).bits == *hex_;
        }
        if (about.search == GridColumn::Search::None || about.title.empty()) {
            return false;
        }
        const auto isShown = [&] {
            return containsIgnoringCase(formatCell(grid_->cellAt(row, column)), word_);
        };
        const Value key = grid_->keyAt(row, column);
        if (isNumericKey(key)) {
            return hasDigit_ && isShown();
        }
        Match& match = known_[column][key];
        if (match == Match::NotTried) {
            match = isShown() ? Match::Yes : Match::No;
        }
        return match == Match::Yes;
    }

    const Grid* grid_;
    std::string_view word_;
    bool hasDigit_;
    std::optional<std::uint64_t> hex_;
    std::vector<ByKey<Match>> known_;
};

/// Unsigned numbers in the order of the keys, which are numbers of one kind.
std::uint64_t ordinalOf(Value key) {
    constexpr std::uint64_t kSign = std::uint64_t{1} << 63U;
    if (key.isDecimal()) {
        return (key.bits & kSign) != 0 ? ~key.bits : key.bits | kSign;
    }
    return key.kind == ValueKind::Signed ? key.bits ^ kSign : key.bits;
}

/// None unless all the cells that were recorded are numbers of one kind.
std::optional<RowList> sortedAsNumbers(const Grid& grid, const RowList& rows, RowOrder order) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> numbered;
    std::vector<std::uint32_t> absent;
    std::optional<ValueKind> kind;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Value key = grid.keyAt(rows[i], order.column);
        if (key.isAbsent()) {
            absent.push_back(static_cast<std::uint32_t>(rows[i]));
        } else if (!isNumericKey(key) ||
                   std::exchange(kind, key.kind).value_or(key.kind) != key.kind) {
            return std::nullopt;
        } else {
            numbered.emplace_back(order.rising ? ordinalOf(key) : ~ordinalOf(key), i);
        }
    }
    std::ranges::sort(numbered);
    std::vector<std::uint32_t> sorted;
    sorted.reserve(rows.size());
    for (const auto& entry : numbered) {
        sorted.push_back(static_cast<std::uint32_t>(rows[entry.second]));
    }
    sorted.insert(order.rising ? sorted.begin() : sorted.end(), absent.begin(), absent.end());
    return RowList(std::move(sorted));
}

/// Sorts the distinct cells, and then counts the rows into their places.
RowList sortedByRank(const Grid& grid, const RowList& rows, RowOrder order,
                     const Progress& progress) {
    std::vector<Cell> cells;
    std::vector<std::uint32_t> cellOfRow(rows.size());
    ByKey<std::uint32_t> numbers; // From 1.
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Value key = grid.keyAt(rows[i], order.column);
        std::uint32_t unshared = 0;
        std::uint32_t& number = isNumericKey(key) ? unshared : numbers[key];
        if (number == 0) {
            progress.throwIfCancelled();
            cells.push_back(grid.cellAt(rows[i], order.column));
            number = static_cast<std::uint32_t>(cells.size());
        }
        cellOfRow[i] = number - 1;
    }
    const auto comesFirst = [&](std::uint32_t a, std::uint32_t b) {
        return order.rising ? isLess(cells[a], cells[b]) : isLess(cells[b], cells[a]);
    };
    std::vector<std::uint32_t> inOrder(cells.size());
    std::iota(inOrder.begin(), inOrder.end(), 0U);
    std::ranges::stable_sort(inOrder, comesFirst);
    std::vector<std::uint32_t> rankOf(cells.size());
    for (std::size_t i = 1; i < inOrder.size(); ++i) {
        rankOf[inOrder[i]] =
            rankOf[inOrder[i - 1]] + (comesFirst(inOrder[i - 1], inOrder[i]) ? 1 : 0);
    }

    std::vector<std::size_t> places(cells.size() + 1);
    for (const std::uint32_t cell : cellOfRow) {
        ++places[rankOf[cell] + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<std::uint32_t> sorted(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        sorted[places[rankOf[cellOfRow[i]]]++] = static_cast<std::uint32_t>(rows[i]);
    }
    return RowList(std::move(sorted));
}

} // namespace

std::vector<Cell> Grid::cellsOf(std::size_t row) const {
    std::vector<Cell> cells;
    cells.reserve(columns().size());
    for (std::size_t column = 0; column < columns().size(); ++column) {
        cells.push_back(cellAt(row, column));
    }
    return cells;
}

std::optional<std::size_t> RowList::placeOf(std::size_t row) const {
    const std::size_t place =
        rows_.empty() ? row - first_
                      : static_cast<std::size_t>(std::ranges::find(rows_, row) - rows_.begin());
    return place < size_ ? std::optional(place) : std::nullopt;
}

RowList filteredRows(const Grid& grid, RowList rows, std::string_view filter,
                     const Progress& progress) {
    for (const std::string_view text : splitWords(filter)) {
        FilterWord word(grid, text);
        rows = rows.where([&word](std::size_t row) { return word.isIn(row); }, progress);
    }
    return rows;
}

RowList sortedRows(const Grid& grid, RowList rows, std::optional<RowOrder> order,
                   const Progress& progress) {
    if (!order || order->column >= grid.columns().size()) {
        return rows;
    }
    std::optional<RowList> sorted = sortedAsNumbers(grid, rows, *order);
    progress.throwIfCancelled();
    return sorted ? std::move(*sorted) : sortedByRank(grid, rows, *order, progress);
}

} // namespace corelane
