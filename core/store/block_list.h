#pragma once

#include "core/base/column.h"

#include <string>

namespace corelane::store {

/// The blocks of one run, still compressed. They lie in a column, whose pages cost far less to map
/// than those of a string for each.
class BlockList {
public:
    void add(std::string_view block) {
        bytes_.append(std::span(block));
        ends_.push_back(bytes_.size());
    }

    std::size_t size() const { return ends_.size(); }

    /// A copy in memory that each thread keeps. It lasts until the thread's next call.
    std::string_view briefly(std::size_t i) const {
        thread_local std::string block;
        block.clear();
        bytes_.forEachRun(i == 0 ? 0 : ends_[i - 1], ends_[i],
                          [](std::span<const char> run) { block.append(run.data(), run.size()); });
        return block;
    }

private:
    Column<char> bytes_;
    std::vector<std::size_t> ends_;
};

} // namespace corelane::store
