#pragma once

#include "core/model/trace.h"

#include <functional>

namespace corelane {

/// A table whose cells are read from the model in place, each when it is asked for.
class ComputedTable final : public TableView {
public:
    using Reader = std::function<Value(std::size_t row)>;
    using Finder = std::function<std::vector<RowRange>(const RowBounds&)>;

    ComputedTable(std::string name, std::size_t size)
        : TableView({std::move(name), {}}), size_(size) {}

    /// `type` is the tag of a cell type.
    void add(std::string mnemonic, std::string type, Reader read);
    /// Adds start, end and duration.
    void addRange(const std::function<TimeRange(std::size_t)>& range);
    /// Adds thread and process.
    void addThread(const Catalog& catalog, const std::function<ThreadId(std::size_t)>& thread);
    /// Adds core and core-kind.
    void addCore(const Catalog& catalog, const std::function<CoreId(std::size_t)>& core);
    void setFinder(Finder finder, bool findsThreads);
    /// Call it after the last column is added.
    void showAsLane() { setRoles(rolesOf(schema())); }

    /// A cell for text that the catalog lacks. Absent for the empty text.
    Value word(std::string_view text) { return text.empty() ? Value() : localText(text); }

    std::size_t size() const override { return size_; }
    Value at(std::size_t row, ColumnId column) const override { return readers_[column](row); }
    ValueKinds kindsIn(ColumnId column) const override;
    std::vector<RowRange> rowsNear(const RowBounds& bounds) const override {
        return finder_ ? finder_(bounds) : std::vector<RowRange>{{0, size_}};
    }
    bool isLaidOutByThread() const override { return findsThreads_; }

private:
    std::size_t size_;
    IdVector<ColumnId, Reader> readers_;
    Finder finder_;
    bool findsThreads_ = false;
};

using ModelTable = std::shared_ptr<const TableView>;

} // namespace corelane
