#include "core/model/string_pool.h"

#include "core/base/text.h"

namespace corelane {

StringId StringPool::intern(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    if (const auto known = ids_.find(text); known != ids_.end()) {
        return known->second;
    }
    std::string clean = printable(text);
    if (const auto known = ids_.find(clean); known != ids_.end()) {
        return known->second;
    }
    const StringId id(strings_.size());
    ids_.emplace(strings_.emplace_back(std::move(clean)), id);
    return id;
}

} // namespace corelane
